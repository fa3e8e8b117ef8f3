import { scoped, widthOf } from '../engine/engine';
import { Reflectors, Strips } from './householder';
import { type Matrix, matrix, zeros } from './matrix';

export interface QR {
  /** Orthonormal columns, even where A is rank-deficient. */
  q: Matrix;
  r: Matrix;
}

/** Thin Householder QR: with k = min(rows, cols), Q has k columns and R has k rows. */
export function qr(a: Matrix): QR {
  const { rows, cols } = a;
  const width = widthOf(a.data);
  const size = Math.min(rows, cols);
  const q = matrix(rows, size, width);
  const r = zeros(size, cols, width);
  if (size === 0) return { q, r };
  scoped(() => {
    const reflectors = new Reflectors(size, rows, width);
    scoped(() => {
      triangularise(a, reflectors, r);
    });
    const basis = new Strips(rows, size, width);
    for (let k = 0; k < size; k++) basis.data[basis.indexOf(k, k)] = 1;
    reflectors.apply(basis, size - 1, 0);
    basis.write(q);
  });
  return { q, r };
}

function triangularise(a: Matrix, reflectors: Reflectors, r: Matrix): void {
  const work = new Strips(a.rows, a.cols, widthOf(a.data));
  const { data, stripCols } = work;
  work.read(a);
  for (let first = 0, strip = 0; first < r.rows; first += stripCols, strip++) {
    const last = Math.min(first + stripCols, r.rows) - 1;
    for (let k = first; k <= last; k++) {
      const v = reflectors.vector(k);
      for (let i = k, at = work.indexOf(k, k); i < v.length; i++, at += stripCols) v[i] = data[at];
      reflectors.define(k);
      reflectors.apply(work, k, k, strip, strip + 1);
    }
    reflectors.apply(work, first, last, strip + 1);
  }
  for (let i = 0; i < r.rows; i++) {
    for (let j = i; j < r.cols; j++) r.data[i * r.cols + j] = data[work.indexOf(i, j)];
  }
}
