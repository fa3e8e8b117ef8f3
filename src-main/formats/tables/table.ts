import { type CellReader, isBlank, isNumber, numberCell, quoteCell, textCell } from './cells';
import { type Contents, FormatError } from '../dataset';
import type { TableSource } from './source';
import { encodeRows, type Sheet } from './delimited';
import { NumberList } from './number-list';
import type { Outline } from './outline';

/** Reads a cell that has to be a number or a gap. */
export function requireNumber(readCell: CellReader, cell: string, line: number, column: string): number {
  const value = readCell(cell);
  if (value !== undefined && Math.abs(value) !== Infinity) return value;
  const fault = value === undefined ? 'not a number' : 'infinite';
  throw new FormatError(
    `has ${quoteCell(cell)} on line ${line}, in column ${column}, which is ${fault}; correct it, or name it as a gap with --missing`,
  );
}

export function columnName(header: string[] | undefined, col: number): string {
  return header?.[col] ? quoteCell(header[col]) : String(col + 1);
}

/** Digits that name a row rather than measure it, and that would not survive as numbers. */
function isIdentifier({ header, body }: Outline, col: number): boolean {
  const cells = body.map((row) => row[col].trim()).filter((cell) => cell !== '');
  if (cells.some((cell) => /^0\d+$|^\d{17,}$/.test(cell)) && cells.every((cell) => /^\d+$/.test(cell)))
    return true;
  const name = header?.[col].trim();
  const namedSo =
    name !== undefined && (/^(|index|unnamed: 0)$|(^|[\s_.-])id$/i.test(name) || /[a-z]I[dD]$/.test(name));
  return namedSo && cells.every((cell) => /^\d+$/.test(cell));
}

export function readTable({ dialect, readCell }: Sheet, outline: Outline): Contents {
  const { header, numeric } = outline;
  const columns = numeric.map((isNumeric, col) =>
    isNumeric && !isIdentifier(outline, col) ? null : ([] as string[]),
  );
  const names = columns.map((_, col) => columnName(header, col));
  const numbers = new NumberList(Float64Array);
  let rows = 0;
  const notes = outline.eachRow((cells, line) => {
    rows++;
    for (let col = 0; col < cells.length; col++) {
      const text = columns[col];
      if (text) text.push(cells[col]);
      else numbers.push(requireNumber(readCell, cells[col], line, names[col]));
    }
  });
  const values = numbers.toShared();
  if (!values.some(isNumber)) throw new FormatError('has no column of numbers');
  const leftOut = names.filter((_, col) => columns[col]?.some((cell) => !isBlank(cell)));
  if (leftOut.length > 0) {
    const listed =
      leftOut.slice(0, 6).join(', ') + (leftOut.length > 6 ? ` and ${leftOut.length - 6} more` : '');
    notes.push(`Kept as labels, outside the fit: ${leftOut.length > 1 ? 'columns' : 'column'} ${listed}.`);
  }
  return {
    data: { layout: 'dense', kind: 'table', shape: [rows, values.length / rows], values },
    source: { type: 'table', dialect, header, columns },
    notes,
  };
}

export function encodeTable(values: Float64Array, { dialect, header, columns }: TableSource): Buffer {
  // A blank between spaces would shift the columns, and a blank line would be no row at all.
  const gap = dialect.separator === ' ' || columns.length === 1 ? 'NaN' : '';
  const number = (value: number): string => numberCell(value, dialect) || gap;
  const text = (cell: string): string => textCell(cell, dialect) || (dialect.separator === ' ' ? '""' : '');
  function* rows(): Generator<string[]> {
    if (header) yield header.map(text);
    for (let row = 0, place = 0; place < values.length; row++) {
      yield columns.map((labels) => (labels ? text(labels[row]) : number(values[place++])));
    }
  }
  return encodeRows(rows(), dialect);
}
