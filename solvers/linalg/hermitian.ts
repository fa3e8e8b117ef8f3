/** Complex matrices are stacked: the real parts in the upper half of the rows, the imaginary below. */
import { allocate, allocateZeros, type Reals, runKernel, scoped, widthOf } from '../engine/engine';
import {
  bandsFor,
  type Cutoff,
  type Eigen,
  gatherBands,
  MOST_BANDS,
  type Tridiagonal,
  tridiagonalEigen,
} from './eigen';
import { Reflectors, Strips } from './householder';
import { columns, copyInto, type Matrix, matrix, rowRange, transposed } from './matrix';
import { gram } from './multiply';

/** A·Aᴴ */
export function complexGram(a: Matrix): Matrix {
  const size = a.rows / 2;
  const result = matrix(2 * size, size, widthOf(a.data));
  scoped(() => foldProducts(result.data, gram(transposed(a), 'upper').data, size));
  return result;
}

/** From the upper triangle of the products of the stacked rows. It goes in blocks, because half the way is down columns. */
function foldProducts(target: Reals, products: Reals, size: number): void {
  const line = 2 * size;
  const lower = size * size;
  for (let left = 0; left < size; left += 16) {
    const right = Math.min(left + 16, size);
    for (let i = 0; i < right; i++) {
      for (let j = Math.max(i, left); j < right; j++) {
        const im = products[j * line + size + i] - products[i * line + size + j];
        target[i * size + j] = target[j * size + i] =
          products[i * line + j] + products[(size + i) * line + size + j];
        target[lower + j * size + i] = -im;
        target[lower + i * size + j] = im;
      }
    }
  }
}

/** The real matrix that acts on stacked matrices as A does on complex ones. Its transpose acts as Aᴴ. */
export function realForm(a: Matrix): Matrix {
  const [size, cols] = [a.rows / 2, a.cols];
  const form = matrix(2 * size, 2 * cols, widthOf(a.data));
  copyInto(columns(form, 0, cols), a);
  copyInto(columns(rowRange(form, size, 2 * size), cols, 2 * cols), rowRange(a, 0, size));
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < cols; j++) form.data[(2 * i + 1) * cols + j] = -a.data[(size + i) * a.rowStride + j];
  }
  return form;
}

/** `symmetricEigen` for a positive semidefinite Hermitian matrix. The vectors are stacked too. */
export function hermitianEigen(a: Matrix, above: Cutoff = -Infinity): Eigen {
  const size = a.cols;
  const width = widthOf(a.data);
  const vectors = matrix(2 * size, size, width);
  return scoped(() => {
    const { diagonal, beside, phases, reflectors, scale } = tridiagonalise(a);
    const { values, strips } = tridiagonalEigen(diagonal, beside, scale, above, width);
    const woven = weave(strips, phases);
    if (size > 1) reflectors.apply(woven, 2 * size - 1, 2);
    const plain = woven.write(matrix(2 * size, strips.cols, width));
    const wanted = columns(vectors, 0, strips.cols);
    for (const part of [0, 1]) {
      const everyOther = { ...rowRange(plain, part, part + size), rowStride: 2 * plain.cols };
      copyInto(rowRange(wanted, part * size, (part + 1) * size), everyOther);
    }
    return { values, vectors: wanted };
  });
}

/** Turns each row by its phase. Real and imaginary rows take turns, so that a complex reflection is two real ones. */
function weave({ rows, cols, count, stripCols, data }: Strips, phases: Float64Array): Strips {
  const woven = new Strips(2 * rows, cols, widthOf(data));
  const target = woven.data;
  for (let line = 0; line < 2 * count * rows; line++) {
    const factor = phases[line % (2 * rows)];
    const from = (line >> 1) * stripCols;
    for (let j = 0; j < stripCols; j++) target[line * stripCols + j] = factor * data[from + j];
  }
  return woven;
}

interface TurnedTridiagonal extends Tridiagonal {
  /** The unit numbers, as (re, im), by which rows are turned to make the entries beside the diagonal real. */
  phases: Float64Array;
}

function tridiagonalise(a: Matrix): TurnedTridiagonal {
  const size = a.cols;
  const width = widthOf(a.data);
  const stride = Math.ceil(size / 4) * 4;
  const data = allocateZeros(width, 2 * size * stride);
  let scale = 0;
  for (let i = 0; i < size; i++) scale = Math.max(scale, a.data[i * size + i]);
  const inverseScale = 1 / (scale || 1);
  for (let i = 0; i < size; i++) {
    for (let j = i & -4; j < size; j++) {
      data[2 * i * stride + j] = a.data[i * size + j] * inverseScale;
      data[(2 * i + 1) * stride + j] = a.data[(size + i) * size + j] * inverseScale;
    }
  }
  const [diagonal, beside, phases] = [size, size, 2 * size].map((length) => new Float64Array(length));
  phases[0] = 1;
  const reflectors = new Reflectors(2 * size, 2 * size, width);
  let v = allocateZeros(width, 2 * stride);
  let u = allocateZeros(width, 2 * stride);
  const w = allocateZeros(width, 2 * stride);
  const parts = allocate(width, MOST_BANDS * 2 * stride);
  for (let k = 0; k < size; k++) {
    const row = 2 * k * stride;
    const [vRe, vIm, wRe, wIm] = [v[k], v[stride + k], w[k], w[stride + k]];
    diagonal[k] = data[row + k] - 2 * (vRe * wRe + vIm * wIm);
    if (k === size - 1) break;

    // The column below the diagonal is the conjugate of the row, once the pending update is made.
    let squares = 0;
    for (let j = Math.max(0, k - 1); j <= k; j++) u[j] = u[stride + j] = 0;
    for (let j = k + 1, i = stride + j; j < size; j++, i++) {
      const re = (u[j] = data[row + j] - vRe * w[j] - vIm * w[i] - wRe * v[j] - wIm * v[i]);
      const im = (u[i] = vIm * w[j] - vRe * w[i] + wIm * v[j] - wRe * v[i] - data[row + i]);
      squares += re * re + im * im;
    }
    const length = Math.sqrt(squares);
    const head = Math.sqrt(u[k + 1] ** 2 + u[stride + k + 1] ** 2);
    const [cos, sin] = head > 0 ? [u[k + 1] / head, u[stride + k + 1] / head] : [1, 0];
    // The reflection leaves −(cos + i·sin)·length in the column's first place. Its own first entry is 1.
    const [inverse, tau] = length > 1e-140 ? [1 / (head + length), 1 + head / length] : [0, 0];
    beside[k] = length;
    phases[2 * k + 2] = sin * phases[2 * k + 1] - cos * phases[2 * k];
    phases[2 * k + 3] = -sin * phases[2 * k] - cos * phases[2 * k + 1];
    const [plain, turned] = [reflectors.vector(2 * k + 2), reflectors.vector(2 * k + 3)];
    for (let j = k + 1; j < size; j++) {
      const re = j === k + 1 ? 1 : (u[j] * cos + u[stride + j] * sin) * inverse;
      const im = j === k + 1 ? 0 : (u[stride + j] * cos - u[j] * sin) * inverse;
      u[j] = plain[2 * j] = turned[2 * j + 1] = re;
      u[stride + j] = plain[2 * j + 1] = im;
      turned[2 * j] = -im;
    }
    reflectors.taus[2 * k + 2] = reflectors.taus[2 * k + 3] = tau;

    const bands = bandsFor(size - k);
    runKernel('updateAndMultiplyHermitian', width, bands, bands, data, stride, k + 1, size, v, w, u, parts);
    const overlap =
      gatherBands(parts, bands, 2 * stride, u, k + 1, size) +
      gatherBands(parts, bands, 2 * stride, u, stride + k + 1, stride + size);
    const along = (tau * overlap) / 2;
    w[k] = w[stride + k] = 0;
    for (let j = k + 1, i = stride + j; j < size; j++, i++) {
      w[j] = tau * (parts[j] - along * u[j]);
      w[i] = tau * (parts[i] - along * u[i]);
    }
    [v, u] = [u, v];
  }
  return { diagonal, beside, phases, reflectors, scale };
}
