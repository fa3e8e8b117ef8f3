/** The one loop that runs every method. It owns stopping, so a method only has to take steps. */
import { scoped, scopedSteps } from '../engine/engine';
import type { Problem } from '../problem/problem';
import { keepModel, type Model } from '../problem/result';
import type { Context, Findings, Method, Plan, Step, Steps } from './method';
import type { Params } from './parameters';

export const STOP_REASONS = ['converged', 'iteration-limit', 'time-limit', 'cancelled', 'diverged'] as const;
export type StopReason = (typeof STOP_REASONS)[number];

/** Of a time limit. The rest is left for the fit to all the known entries. */
const TUNING_SHARE = 0.5;

interface Ending {
  stop: StopReason;
  last: Step;
}

function hasConverged({ residual, enough = 0 }: Step, { tol }: Params): boolean {
  return residual <= Number(tol ?? enough);
}

/** Passes steps on until they converge, diverge or reach the limit that `params` sets. */
export function* iterate(steps: Iterable<Step>, params: Params): Steps<Ending> {
  const limit = Number(params.maxIterations ?? Infinity);
  let last: Step | undefined;
  let count = 0;
  for (last of steps) {
    yield last;
    if (last.interim) continue;
    if (!Number.isFinite(last.residual + (last.objective ?? 0))) return { stop: 'diverged', last };
    if (hasConverged(last, params)) return { stop: 'converged', last };
    if (++count >= limit) return { stop: 'iteration-limit', last };
  }
  if (!last) throw new Error('A method must take at least one step.');
  return { stop: 'converged', last };
}

export interface Supervisor {
  /** Seconds, tuning included. */
  timeLimit?: number;
  cancelled?: () => boolean;
  /** Sees every step. `iteration` counts from 1, and is 0 for the steps of trial fits. */
  onStep?: (step: Step, iteration: number) => void;
  /** Sees the steps part-way through an iteration. `iteration` is the last whole one. */
  onInterim?: (step: Step, iteration: number) => void;
}

export interface Fit extends Findings {
  /** Absent if the run was stopped while still tuning; the model is then that of a trial fit. */
  plan?: Plan;
  stop: StopReason;
  iterations: number;
  model: Model;
}

export function drive(
  method: Method,
  problem: Problem,
  params: Params,
  context: Context,
  { timeLimit = Infinity, cancelled, onStep, onInterim }: Supervisor = {},
): Fit {
  const deadline = performance.now() + 1000 * timeLimit;
  const hurry = performance.now() + 1000 * timeLimit * TUNING_SHARE;
  context.isHurried = () => performance.now() > hurry;
  let plan: Plan | undefined;
  let iterations = 0;

  function* tuneAndSolve(): Steps<Ending> {
    plan = yield* scopedSteps(method.plan(problem, params, context));
    return yield* iterate(plan.solve(problem), plan.params);
  }

  function finish({ stop, last }: Ending): Fit {
    const { objective, rank } = last;
    // Someone who has pressed Stop should not wait for a summary, and a trial fit's is of no interest.
    const summary = plan && stop !== 'cancelled' ? last.summary?.() : undefined;
    return { plan, stop, iterations, objective, rank, ...summary, model: keepModel(last.model()) };
  }

  return scoped(() => {
    const steps = tuneAndSolve();
    for (;;) {
      const { done, value } = steps.next();
      if (done) return finish(value);
      if (value.interim) scoped(() => onInterim?.(value, iterations));
      else {
        if (plan) iterations++;
        scoped(() => onStep?.(value, iterations));
        // A step that has just converged counts as converged, even if time has run out too.
        if (plan && hasConverged(value, plan.params)) continue;
      }
      if (cancelled?.()) return finish({ stop: 'cancelled', last: value });
      if (performance.now() > deadline) return finish({ stop: 'time-limit', last: value });
    }
  });
}
