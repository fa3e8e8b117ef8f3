/** A run as the window sees it: its state and figures, and none of its arrays. */
import { denoises, METHODS } from '../../solvers/methods/list';
import type { MaskRole } from '../../solvers/problem/masks';
import type { Scores } from '../../solvers/problem/scores';
import type { Outcome, Progress } from '../../solvers/run';
import type { Verdict } from '../../solvers/trust/verdict';
import type { Item } from '../project/project';
import type { Run } from '../project/run';
import { warningsOf } from '../report';
import { testKeyOf } from '../workspace/baselines';
import { canContinue, canRefit } from '../workspace/run-maker';
import type { Workspace } from '../workspace/workspace';

type Kept = 'id' | 'name' | 'colour' | 'shown' | 'settings' | 'truth' | 'notes' | 'imported' | 'origin';

export interface RunView extends Pick<Run, Kept | 'sharedCores'> {
  state: 'waiting' | 'running' | 'done' | 'failed';
  /** Changes whenever there is a new result to draw. */
  revision: number;
  mask?: { name: string; role: MaskRole; changed: boolean };
  weights?: string;
  /** Whether it is scored against true values. */
  scored: boolean;
  /** The same for runs whose scores can be compared. */
  test?: string;
  /** It had nothing to fill and its purpose is to denoise, so its estimate is what to show. */
  denoised: boolean;
  hasFactors?: boolean;
  continuable?: boolean;
  /** A test mask hid values from it that a refit would use. */
  refittable?: boolean;
  /** `error` is the latest on the hidden entries, or else on the known ones. */
  progress?: Omit<Progress, 'preview' | 'frames'> & { error?: number; scores?: Scores };
  outcome?: Omit<Outcome, 'result' | 'history' | 'trials' | 'trust'>;
  verdict?: Verdict;
  /** Why it failed, or what to know about its result. */
  warnings: string[];
}

export function runView({ runner, masks }: Workspace, item: Item, run: Run, absent: number): RunView {
  const { id, name, colour, shown, settings, mask, weights, truth, notes, imported, origin, outcome } = run;
  const changed = mask !== undefined && masks.hasChanged(item, mask);
  // A project from a later release may name a method that this one lacks.
  const isListed = METHODS.some((method) => method.id === settings.method);
  const test = testKeyOf(run);
  const common = {
    ...{ id, name, colour, shown, settings, truth, notes, imported, origin, test },
    weights: weights?.name,
    denoised: absent === 0 && !mask && isListed && denoises(settings.method, weights !== undefined),
    scored: test !== undefined,
    mask: mask && { name: mask.name, role: mask.role, changed },
  };
  if (outcome) {
    const { result, history: _history, trials: _trials, trust, ...summary } = outcome;
    const blank = outcome.scores?.blank;
    const unscored = blank
      ? [`Left blank, and so not scored: ${blank.toLocaleString('en')} of the hidden entries.`]
      : [];
    return {
      ...common,
      state: 'done',
      revision: -1,
      sharedCores: run.sharedCores,
      hasFactors: result.model.type === 'factors',
      continuable: isListed && canContinue(run),
      refittable: isListed && canRefit(run, absent),
      outcome: summary,
      verdict: trust?.verdict,
      warnings: [...warningsOf(outcome), ...unscored],
    };
  }
  const failure = runner.failureOf(run);
  if (failure !== undefined) return { ...common, state: 'failed', revision: -2, warnings: [failure] };
  const ticket = runner.ticketOf(run);
  const state = ticket?.started ? 'running' : 'waiting';
  if (!ticket?.progress) return { ...common, state, revision: 0, warnings: [] };
  const { preview, frames: _frames, ...progress } = ticket.progress;
  const error = preview?.history[common.scored ? 'hiddenError' : 'knownError'].at(-1);
  return {
    ...common,
    state,
    revision: preview?.seconds ?? 0,
    progress: { ...progress, error, scores: preview?.scores },
    warnings: [],
  };
}
