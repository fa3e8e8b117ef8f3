import type { Study } from '../project/study-schema';
import type { Workspace } from '../workspace/workspace';
import { type Prepared, withResults } from './prepare';
import { StudyRun } from './study-run';

/** How often the window hears of new results, and how often they join the project, which is then autosaved. */
const [SHOW_MS, KEEP_MS] = [300, 5000];

/** The studies under way in the open project. */
export class StudyRunner {
  private readonly running = new Map<string, { run: StudyRun; latest: () => Study; ended: Promise<void> }>();
  private readonly failures = new Map<string, string>();

  constructor(private readonly workspace: Workspace) {
    workspace.onClose.add(() => {
      for (const { run } of this.running.values()) run.stop();
      this.running.clear();
      this.failures.clear();
    });
  }

  isRunning({ id }: Study): boolean {
    return this.running.has(id);
  }

  failureOf({ id }: Study): string | undefined {
    return this.failures.get(id);
  }

  /** With the results that have not yet joined the project. */
  latest(study: Study): Study {
    return this.running.get(study.id)?.latest() ?? study;
  }

  /** Adds the study to the project, or replaces the one of its id, which must not be running. */
  start({ study, inputs, left }: Prepared): void {
    const { workspace } = this;
    const { project } = workspace;
    const { id } = study;
    const latest = (): Study => withResults(study, run.done);
    const keep = (): void => {
      project.studies = project.studies.map((other) => (other.id === id ? latest() : other));
    };
    let timer: NodeJS.Timeout | undefined;
    let kept = performance.now();
    const show = (): void => {
      timer = undefined;
      const isDue = performance.now() - kept > KEEP_MS;
      if (isDue) {
        kept = performance.now();
        keep();
      }
      if (workspace.project === project) workspace.changed(isDue);
    };
    const run = new StudyRun(
      study.setup,
      inputs,
      left,
      () => (timer ??= setTimeout(show, run.done.length > 1 ? SHOW_MS : 0)),
    );
    const ended = run.ended
      .catch((error: unknown) =>
        this.failures.set(id, error instanceof Error ? error.message : String(error)),
      )
      .then(() => {
        clearTimeout(timer);
        if (workspace.project !== project) return;
        keep();
        this.running.delete(id);
        workspace.changed();
      });
    this.failures.delete(id);
    this.running.set(id, { run, latest, ended });
    if (project.studies.some((other) => other.id === id)) keep();
    else project.studies = [...project.studies, study];
  }

  async stop(id: string): Promise<void> {
    const found = this.running.get(id);
    found?.run.stop();
    await found?.ended;
  }
}
