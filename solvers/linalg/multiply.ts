import { chunksFor, runKernel, scoped, widthOf } from '../engine/engine';
import { asMatrix, type Matrix, matrix, rowRange, transposed } from './matrix';

/** A block's packed columns fill about half of a second-level cache. */
const BLOCK_ROW_BYTES = 1152;
const MIN_BLOCK_ROWS = 96;
/** Block edges are multiples of this, so that they fall between the kernel's tiles. */
const TILE = 12;
const MIN_SLICE = 512;
const SLICE_RESULTS = 256 * 256;

export interface ProductOptions {
  alpha?: number;
  beta?: number;
  /** The product is known to be symmetric, so half of it need not be computed; `upper` leaves that half unset. */
  symmetric?: boolean | 'upper';
}

/** C = alpha·A·B + beta·C. The rows of C must be contiguous; A and B can be any views. */
export function multiplyInto(c: Matrix, a: Matrix, b: Matrix, options: ProductOptions = {}): Matrix {
  const { alpha = 1, beta = 0, symmetric = false } = options;
  if (a.cols !== b.rows || a.rows !== c.rows || b.cols !== c.cols || (c.colStride !== 1 && c.cols > 1)) {
    throw new Error('The shapes of a product do not match.');
  }
  if (c.rows * c.cols === 0) return c;
  // A small result of a long sum has too few blocks to share out, so the sum is cut into slices.
  const slices =
    c.rows * c.cols <= SLICE_RESULTS
      ? Math.min(16, Math.floor(a.cols / Math.max(MIN_SLICE, 2 * c.rows)), chunksFor(work(a, b)))
      : 1;
  if (a.cols === 0) addSlices(c, matrix(0, c.cols, widthOf(c.data)), beta, false);
  else if (slices <= 1) runBlocks(c, a, b, a.cols, alpha, beta, Boolean(symmetric));
  else {
    scoped(() => {
      const sliceLength = Math.ceil(a.cols / slices);
      const partial = matrix(Math.ceil(a.cols / sliceLength) * c.rows, c.cols, widthOf(c.data));
      runBlocks(rowRange(partial, 0, c.rows), a, b, sliceLength, alpha, 0, Boolean(symmetric));
      addSlices(c, partial, beta, Boolean(symmetric));
    });
  }
  if (symmetric === true) mirrorUpper(c);
  return c;
}

export function multiply(a: Matrix, b: Matrix, options?: ProductOptions): Matrix {
  return multiplyInto(matrix(a.rows, b.cols, widthOf(a.data)), a, b, options);
}

/** AᵀA */
export function gram(a: Matrix, symmetric: true | 'upper' = true): Matrix {
  return multiply(transposed(a), a, { symmetric });
}

function work(a: Matrix, b: Matrix): number {
  return a.rows * a.cols * b.cols;
}

function evenBlock(length: number, count: number): number {
  return Math.ceil(length / count / TILE) * TILE;
}

function runBlocks(
  c: Matrix,
  a: Matrix,
  b: Matrix,
  sliceLength: number,
  alpha: number,
  beta: number,
  upperOnly: boolean,
): void {
  const { rows, cols } = c;
  const slices = Math.ceil(a.cols / sliceLength);
  const blockCols = evenBlock(cols, Math.ceil((cols * c.data.BYTES_PER_ELEMENT) / BLOCK_ROW_BYTES));
  const across = Math.ceil(cols / blockCols);
  const wanted = Math.min(chunksFor(work(a, b)), slices > 1 ? slices : 32) / (across * slices);
  const blockRows = evenBlock(rows, Math.max(1, Math.floor(Math.min(wanted, rows / MIN_BLOCK_ROWS))));
  const chunks = across * Math.ceil(rows / blockRows) * slices;
  // prettier-ignore
  runKernel('multiply', widthOf(c.data), chunks, rows, cols, a.cols, blockRows, blockCols, sliceLength,
    a.data, a.rowStride, a.colStride, b.data, b.rowStride, b.colStride,
    c.data, c.rowStride, alpha, beta, Number(upperOnly));
}

/** C = beta·C + the sum of the copies of C stacked in `partial`, always in the same order. */
function addSlices(c: Matrix, partial: Matrix, beta: number, upperOnly: boolean): void {
  const { rows, cols, rowStride, data } = c;
  const stacked = asMatrix(partial.data, partial.rows / rows, rows * cols);
  for (let i = 0; i < rows; i++) {
    for (let j = upperOnly ? i : 0; j < cols; j++) {
      let sum = beta === 0 ? 0 : beta * data[i * rowStride + j];
      for (let s = 0; s < stacked.rows; s++) sum += stacked.data[s * stacked.cols + i * cols + j];
      data[i * rowStride + j] = sum;
    }
  }
}

function mirrorUpper({ rows, rowStride, data }: Matrix): void {
  for (let left = 0; left < rows; left += 16) {
    for (let i = left + 1; i < rows; i++) {
      const right = Math.min(left + 16, i);
      for (let j = left; j < right; j++) data[i * rowStride + j] = data[j * rowStride + i];
    }
  }
}
