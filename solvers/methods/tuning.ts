/** Choosing parameters by how well a fit predicts held-out entries. */
import { scoped } from '../engine/engine';
import { heldOutError } from '../problem/hold-out';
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
  context.trials.push({ method, params, error });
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
  let misses = 0;
  let first: number | undefined;
  for (const value of values) {
    const error = yield* errorAt(value);
    first ??= error;
    // A path may begin with a stretch on which nothing is fitted yet; that is no reason to give up.
    const unmoved = patience > 1 && Math.abs(error - first) <= MARGIN * first;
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
