import { scoped, widthOf } from '../engine/engine';
import type { Random } from '../random';
import { columns, copyInto, type Matrix, matrix, scaleColumns } from './matrix';
import { multiply, multiplyInto } from './multiply';
import type { Operator } from './operator';
import { type SVD, svd } from './svd';

export interface PartialSvdOptions {
  /** Stop once no wanted singular value moves by more than this share of the largest. */
  tol?: number;
  maxSweeps?: number;
  /** How many leading values must settle; the other columns only speed that up. Default: all. */
  wanted?: number;
}

/**
 * The leading singular triplets by subspace iteration, as many as `start` has columns. `start`
 * guesses at the right singular vectors: given those of a nearby matrix, one sweep is often enough.
 */
export function partialSvd(a: Operator, start: Matrix, options: PartialSvdOptions = {}): SVD {
  const size = Math.min(start.cols, a.rows, a.cols);
  const { tol = 1e-12, maxSweeps = 1000, wanted = size } = options;
  const width = widthOf(start.data);
  const u = matrix(a.rows, size, width);
  const v = copyInto(matrix(a.cols, size, width), columns(start, 0, size));
  let values: Float64Array = new Float64Array(size);
  for (let sweep = 0; sweep < maxSweeps; sweep++) {
    const before = values;
    values = scoped(() => {
      const q = svd(a.apply(v)).u;
      const projected = svd(a.applyTransposed(q));
      copyInto(v, projected.u);
      multiplyInto(u, q, projected.v);
      return projected.values;
    });
    const limit = tol * values[0];
    if (values.every((value, k) => k >= wanted || Math.abs(value - before[k]) <= limit)) break;
  }
  return { u, values, v };
}

/** A start for `partialSvd`: the columns of `known` as far as they go, in its width, then random ones. */
export function startingGuess(rows: number, cols: number, random: Random, known = matrix(rows, 0)): Matrix {
  const guess = matrix(rows, cols, widthOf(known.data));
  const kept = Math.min(known.cols, cols);
  copyInto(columns(guess, 0, kept), columns(known, 0, kept));
  for (let i = 0; i < rows; i++) {
    for (let j = kept; j < cols; j++) guess.data[i * cols + j] = random.uniform() - 0.5;
  }
  return guess;
}

/** The SVD of A·Bᵀ, without forming it. */
export function factoredSvd(a: Matrix, b: Matrix): SVD {
  const left = svd(a);
  const right = svd(multiply(b, scaleColumns(left.v, left.values)));
  return { u: multiply(left.u, right.v), values: right.values, v: right.u };
}
