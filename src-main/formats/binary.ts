/** What the readers of arrays and pictures share. Each believes a size only once the file could hold it. */
import { constants, inflateRawSync, inflateSync } from 'node:zlib';
import type { ArrayType } from '../../solvers/engine/heap';
import { InputError } from '../../solvers/errors';
import type { Numbers } from '../../solvers/problem/data';
import { sharedArray } from '../../solvers/shared-array';
import { FormatError } from './dataset';

export const damaged = (): FormatError => new FormatError('is damaged or cut short');

export function expectIntact(condition: unknown): asserts condition {
  if (!condition) throw damaged();
}

/** Reading past the end of a Buffer throws, as do the codecs; either means that the file is damaged. */
export async function orDamaged<T>(read: () => T | Promise<T>): Promise<T> {
  try {
    return await read();
  } catch (error) {
    if (error instanceof InputError) throw error;
    const isMemory = error instanceof RangeError && /allocation failed/i.test(error.message);
    throw isMemory ? new FormatError('needs more memory than is free') : damaged();
  }
}

export function asBuffer({ buffer, byteOffset, byteLength }: ArrayBufferView): Buffer {
  return Buffer.from(buffer, byteOffset, byteLength);
}

/** Unlike `subarray`, never shorter than asked. */
export function span(bytes: Buffer, start: number, length: number): Buffer {
  expectIntact(start >= 0 && length >= 0 && start + length <= bytes.length);
  return bytes.subarray(start, start + length);
}

/** No deflate stream unpacks to more than this many times its size. */
const DEFLATE_RATIO = 1032;

/** A stream that holds from `least` to `most` bytes. A raw one has no zlib header, as in a zip. */
export function inflate(packed: Buffer, least: number, most = least, raw = false): Buffer {
  const possible = packed.length * DEFLATE_RATIO;
  expectIntact(least <= possible);
  const chunkSize = Math.max(constants.Z_MIN_CHUNK, Math.min(most, possible) + 1);
  const bytes = (raw ? inflateRawSync : inflateSync)(packed, { maxOutputLength: most, chunkSize });
  expectIntact(bytes.length >= least);
  return bytes;
}

/** Enough of a stream to hold the header of an array. */
export function inflateStart(packed: Buffer, raw = false): Buffer {
  const options = { finishFlush: constants.Z_SYNC_FLUSH };
  return (raw ? inflateRawSync : inflateSync)(packed.subarray(0, 1024), options);
}

/** By NumPy's names: a kind, then a size in bytes. Half floats are read as their bits, then widened. */
export const NUMBER_TYPES = {
  u1: Uint8Array,
  i1: Int8Array,
  u2: Uint16Array,
  i2: Int16Array,
  u4: Uint32Array,
  i4: Int32Array,
  u8: BigUint64Array,
  i8: BigInt64Array,
  f4: Float32Array,
  f8: Float64Array,
  f2: Uint16Array,
};
export type NumberType = keyof typeof NUMBER_TYPES;
export type Stored =
  | Uint8Array
  | Int8Array
  | Uint16Array
  | Int16Array
  | Uint32Array
  | Int32Array
  | BigUint64Array
  | BigInt64Array
  | Float32Array
  | Float64Array;

export const isNumberType = (name: string): name is NumberType => Object.hasOwn(NUMBER_TYPES, name);
export const sizeOf = (type: NumberType): number => Number(type[1]);

export function typeOf(values: Stored): NumberType {
  return Object.entries(NUMBER_TYPES).find(([, type]) => values instanceof type)?.[0] as NumberType;
}

/** A zeroed, shared array of the same type. */
export function arrayLike<T extends Stored>(model: T, length: number): T {
  return sharedArray(NUMBER_TYPES[typeOf(model)] as ArrayType<Stored>, length) as T;
}

export function swapBytes(bytes: Buffer, size: number): Buffer {
  return size === 1 ? bytes : bytes[size === 2 ? 'swap16' : size === 4 ? 'swap32' : 'swap64']();
}

/** Copies whole numbers out of a file, into a shared array. */
export function readNumbers(bytes: Buffer, type: NumberType, bigEndian = false): Stored {
  const size = sizeOf(type);
  expectIntact(bytes.length % size === 0);
  const values = sharedArray(NUMBER_TYPES[type] as ArrayType<Stored>, bytes.length / size);
  asBuffer(values).set(bytes);
  if (bigEndian) swapBytes(asBuffer(values), size);
  return type === 'f2' ? widenHalves(values as Uint16Array) : values;
}

/** A dataset holds floats, or 8 or 16 bits without sign. Other types become doubles. */
export function toNumbers(stored: Stored): Numbers {
  if (['u1', 'u2', 'f4', 'f8'].includes(typeOf(stored))) return stored as Numbers;
  return toDoubles(stored);
}

export function toDoubles(stored: Stored): Float64Array {
  if (stored instanceof Float64Array) return stored;
  const values = sharedArray(Float64Array, stored.length);
  for (let place = 0; place < values.length; place++) values[place] = Number(stored[place]);
  return values;
}

export function widenHalves(halves: Uint16Array): Float32Array {
  const table = new Float32Array(1 << 16).map((_, bits) => {
    const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, (bits & 1023) / 1024];
    if (exponent === 31) return fraction ? NaN : sign * Infinity;
    return sign * (exponent ? 2 ** (exponent - 15) * (1 + fraction) : 2 ** -14 * fraction);
  });
  const values = sharedArray(Float32Array, halves.length);
  for (let place = 0; place < values.length; place++) values[place] = table[halves[place]];
  return values;
}
