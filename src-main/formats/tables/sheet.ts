/** Rows of cells, whichever format they came from. */
import { FormatError } from '../dataset';
import type { Dialect } from './source';

export const SAMPLE_ROWS = 1000;
const MAX_COLUMNS = 1_000_000;

/** A cursor: it holds the next row once its visitor returns. */
export interface Row {
  /** From 1. */
  line: number;
  length: number;
  /** Each cell's value if it is plainly a finite number, or else NaN, which leaves it to the text. */
  numbers: ArrayLike<number>;
  text: (col: number) => string;
  /** Whether a cell that is a number is written with digits alone. */
  isDigits?: (col: number) => boolean;
}

export interface Line {
  line: number;
  cells: string[];
}

export interface Sheet {
  dialect: Dialect;
  /** The first rows, blank ones included. */
  sample: Line[];
  /** Roughly how many rows there are. */
  height: number;
  /** The names of the columns, in formats that keep them apart from the rows. */
  header?: string[];
  /** Resolves to false if the last line has no end, which suggests that it was cut off. */
  eachRow: (visit: (row: Row) => void) => Promise<boolean>;
}

export function lineOf(row: Row): Line {
  return { line: row.line, cells: Array.from({ length: row.length }, (_, col) => row.text(col)) };
}

export function rowOf({ line, cells }: Line): Row {
  return { line, length: cells.length, numbers: cells.map(() => NaN), text: (col) => cells[col] };
}

export function checkWidth(columns: number): void {
  if (columns > MAX_COLUMNS) {
    throw new FormatError(`has more columns than the limit of ${MAX_COLUMNS.toLocaleString('en')}`);
  }
}

/** The usual number of cells in a line that is not empty, and the share of those lines that have it. */
export function usualWidth(lines: Line[]): { width: number; share: number } {
  const widths = lines
    .filter(({ cells }) => cells.length > 1 || cells[0]?.trim())
    .map(({ cells }) => cells.length);
  const counts = new Map<number, number>();
  for (const width of widths) counts.set(width, (counts.get(width) ?? 0) + 1);
  // Titles and notes are mostly single cells, so those count for less.
  const weight = ([width, count]: [number, number]): number => (width > 1 ? count : count / 4);
  const [width, count] = [...counts].sort((a, b) => weight(b) - weight(a) || b[0] - a[0]).at(0) ?? [1, 0];
  return { width, share: count / (widths.length || 1) };
}
