import { epsilon, scoped, widthOf } from '../engine/engine';
import { symmetricEigen } from './eigen';
import {
  columns,
  copyInto,
  copyOf,
  entry,
  largestMagnitude,
  type Matrix,
  matrix,
  rowRange,
  scaleColumns,
  tabulate,
  transposed,
} from './matrix';
import { gram, multiply, multiplyInto } from './multiply';
import { qr } from './qr';

/** A = U·diag(values)·Vᵀ, with the values largest first and orthonormal columns in U and V. */
export interface SVD {
  u: Matrix;
  values: Float64Array;
  v: Matrix;
}

/**
 * The thin SVD. The eigenvectors of the Gram matrix give V at the speed of a matrix product, but
 * only for the larger singular values. Where there are small ones, the QR of A·V shows them as a
 * small block that is decomposed in the same way, so they come out as accurately as the large.
 */
export function svd(a: Matrix): SVD {
  if (a.rows < a.cols) {
    const { u, values, v } = svd(transposed(a));
    return { u: v, values, v: u };
  }
  const width = widthOf(a.data);
  const u = matrix(a.rows, a.cols, width);
  const v = matrix(a.cols, a.cols, width);
  const values = scoped(() => {
    const largest = largestMagnitude(a) || 1;
    if (largest > 1e-6 && largest < 1e6) return decompose(a, u, v, largest * epsilon(width));
    // Squares of such entries could leave the range of a float.
    const normalised = scaleColumns(copyOf(a), new Float64Array(a.cols).fill(1 / largest));
    return decompose(normalised, u, v, epsilon(width)).map((value) => value * largest);
  });
  return { u, values, v };
}

/** The SVD with U and V square. */
export function fullSvd(a: Matrix): SVD {
  const { u, values, v } = svd(a);
  const square = (thin: Matrix): Matrix => {
    if (thin.cols === thin.rows) return thin;
    const { q } = qr(tabulate(thin.rows, thin.rows, (i, j) => (j < thin.cols ? entry(thin, i, j) : 0)));
    copyInto(columns(q, 0, thin.cols), thin);
    return q;
  };
  return { u: square(u), values, v: square(v) };
}

/** Fills U and V and returns the singular values. Those below `negligible` are not refined. */
function decompose(a: Matrix, u: Matrix, v: Matrix, negligible: number): Float64Array {
  const size = a.cols;
  const width = widthOf(a.data);
  const eigen = symmetricEigen(gram(a));
  const { vectors } = eigen;
  if (eigen.values[size - 1] > eigen.values[0] * epsilon(width) ** (1 / 4)) {
    const values = eigen.values.map(Math.sqrt);
    copyInto(v, vectors);
    multiplyInto(
      u,
      a,
      scaleColumns(
        vectors,
        values.map((value) => 1 / value),
      ),
    );
    return values;
  }

  const { q, r } = qr(multiply(a, vectors));
  const diagonal = Float64Array.from({ length: size }, (_, k) => entry(r, k, k));
  const values = diagonal.map(Math.abs);
  const trusted = values[0] * epsilon(width) ** (1 / 6);
  const split = values[0] > negligible ? values.findIndex((value) => value < trusted) : -1;
  scaleColumns(
    q,
    diagonal.map((value, k) => (value < 0 && (split < 0 || k < split) ? -1 : 1)),
  );
  if (split > 0) {
    const [restU, restV] = [0, 1].map(() => matrix(size - split, size - split, width));
    values.set(decompose(columns(rowRange(r, split, size), split, size), restU, restV, negligible), split);
    copyInto(columns(q, split, size), multiply(columns(q, split, size), restU));
    copyInto(columns(vectors, split, size), multiply(columns(vectors, split, size), restV));
  }
  const order = Array.from(values.keys()).sort((i, j) => values[j] - values[i]);
  pickColumns(u, q, order);
  pickColumns(v, vectors, order);
  return Float64Array.from(order, (k) => values[k]);
}

function pickColumns(target: Matrix, source: Matrix, order: number[]): void {
  if (order.every((from, to) => from === to)) copyInto(target, source);
  else order.forEach((from, to) => copyInto(columns(target, to, to + 1), columns(source, from, from + 1)));
}
