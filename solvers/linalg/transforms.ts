/** Orthonormal transforms over one or several axes, as matrices whose rows are the basis. */
import type { Width } from '../engine/engine';
import { kronecker, type Matrix, matrix, tabulate } from './matrix';
import { entryCount } from './tensor';

/** One frequency: a cosine in `row`, and in the next row its sine, unless that is zero. */
export interface Wave {
  frequency: number;
  row: number;
  complex: boolean;
}

/** The DFT of real data, which needs only one of each pair of conjugate frequencies. */
export function realFourier(shape: readonly number[]): { basis: Matrix; waves: Wave[] } {
  const size = entryCount(shape);
  const strides = shape.map((_, axis) => entryCount(shape.slice(axis + 1)));
  const indexes = Array.from({ length: size }, (_, at) =>
    shape.map((length, axis) => Math.floor(at / strides[axis]) % length),
  );
  const basis = matrix(size, size);
  const waves: Wave[] = [];
  let row = 0;
  indexes.forEach((k, frequency) => {
    const conjugate = k.reduce(
      (at, index, axis) => at + ((shape[axis] - index) % shape[axis]) * strides[axis],
      0,
    );
    if (conjugate < frequency) return;
    const complex = conjugate > frequency;
    const height = Math.sqrt((complex ? 2 : 1) / size);
    indexes.forEach((x, at) => {
      const angle =
        2 *
        Math.PI *
        k.reduce((turns, index, axis) => turns + ((index * x[axis]) % shape[axis]) / shape[axis], 0);
      basis.data[row * size + at] = height * Math.cos(angle);
      if (complex) basis.data[(row + 1) * size + at] = -height * Math.sin(angle);
    });
    waves.push({ frequency, row, complex });
    row += complex ? 2 : 1;
  });
  return { basis, waves };
}

/** The DCT-II. */
export function cosineBasis(shape: readonly number[]): Matrix {
  const alongOne = (size: number): Matrix =>
    tabulate(
      size,
      size,
      (k, x) => Math.sqrt((k === 0 ? 1 : 2) / size) * Math.cos((Math.PI * k * (x + 0.5)) / size),
    );
  return shape.map(alongOne).reduce(kronecker, alongOne(1));
}

/** A contiguous matrix in the given width; the same one if it is so already. */
export function inWidth(a: Matrix, width: Width): Matrix {
  if (a.data instanceof width) return a;
  const converted = matrix(a.rows, a.cols, width);
  converted.data.set(a.data);
  return converted;
}
