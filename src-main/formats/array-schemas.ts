/** Building blocks for checking what a project file holds. */
import { z } from 'zod';
import { entryCount, MAX_ENTRIES } from '../../solvers/problem/data';

const arrayOf = <T>(...types: (new (length: number) => T)[]): z.ZodType<T> =>
  z.custom<T>((value) => types.some((type) => value instanceof type));
export const bytes = arrayOf<Uint8Array>(Uint8Array);
export const integers = arrayOf<Int32Array>(Int32Array);
export const doubles = arrayOf<Float64Array>(Float64Array);
export const reals = arrayOf<Float32Array | Float64Array>(Float32Array, Float64Array);
export const samples = arrayOf<Uint8Array | Uint16Array>(Uint8Array, Uint16Array);

export const count = z.int().min(0);
export const strings = z.array(z.string());
export const shape = z.array(count.max(MAX_ENTRIES)).min(2).max(5);
export const fillsShape = (grid: { shape: number[]; values: ArrayLike<number> }): boolean =>
  entryCount(grid.shape) === grid.values.length;
