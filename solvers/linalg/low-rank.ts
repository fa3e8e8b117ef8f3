import { scoped, type Width, widthOf } from '../engine/engine';
import type { Random } from '../random';
import { asMatrix, columns, copyInto, type Matrix, matrix, scaleColumns, transposed } from './matrix';
import { multiply, multiplyInto } from './multiply';
import type { Operator } from './operator';
import { partialSvd, startingGuess } from './partial-svd';

/** Up to this size a whole SVD costs no more than a partial one. */
const SMALL = 16;

/** X = left·rightᵀ, in arrays that are reused as its rank changes. It starts as 0. */
export class LowRank {
  /** U·diag(values) */
  left: Matrix;
  /** The right singular vectors, then a few more directions in which the rank may grow. */
  basis: Matrix;
  values: Float64Array = new Float64Array(0);

  /** The next singular value was well below the threshold, so the rank is not about to grow. */
  private isSettled = false;

  constructor(rows: number, cols: number, width?: Width) {
    this.left = matrix(rows, 0, width);
    this.basis = matrix(cols, 0, width);
  }

  get right(): Matrix {
    return columns(this.basis, 0, this.left.cols);
  }

  /**
   * Becomes A with its singular values lowered by `threshold`, by one sweep of subspace iteration from
   * the vectors of `near`; that is exact in the limit of an iteration that settles. With `widen`, the
   * subspace grows until it holds every value above the threshold. Call it outside any scope.
   */
  shrink(a: Operator, threshold: number, near: LowRank, random: Random, widen = false): void {
    const { rows, cols } = a;
    const full = Math.min(rows, cols);
    const rank = near.left.cols;
    const size =
      full <= SMALL ? full : Math.min(full, rank + (near.isSettled ? 2 : Math.max(5, Math.ceil(rank / 5))));
    const known = near.basis;
    if (this.left.data.length < rows * size) {
      this.left = matrix(rows, Math.min(full, 2 * size), widthOf(known.data));
      this.basis = matrix(cols, Math.min(full, 2 * size), widthOf(known.data));
    }
    scoped(() => {
      const maxSweeps = widen && size < full && size > known.cols ? 3 : 1;
      const { u, values, v } = partialSvd(a, startingGuess(cols, size, random, known), { maxSweeps });
      this.values = values.map((value) => value - threshold).filter((value) => value > 0);
      this.isSettled = widen && this.values.length === rank && values[rank] < 0.9 * threshold;
      const kept = scaleColumns(columns(u, 0, this.values.length), this.values);
      this.left = copyInto(asMatrix(this.left.data, rows, kept.cols), kept);
      this.basis = copyInto(asMatrix(this.basis.data, cols, size), v);
    });
    if (widen && size < full && this.values.length === size) this.shrink(a, threshold, this, random, true);
  }
}

/** A + Σ weight·X */
export function plusLowRank(a: Operator, terms: [weight: number, x: LowRank][]): Operator {
  const add = (product: Matrix, x: Matrix, flipped: boolean): Matrix => {
    for (const [alpha, { left, right }] of terms) {
      if (alpha === 0 || left.cols === 0) continue;
      const [outer, inner] = flipped ? [right, left] : [left, right];
      multiplyInto(product, outer, multiply(transposed(inner), x), { alpha, beta: 1 });
    }
    return product;
  };
  return {
    ...a,
    apply: (x) => add(a.apply(x), x, false),
    applyTransposed: (x) => add(a.applyTransposed(x), x, true),
  };
}
