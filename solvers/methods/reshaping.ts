/** Taking a root of values that are never negative, which evens out skewed data and noise that grows with the level. */
import { allocate } from '../engine/engine';
import { eachPresent, matrixShape, storageFor } from '../problem/data';
import type { DenseProblem, Problem } from '../problem/problem';
import { everyEntry, type Model } from '../problem/result';
import type { Reshaping } from '../problem/row-model';
import { converter, standardise } from '../problem/scaling';
import type { Step, Steps } from './method';
import type { NumberParameter } from './parameters';

export const POWER = {
  type: 'number',
  label: 'Power',
  min: 0.05,
  max: 1,
  default: null,
  help: 'Values that are never negative are raised to it first. By default it is chosen on held-out entries.',
} as const satisfies NumberParameter;

/** 1 for each column of a table, or for the whole of anything else, that has no negative value. */
export function neverNegative(problem: Problem): Uint8Array {
  const flags = new Uint8Array(problem.kind === 'table' ? matrixShape(problem.shape)[1] : 1).fill(1);
  const own = ownValue(problem);
  eachPresent(problem, (value, _row, col) => {
    if (own(value, col) < 0) flags[col % flags.length] = 0;
  });
  return flags;
}

function ownValue({ scaling, values }: Problem): (value: number, col: number) => number {
  const { toData } = converter(scaling);
  // Undoing the scaling leaves a zero this far off, in deviations.
  const rounding = values instanceof Float32Array ? 1e-6 : 1e-12;
  return (value, col) => {
    const own = toData(value, col);
    return Math.abs(own) < rounding * Math.abs(own - toData(0, col)) ? 0 : own;
  };
}

function raise(value: number, power: number): number {
  return power === 1 ? value : Math.max(0, value) ** power;
}

export function reshape(
  problem: DenseProblem,
  power: number,
): { reshaped: DenseProblem; reshaping: Reshaping } {
  const powers = Float64Array.from(neverNegative(problem), (allowed) => (allowed ? power : 1));
  const own = ownValue(problem);
  const values = problem.values.slice();
  eachPresent(problem, (value, _row, col, place) => {
    values[place] = raise(own(value, col), powers[col % powers.length]);
  });
  const reshaped = { ...problem, values };
  return { reshaped, reshaping: { powers, scaling: standardise(reshaped) } };
}

export function reshaper({ powers, scaling }: Reshaping): {
  forward: (value: number, col: number) => number;
  back: (value: number, col: number) => number;
} {
  const { toData, toScaled } = converter(scaling);
  return {
    forward: (value, col) => toScaled(raise(value, powers[col % powers.length]), col),
    back: (value, col) => raise(toData(value, col), 1 / powers[col % powers.length]),
  };
}

/** Runs a solver on standardised roots, and gives its models back in the problem's units. */
export function* onReshaped(
  problem: DenseProblem,
  power: number,
  solve: (reshaped: DenseProblem, reshaping: Reshaping) => Iterable<Step>,
): Steps {
  const { shape } = problem;
  const { reshaped, reshaping } = reshape(problem, power);
  const [, cols] = matrixShape(shape);
  const { back } = reshaper(reshaping);
  const { toScaled } = converter(problem.scaling);
  const restore = (model: Model): Model => {
    const fitted = everyEntry(model, shape);
    const values = allocate(storageFor(fitted.length), fitted.length);
    for (let place = 0, col = 0; place < values.length; place++, col = col + 1 === cols ? 0 : col + 1)
      values[place] = toScaled(back(fitted[place], col), col);
    return { type: 'dense', shape, values };
  };
  for (const step of solve(reshaped, reshaping)) yield { ...step, model: () => restore(step.model()) };
}
