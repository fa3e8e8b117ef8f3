import { allocate, type Reals, runKernel, scoped, widthOf } from '../engine/engine';

const BLOCK_LENGTH = 1 << 14;

type Term = readonly [factor: number, array: Reals];

export function dot(a: Reals, b: Reals): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += a[i] * b[i];
  return sum;
}

/**
 * The sum of up to three multiples of arrays on the heap, written to `target` if there is one. Returns
 * its squared length, and its inner product with the first array, whose length is the one that counts.
 */
export function combine(
  target: Reals | undefined,
  [a, x]: Term,
  [b, y]: Term = [0, x],
  [c, z]: Term = [0, x],
): { squares: number; overlap: number } {
  const chunks = Math.ceil(x.length / BLOCK_LENGTH);
  return scoped(() => {
    const sums = allocate(widthOf(x), 2 * chunks);
    runKernel('combine', widthOf(x), chunks, BLOCK_LENGTH, x.length, target, a, x, b, y, c, z, sums);
    const total = { squares: 0, overlap: 0 };
    for (let chunk = 0; chunk < chunks; chunk++) {
      total.squares += sums[2 * chunk];
      total.overlap += sums[2 * chunk + 1];
    }
    return total;
  });
}

/**
 * target = scale·data + offset, or where data is NaN the fallback or else 0, all on the heap. Gaps fall
 * at random, so a loop that branched on them would be several times slower.
 */
export function whereKnown(
  target: Reals,
  data: Reals,
  scale: number,
  offset: number,
  fallback?: Reals,
): void {
  const chunks = Math.ceil(data.length / BLOCK_LENGTH);
  runKernel(
    'whereKnown',
    widthOf(data),
    chunks,
    BLOCK_LENGTH,
    data.length,
    target,
    data,
    scale,
    offset,
    fallback,
  );
}

/** target = x·y, entry by entry, all on the heap. */
export function multiplyEntries(target: Reals, x: Reals, y: Reals): void {
  runKernel(
    'multiplyEntries',
    widthOf(x),
    Math.ceil(x.length / BLOCK_LENGTH),
    BLOCK_LENGTH,
    x.length,
    target,
    x,
    y,
  );
}

/** Of an array on the heap. */
export function squaredLength(x: Reals): number {
  return combine(undefined, [1, x]).squares;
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
