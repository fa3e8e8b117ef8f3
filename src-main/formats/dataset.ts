import { InputError } from '../../solvers/errors';
import { type Data, MAX_ENTRIES } from '../../solvers/problem/data';
import type { Grid } from '../../solvers/problem/result';

/** How a text file was written, so that results can be written the same way. */
export interface Dialect {
  separator: string;
  decimal: '.' | ',';
  newline: string;
  /** Spreadsheets need a byte-order mark to recognise UTF-8. */
  byteOrderMark: boolean;
}

export interface PictureSource {
  type: 'picture';
  /** Kept out of the fit, and put back on export. */
  alpha?: Grid<Uint8Array | Uint16Array>;
}

export interface TableSource {
  type: 'table';
  dialect: Dialect;
  header?: string[];
  /** For each column of the file, its text; or null for numbers, which are in the data, in order. */
  columns: (string[] | null)[];
}

export interface TripletSource {
  type: 'triplets';
  dialect: Dialect;
  header?: string[];
  rowIds: string[];
  colIds: string[];
}

export interface ArraySource {
  type: 'array';
}

/** Imported values, with whatever else the file held. Never modified. */
export interface Dataset {
  name: string;
  data: Data;
  source: PictureSource | TableSource | TripletSource | ArraySource;
  /** What the reader left out or assumed, as sentences for the user. */
  notes: string[];
}

/** What a format's reader returns. */
export type Contents = Omit<Dataset, 'name'>;

export const LAYOUTS = ['table', 'triplets'] as const;

export interface ReadOptions {
  layout?: (typeof LAYOUTS)[number];
  /** More codes for a missing value. With "none", only blanks, NaN and the other codes given count. */
  missing?: string[];
  header?: boolean;
  decimal?: '.' | ',';
}

/** A fault in a file's contents. Its message follows the file's name: "is cut short". */
export class FormatError extends InputError {}

export function checkEntryCount(count: number): void {
  if (count === 0) throw new FormatError('holds no values');
  if (count > MAX_ENTRIES) {
    throw new FormatError(
      `has ${count.toLocaleString('en')} values, over the limit of ${MAX_ENTRIES.toLocaleString('en')}`,
    );
  }
}

/** The names of the columns that are in the data. */
export function numberColumnNames({ header, columns }: TableSource): string[] {
  return columns.flatMap((text, index) => (text ? [] : [header?.[index] ?? String(index + 1)]));
}
