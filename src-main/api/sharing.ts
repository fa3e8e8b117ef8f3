/** Notes, commands and copies to share. Figures and batches join the contract through here. */
import { readFile } from 'node:fs/promises';
import { basename } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../solvers/errors';
import type { Hidden } from '../../solvers/problem/data';
import { builtFile } from '../built-file';
import { withJob } from '../jobs/job';
import type { Item } from '../project/project';
import type { Run } from '../project/run';
import { completeCommand, type FileCommand, rerunCommand } from '../share/command';
import type { Section } from '../share/copy';
import { whyUnrepeatable } from '../share/repeat';
import { OWN_SHELL } from '../share/shell';
import { BATCH_CALLS, Batches, type BatchView } from './batches';
import { type HandlersOf, none, onRun } from './calls';
import { safeStem } from './dialogs';
import { FIGURE_CALLS, type FigureAnswers, Figures } from './figures';
import type { Session } from './session';
import { askTarget } from './targets';

const choices = z.record(z.string(), z.boolean());

export const SHARING_CALLS = {
  ...FIGURE_CALLS,
  ...BATCH_CALLS,
  /** Of a run, or else of the project. */
  setNotes: z.object({ text: z.string(), of: onRun.optional() }),
  runCommands: onRun,
  saveRunMask: onRun,
  describeCopy: choices,
  saveCopy: choices,
  manual: none,
};

export interface Commands {
  /** `mask` is the name under which it expects the run's mask. */
  fromFiles: FileCommand & { mask?: { name: string; saved: boolean } };
  fromProject: FileCommand & { saved: boolean };
  /** The data came from a file that the user has, not from the clipboard, an example or someone's project. */
  hasFiles: boolean;
}

/** A page of docs/, as the build turned it into HTML. */
export interface ManualPage {
  /** The name of its Markdown file. */
  file: string;
  title: string;
  html: string;
}

export interface SharingAnswers extends FigureAnswers {
  runCommands: Commands;
  manual: ManualPage[];
  describeCopy: Section[];
  /** The name of the file written, unless the user cancelled. */
  saveCopy: string | undefined;
}

export interface SharingView {
  batch?: BatchView;
  hasStudies: boolean;
}

export class Sharing {
  private readonly figures: Figures;
  private readonly batches: Batches;
  /** The names under which runs' masks have been saved. */
  private readonly maskNames = new WeakMap<Hidden, string>();

  constructor(private readonly session: Session) {
    this.figures = new Figures(session);
    this.batches = new Batches(session);
  }

  get view(): SharingView {
    return { batch: this.batches.view, hasStudies: this.session.workspace.project.studies.length > 0 };
  }

  handlers(): HandlersOf<typeof SHARING_CALLS, SharingAnswers> {
    const { workspace } = this.session;
    return {
      ...this.figures.handlers(),
      ...this.batches.handlers(),
      setNotes: ({ text, of }) =>
        workspace.edit(() => ((of ? workspace.runOf(of)[1] : workspace.project).notes = text), 'Edit notes'),
      runCommands: (call) => this.commandsFor(...workspace.runOf(call)),
      saveRunMask: (call) => this.saveMask(...workspace.runOf(call)),
      describeCopy: (chosen) => workspace.viewer.call('describeCopy', workspace.project, chosen),
      saveCopy: (chosen) => this.saveCopy(chosen),
      manual: async () => JSON.parse(await readFile(builtFile('manual.json'), 'utf8')) as ManualPage[],
    };
  }

  private get stem(): string {
    const { path, project } = this.session.workspace;
    return safeStem(path ? basename(path) : (project.items.at(0)?.dataset.name ?? 'project'));
  }

  private maskNameOf({ dataset }: Item, { mask }: Run): Commands['fromFiles']['mask'] {
    const saved = mask && this.maskNames.get(mask.hidden);
    return mask && { name: saved ?? `${safeStem(dataset.name)}-mask.npy`, saved: saved !== undefined };
  }

  private commandsFor(item: Item, run: Run): Commands {
    const { project, path, dirty, inputs } = this.session.workspace;
    const obstacle = whyUnrepeatable(run);
    if (obstacle) throw new InputError(`${run.name} ${obstacle}, so no command repeats it.`);
    const mask = this.maskNameOf(item, run);
    const name = path ? basename(path) : `${this.stem}.lacuna`;
    return {
      fromFiles: { ...completeCommand(item, run, mask?.name ?? '', OWN_SHELL), mask },
      fromProject: {
        ...rerunCommand(project, name, item, run, OWN_SHELL),
        saved: path !== undefined && !dirty,
      },
      hasFiles: inputs.has(item.dataset),
    };
  }

  private async saveMask(item: Item, run: Run): Promise<void> {
    const { dataset } = item;
    const [hidden, name] = [run.mask?.hidden, this.maskNameOf(item, run)?.name];
    if (!hidden || !name) throw new InputError(`${run.name} ran without a mask.`);
    const types = [{ name: 'Mask', extensions: ['npy', 'png'] }];
    const path = await askTarget(this.session, 'Save the run’s mask', types, name, dataset);
    if (!path) return;
    await withJob((job) => job.call('writeExtra', path, { type: 'mask', dataset, hidden }));
    this.maskNames.set(hidden, basename(path));
  }

  private async saveCopy(chosen: Record<string, boolean>): Promise<string | undefined> {
    const types = [{ name: 'Lacuna project', extensions: ['lacuna'] }];
    const path = await askTarget(this.session, 'Save a copy to share', types, `${this.stem}-shared.lacuna`);
    if (path) await withJob((job) => job.call('saveCopy', path, this.session.workspace.project, chosen));
    return path && basename(path);
  }
}
