/** Text in rows and columns: finding how it is written, and reading and writing it row by row. */
import { isUtf8 } from 'node:buffer';
import { detect } from 'chardet';
import iconv from 'iconv-lite';
import Papa from 'papaparse';
import { type CellReader, cellReader, isBlank, quoteCell } from './cells';
import { FormatError, type ReadOptions } from '../dataset';
import type { Dialect } from './source';

/** In order of preference: a comma may be a decimal mark, and a space may be part of a label. */
const SEPARATORS = ['\t', ';', '::', '|', ',', ' '];
const SAMPLE_ROWS = 1000;
const SAMPLE_CHARACTERS = 1 << 19;
const SEPARATOR_ROWS = 60;

export interface Sheet {
  dialect: Dialect;
  readCell: CellReader;
  /** The usual number of cells in a row. */
  width: number;
  /** The first rows, blank ones included, so that row k is line k + 1. */
  sample: string[][];
  /** False suggests that the last line was cut off. */
  endsWithNewline: boolean;
  eachRow: (visit: (cells: string[], line: number) => void) => void;
}

export function openSheet(bytes: Buffer, options: ReadOptions): Sheet {
  const decoded = iconv.decode(
    bytes,
    isUtf8(bytes) ? 'utf8' : (detect(bytes.subarray(0, 1 << 20)) ?? 'latin1'),
  );
  if (decoded.includes('\0')) throw new FormatError('is not a text file');
  const newline = /\r\n/.test(decoded.slice(0, SAMPLE_CHARACTERS)) ? '\r\n' : '\n';
  const text = decoded.replace(/\r\n?/g, '\n');
  if (isBlank(text)) throw new FormatError('is empty');
  const end = text.indexOf('\n', Math.max(SAMPLE_CHARACTERS, nthLineEnd(text, 20)));
  const head = end < 0 ? text : text.slice(0, end);
  const separator = chooseSeparator(head);
  const sample = splitRows(head, separator, SAMPLE_ROWS);
  const decimal = options.decimal ?? chooseDecimal(sample, separator);
  const byteOrderMark = bytes[0] === 0xef || !isUtf8(bytes);
  return {
    dialect: { separator, decimal, newline, byteOrderMark },
    readCell: cellReader(decimal, options.missing),
    width: usualWidth(sample).width,
    sample,
    endsWithNewline: text.endsWith('\n'),
    eachRow(visit) {
      let line = 0;
      Papa.parse<string[]>(prepare(text.endsWith('\n') ? text.slice(0, -1) : text, separator), {
        delimiter: separator,
        newline: '\n',
        step({ data, errors }) {
          line++;
          if (errors.length > 0) throw new FormatError(`has a quote that is never closed, on line ${line}`);
          visit(data, line);
        },
      });
    },
  };
}

export function isEmptyLine(cells: string[]): boolean {
  return cells.length === 1 && isBlank(cells[0]);
}

function nthLineEnd(text: string, count: number): number {
  let at = 0;
  for (let line = 0; line < count && at >= 0; line++) at = text.indexOf('\n', at + 1);
  return at < 0 ? text.length : at;
}

/** Columns lined up with spaces are one space apart afterwards. */
function prepare(text: string, separator: string): string {
  if (separator !== ' ') return text;
  return text.replace(/("[^"\n]*")|[ \t]+/g, (_, quoted?: string) => quoted ?? ' ').replace(/^ | $/gm, '');
}

function splitRows(text: string, separator: string, rows: number): string[][] {
  return Papa.parse<string[]>(prepare(text, separator), {
    delimiter: separator,
    newline: '\n',
    preview: rows,
  }).data;
}

function usualWidth(rows: string[][]): { width: number; share: number } {
  const widths = rows.filter((cells) => !isEmptyLine(cells)).map((cells) => cells.length);
  const counts = new Map<number, number>();
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  const [width, count] = [...counts]
    .sort((a, b) => b[1] * Math.min(b[0], 2) - a[1] * Math.min(a[0], 2) || b[0] - a[0])
    .at(0) ?? [1, 0];
  return { width, share: count / (widths.length || 1) };
}

/** The separator that gives rows of one length, made of numbers. */
function chooseSeparator(head: string): string {
  const readers = [cellReader('.'), cellReader(',')];
  let best = { separator: ',', score: 0 };
  for (const separator of SEPARATORS.filter((candidate) => head.includes(candidate))) {
    const rows = splitRows(head, separator, SEPARATOR_ROWS);
    const { width, share } = usualWidth(rows);
    const cells = rows.filter((row) => row.length === width).flatMap((row) => row.slice(0, 100));
    const numbers = cells.filter((cell) => readers.some((read) => read(cell) !== undefined)).length;
    const score = width > 1 && share > 0.3 ? share * (0.1 + numbers / cells.length) : 0;
    if (score > best.score) best = { separator, score };
  }
  return best.separator;
}

function chooseDecimal(sample: string[][], separator: string): Dialect['decimal'] {
  const [point, comma] = [cellReader('.'), cellReader(',')];
  let votesForComma = 0;
  let decided = false;
  let twoWays: string | undefined;
  for (const cell of sample.flat()) {
    if (!/\d[.,]|[.,]\d/.test(cell)) continue;
    const vote = Number(comma(cell) !== undefined) - Number(point(cell) !== undefined);
    votesForComma += vote;
    decided ||= vote !== 0;
    if (vote === 0 && cell.includes(',') && point(cell) !== undefined) twoWays ??= cell;
  }
  if (decided || twoWays === undefined) return votesForComma > 0 ? ',' : '.';
  if (separator === ';' || separator === ',') return separator === ';' ? ',' : '.';
  throw new FormatError(
    `has numbers such as ${quoteCell(twoWays)}, where the comma could mark decimals or thousands; say which with --decimal comma or --decimal point`,
  );
}

/** Joins rows whose cells are already escaped. */
export function encodeRows(rows: Iterable<string[]>, { separator, newline, byteOrderMark }: Dialect): Buffer {
  const blocks: Buffer[] = [];
  let block = byteOrderMark ? '\ufeff' : '';
  for (const cells of rows) {
    block += cells.join(separator) + newline;
    if (block.length < 1 << 20) continue;
    blocks.push(Buffer.from(block));
    block = '';
  }
  return Buffer.concat([...blocks, Buffer.from(block)]);
}
