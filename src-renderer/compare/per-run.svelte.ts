import type { RunView } from '../../src-main/api/runs';
import { latestOnly } from '../ui/latest';

/** Something that is fetched for each of some runs, and again whenever a run has a new result. */
export class PerRun<Value> {
  private fetched = $state.raw<Partial<Record<string, { revision: number; value: Value | undefined }>>>({});

  /** Make it while a component is being set up. */
  constructor(
    private readonly runs: () => RunView[],
    fetch: (run: string) => Promise<Value | undefined>,
  ) {
    const enqueue = latestOnly();
    $effect(() => {
      const stale = runs().filter(({ id, revision }) => this.fetched[id]?.revision !== revision);
      if (stale.length === 0) return;
      void enqueue(async () => {
        for (const { id, revision } of stale) {
          if (this.fetched[id]?.revision === revision) continue;
          const value = await fetch(id);
          this.fetched = { ...this.fetched, [id]: { revision, value } };
        }
      });
    });
  }

  get isLoading(): boolean {
    return this.runs().some(({ id }) => !this.fetched[id]);
  }

  /** The runs that have a value. */
  get all(): (RunView & { value: Value })[] {
    return this.runs().flatMap((run) => {
      const value = this.of(run.id);
      return value === undefined ? [] : [{ ...run, value }];
    });
  }

  of(run: string): Value | undefined {
    return this.fetched[run]?.value;
  }

  refresh(run: string): void {
    const known = this.fetched[run];
    if (known) this.fetched = { ...this.fetched, [run]: { ...known, revision: NaN } };
  }
}
