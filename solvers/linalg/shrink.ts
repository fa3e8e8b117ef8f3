import { type Reals, scoped, widthOf } from '../engine/engine';
import { symmetricEigen } from './eigen';
import { asMatrix, copyInto, type Matrix, matrix, scaleColumns, transposed } from './matrix';
import { gram, multiply, multiplyInto } from './multiply';

/**
 * Writes A with every singular value lowered by `threshold`, and returns those that stay positive.
 * It goes through the smaller Gram matrix, so the threshold must be well above √ε·‖A‖₂.
 */
export function shrinkInto(target: Matrix, a: Matrix, threshold: number): Float64Array {
  return scoped(() => {
    const tall = a.rows > a.cols;
    const { values, vectors } = symmetricEigen(gram(tall ? a : transposed(a)), threshold ** 2);
    const singular = values.subarray(0, vectors.cols).map(Math.sqrt);
    // The result is H·Hᵀ·A, or A·H·Hᵀ. With few columns in H, two thin products are cheaper.
    const half = scaleColumns(
      vectors,
      singular.map((value) => Math.sqrt(1 - threshold / value)),
    );
    if (2 * half.cols < half.rows) {
      if (tall) multiplyInto(target, multiply(a, half), transposed(half));
      else multiplyInto(target, half, multiply(transposed(half), a));
    } else {
      const filter = gram(transposed(half));
      multiplyInto(target, tall ? a : filter, tall ? filter : a);
    }
    return singular.map((value) => value - threshold);
  });
}

/** `shrinkInto` for the unfolding of a tensor along one axis. */
export function shrinkUnfolding(
  target: Reals,
  source: Reals,
  shape: readonly number[],
  axis: number,
  threshold: number,
): Float64Array {
  const length = shape[axis];
  const [outer, inner] = [shape.slice(0, axis), shape.slice(axis + 1)].map((part) =>
    part.reduce((product, n) => product * n, 1),
  );
  // The first and last axes are unfolded already, the last one transposed.
  if (outer === 1 || inner === 1) {
    const [rows, cols] = outer === 1 ? [length, inner] : [outer, length];
    return shrinkInto(asMatrix(target, rows, cols), asMatrix(source, rows, cols), threshold);
  }
  const runs = { rows: outer, cols: length };
  const folded = (data: Reals): Matrix => ({ ...runs, rowStride: length * inner, colStride: inner, data });
  const unfolded = (data: Reals): Matrix => ({ ...runs, rowStride: inner, colStride: outer * inner, data });
  return scoped(() => {
    const shrunk = matrix(length, outer * inner, widthOf(source));
    copyInto(unfolded(target), folded(source), inner);
    const values = shrinkInto(shrunk, asMatrix(target, length, outer * inner), threshold);
    copyInto(folded(target), unfolded(shrunk.data), inner);
    return values;
  });
}
