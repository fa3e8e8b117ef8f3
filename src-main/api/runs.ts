/** Starting, stopping and comparing runs, and a run as the window sees it. */
import { z } from 'zod';
import { type History, makeHistory } from '../../solvers/history';
import { denoises, METHODS } from '../../solvers/methods/list';
import type { MaskRole } from '../../solvers/problem/masks';
import type { Outcome, Progress, RunSettings } from '../../solvers/run';
import type { Item, Mask } from '../project/project';
import type { Run } from '../project/run';
import { runSettings } from '../project/settings-schema';
import { warningsOf } from '../report';
import type { Workspace } from '../workspace/workspace';
import { type HandlersOf, onMask, onRun } from './calls';
import type { Session } from './session';

export const RUN_CALLS = {
  startRun: onMask.extend({ settings: runSettings }),
  stopRun: onRun,
  removeRun: onRun,
  showRun: onRun.extend({ shown: z.boolean() }),
  history: onRun,
};

export interface RunAnswers {
  history: History | undefined;
}

export interface RunView extends Pick<Run, 'id' | 'name' | 'colour' | 'shown' | 'truth'> {
  settings: RunSettings;
  state: 'waiting' | 'running' | 'done' | 'failed';
  /** Changes whenever there is a new result to draw. */
  revision: number;
  mask?: { name: string; role: MaskRole; changed: boolean };
  weights?: string;
  /** Whether it is scored against true values. */
  scored: boolean;
  /** It had nothing to fill and its purpose is to denoise, so its estimate is what to show. */
  denoised: boolean;
  hasFactors?: boolean;
  progress?: Omit<Progress, 'preview'>;
  outcome?: Omit<Outcome, 'result' | 'history' | 'trials'>;
  /** Why it failed, or what to know about its result. */
  warnings: string[];
}

export type RunsView = Record<string, never>;

export class Runs {
  constructor(private readonly session: Session) {}

  get view(): RunsView {
    return {};
  }

  handlers(): HandlersOf<typeof RUN_CALLS, RunAnswers> {
    const { workspace } = this.session;
    const { runner } = workspace;
    return {
      startRun: (call) => workspace.edit(() => this.start(...workspace.maskOf(call), call.settings)),
      stopRun: (call) => runner.ticketOf(workspace.runOf(call)[1])?.stop(),
      removeRun: (call) => workspace.edit(() => runner.remove(...workspace.runOf(call)), 'Remove run'),
      showRun(call) {
        runner.show(...workspace.runOf(call), call.shown);
        workspace.changed(false);
      },
      history(call) {
        const history = runner.latest(workspace.runOf(call)[1])?.history;
        // An opened project's arrays are shared memory, which cannot cross to the window.
        return history && makeHistory((measure) => history[measure].slice());
      },
    };
  }

  /** A run is scored against the truth file if there is one, and otherwise against what a test mask hides. */
  async start(item: Item, chosen: Mask, settings: RunSettings): Promise<void> {
    const { workspace } = this.session;
    const {
      dataset: { data },
      truth,
    } = item;
    const { mask, scored } = await workspace.masks.forRun(item, chosen);
    const byMask = scored && { data, scored };
    const byFile = truth && {
      data: truth.data,
      scored: await workspace.viewer.call('unseenIn', truth.data, data, mask?.hidden),
    };
    workspace.runner.start(item, mask, settings, byFile ?? byMask);
    workspace.project.view = { item: item.id, tab: 'compare' };
  }
}

export function runView({ runner, masks }: Workspace, item: Item, run: Run, absent: number): RunView {
  const { id, name, colour, shown, settings, mask, weights, truth, outcome } = run;
  const changed = mask !== undefined && masks.hasChanged(item, mask);
  // A project from a later release may name a method that this one lacks.
  const isListed = METHODS.some((method) => method.id === settings.method);
  const common = {
    id,
    name,
    colour,
    shown,
    settings,
    truth,
    weights: weights?.name,
    denoised: absent === 0 && !mask && isListed && denoises(settings.method, weights !== undefined),
    scored: truth !== undefined || mask?.role === 'test',
    mask: mask && { name: mask.name, role: mask.role, changed },
  };
  if (outcome) {
    const { result, history: _history, trials: _trials, ...summary } = outcome;
    return {
      ...common,
      state: 'done',
      revision: -1,
      hasFactors: result.model.type === 'factors',
      outcome: summary,
      warnings: warningsOf(outcome),
    };
  }
  const failure = runner.failureOf(run);
  if (failure !== undefined) return { ...common, state: 'failed', revision: -2, warnings: [failure] };
  const ticket = runner.ticketOf(run);
  const state = ticket?.started ? 'running' : 'waiting';
  if (!ticket?.progress) return { ...common, state, revision: 0, warnings: [] };
  const { preview: _preview, ...progress } = ticket.progress;
  return { ...common, state, revision: progress.seconds, progress, warnings: [] };
}
