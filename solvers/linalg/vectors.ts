import type { Reals } from '../engine/engine';

export function dot(a: Reals, b: Reals): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/** Writes a − b and returns its squared length. */
export function subtractInto(target: Reals, a: Reals, b: Reals): number {
  let squares = 0;
  for (let i = 0; i < a.length; i++) {
    const difference = a[i] - b[i];
    target[i] = difference;
    squares += difference * difference;
  }
  return squares;
}

export function sum(values: ArrayLike<number>): number {
  let total = 0;
  for (let i = 0; i < values.length; i++) total += values[i];
  return total;
}

/** How many of these singular values, largest first, count as non-zero. */
export function numericalRank(singularValues: Float64Array): number {
  return singularValues.filter((value) => value > 1e-6 * singularValues[0]).length;
}
