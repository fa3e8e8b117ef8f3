import {
  allocate,
  allocateZeros,
  type Reals,
  runKernel,
  scoped,
  type Width,
  widthOf,
} from '../engine/engine';
import { Reflectors, Strips } from './householder';
import { columns, type Matrix, matrix, zeros } from './matrix';
import { diagonalise } from './tridiagonal';

export interface Eigen {
  /** Every eigenvalue, largest first. */
  values: Float64Array;
  /** One column for each eigenvalue that was asked for, in the same order. */
  vectors: Matrix;
}

/** A number, or a way to choose it from the eigenvalues. */
export type Cutoff = number | ((values: Float64Array) => number);

/**
 * Eigenvalues of a symmetric matrix, read from its upper triangle, with the eigenvectors of those
 * greater than `above`. Vectors cost in proportion to their number.
 */
export function symmetricEigen(a: Matrix, above: Cutoff = -Infinity): Eigen {
  const size = a.rows;
  const width = widthOf(a.data);
  const vectors = matrix(size, size, width);
  return scoped(() => {
    const { diagonal, beside, reflectors, scale } = tridiagonalise(a);
    const { values, strips } = tridiagonalEigen(diagonal, beside, scale, above, width);
    if (size > 2) reflectors.apply(strips, size - 1, 1);
    return { values, vectors: strips.write(columns(vectors, 0, strips.cols)) };
  });
}

/** For a tridiagonal matrix that has been divided by `scale`. */
export function tridiagonalEigen(
  diagonal: Float64Array,
  beside: Float64Array,
  scale: number,
  above: Cutoff,
  width: Width,
): { values: Float64Array; strips: Strips } {
  const rotations = diagonalise(diagonal, beside, width);
  const order = Array.from(diagonal.keys()).sort((i, j) => diagonal[j] - diagonal[i]);
  const values = Float64Array.from(order, (i) => diagonal[i] * scale);
  const cutoff = typeof above === 'number' ? above : above(values);
  const strips = new Strips(values.length, values.filter((value) => !(value <= cutoff)).length, width);
  rotations.buildVectors(strips, order);
  return { values, strips };
}

export interface Tridiagonal {
  diagonal: Float64Array;
  beside: Float64Array;
  reflectors: Reflectors;
  /** What the matrix was divided by, to keep squares from overflowing. */
  scale: number;
}

function tridiagonalise(a: Matrix): Tridiagonal {
  const size = a.rows;
  const width = widthOf(a.data);
  const stride = Math.ceil((size + 1) / 4) * 4;
  const { data } = zeros(size + 1, stride, width);
  const scale = copyUpperNormalised(a, data, stride);
  const diagonal = new Float64Array(size);
  const beside = new Float64Array(size);
  const reflectors = new Reflectors(size, size, width);
  // The update A −= vwᵀ + wvᵀ of each step is put off until the next step multiplies by its u.
  let v = allocateZeros(width, stride);
  let u = allocateZeros(width, stride);
  const w = allocateZeros(width, stride);
  const parts = allocate(width, MOST_BANDS * stride);
  for (let k = 0; k < size; k++) {
    const row = k * stride;
    const [vk, wk] = [v[k], w[k]];
    diagonal[k] = data[row + k] - 2 * vk * wk;
    if (k === size - 1) break;
    const next = reflectors.vector(k + 1);
    for (let j = k + 1; j < size; j++) next[j] = data[row + j] - vk * w[j] - wk * v[j];
    beside[k] = reflectors.define(k + 1);
    for (let j = Math.max(0, k - 1); j < size; j++) u[j] = next[j];
    const bands = bandsFor(size - k);
    runKernel('updateAndMultiply', width, bands, bands, data, stride, k + 1, size, v, w, u, parts);
    const tau = reflectors.taus[k + 1];
    const along = (tau * gatherBands(parts, bands, stride, u, k + 1, size)) / 2;
    w[k] = 0;
    for (let j = k + 1; j < size; j++) w[j] = tau * (parts[j] - along * u[j]);
    [v, u] = [u, v];
  }
  return { diagonal, beside, reflectors, scale };
}

export const MOST_BANDS = 4;

/** How many chunks one step of a tridiagonalisation is worth. */
export function bandsFor(rowsLeft: number): number {
  return rowsLeft >= 768 ? MOST_BANDS : 1;
}

/** Adds the chunks' parts of A·u into the first, from `from` up to `to`, and returns that piece of uᵀ·A·u. */
export function gatherBands(
  parts: Reals,
  bands: number,
  length: number,
  u: Reals,
  from: number,
  to: number,
): number {
  for (let band = 1; band < bands; band++)
    for (let j = from; j < to; j++) parts[j] += parts[band * length + j];
  let overlap = 0;
  for (let j = from; j < to; j++) overlap += parts[j] * u[j];
  return overlap;
}

function copyUpperNormalised(a: Matrix, target: Reals, stride: number): number {
  const { rows, rowStride, colStride, data } = a;
  let scale = 0;
  for (let i = 0; i < rows; i++) {
    for (let j = i; j < rows; j++) {
      const magnitude = Math.abs(data[i * rowStride + j * colStride]);
      if (magnitude > scale) scale = magnitude;
    }
  }
  const inverse = scale > 0 ? 1 / scale : 1;
  for (let i = 0; i < rows; i++) {
    for (let j = i & -4; j < i; j++) target[i * stride + j] = target[j * stride + i];
    for (let j = i; j < rows; j++) {
      target[i * stride + j] = data[i * rowStride + j * colStride] * inverse;
    }
  }
  return scale;
}
