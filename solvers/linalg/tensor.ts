import type { Reals } from '../engine/engine';
import { asMatrix, copyInto, type Matrix } from './matrix';

export function entryCount(lengths: readonly number[]): number {
  return lengths.reduce((total, length) => total * length, 1);
}

/** Any tensor is three axes: those before a given one, that one, and those after it. */
export function around(
  shape: readonly number[],
  axis: number,
): { outer: number; length: number; inner: number } {
  return {
    outer: entryCount(shape.slice(0, axis)),
    length: shape[axis],
    inner: entryCount(shape.slice(axis + 1)),
  };
}

/** The most that the rank of an unfolding can be. */
export function rankLimit(shape: readonly number[], axis: number): number {
  return Math.min(shape[axis], entryCount(shape) / shape[axis]);
}

/** Moves one axis to the front, the others keeping their order. Both arrays are on the heap. */
export function unfoldInto(target: Reals, source: Reals, shape: readonly number[], axis: number): Matrix {
  const { outer, length, inner } = around(shape, axis);
  const runs = { rows: outer, cols: length };
  const from = { ...runs, rowStride: length * inner, colStride: inner, data: source };
  copyInto({ ...runs, rowStride: inner, colStride: outer * inner, data: target }, from, inner);
  return asMatrix(target, length, outer * inner);
}
