/** Auto: fits each suitable method to most of the known entries, and keeps the one that best predicts the rest. */
import { scopedSteps } from '../engine/engine';
import { HEAP_BYTES, OutOfMemoryError } from '../engine/heap';
import { rankLimit } from '../linalg/tensor';
import { sum } from '../linalg/vectors';
import { countPresent, type Kind, KINDS } from '../problem/data';
import type { Problem } from '../problem/problem';
import { evaluate } from '../problem/result';
import { iterate } from './driver';
import { als } from './factorised/als';
import { biharmonic } from './baselines/biharmonic';
import { columnMean } from './baselines/column-mean';
import { halrtc } from './tensor/halrtc';
import type { Context, Method, Plan, Steps } from './method';
import { resolveParams } from './parameters';
import { softImpute } from './convex/soft-impute';
import { trial } from './tuning';
import { weightedAls } from './weighted/weighted-als';

/** Simplest first, because the earlier method wins a tie. */
export const CANDIDATES: Record<Kind, Method[]> = {
  picture: [biharmonic, halrtc],
  table: [columnMean, softImpute, als],
  ratings: [columnMean, als],
  tensor: [columnMean, biharmonic, als, halrtc],
};

/** Multiply-adds in one HaLRTC step beyond which a trial would keep the user waiting for minutes. */
const HALRTC_BUDGET = 2e10;
const TRIAL_LIMITS = { tol: 1e-2, maxIterations: 100 };

export const auto: Method = {
  id: 'auto',
  name: 'Auto',
  family: 'Automatic',
  summary: 'Tries the suitable methods on held-out entries and uses the one that predicts them best.',
  accepts: KINDS,
  weighted: true,
  parameters: {},
  memory: () => 0,

  *plan(problem, _params, context) {
    let best: { plan: Plan; error: number } | undefined;
    const size = { shape: problem.shape, known: countPresent(problem) };
    for (const method of problem.weights ? [weightedAls] : CANDIDATES[problem.kind]) {
      if (method.memory(size, resolveParams(method, {})) > HEAP_BYTES) continue;
      if (method === halrtc && halrtcWork(problem) > HALRTC_BUDGET) continue;
      try {
        const entry = yield* scopedSteps(audition(method, problem, context));
        if (!best || entry.error < best.error) best = entry;
      } catch (error) {
        if (!(error instanceof OutOfMemoryError)) throw error;
      }
    }
    if (!best) throw new OutOfMemoryError();
    const { training, held } = context.holdOut();
    function* predictions(plan: Plan): Steps<Float64Array> {
      return evaluate((yield* iterate(plan.solve(training), TRIAL_LIMITS)).last.model(), held);
    }
    const simplest = yield* CANDIDATES[problem.kind][0].plan(problem, {}, context);
    const baseline = { method: simplest.method, predicted: yield* scopedSteps(predictions(simplest)) };
    context.evidence = { held, predicted: yield* scopedSteps(predictions(best.plan)), baseline };
    return best.plan;
  },
};

function halrtcWork({ shape, values }: Problem): number {
  return values.length * sum(shape.map((_, axis) => rankLimit(shape, axis)));
}

function* audition(method: Method, problem: Problem, context: Context): Steps<{ plan: Plan; error: number }> {
  const plan = yield* method.plan(problem, resolveParams(method, {}), context);
  const tuned = context.trials.filter((tried) => tried.method === method.id).map(({ error }) => error);
  if (tuned.length > 0) return { plan, error: Math.min(...tuned) };
  const tried = { method: method.id, params: {} };
  return { plan, error: yield* trial(context, tried, plan.solve(context.holdOut().training), TRIAL_LIMITS) };
}
