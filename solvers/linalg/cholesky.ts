import { allocate, runKernel, scoped, widthOf } from '../engine/engine';
import { copyOf, type Matrix } from './matrix';
import { sum } from './vectors';

/** Solves A·X = B for a small positive definite A. Undefined if A is singular to within `tol`. */
export function solvePositiveDefinite(a: Matrix, b: Matrix, tol = 0): Matrix | undefined {
  const size = a.rows;
  const x = copyOf(b);
  const { data: lower } = copyOf(a);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) {
      const original = lower[i * size + j];
      let rest = original;
      for (let k = 0; k < j; k++) rest -= lower[i * size + k] * lower[j * size + k];
      if (i === j && !(rest > tol * original)) return undefined;
      lower[i * size + j] = i === j ? Math.sqrt(rest) : rest / lower[j * size + j];
    }
  }
  const { data, cols } = x;
  for (let c = 0; c < cols; c++) {
    for (let i = 0; i < size; i++) {
      for (let k = 0; k < i; k++) data[i * cols + c] -= lower[i * size + k] * data[k * cols + c];
      data[i * cols + c] /= lower[i * size + i];
    }
    for (let i = size - 1; i >= 0; i--) {
      for (let k = i + 1; k < size; k++) data[i * cols + c] -= lower[k * size + i] * data[k * cols + c];
      data[i * cols + c] /= lower[i * size + i];
    }
  }
  return x;
}

/** Such a matrix, and the work on it, fit in a thread's scratch memory. */
export const MAX_INVERTED = 500;

/** Inverts a contiguous positive definite matrix in place, and returns the logarithm of its determinant. */
export function invert(a: Matrix): number {
  if (a.rows > MAX_INVERTED) throw new Error('The matrix is too large to invert.');
  return scoped(() => {
    const roots = allocate(widthOf(a.data), a.rows);
    runKernel('invert', widthOf(a.data), 1, a.rows, a.data, roots);
    return -2 * sum(Array.from(roots, (root) => Math.log(root || 1)));
  });
}
