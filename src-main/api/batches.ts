/** Applying a run's settings to a folder, from the window. */
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../solvers/errors';
import { Job } from '../jobs/job';
import { type BatchFile, type BatchLine, listBatch, prepareTarget, recipeOf, runBatch } from '../share/batch';
import { type HandlersOf, none, onRun } from './calls';
import type { Session } from './session';

export const BATCH_CALLS = {
  chooseBatch: onRun,
  startBatch: z.object({ sameMask: z.boolean() }),
  stopBatch: none,
  closeBatch: none,
};

export interface BatchView {
  run: string;
  /** The names of the two folders, without their paths. */
  folder: string;
  target?: string;
  /** Whether the run has a repair mask that could serve for all the files. */
  hasRepairs: boolean;
  state: 'ready' | 'running' | 'ended';
  files: BatchFile[];
  lines: BatchLine[];
}

interface Chosen {
  view: BatchView;
  folder: string;
  ids: z.infer<typeof onRun>;
  job?: Job;
  stopped?: boolean;
}

export class Batches {
  private chosen?: Chosen;

  constructor(private readonly session: Session) {
    session.workspace.onClose.add(() => this.close());
  }

  get view(): BatchView | undefined {
    return this.chosen?.view;
  }

  handlers(): HandlersOf<typeof BATCH_CALLS, object> {
    return {
      chooseBatch: (ids) => this.choose(ids),
      startBatch: ({ sameMask }) => this.start(sameMask),
      stopBatch: () => this.stop(),
      closeBatch: () => this.close(),
    };
  }

  private async choose(ids: Chosen['ids']): Promise<void> {
    const { workspace, dialogs } = this.session;
    const [item, run] = workspace.runOf(ids);
    const hasRepairs = recipeOf(item, run, true).repair !== undefined;
    const folder = (await dialogs.choose('Choose the folder of files to complete', 'folder')).at(0);
    if (!folder) return;
    const files = await listBatch(folder);
    this.stop();
    this.chosen = {
      folder,
      ids,
      view: { run: run.name, folder: basename(folder), hasRepairs, state: 'ready', files, lines: [] },
    };
    workspace.changed(false);
  }

  private async start(sameMask: boolean): Promise<void> {
    const { workspace, dialogs } = this.session;
    const { chosen } = this;
    if (chosen?.view.state !== 'ready') throw new InputError('Choose a folder first.');
    const { folder, view } = chosen;
    const recipe = recipeOf(...workspace.runOf(chosen.ids), sameMask);
    const suggestion = join(dirname(folder), `${basename(folder)}-completed`);
    const target = await dialogs.chooseTarget('Write the results to a new folder', [], suggestion);
    if (!target) return;
    await prepareTarget(target);
    const job = (chosen.job = new Job());
    const update = (change: Partial<BatchView>): void => {
      Object.assign(view, change);
      workspace.changed(false);
    };
    update({ state: 'running', target: basename(target) });
    try {
      await runBatch(job, {
        ...{ folder, target, recipe, files: view.files },
        stopped: () => chosen.stopped === true,
        onLine: (line) => update({ lines: [...view.lines, line] }),
      });
    } finally {
      await job.close();
      update({ state: 'ended' });
    }
  }

  private stop(): void {
    if (!this.chosen?.job) return;
    this.chosen.stopped = true;
    this.chosen.job.stop();
  }

  private close(): void {
    this.stop();
    this.chosen = undefined;
    this.session.workspace.changed(false);
  }
}
