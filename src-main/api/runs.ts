/** Starting, stopping and managing runs. */
import { basename } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../solvers/errors';
import { withJob } from '../jobs/job';
import type { Item, Mask } from '../project/project';
import { IMPORTED } from '../project/run';
import { runSettings } from '../project/settings-schema';
import { baselineSettings } from '../workspace/baselines';
import { addRun, type Conditions, RunMaker } from '../workspace/run-maker';
import type { QueueView } from '../workspace/runner';
import { showNewRun, showRun } from '../workspace/shown-runs';
import { type HandlersOf, id, none, onMask, onRun } from './calls';
import { Comparison, COMPARISON_CALLS, type ComparisonAnswers } from './comparison';
import type { Session } from './session';

export { runView, type RunView } from './run-view';

export const RUN_CALLS = {
  ...COMPARISON_CALLS,
  /** Says that a run may soon be asked for. */
  prepareRuns: none,
  startRun: onMask.extend({ settings: runSettings }),
  compareAll: onMask.extend({ settings: runSettings.omit({ method: true, params: true }) }),
  /** On the test of the run given. */
  startBaseline: onRun.extend({ method: id }),
  importRun: onMask,
  continueRun: onRun,
  refitRun: onRun,
  stopRun: onRun,
  stopAllRuns: none,
  queueRuns: z.object({ oneAtATime: z.boolean() }),
  renameRun: onRun.extend({ name: z.string().max(200) }),
  removeRun: onRun,
  showRun: onRun.extend({ shown: z.boolean() }),
};

export interface RunAnswers extends ComparisonAnswers {
  /** The id of the refitted run, which may still be under way. */
  refitRun: string;
}

export type RunsView = QueueView;

export class Runs {
  readonly maker: RunMaker;
  readonly comparison: Comparison;

  constructor(private readonly session: Session) {
    this.maker = new RunMaker(session.workspace);
    this.comparison = new Comparison(session, this.maker);
  }

  get view(): RunsView {
    return this.session.workspace.runner.view;
  }

  handlers(): HandlersOf<typeof RUN_CALLS, RunAnswers> {
    const { maker } = this;
    const { workspace } = this.session;
    const { runner } = workspace;
    return {
      ...this.comparison.handlers(),
      prepareRuns: () => runner.queue.keepSpare(),
      startRun: (call) =>
        workspace.edit(async () => {
          const [item, mask] = workspace.maskOf(call);
          await maker.start(item, await maker.conditionsOf(item, mask), call.settings);
        }),
      async compareAll({ settings, ...target }) {
        let { mask } = target;
        // Undo takes back the mask, and leaves the runs.
        await workspace.edit(async () => {
          mask = (await maker.maskForComparing(...workspace.maskOf(target), settings.seed)).id;
        }, 'Hide entries to compare on');
        await workspace.edit(() => maker.compareAll(...workspace.maskOf({ ...target, mask }), settings));
      },
      startBaseline: (call) =>
        workspace.edit(() => {
          const [item, like] = workspace.runOf(call);
          const conditions = { ...maker.conditionsLike(item, like), weights: undefined };
          return maker.start(item, conditions, baselineSettings(call.method));
        }),
      importRun: (call) => this.import(...workspace.maskOf(call)),
      continueRun: (call) => workspace.edit(() => maker.continue(...workspace.runOf(call))),
      async refitRun(call) {
        let made = '';
        await workspace.edit(async () => (made = (await maker.refit(...workspace.runOf(call))).id));
        return made;
      },
      stopRun: (call) => runner.ticketOf(workspace.runOf(call)[1])?.stop(),
      stopAllRuns: () => workspace.edit(() => this.stopAll()),
      queueRuns({ oneAtATime }) {
        runner.queue.oneAtATime = oneAtATime;
        workspace.changed(false);
      },
      renameRun(call) {
        const [item, run] = workspace.runOf(call);
        const name = call.name.trim();
        if (name === '') throw new InputError('A run needs a name.');
        if (item.runs.some((other) => other !== run && other.name === name))
          throw new InputError(`Another run is called ${name}.`);
        return workspace.edit(() => (run.name = name), 'Rename run');
      },
      removeRun: (call) => workspace.edit(() => runner.remove(...workspace.runOf(call)), 'Delete run'),
      showRun(call) {
        showRun(...workspace.runOf(call), call.shown);
        workspace.changed(false);
      },
    };
  }

  /** Runs that are still waiting have nothing to keep, so they go. */
  private stopAll(): void {
    const { project, runner } = this.session.workspace;
    for (const item of project.items) {
      for (const run of item.runs) {
        const ticket = runner.ticketOf(run);
        if (ticket?.started) ticket.stop();
        else if (ticket) runner.remove(item, run);
      }
    }
  }

  private async import(item: Item, mask: Mask): Promise<void> {
    const { workspace, dialogs, imports } = this.session;
    const path = (await dialogs.choose('Choose another tool’s result', 'file')).at(0);
    const options = path && (await imports.data.settle(path, false, {}))?.options;
    if (!path || !options) return;
    workspace.attachments.add(path);
    let conditions: Conditions = {};
    await workspace.edit(async () => (conditions = await this.maker.conditionsOf(item, mask)));
    const name = basename(path);
    const draft = { ...conditions, weights: undefined, settings: IMPORTED };
    const input = await this.maker.inputOf(item, draft);
    const outcome = await withJob((job) => job.call('importResult', path, item.dataset, input, options));
    await workspace.edit(() => {
      showNewRun(item, addRun(item, { ...draft, name, imported: name, outcome }));
      workspace.project.view = { item: item.id, tab: 'compare' };
    }, 'Import result');
  }
}
