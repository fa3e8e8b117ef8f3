/** NumPy's array file, versions 1 to 3. */
import type { ArrayType } from '../../../solvers/engine/heap';
import { entryCount, type Numbers } from '../../../solvers/problem/data';
import type { Grid } from '../../../solvers/problem/result';
import { sharedArray } from '../../../solvers/shared-array';
import { checkEntryCount, type Contents, FormatError, type ReadOptions } from '../dataset';

const MAGIC = Buffer.from('\x93NUMPY', 'latin1');

const TYPES = {
  u1: Uint8Array,
  b1: Uint8Array,
  i1: Int8Array,
  u2: Uint16Array,
  i2: Int16Array,
  u4: Uint32Array,
  i4: Int32Array,
  u8: BigUint64Array,
  i8: BigInt64Array,
  f4: Float32Array,
  f8: Float64Array,
};
export type NpyValues = InstanceType<(typeof TYPES)[keyof typeof TYPES]> | Numbers | Int32Array;

export function decodeNpy(file: Uint8Array): Grid<NpyValues> {
  const bytes = Buffer.from(file.buffer, file.byteOffset, file.length);
  if (!bytes.subarray(0, MAGIC.length).equals(MAGIC.subarray(0, bytes.length))) {
    throw new FormatError('is not a NumPy array file');
  }
  const headerStart = bytes[6] === 1 ? 10 : 12;
  const dataStart = bytes.length < 12 ? Infinity : headerStart + bytes.readUIntLE(8, headerStart - 8);
  if (bytes.length < dataStart) throw new FormatError('is cut short');
  const header = bytes.toString('latin1', headerStart, dataStart);
  const [, byteOrder, code = ''] = /['"]descr['"]:\s*['"]([<>|=])(\w+)['"]/.exec(header) ?? [];
  const axes = /['"]shape['"]:\s*\(([\d\s,L]*)\)/.exec(header)?.[1];
  if (axes === undefined) throw new FormatError('has a damaged header');
  if (!Object.hasOwn(TYPES, code)) {
    throw new FormatError('does not hold plain numbers (integers, float32 or float64)');
  }
  const type = TYPES[code as keyof typeof TYPES] as ArrayType<NpyValues>;
  const shape = (axes.match(/\d+/g) ?? []).map(Number);
  const size = type.BYTES_PER_ELEMENT;
  const dataEnd = dataStart + entryCount(shape) * size;
  if (!(bytes.length >= dataEnd)) throw new FormatError('is cut short');

  const values = sharedArray(type, entryCount(shape));
  const target = Buffer.from(values.buffer);
  const stored = bytes.subarray(dataStart, dataEnd);
  if (/['"]fortran_order['"]:\s*True/.test(header)) reverseAxes(target, stored, shape, size);
  else target.set(stored);
  if (byteOrder === '>' && size > 1) target[size === 2 ? 'swap16' : size === 4 ? 'swap32' : 'swap64']();
  return { shape, values };
}

/** Copies elements of `size` bytes from first-axis-fastest order into last-axis-fastest order. */
function reverseAxes(target: Uint8Array, source: Uint8Array, shape: number[], size: number): void {
  const strides = shape.map((_, axis) => size * entryCount(shape.slice(axis + 1)));
  const index = shape.map(() => 0);
  for (let from = 0, to = 0; from < source.length;) {
    for (let byte = 0; byte < size; byte++) target[to + byte] = source[from++];
    for (let axis = 0; axis < shape.length; axis++) {
      to += strides[axis];
      if (++index[axis] < shape[axis]) break;
      to -= strides[axis] * shape[axis];
      index[axis] = 0;
    }
  }
}

export function encodeNpy({ shape, values }: Grid<NpyValues>): Uint8Array {
  const code = Object.entries(TYPES).find(([, type]) => values instanceof type)?.[0];
  const descr = `${values.BYTES_PER_ELEMENT === 1 ? '|' : '<'}${code}`;
  const fields = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${shape.join(', ')},), }`;
  // The data must start at a multiple of 64 bytes, after a newline.
  const header = `${fields.padEnd(Math.ceil((fields.length + 11) / 64) * 64 - 11)}\n`;
  return Buffer.concat([
    MAGIC,
    Uint8Array.of(1, 0, header.length & 255, header.length >> 8),
    Buffer.from(header, 'latin1'),
    new Uint8Array(values.buffer, values.byteOffset, values.byteLength),
  ]);
}

export function readNpy(bytes: Uint8Array, { missing = [] }: ReadOptions): Contents {
  const { shape, values: stored } = decodeNpy(bytes);
  if (shape.length < 2 || shape.length > 5) {
    throw new FormatError(
      `has ${shape.length} ${shape.length === 1 ? 'axis' : 'axes'}, and Lacuna needs 2 to 5`,
    );
  }
  checkEntryCount(stored.length);
  const isFloat = stored instanceof Float32Array || stored instanceof Float64Array;
  const values = isFloat ? stored : sharedArray(Float64Array, stored.length);
  const codes = missing.map((code) => (stored instanceof Float32Array ? Math.fround(+code) : +code));
  for (let place = 0; place < values.length; place++) {
    const value = Number(stored[place]);
    values[place] = codes.length > 0 && codes.includes(value) ? NaN : value;
    if (Math.abs(values[place]) === Infinity) {
      const index = shape.map(
        (length, axis) => Math.floor(place / entryCount(shape.slice(axis + 1))) % length,
      );
      throw new FormatError(`has an infinite value at index (${index.join(', ')})`);
    }
  }
  return { data: { layout: 'dense', kind: 'tensor', shape, values }, source: { type: 'array' }, notes: [] };
}
