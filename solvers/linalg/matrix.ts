import {
  allocate,
  allocateZeros,
  chunksFor,
  type Reals,
  runKernel,
  type Width,
  widthOf,
} from '../engine/engine';

/** A view of the heap: entry (i, j) is data[i·rowStride + j·colStride]. */
export interface Matrix {
  readonly rows: number;
  readonly cols: number;
  readonly rowStride: number;
  readonly colStride: number;
  readonly data: Reals;
}

/** Views an array row by row. */
export function asMatrix(data: Reals, rows: number, cols: number): Matrix {
  return { rows, cols, rowStride: cols, colStride: 1, data };
}

/** A new matrix with arbitrary contents. */
export function matrix(rows: number, cols: number, width: Width = Float64Array): Matrix {
  return asMatrix(allocate(width, rows * cols), rows, cols);
}

export function zeros(rows: number, cols: number, width: Width = Float64Array): Matrix {
  return asMatrix(allocateZeros(width, rows * cols), rows, cols);
}

export function transposed(a: Matrix): Matrix {
  const { rows, cols, rowStride, colStride, data } = a;
  return { rows: cols, cols: rows, rowStride: colStride, colStride: rowStride, data };
}

export function columns(a: Matrix, from: number, to: number): Matrix {
  return { ...a, cols: to - from, data: a.data.subarray(from * a.colStride) };
}

export function rowRange(a: Matrix, from: number, to: number): Matrix {
  return { ...a, rows: to - from, data: a.data.subarray(from * a.rowStride) };
}

export function entry(a: Matrix, i: number, j: number): number {
  return a.data[i * a.rowStride + j * a.colStride];
}

/** Copies between two views of one shape and width, each entry being `run` neighbouring numbers. */
export function copyInto(target: Matrix, source: Matrix, run = 1): Matrix {
  if (run === 1 && source.cols > 1 && source.colStride === 1 && target.colStride === 1) {
    copyInto(target, { ...source, cols: 1 }, source.cols);
    return target;
  }
  const { rows, cols } = source;
  if (rows * cols === 0) return target;
  const blockRows = Math.ceil(rows / chunksFor(4 * rows * cols * run));
  const chunks = Math.ceil(rows / blockRows);
  // prettier-ignore
  runKernel('copy', widthOf(source.data), chunks, blockRows, rows, cols, run,
    target.data, target.rowStride, target.colStride, source.data, source.rowStride, source.colStride);
  return target;
}

export function copyOf(a: Matrix): Matrix {
  return copyInto(matrix(a.rows, a.cols, widthOf(a.data)), a);
}

/** Multiplies column j by factors[j], in place. */
export function scaleColumns(a: Matrix, factors: ArrayLike<number>): Matrix {
  const { rows, cols, rowStride, colStride, data } = a;
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++) data[i * rowStride + j * colStride] *= factors[j];
  }
  return a;
}

/** The sum of the products of matching entries. */
export function innerProduct(a: Matrix, b: Matrix): number {
  let sum = 0;
  for (let i = 0; i < a.rows; i++) {
    for (let j = 0; j < a.cols; j++) sum += entry(a, i, j) * entry(b, i, j);
  }
  return sum;
}

export function largestMagnitude(a: Matrix): number {
  const { rows, cols, rowStride, colStride, data } = a;
  let largest = 0;
  for (let i = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++) {
      const magnitude = Math.abs(data[i * rowStride + j * colStride]);
      if (magnitude > largest) largest = magnitude;
    }
  }
  return largest;
}

/** A float64 matrix with the entries that a function gives. */
export function tabulate(rows: number, cols: number, valueAt: (i: number, j: number) => number): Matrix {
  const result = matrix(rows, cols);
  for (let i = 0; i < rows; i++) for (let j = 0; j < cols; j++) result.data[i * cols + j] = valueAt(i, j);
  return result;
}

/** A copy on the heap of values laid out row by row. */
export function fromValues(values: ArrayLike<number>, rows: number, cols: number): Matrix {
  const result = matrix(rows, cols);
  result.data.set(values);
  return result;
}

/** With matrices laid out row by row, (A ⊗ B)·vec(X) = vec(A·X·Bᵀ). */
export function kronecker(a: Matrix, b: Matrix): Matrix {
  return tabulate(
    a.rows * b.rows,
    a.cols * b.cols,
    (i, j) => entry(a, Math.floor(i / b.rows), Math.floor(j / b.cols)) * entry(b, i % b.rows, j % b.cols),
  );
}
