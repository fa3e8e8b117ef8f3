import { scoped } from '../engine/engine';
import type { Random } from '../random';
import { symmetricEigen } from './eigen';
import {
  asMatrix,
  copyInto,
  entry,
  innerProduct,
  type Matrix,
  matrix,
  rowRange,
  scaleColumns,
  transposed,
  zeros,
} from './matrix';
import { gram, multiply, multiplyInto } from './multiply';
import type { Operator } from './operator';
import { startingGuess } from './partial-svd';

const MAX_STEPS = 160;
const STEPS_PER_CHECK = 8;

/** The largest singular value of a matrix with few columns. */
export function thinSpectralNorm(a: Matrix): number {
  if (a.cols === 0) return 0;
  return scoped(() => Math.sqrt(Math.max(0, symmetricEigen(gram(a), Infinity).values[0])));
}

/**
 * ‖A‖₂ to a relative `tol`, erring high, as a duality gap needs it. The orthonormal columns of
 * `leading` should span the top right singular vectors roughly: they are treated exactly, and Lanczos
 * only has to bound the rest, where the singular values are not bunched together.
 */
export function spectralNormBound(a: Operator, leading: Matrix, tol: number, random: Random): number {
  return scoped(() => {
    const image = a.apply(leading);
    const inside = thinSpectralNorm(image) ** 2;
    if (leading.cols >= a.cols) return Math.sqrt(inside);
    const coupling = thinSpectralNorm(removeSpan(a.applyTransposed(image), leading));
    // AᵀA is a 2×2 block matrix, and is bounded by the matrix of its blocks' norms.
    const bound = (outside: number): number =>
      Math.sqrt((inside + outside) / 2 + Math.hypot((inside - outside) / 2, coupling));
    let upper = Infinity;
    for (const { value, error } of lanczos(a, leading, random)) {
      upper = bound(value + error);
      // An error bar means little until the estimate has come near the top of the spectrum.
      if (error <= 0.02 * value && upper <= (1 + tol) * bound(value)) break;
    }
    return upper;
  });
}

/** Takes the part along the orthonormal columns of `basis` out of X, in place. */
function removeSpan(x: Matrix, basis: Matrix): Matrix {
  return scoped(() => multiplyInto(x, basis, multiply(transposed(basis), x), { alpha: -1, beta: 1 }));
}

/** Ever better estimates of the top eigenvalue of AᵀA outside the span of `leading`. */
function* lanczos(a: Operator, leading: Matrix, random: Random): Generator<{ value: number; error: number }> {
  const steps = Math.min(MAX_STEPS, a.cols - leading.cols);
  const basis = matrix(leading.cols + steps, a.cols);
  copyInto(rowRange(basis, 0, leading.cols), transposed(leading));
  const projected = zeros(steps, steps + 1);
  const next = startingGuess(a.cols, 1, random);
  const orthogonalise = (count: number): number => {
    removeSpan(
      removeSpan(next, transposed(rowRange(basis, 0, count))),
      transposed(rowRange(basis, 0, count)),
    );
    return Math.sqrt(innerProduct(next, next));
  };
  let length = orthogonalise(leading.cols);
  let largest = 0;
  for (let step = 1; step <= steps; step++) {
    const current = asMatrix(basis.data.subarray((leading.cols + step - 1) * a.cols), a.cols, 1);
    copyInto(current, scaleColumns(next, [1 / length]));
    scoped(() => copyInto(next, a.applyTransposed(a.apply(current))));
    const along = innerProduct(next, current);
    largest = Math.max(largest, along);
    length = orthogonalise(leading.cols + step);
    projected.data.set([along, length], (step - 1) * (steps + 2));
    const exhausted = length <= 1e-12 * largest;
    if (exhausted || step === steps || (step > STEPS_PER_CHECK && step % STEPS_PER_CHECK === 0)) {
      yield scoped(() => {
        const { values, vectors } = symmetricEigen({ ...projected, rows: step, cols: step });
        return { value: values[0], error: length * Math.abs(entry(vectors, step - 1, 0)) };
      });
    }
    if (exhausted) return;
  }
}
