/** NumPy's array file, versions 1 to 3. */
import { entryCount } from '../../../solvers/problem/data';
import type { Grid } from '../../../solvers/problem/result';
import { asBuffer, isNumberType, readNumbers, sizeOf, type Stored, typeOf } from '../binary';
import { type Contents, FormatError } from '../dataset';
import { arrayContents, checkShape, complexNumbers, denseData, fromColumnMajor } from './array';

const MAGIC = Buffer.from('\x93NUMPY', 'latin1');
const LONGEST_HEADER = 1 << 16;

export interface NpyHeader {
  shape: number[];
  /** NumPy's name for the type, such as "f8". It is empty for records. */
  code: string;
  bigEndian: boolean;
  isColumnMajor: boolean;
  dataStart: number;
}

export function readNpyHeader(bytes: Buffer): NpyHeader {
  if (!bytes.subarray(0, MAGIC.length).equals(MAGIC.subarray(0, bytes.length))) {
    throw new FormatError('is not a NumPy array file');
  }
  const headerStart = bytes[6] === 1 ? 10 : 12;
  const dataStart = bytes.length < 12 ? Infinity : headerStart + bytes.readUIntLE(8, headerStart - 8);
  if (bytes.length < dataStart) throw new FormatError('is cut short');
  const header = bytes.toString('latin1', headerStart, Math.min(dataStart, LONGEST_HEADER));
  const [, byteOrder, code = ''] = /['"]descr['"]:\s*['"]([<>|=])(\w+)['"]/.exec(header) ?? [];
  const axes = /['"]shape['"]:\s*\(([\d\s,L]*)\)/.exec(header)?.[1];
  const order = /['"]fortran_order['"]:\s*(True|False)/.exec(header)?.[1];
  if (axes === undefined || !order) throw new FormatError('has a damaged header');
  return {
    shape: (axes.match(/\d+/g) ?? []).map(Number),
    code: code === 'b1' ? 'u1' : code,
    bigEndian: byteOrder === '>',
    isColumnMajor: order === 'True',
    dataStart,
  };
}

export function decodeNpy(file: Uint8Array): Grid<Stored> {
  const bytes = asBuffer(file);
  const { shape, code, bigEndian, isColumnMajor, dataStart } = readNpyHeader(bytes);
  if (code.startsWith('c')) throw complexNumbers();
  if (!isNumberType(code)) {
    throw new FormatError('does not hold plain numbers (booleans, integers, or floats of 16 to 64 bits)');
  }
  const dataEnd = dataStart + entryCount(shape) * sizeOf(code);
  if (!(bytes.length >= dataEnd)) throw new FormatError('is cut short');
  const values = readNumbers(bytes.subarray(dataStart, dataEnd), code, bigEndian);
  const needsReordering = isColumnMajor && shape.length > 1 && values.length > 0;
  return { shape, values: needsReordering ? fromColumnMajor(values, shape) : values };
}

export function encodeNpy({ shape, values }: Grid<Stored>): Uint8Array {
  const descr = `${values.BYTES_PER_ELEMENT === 1 ? '|' : '<'}${typeOf(values)}`;
  const fields = `{'descr': '${descr}', 'fortran_order': False, 'shape': (${shape.join(', ')},), }`;
  // The data must start at a multiple of 64 bytes, after a newline.
  const header = `${fields.padEnd(Math.ceil((fields.length + 11) / 64) * 64 - 11)}\n`;
  return Buffer.concat([
    MAGIC,
    Uint8Array.of(1, 0, header.length & 255, header.length >> 8),
    Buffer.from(header, 'latin1'),
    asBuffer(values),
  ]);
}

export function readNpy(bytes: Buffer): Contents {
  checkShape(readNpyHeader(bytes).shape);
  return arrayContents(denseData(decodeNpy(bytes)));
}
