/** MATLAB 5 to 7: nested elements, each a type and a length before its contents. Version 7 compresses them. */
import { InputError } from '../../../solvers/errors';
import { type Data, entryCount, MAX_ENTRIES } from '../../../solvers/problem/data';
import type { Grid } from '../../../solvers/problem/result';
import {
  asBuffer,
  expectIntact,
  inflate,
  inflateStart,
  type NumberType,
  readNumbers,
  span,
  type Stored,
  toDoubles,
} from '../binary';
import type { Reading } from '../preview';
import {
  checkSparseShape,
  complexNumbers,
  compressedColumns,
  denseData,
  fromColumnMajor,
  MAX_VARIABLES,
  toColumnMajor,
  type Variable,
} from './array';

const HEADER_BYTES = 128;
const ELEMENT = { int8: 1, int32: 5, uint32: 6, single: 7, double: 9, matrix: 14, compressed: 15 };
const ELEMENT_TYPES: Partial<Record<number, NumberType>> = {
  1: 'i1',
  2: 'u1',
  3: 'i2',
  4: 'u2',
  5: 'i4',
  6: 'u4',
  7: 'f4',
  9: 'f8',
  12: 'i8',
  13: 'u8',
};
/** The classes from sparse to uint64 hold numbers. */
const CLASS = { struct: 2, sparse: 5, double: 6, single: 7, uint64: 15 };
const [COMPLEX, LOGICAL] = [0x800, 0x200];
/** A struct must be unpacked to list its fields, so past this much only one that is named is opened. */
const MOST_BROWSED_BYTES = 1 << 27;
const MOST_NESTING = 8;

interface Element {
  type: number;
  body: Buffer;
}

class Elements {
  at = 0;

  constructor(
    readonly bytes: Buffer,
    readonly bigEndian: boolean,
  ) {}

  word(at: number): number {
    return this.bigEndian ? this.bytes.readUint32BE(at) : this.bytes.readUint32LE(at);
  }

  next(): Element {
    const { at } = this;
    const first = this.word(at);
    // Up to four bytes share eight with their type and length.
    const [type, length, start] =
      first >>> 16 ? [first & 0xffff, first >>> 16, at + 4] : [first, this.word(at + 4), at + 8];
    const size = start + length - at;
    this.at += type === ELEMENT.compressed ? size : 8 * Math.ceil(size / 8);
    return { type, body: span(this.bytes, start, length) };
  }

  numbers({ type, body } = this.next()): Stored {
    const numberType = ELEMENT_TYPES[type];
    expectIntact(numberType);
    return readNumbers(body, numberType, this.bigEndian);
  }
}

interface Matrix {
  name: string;
  arrayClass: number;
  flags: number;
  shape: number[];
  /** The room for entries in a sparse one. */
  room: number;
  /** The elements after the name. */
  rest: Elements;
}

/** Nothing, for a class that cannot hold numbers: objects have a different header. */
function openMatrix(body: Buffer, bigEndian: boolean): Matrix | undefined {
  if (body.length === 0) return undefined;
  const rest = new Elements(body, bigEndian);
  const [flags, room] = [rest.word(8), rest.word(12)];
  const arrayClass = flags & 0xff;
  if (arrayClass !== CLASS.struct && (arrayClass < CLASS.sparse || arrayClass > CLASS.uint64))
    return undefined;
  rest.next();
  const sides = rest.numbers();
  expectIntact(sides.length <= 64);
  const shape = Array.from<number | bigint, number>(sides, Number);
  expectIntact(shape.every((length) => Number.isInteger(length) && length >= 0));
  return { name: rest.next().body.toString(), arrayClass, flags, shape, room, rest };
}

function readMatrix({ arrayClass, flags, shape, rest }: Matrix): Data {
  if (arrayClass !== CLASS.sparse) {
    const stored = rest.numbers();
    expectIntact(stored.length === entryCount(shape));
    const values = fromColumnMajor(stored, shape);
    // MATLAB stores doubles in the narrowest type that holds them.
    return denseData({ shape, values: arrayClass === CLASS.double ? toDoubles(values) : values });
  }
  const [rows, starts, last] = [rest.numbers(), rest.numbers(), rest.next()];
  // The values of a logical one are bytes, though labelled as doubles.
  const areBytes = flags & LOGICAL && last.body.length < 8 * Number(starts[starts.length - 1]);
  return compressedColumns(shape, starts, rows, areBytes ? last.body : rest.numbers(last));
}

/** The most bytes that an honest matrix with this header can take. */
function mostBytes({ arrayClass, shape, room }: Matrix): number {
  if (arrayClass === CLASS.struct) return 8 * MAX_ENTRIES;
  if (arrayClass !== CLASS.sparse) return 1024 + 8 * entryCount(shape);
  checkSparseShape(shape, room);
  return 1024 + 16 * room + 8 * shape[1];
}

export function listMat5(bytes: Buffer, reading: Reading): Variable[] {
  const { part: wanted = '' } = reading.options;
  const { notes } = reading.preview;
  const bigEndian = span(bytes, HEADER_BYTES - 2, 2).toString('latin1') === 'MI';
  const variables: Variable[] = [];
  let browsed = 0;

  function add({ type, body }: Element, path: string[]): void {
    const isPacked = type === ELEMENT.compressed;
    expectIntact(isPacked ? path.length === 0 : type === ELEMENT.matrix);
    const start = isPacked ? new Elements(inflateStart(body), bigEndian) : undefined;
    const length = start ? start.word(4) : 0;
    const head = openMatrix(start ? start.bytes.subarray(8) : body, bigEndian);
    if (!head || variables.length > MAX_VARIABLES) return;
    const { arrayClass, flags, shape } = head;
    const names = path.length > 0 ? path : [head.name];
    const whole = (): Matrix => {
      if (!isPacked) return head;
      expectIntact(length <= mostBytes(head));
      return openMatrix(inflate(body, 8 + length).subarray(8), bigEndian) ?? head;
    };
    if (arrayClass === CLASS.struct) {
      if (entryCount(shape) !== 1 || names.length >= MOST_NESTING) return;
      if (browsed + length <= MOST_BROWSED_BYTES || wanted.startsWith(`${names[0]}.`) || !isPacked) {
        browsed += length;
        addFields(whole().rest, names);
      } else
        notes.push(
          `The struct ${head.name} is too large to list; name a field of it, as ${head.name}.field.`,
        );
    } else if (names[0]) {
      // MATLAB keeps the innards of its objects in an array with no name.
      const load = (): Data => {
        if (flags & COMPLEX) throw complexNumbers();
        return readMatrix(whole());
      };
      variables.push({ name: names.join('.'), shape, isSparse: arrayClass === CLASS.sparse, load });
    }
  }

  function addFields(fields: Elements, path: string[]): void {
    const [width, names] = [Number(fields.numbers()[0]), fields.next().body];
    for (let at = 0; at < names.length; at += width) {
      add(fields.next(), [...path, span(names, at, width).toString().split('\0')[0]]);
    }
  }

  const file = new Elements(bytes.subarray(HEADER_BYTES), bigEndian);
  while (file.at < file.bytes.length) add(file.next(), []);
  return variables;
}

function element(type: number, parts: Uint8Array[]): Uint8Array[] {
  const length = parts.reduce((sum, part) => sum + part.length, 0);
  if (length >= 2 ** 31) throw new InputError('A .mat file holds no array over 2 GiB; use .npy.');
  return [asBuffer(Uint32Array.of(type, length)), ...parts, new Uint8Array(-length & 7)];
}

/** Version 5, uncompressed, which every MATLAB since 1996, Octave and SciPy read. */
export function encodeMat(arrays: Record<string, Grid<Stored>>): Uint8Array {
  const header = Buffer.alloc(HEADER_BYTES);
  header.write('MATLAB 5.0 MAT-file, written by Lacuna'.padEnd(116));
  header.write('\0\x01IM', HEADER_BYTES - 4);
  const matrices = Object.entries(arrays).flatMap(([name, grid]) => {
    const stored = toColumnMajor(grid);
    const precision = stored instanceof Float32Array ? 'single' : 'double';
    const values = stored instanceof Float32Array ? stored : toDoubles(stored);
    const identifier = name
      .replace(/\W/g, '_')
      .replace(/^(?![a-z])/i, 'x')
      .slice(0, 63);
    return element(ELEMENT.matrix, [
      ...element(ELEMENT.uint32, [asBuffer(Uint32Array.of(CLASS[precision], 0))]),
      ...element(ELEMENT.int32, [asBuffer(Int32Array.from(grid.shape))]),
      ...element(ELEMENT.int8, [Buffer.from(identifier)]),
      ...element(ELEMENT[precision], [asBuffer(values)]),
    ]);
  });
  return Buffer.concat([header, ...matrices]);
}
