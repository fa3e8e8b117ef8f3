/** A matrix method sees a tensor with one axis along the rows, and all the others along the columns. */
import { allocate } from '../engine/engine';
import { InputError } from '../errors';
import { fromValues } from '../linalg/matrix';
import { around, unfoldInto } from '../linalg/tensor';
import { entryCount, matrixShape } from '../problem/data';
import type { HoldOut } from '../problem/hold-out';
import type { Problem } from '../problem/problem';
import { everyEntry, type Model } from '../problem/result';
import type { Method, Step, Steps } from './method';
import type { NumberParameter } from './parameters';

const UNFOLD: NumberParameter = {
  type: 'integer',
  label: 'Row axis',
  min: 1,
  max: 5,
  default: 1,
  help: 'For a colour picture or a tensor: the axis that becomes the matrix’s rows.',
};

/** Adds the parameter `unfold` to a method that works on the matrix view. */
export function onAnyUnfolding(method: Method): Method {
  return {
    ...method,
    parameters: { ...method.parameters, unfold: UNFOLD },
    memory: ({ shape, known }, params) =>
      method.memory({ shape: unfoldedShape(shape, axisOf(shape, params.unfold)), known }, params),

    *plan(problem, params, context) {
      const { shape } = problem;
      const axis = axisOf(shape, params.unfold);
      const { unfold: _unfold, ...own } = params;
      if (axis === 0) return yield* method.plan(problem, shape.length === 2 ? own : params, context);
      let split: HoldOut | undefined;
      const holdOut = (): HoldOut => (split ??= unfoldHoldOut(context.holdOut(), axis));
      const plan = yield* folded(
        method.plan(unfold(problem, axis), params, { ...context, holdOut }),
        shape,
        axis,
      );
      return { ...plan, solve: (target) => folded(plan.solve(unfold(target, axis)), shape, axis) };
    },
  };
}

/** A matrix is the same problem either way round. */
function axisOf(shape: number[], unfold: unknown): number {
  if (Number(unfold) > shape.length)
    throw new InputError(`The parameter unfold must be an axis from 1 to ${shape.length}.`);
  return shape.length === 2 ? 0 : Number(unfold) - 1;
}

function unfoldedShape(shape: number[], axis: number): number[] {
  return [shape[axis], entryCount(shape) / shape[axis]];
}

/** Where the entry at each place of a tensor goes in its unfolding. */
function placeMap(shape: number[], axis: number): (place: number) => number {
  const { outer, length, inner } = around(shape, axis);
  return (place) => {
    const run = Math.floor(place / inner);
    return ((run % length) * outer + Math.floor(run / length)) * inner + (place - run * inner);
  };
}

/** The problem is dense, as every problem of more than two axes is. */
export function unfold({ kind, shape, values, weights }: Problem, axis: number): Problem {
  const placeOf = placeMap(shape, axis);
  const moved = (source: ArrayLike<number>): Float64Array => {
    const target = new Float64Array(source.length);
    for (let place = 0; place < source.length; place++) target[placeOf(place)] = source[place];
    return target;
  };
  return {
    layout: 'dense',
    kind,
    shape: unfoldedShape(shape, axis),
    values: moved(values),
    weights: weights && moved(weights),
  };
}

function unfoldHoldOut({ training, held }: HoldOut, axis: number): HoldOut {
  const placeOf = placeMap(training.shape, axis);
  const [, width] = matrixShape(training.shape);
  const [, cols] = unfoldedShape(training.shape, axis);
  const places = held.rows.map((row, e) => placeOf(row * width + held.cols[e]));
  const moved = { rows: places.map((place) => place / cols), cols: places.map((place) => place % cols) };
  return { training: unfold(training, axis), held: { ...moved, values: held.values } };
}

function* folded<Outcome>(steps: Steps<Outcome>, shape: number[], axis: number): Steps<Outcome> {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    yield { ...value, model: () => foldModel(value.model(), shape, axis) } satisfies Step;
  }
}

function foldModel(model: Model, shape: number[], axis: number): Model {
  const { outer, length, inner } = around(shape, axis);
  const whole = fromValues(everyEntry(model, [length, outer * inner]), length, outer * inner);
  const values = allocate(Float64Array, whole.data.length);
  unfoldInto(values, whole.data, [length, outer, inner], 1);
  return { type: 'dense', shape, values };
}
