/**
 * Lowering singular values, the proximal step of the nuclear norm. It goes through the smaller Gram
 * matrix, so values below √ε·‖A‖₂ are not told apart. Each function returns the values that stay positive.
 */
import { type Reals, scoped, widthOf } from '../engine/engine';
import { type Cutoff, type Eigen, symmetricEigen } from './eigen';
import { complexGram, hermitianEigen, realForm } from './hermitian';
import { asMatrix, copyInto, type Matrix, matrix, rowRange, scaleColumns, transposed } from './matrix';
import { gram, multiply, multiplyInto } from './multiply';
import { around, unfoldInto } from './tensor';

/** Lower each by `threshold`, apart from the `spared` largest; or all just enough to sum to `radius`. */
export type Shrinkage = { threshold: number; spared?: number } | { radius: number };

function thresholdOf(shrinkage: Shrinkage, squares: Float64Array): number {
  if ('threshold' in shrinkage) return shrinkage.threshold;
  let threshold = 0;
  let total = 0;
  for (const [k, square] of squares.entries()) {
    const value = Math.sqrt(Math.max(0, square));
    const candidate = ((total += value) - shrinkage.radius) / (k + 1);
    if (value >= candidate) threshold = candidate;
  }
  return Math.max(0, threshold);
}

/** The H for which H·Hᴴ·A is the shrunken A. */
function filterOf(
  eigen: (above: Cutoff) => Eigen,
  shrinkage: Shrinkage,
): { half: Matrix; kept: Float64Array } {
  const { values, vectors } = eigen((squares) => thresholdOf(shrinkage, squares) ** 2);
  const threshold = thresholdOf(shrinkage, values);
  const spared = 'spared' in shrinkage ? (shrinkage.spared ?? 0) : 0;
  const singular = values.subarray(0, vectors.cols).map(Math.sqrt);
  const kept = singular.map((value, k) => (k < spared ? value : Math.max(0, value - threshold)));
  return {
    half: scaleColumns(
      vectors,
      kept.map((value, k) => Math.sqrt(value / singular[k])),
    ),
    kept,
  };
}

export function shrinkInto(target: Matrix, a: Matrix, shrinkage: Shrinkage): Float64Array {
  return scoped(() => {
    const tall = a.rows > a.cols;
    const { half, kept } = filterOf(
      (above) => symmetricEigen(gram(tall ? a : transposed(a), 'upper'), above),
      shrinkage,
    );
    const long = Math.max(a.rows, a.cols);
    // Two thin products, or else the square filter and one product with it: whichever is less work.
    if (half.cols * (2 * long - half.rows / 2) < half.rows * long) {
      if (tall) multiplyInto(target, multiply(a, half), transposed(half));
      else multiplyInto(target, half, multiply(transposed(half), a));
    } else {
      const filter = gram(transposed(half));
      multiplyInto(target, tall ? a : filter, tall ? filter : a);
    }
    return kept;
  });
}

/** For stacked complex matrices (see hermitian.ts). */
export function shrinkComplexInto(target: Matrix, a: Matrix, shrinkage: Shrinkage): Float64Array {
  return scoped(() => {
    if (a.rows / 2 > a.cols) {
      const [flipped, shrunk] = [0, 1].map(() => matrix(2 * a.cols, a.rows / 2, widthOf(a.data)));
      const kept = shrinkComplexInto(shrunk, transposeParts(flipped, a), shrinkage);
      transposeParts(target, shrunk);
      return kept;
    }
    const { half, kept } = filterOf((above) => hermitianEigen(complexGram(a), above), shrinkage);
    if (3 * half.cols < half.rows) {
      const form = realForm(half);
      multiplyInto(target, form, multiply(transposed(form), a));
    } else multiplyInto(target, realForm(complexGram(half)), a);
    return kept;
  });
}

function transposeParts(target: Matrix, source: Matrix): Matrix {
  const part = (a: Matrix, k: number): Matrix => rowRange(a, (k * a.rows) / 2, ((k + 1) * a.rows) / 2);
  for (const k of [0, 1]) copyInto(part(target, k), transposed(part(source, k)));
  return target;
}

/** For the unfolding of a tensor along one axis. */
export function shrinkUnfolding(
  target: Reals,
  source: Reals,
  shape: readonly number[],
  axis: number,
  shrinkage: Shrinkage,
): Float64Array {
  const { outer, length, inner } = around(shape, axis);
  // The first and last axes are unfolded already, the last one transposed.
  if (outer === 1 || inner === 1) {
    const [rows, cols] = outer === 1 ? [length, inner] : [outer, length];
    return shrinkInto(asMatrix(target, rows, cols), asMatrix(source, rows, cols), shrinkage);
  }
  return scoped(() => {
    const shrunk = matrix(length, outer * inner, widthOf(source));
    const kept = shrinkInto(shrunk, unfoldInto(target, source, shape, axis), shrinkage);
    unfoldInto(target, shrunk.data, [length, outer, inner], 1);
    return kept;
  });
}
