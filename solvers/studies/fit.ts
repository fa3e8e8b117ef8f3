/** Runs a method on raw values, for the studies that know the truth. */
import { drive, type Fit } from '../methods/driver';
import { findMethod } from '../methods/list';
import type { Context, Plan, Step } from '../methods/method';
import { type Params, resolveParams } from '../methods/parameters';
import { type Data, type DenseData, matrixShape } from '../problem/data';
import { NO_FINISHING } from '../problem/finishing';
import { type HoldOut, holdOut } from '../problem/hold-out';
import type { Problem } from '../problem/problem';
import { type Model, predictGrid, range } from '../problem/result';
import { noScaling } from '../problem/scaling';

export function asMatrixData(values: ArrayLike<number>, rows: number, cols: number): DenseData<Float64Array> {
  return { layout: 'dense', kind: 'tensor', shape: [rows, cols], values: Float64Array.from(values) };
}

/** `watch` sees each step of the final fit. */
export function fit(
  problem: Problem,
  id: string,
  params: Params,
  seed: number,
  watch?: (step: Step) => void,
): Fit {
  const method = findMethod(id);
  return drive(method, problem, resolveParams(method, params), contextOf(problem, seed), {
    onStep(step, iteration) {
      if (iteration > 0) watch?.(step);
    },
  });
}

export function everyEntry(model: Model, { shape }: Pick<Data, 'shape'>): Float64Array {
  const [rows, cols] = matrixShape(shape).map(range);
  return predictGrid({ model, scaling: noScaling(), finishing: NO_FINISHING }, { rows, cols });
}

/** For a study that takes the steps itself. */
export function planOf(problem: Problem, id: string, params: Params, seed: number): Plan {
  const method = findMethod(id);
  const tuning = method.plan(problem, resolveParams(method, params), contextOf(problem, seed));
  for (;;) {
    const { done, value } = tuning.next();
    if (done) return value;
  }
}

function contextOf(problem: Problem, seed: number): Context {
  let split: HoldOut | undefined;
  return { seed, scale: 'none', trials: [], holdOut: () => (split ??= holdOut(problem, seed)) };
}
