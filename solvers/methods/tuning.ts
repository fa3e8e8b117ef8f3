/** Choosing parameters by how well a fit predicts held-out entries. */
import { scoped, scopedSteps, type Width } from '../engine/engine';
import { entryCount } from '../problem/data';
import { heldOutError } from '../problem/hold-out';
import { type Problem, typicalSize } from '../problem/problem';
import { iterate } from './driver';
import type { Context, Step, Steps } from './method';
import type { Params } from './parameters';

/** Runs a fit to the training entries until `limits` stop it, records it, and returns its error. */
export function* trial(
  context: Context,
  { method, params }: { method: string; params: Params },
  steps: Iterable<Step>,
  limits: Params,
): Steps<number> {
  const { stop, last } = yield* iterate(steps, limits);
  if (stop === 'diverged') return Infinity;
  const error = scoped(() => heldOutError(last.model(), context.holdOut()));
  context.trials.push({ method, params, error, rank: last.rank });
  return error;
}

const MARGIN = 0.003;

export interface Best {
  value: number;
  error: number;
}

/** Tries the values in order, until `patience` in a row fail to beat the best by a clear margin. */
export function* search(
  values: readonly number[],
  patience: number,
  errorAt: (value: number) => Steps<number>,
  best: Best = { value: values[0], error: Infinity },
): Steps<Best> {
  const isFresh = patience > 1 && best.error === Infinity;
  let misses = 0;
  let first: number | undefined;
  for (const value of values) {
    const error = yield* errorAt(value);
    first ??= error;
    // A path may begin with a stretch on which nothing is fitted yet; that is no reason to give up.
    const unmoved = isFresh && Math.abs(error - first) <= MARGIN * first;
    misses = unmoved || error < (1 - MARGIN) * best.error ? 0 : misses + 1;
    if (error < best.error) best = { value, error };
    if (misses >= patience) break;
  }
  return best;
}

/** Penalties falling from `largest`, by the steps of 20 values over three decades, for six decades. */
export function penaltyPath(largest: number): number[] {
  return Array.from({ length: 39 }, (_, k) => Number((largest * 1000 ** (-k / 19)).toPrecision(3)));
}

const RANKS = [1, 2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 50, 65, 80];

/** Fits ever higher ranks to the training entries, until they stop helping. */
export function* tuneRank(
  context: Context,
  method: string,
  stepsAt: (training: Problem, rank: number) => Iterable<Step>,
  limits: Params,
  ranks: readonly number[],
): Steps<Best> {
  const { training } = context.holdOut();
  const tried: Best[] = [];
  const best = yield* search(ranks, 2, function* (rank) {
    const error = yield* scopedSteps(
      trial(context, { method, params: { rank } }, stepsAt(training, rank), limits),
    );
    tried.push({ value: rank, error });
    return error;
  });
  // A spare component can win by a hair, on chance alone.
  return tried.find(({ error }) => error <= 1.01 * best.error + 1e-3 * tried[0].error) ?? best;
}

/** The usual ranks that a matrix has room for. */
export function ranksUpTo(limit: number): number[] {
  return RANKS.filter((rank) => rank <= limit);
}

/** Up to here a method solves to many digits by default; above, to what can be seen. */
export function isLarge({ shape }: { shape: number[] }): boolean {
  return entryCount(shape) > 50_000;
}

/** The finest tolerance that float32 can be relied on to meet. */
export const FLOAT32_TOL = 1e-4;

/** Float32 where the problem is large enough to gain by it, and neither its scale nor the tolerance forbids it. */
export function widthFor(problem: Problem, tol: number): Width {
  if (!isLarge(problem) || tol < FLOAT32_TOL) return Float64Array;
  const size = typicalSize(problem);
  return size > 1e-4 && size < 1e6 ? Float32Array : Float64Array;
}
