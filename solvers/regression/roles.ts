import { InputError } from '../errors';
import type { Data } from '../problem/data';
import type { Grid } from '../problem/result';
import type { Measurements } from './design';

/** Columns of a table, by index. With no y, it is the Lasso, or the group Lasso given each x's group. */
export interface Roles {
  x: number[];
  y: number[];
  z: number;
  groups?: number[];
}

export function pickColumns(table: Data, chosen: number[]): Grid {
  const [rows, cols] = table.shape;
  if (table.layout !== 'dense' || table.shape.length !== 2 || chosen.some((col) => col >= cols)) {
    throw new InputError('The roles x, y and z must be columns of a table.');
  }
  const values = new Float64Array(rows * chosen.length).map(
    (_, at) => table.values[Math.floor(at / chosen.length) * cols + chosen[at % chosen.length]],
  );
  return { shape: [rows, chosen.length], values };
}

export function measurementsOf(table: Data, { x, y, z, groups }: Roles): Measurements {
  if ([...x, ...y].includes(z)) throw new InputError('The column z cannot also be part of x or y.');
  const common = { x: pickColumns(table, x), z: pickColumns(table, [z]).values };
  return y.length > 0
    ? { form: 'bilinear', ...common, y: pickColumns(table, y) }
    : { form: 'grouped', ...common, groups };
}
