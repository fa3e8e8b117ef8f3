/** Splits text into rows. Plain numbers are read in the same sweep, which spares a string for each cell. */
import { FormatError } from '../dataset';
import type { Decimal } from '../read-options';
import { checkWidth, type Row } from './sheet';

const TAB = 9;
const LF = 10;
const CR = 13;
const SPACE = 32;
const QUOTE = 34;
const PLUS = 43;
const MINUS = 45;
const ZERO = 48;
const NINE = 57;
const LOWER_E = 101;
const LOWER_CASE = 32;

const MAX_LINE = 2 ** 26;
/** The powers of ten that a double holds exactly. */
const POWERS = Float64Array.from({ length: 23 }, (_, power) => Number(`1e${power}`));

export class Scanner implements Row {
  line = 0;
  length = 0;
  numbers = new Float64Array(64);
  /** Where each cell starts, then where it ends. */
  private bounds = new Int32Array(128);
  private source = '';
  /** The same text, in the form that is quickest to step through. */
  private codes = new Uint16Array(0);
  private nextLine = 1;
  /** Text that holds no whole row yet, and how long it must grow before it is worth another look. */
  private rest = '';
  private wanted = 0;
  private readonly mark: number;

  constructor(
    private readonly separator: string,
    private readonly decimal: Decimal,
    private readonly visit: (row: Row) => void,
  ) {
    this.mark = decimal === separator ? -1 : decimal.charCodeAt(0);
  }

  text(col: number): string {
    const cell = this.source.slice(this.bounds[2 * col], this.bounds[2 * col + 1]);
    const first = this.codes[this.bounds[2 * col]];
    if (first !== QUOTE && first !== SPACE) return cell;
    const quoted = cell.trim();
    return quoted.startsWith('"') && quoted.endsWith('"') ? quoted.slice(1, -1).replaceAll('""', '"') : cell;
  }

  isDigits(col: number): boolean {
    for (let at = this.bounds[2 * col]; at < this.bounds[2 * col + 1]; at++) {
      const code = this.codes[at];
      if (code < ZERO || code > NINE) return false;
    }
    return true;
  }

  push(chunk: string): void {
    this.rest += chunk;
    if (this.rest.length < this.wanted) return;
    this.scan();
    if (this.rest.length > MAX_LINE) {
      throw new FormatError(
        `has over 64 million characters on line ${this.nextLine}, or a quote there that is never closed`,
      );
    }
    this.wanted = Math.min(2 * this.rest.length, MAX_LINE);
  }

  /** Reads what is left. Returns whether the last line had an end of its own. */
  flush(): boolean {
    const ended = this.rest === '' || /[\r\n]/.test(this.rest.slice(-1));
    if (this.rest !== '' && !this.rest.endsWith('\n')) this.rest += '\n';
    this.scan();
    return ended;
  }

  finish(): boolean {
    const ended = this.flush();
    if (this.rest !== '') throw new FormatError(`has a quote that is never closed, on line ${this.nextLine}`);
    return ended;
  }

  private scan(): void {
    const text = (this.source = this.rest);
    if (this.codes.length < text.length) this.codes = new Uint16Array(2 * text.length);
    const { codes } = this;
    Buffer.from(codes.buffer).write(text, 'utf16le');
    let limit = text.length;
    // A carriage return at the very end may be half of a line's end.
    while (limit > 0 && codes[limit - 1] !== LF && (codes[limit - 1] !== CR || limit === text.length))
      limit--;
    let at = 0;
    while (at < limit) {
      const next = this.readRow(codes, at, limit);
      if (next < 0) break;
      at = next;
      this.visit(this);
    }
    this.rest = text.slice(at);
  }

  /** Returns where the next row starts, or −1 if this one runs past the limit inside quotes. */
  private readRow(codes: Uint16Array, at: number, limit: number): number {
    const separator = this.separator.charCodeAt(0);
    const isDouble = this.separator.length > 1;
    const isSpaced = separator === SPACE;
    let lines = 1;
    let col = 0;
    let code: number;
    for (; ; col++) {
      if (col === this.numbers.length) this.grow();
      const before = at;
      code = codes[at];
      while (code === SPACE || (isSpaced && code === TAB)) code = codes[++at];
      if (isSpaced && col > 0 && (code === LF || code === CR)) break;
      this.bounds[2 * col] = isSpaced ? at : before;
      let end: number;
      if (code === QUOTE) {
        end = this.readNumber(codes, ++at, col) + 1;
        for (; ; at++) {
          if (at >= limit) return -1;
          code = codes[at];
          if (code === LF) lines++;
          else if (code === QUOTE && codes[++at] !== QUOTE) break;
        }
      } else {
        at = end = this.readNumber(codes, at, col);
      }
      for (code = codes[at]; code !== LF && code !== CR; code = codes[++at]) {
        if (code === separator ? !isDouble || codes[at + 1] === code : isSpaced && code === TAB) break;
      }
      if (at !== end) this.numbers[col] = NaN;
      this.bounds[2 * col + 1] = at;
      if (code === LF || code === CR) {
        col++;
        break;
      }
      at += isDouble ? 2 : 1;
    }
    this.length = col;
    this.line = this.nextLine;
    this.nextLine += lines;
    return at + (code === CR && codes[at + 1] === LF ? 2 : 1);
  }

  /** Reads as much as looks like a number, and returns where that ends. */
  private readNumber(codes: Uint16Array, start: number, col: number): number {
    let at = start;
    let code = codes[at];
    const sign = code === MINUS ? -1 : 1;
    if (code === MINUS) code = codes[++at];
    const first = at;
    const startsWithZero = code === ZERO;
    let digits = 0;
    for (; code >= ZERO && code <= NINE; code = codes[++at]) digits = digits * 10 + (code - ZERO);
    // Leading zeros and very long whole numbers may be ids, which only the text can tell.
    if (at === first || (startsWithZero && at > first + 1) || at > first + 15) {
      this.numbers[col] = NaN;
      return at;
    }
    let power = 0;
    if (code === this.mark) {
      const mark = at;
      for (code = codes[++at]; code >= ZERO && code <= NINE; code = codes[++at]) {
        digits = digits * 10 + (code - ZERO);
      }
      power = mark + 1 - at;
    }
    if ((code | LOWER_CASE) === LOWER_E) {
      code = codes[++at];
      const direction = code === MINUS ? -1 : 1;
      if (code === MINUS || code === PLUS) code = codes[++at];
      let exponent = code >= ZERO && code <= NINE ? 0 : NaN;
      for (; code >= ZERO && code <= NINE; code = codes[++at]) exponent = exponent * 10 + (code - ZERO);
      power += direction * exponent;
    }
    // One operation on two exact doubles is correctly rounded.
    if (digits <= Number.MAX_SAFE_INTEGER && Math.abs(power) < POWERS.length) {
      this.numbers[col] = sign * (power < 0 ? digits / POWERS[-power] : digits * POWERS[power]);
    } else {
      const cell = this.source.slice(start, at);
      const value = Number(this.decimal === '.' ? cell : cell.replace(',', '.'));
      this.numbers[col] = Number.isFinite(value) ? value : NaN;
    }
    return at;
  }

  private grow(): void {
    const { numbers, bounds } = this;
    checkWidth(numbers.length);
    (this.numbers = new Float64Array(2 * numbers.length)).set(numbers);
    (this.bounds = new Int32Array(2 * bounds.length)).set(bounds);
  }
}
