import { scoped } from '../engine/engine';
import { symmetricEigen } from './eigen';
import {
  asMatrix,
  columns,
  copyInto,
  copyOf,
  entry,
  type Matrix,
  matrix,
  rowRange,
  transposed,
  zeros,
} from './matrix';
import { multiply, multiplyInto } from './multiply';
import { combine, squaredLength } from './vectors';

/** An estimate of an eigenpair. Some eigenvalue lies within `error` of `value`. */
export interface Ritz {
  value: number;
  error: number;
  vector: () => Matrix;
}

export interface Krylov {
  steps: number;
  /** No step follows: the space is used up, or `maxSteps` have been taken. */
  last: boolean;
  /** One for each step, largest first. It allocates. */
  estimates: () => Ritz[];
}

/** Takes the part along the orthonormal columns of `basis` out of X, in place. */
export function removeSpan(x: Matrix, basis: Matrix): Matrix {
  return scoped(() => multiplyInto(x, basis, multiply(transposed(basis), x), { alpha: -1, beta: 1 }));
}

/** Lanczos with full reorthogonalisation, for a symmetric operator, outside the span of `excluded`. */
export function* lanczos(
  apply: (x: Matrix) => Matrix,
  start: Matrix,
  maxSteps: number,
  excluded = matrix(start.rows, 0),
): Generator<Krylov> {
  const size = start.rows;
  const offset = excluded.cols;
  const limit = Math.min(maxSteps, size - offset);
  const basis = matrix(offset + limit, size);
  copyInto(rowRange(basis, 0, offset), transposed(excluded));
  const projected = zeros(limit, limit + 1);
  const next = copyOf(start);
  const orthogonalise = (count: number): number => {
    const span = transposed(rowRange(basis, 0, count));
    return Math.sqrt(squaredLength(removeSpan(removeSpan(next, span), span).data));
  };
  let length = orthogonalise(offset);
  let largest = 0;
  for (let steps = 1; steps <= limit; steps++) {
    const current = asMatrix(
      basis.data.subarray((offset + steps - 1) * size, (offset + steps) * size),
      size,
      1,
    );
    combine(current.data, [1 / length, next.data]);
    scoped(() => copyInto(next, apply(current)));
    const along = combine(undefined, [0, current.data], [1, next.data]).overlap;
    largest = Math.max(largest, Math.abs(along));
    length = orthogonalise(offset + steps);
    projected.data.set([along, length], (steps - 1) * (limit + 2));
    const last = steps === limit || length <= 1e-13 * largest;
    const estimates = (): Ritz[] => {
      const { values, vectors } = symmetricEigen({ ...projected, rows: steps, cols: steps });
      return Array.from(values, (value, k) => ({
        value,
        error: length * Math.abs(entry(vectors, steps - 1, k)),
        vector: () =>
          multiply(transposed(rowRange(basis, offset, offset + steps)), columns(vectors, k, k + 1)),
      }));
    };
    yield { steps, last, estimates };
    if (last) return;
  }
}
