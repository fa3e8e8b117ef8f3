import { allocate, allocateZeros, chunksFor, type Reals, runKernel, scoped, widthOf } from '../engine/engine';
import { type Matrix, matrix, rowRange } from './matrix';
import type { Operator } from './operator';
import { combine } from './vectors';

/** Where a sparse matrix has entries, as compressed rows on the heap. Values are kept apart. */
export interface Pattern {
  readonly rows: number;
  readonly cols: number;
  /** Row i holds entries starts[i] up to starts[i + 1]. */
  readonly starts: Int32Array;
  readonly indexes: Int32Array;
  /** In a transposed pattern, where each entry's value stands in the original order. */
  readonly order?: Int32Array;
}

export interface SparseMatrix {
  readonly byRow: Pattern;
  readonly byColumn: Pattern;
  /** In the order of `byRow`. */
  readonly values: Reals;
}

/** The rows or the columns of a matrix, with the values that the pattern refers to. */
export interface Lines {
  readonly pattern: Pattern;
  readonly values: Reals;
}

/** Where each group would start if the entries were sorted by `keys`; one more entry marks the end. */
export function groupStarts(keys: ArrayLike<number>, groups: number): Int32Array {
  const starts = allocateZeros(Int32Array, groups + 1);
  for (let e = 0; e < keys.length; e++) starts[keys[e] + 1]++;
  for (let group = 0; group < groups; group++) starts[group + 1] += starts[group];
  return starts;
}

export function sparseMatrix(byRow: Pattern, values: Reals): SparseMatrix {
  const order = allocate(Int32Array, values.length);
  return { byRow, byColumn: { ...transposeInto(order, byRow), order }, values };
}

/** For values that never change, a copy is much quicker to read than an `order` is to follow. */
export function transposed({ pattern, values }: Lines): Lines {
  const copy = allocate(widthOf(values), values.length);
  return { pattern: transposeInto(copy, pattern, values), values: copy };
}

/** Fills `target` with the values in the transpose's order, or without any, with where they stood. */
function transposeInto(target: Reals | Int32Array, byRow: Pattern, values?: Reals): Pattern {
  const { rows, cols } = byRow;
  const starts = groupStarts(byRow.indexes, cols);
  const indexes = allocate(Int32Array, target.length);
  const next = starts.slice();
  for (let i = 0, e = 0; i < rows; i++) {
    for (const end = byRow.starts[i + 1]; e < end; e++) {
      const slot = next[byRow.indexes[e]]++;
      indexes[slot] = i;
      target[slot] = values ? values[e] : e;
    }
  }
  return { rows: cols, cols: rows, starts, indexes };
}

/** Cuts the rows into chunks of about equal work, given in multiply-adds per entry and per row. */
function runOnRows(
  pattern: Pattern,
  perEntry: number,
  perRow: number,
  run: (chunks: number, bounds: Int32Array) => void,
): void {
  const { rows, starts } = pattern;
  const total = starts[rows] * perEntry + rows * perRow;
  const chunks = Math.min(chunksFor(total), rows);
  scoped(() => {
    const bounds = allocate(Int32Array, chunks + 1);
    for (let chunk = 0, row = 0; chunk < chunks; chunk++) {
      while (starts[row] * perEntry + row * perRow < (total * chunk) / chunks) row++;
      bounds[chunk] = row;
    }
    bounds[chunks] = rows;
    run(chunks, bounds);
  });
}

/** C = alpha·S·B + beta·C. The rows of B and C are contiguous. */
export function sparseMultiplyInto(
  c: Matrix,
  pattern: Pattern,
  values: Reals,
  b: Matrix,
  alpha = 1,
  beta = 0,
): Matrix {
  const { starts, indexes, order } = pattern;
  runOnRows(pattern, 2 * (b.cols + 8), b.cols, (chunks, bounds) => {
    // prettier-ignore
    runKernel('sparseMultiply', widthOf(values), chunks, bounds, starts, indexes, order, values,
      b.cols, b.data, b.rowStride, c.data, c.rowStride, alpha, beta);
  });
  return c;
}

export function sparseOperator({ byRow, byColumn, values }: SparseMatrix): Operator {
  return linesOperator({ pattern: byRow, values }, { pattern: byColumn, values });
}

export function linesOperator(byRow: Lines, byColumn: Lines): Operator {
  const product = ({ pattern, values }: Lines, x: Matrix): Matrix =>
    sparseMultiplyInto(matrix(pattern.rows, x.cols, widthOf(values)), pattern, values, x);
  return {
    rows: byRow.pattern.rows,
    cols: byRow.pattern.cols,
    apply: (x) => product(byRow, x),
    applyTransposed: (x) => product(byColumn, x),
  };
}

/** Writes the entries of A·Bᵀ at the pattern. The rows of A and B are contiguous. */
export function sampleProduct(values: Reals, pattern: Pattern, a: Matrix, b: Matrix): void {
  runOnRows(pattern, 2 * (a.cols + 8), 1, (chunks, bounds) => {
    // prettier-ignore
    runKernel('sampleProduct', widthOf(values), chunks, bounds, pattern.starts, pattern.indexes,
      a.cols, a.data, a.rowStride, b.data, b.rowStride, values);
  });
}

const BLOCK_ENTRIES = 1 << 21;

/** The sum of the squares of the entries less those of A·Bᵀ, which are never all held at once. */
export function squaredMisfit({ pattern, values }: Lines, a: Matrix, b: Matrix): number {
  const { rows, cols, starts, indexes } = pattern;
  let squares = 0;
  for (let top = 0, end = 1; top < rows; top = end++) {
    const first = starts[top];
    while (end < rows && starts[end] - first < BLOCK_ENTRIES) end++;
    squares += scoped(() => {
      const own = allocate(Int32Array, end - top + 1);
      for (let i = 0; i < own.length; i++) own[i] = starts[top + i] - first;
      const fitted = allocate(widthOf(values), starts[end] - first);
      const block = { rows: end - top, cols, starts: own, indexes: indexes.subarray(first) };
      sampleProduct(fitted, block, rowRange(a, top, end), b);
      return combine(undefined, [1, values.subarray(first, starts[end])], [-1, fitted]).squares;
    });
  }
  return squares;
}

/** The normal equations of one row must fit in a thread's scratch memory. */
const MAX_REGRESSION_RANK = 450;

/**
 * Fits each row of X to that row's entries by ridge regression on the rows of B, with a penalty
 * for each column of X. `offsets`, one for each row of B, are taken off the values first;
 * `weights` go with the values. Standard normal `draws`, laid out like X, become draws from the posterior.
 */
export function solveRows(
  x: Matrix,
  pattern: Pattern,
  values: Reals,
  b: Matrix,
  ridges: Reals,
  { offsets, weights, draws }: { offsets?: Reals; weights?: Reals; draws?: Reals } = {},
): void {
  const { starts, indexes, order } = pattern;
  const rank = x.cols;
  if (rank > MAX_REGRESSION_RANK) throw new Error('The rank is too high for the row solver.');
  runOnRows(pattern, (rank + 4) ** 2, (rank + 4) ** 3 / 2, (chunks, bounds) => {
    // prettier-ignore
    runKernel('solveRows', widthOf(values), chunks, bounds, starts, indexes, order, values, offsets, weights,
      rank, ridges, b.data, b.rowStride, x.data, x.rowStride, draws);
  });
}

/** Whether the matrix, with 0 where it has no entry, equals its transpose. */
export function isSymmetric({ byRow, byColumn, values }: SparseMatrix): boolean {
  if (byRow.rows !== byRow.cols) return false;
  const line = new Float64Array(byRow.cols);
  for (let i = 0; i < byRow.rows; i++) {
    const [row, column] = [byRow, byColumn].map(({ indexes, starts }) =>
      indexes.subarray(starts[i], starts[i + 1]),
    );
    row.forEach((j, k) => (line[j] = values[byRow.starts[i] + k]));
    column.forEach((j, k) => (line[j] -= values[byColumn.order?.[byColumn.starts[i] + k] ?? 0]));
    if (row.some((j) => line[j] !== 0) || column.some((j) => line[j] !== 0)) return false;
  }
  return true;
}
