/** Matrix Market: a banner, comments, the size, and then entries or values as text. */
import type { Data, Entries } from '../../../solvers/problem/data';
import type { Grid } from '../../../solvers/problem/result';
import { sharedArray } from '../../../solvers/shared-array';
import { type Contents, FormatError } from '../dataset';
import type { Reading } from '../preview';
import { arrayContents, checkShape, checkSparseShape, complexNumbers, denseData, sparseData } from './array';

const BANNER =
  /^\s*%%?MatrixMarket\s+matrix\s+(coordinate|array)\s+(real|double|(?:unsigned-)?integer|pattern|complex)\s+(general|symmetric|skew-symmetric|hermitian)\b/i;
const [NEWLINE, RETURN, SPACE, PERCENT, ZERO] = Buffer.from('\n\r %0');
const LONGEST_NUMBER = 400;
const WINDOW_BYTES = 1 << 16;
const LINES_IN_A_PIECE = 1 << 16;

/** Reads numbers straight from the bytes, since a file may be longer than a string can be. */
class Scanner {
  /** The line that the last number was on. */
  line = 1;
  private window = { start: 0, text: '' };

  constructor(
    readonly bytes: Buffer,
    public at: number,
  ) {}

  /** Moves past spaces and comments. False at the end of the file. */
  hasMore(): boolean {
    const { bytes } = this;
    for (let isComment = false; this.at < bytes.length; this.at++) {
      const byte = bytes[this.at];
      if (byte === NEWLINE || (byte === RETURN && bytes[this.at + 1] !== NEWLINE)) {
        this.line++;
        isComment = false;
      } else if (byte === PERCENT) isComment = true;
      else if (byte > SPACE && !isComment) return true;
    }
    return false;
  }

  number(): number {
    if (!this.hasMore()) throw new FormatError('is cut short');
    const { bytes, at: start } = this;
    let [end, whole] = [start, 0];
    for (; bytes[end] > SPACE; end++) {
      const digit = bytes[end] - ZERO;
      whole = digit >= 0 && digit <= 9 ? 10 * whole + digit : NaN;
    }
    this.at = end;
    if (whole <= Number.MAX_SAFE_INTEGER / 10) return whole;
    const text = end - start > LONGEST_NUMBER ? '?' : this.text(start, end);
    let value = Number(text);
    // Fortran writes its exponents with a D.
    if (Number.isNaN(value)) value = Number(text.replace(/d/i, 'e'));
    if (Number.isFinite(value) || /^[+-]?nan$/i.test(text)) return value;
    throw this.fault(
      Number.isNaN(value) && !/^[+-]?inf/i.test(text) ? 'text that is not a number' : 'an infinite value',
    );
  }

  /** Decoding a long stretch at once is much faster than decoding each number. */
  private text(start: number, end: number): string {
    if (end > this.window.start + this.window.text.length) {
      this.window = { start, text: this.bytes.toString('latin1', start, start + WINDOW_BYTES) };
    }
    return this.window.text.slice(start - this.window.start, end - this.window.start);
  }

  whole(least: number, most: number, what: string): number {
    const value = this.number();
    if (Number.isInteger(value) && value >= least && value <= most) return value;
    throw this.fault(`${what} of ${value}`);
  }

  /** Each number takes a digit and a space at the least. */
  expectRoom(count: number): void {
    if (2 * count > this.bytes.length - this.at) throw new FormatError('is cut short');
  }

  fault(what: string): FormatError {
    return new FormatError(`has ${what} on line ${this.line}`);
  }
}

/** `mirror` multiplies a value to give the one across the diagonal, and is 0 if both are stored. */
function readArray(scanner: Scanner, shape: number[], mirror: number, reading: Reading): Data {
  const [height, width] = shape;
  checkShape(shape);
  scanner.expectRoom(mirror ? (height * (height + mirror)) / 2 : height * width);
  const values = sharedArray(Float64Array, height * width);
  for (let col = 0; col < width; col++) {
    for (let row = mirror ? col + Number(mirror < 0) : 0; row < height; row++) {
      const value = (values[row * width + col] = scanner.number());
      if (mirror) values[col * width + row] = mirror * value;
    }
    reading.progress(col / width);
  }
  return denseData({ shape, values });
}

function readCoordinates(
  scanner: Scanner,
  shape: number[],
  mirror: number,
  isPattern: boolean,
  reading: Reading,
): Data {
  const count = scanner.whole(0, Infinity, 'a count');
  checkSparseShape(shape, count);
  scanner.expectRoom(count * (isPattern ? 2 : 3));
  const room = mirror ? 2 * count : count;
  const [rows, cols, lines] = [0, 1, 2].map(() => sharedArray(Int32Array, room));
  const values = sharedArray(Float64Array, room);
  let stored = 0;
  const store = (row: number, col: number, value: number): void => {
    rows[stored] = row;
    cols[stored] = col;
    lines[stored] = scanner.line;
    values[stored++] = value;
  };
  for (let e = 0; e < count; e++) {
    const row = scanner.whole(1, shape[0], 'a row number') - 1;
    const { line } = scanner;
    const col = scanner.whole(1, shape[1], 'a column number') - 1;
    const value = isPattern ? 1 : scanner.number();
    if (scanner.line !== line) throw new FormatError(`has the wrong count of numbers on line ${line}`);
    store(row, col, value);
    if (mirror && row !== col) store(col, row, mirror * value);
    if (e % LINES_IN_A_PIECE === 0) reading.progress(e / count);
  }
  return sparseData(shape, [rows, cols], values.subarray(0, stored), (entry) => `line ${lines[entry]}`);
}

export function readMatrixMarket(bytes: Buffer, reading: Reading): Contents {
  const start = bytes.indexOf(PERCENT);
  const banner = BANNER.exec(bytes.toString('latin1', start, start + 200).toLowerCase());
  if (!banner) throw new FormatError('does not say on its first line what kind of matrix it holds');
  const [, layout, field, symmetry] = banner;
  if (field === 'complex') throw complexNumbers();
  const mirror = symmetry === 'general' ? 0 : symmetry === 'skew-symmetric' ? -1 : 1;
  const scanner = new Scanner(bytes, start);
  const shape = [0, 1].map(() => scanner.whole(0, Infinity, 'a size'));
  if (mirror && shape[0] !== shape[1]) throw new FormatError(`is ${symmetry} but not square`);
  const data =
    layout === 'array'
      ? readArray(scanner, shape, mirror, reading)
      : readCoordinates(scanner, shape, mirror, field === 'pattern', reading);
  if (scanner.hasMore()) throw scanner.fault('more entries than it declares, starting');
  return arrayContents(data);
}

function* encodeLines(head: string, count: number, line: (index: number) => string): Generator<Uint8Array> {
  yield Buffer.from(`%%MatrixMarket matrix ${head}\n`);
  for (let start = 0; start < count; start += LINES_IN_A_PIECE) {
    let text = '';
    for (let index = start; index < Math.min(count, start + LINES_IN_A_PIECE); index++)
      text += `${line(index)}\n`;
    yield Buffer.from(text);
  }
}

export function encodeCoordinates(shape: number[], { rows, cols, values }: Entries): Iterable<Uint8Array> {
  const head = `coordinate real general\n${shape.join(' ')} ${values.length}`;
  return encodeLines(head, values.length, (e) => `${rows[e] + 1} ${cols[e] + 1} ${values[e]}`);
}

export function encodeArray({ shape: [height, width], values }: Grid): Iterable<Uint8Array> {
  return encodeLines(`array real general\n${height} ${width}`, values.length, (index) =>
    String(values[(index % height) * width + Math.floor(index / height)]),
  );
}
