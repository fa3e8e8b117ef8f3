import type { Dataset } from '../dataset';

/** How a text file was written, so that results can be written the same way. */
export interface Dialect {
  separator: string;
  decimal: '.' | ',';
  newline: string;
  /** Spreadsheets need a byte-order mark to recognise UTF-8. */
  byteOrderMark: boolean;
}

/** A currency or percent sign, with any space between it and the digits. */
export interface Unit {
  prefix: string;
  suffix: string;
}

export interface TableSource {
  type: 'table';
  dialect: Dialect;
  header?: string[];
  /** For each column of the file, its text; or null for numbers, which are in the data, in order. */
  columns: (string[] | null)[];
  /** For each of the data's categories, its place in `columns`. */
  categoryColumns?: number[];
  /** For each column of the data, if any has one. */
  units?: (Unit | null)[];
}

export interface TripletSource {
  type: 'triplets';
  dialect: Dialect;
  header?: string[];
  rowIds: string[];
  colIds: string[];
}

/** The names of the columns that are in the data. */
export function numberColumnNames({ header, columns }: TableSource): string[] {
  return columns.flatMap((text, index) => (text ? [] : [header?.[index] ?? String(index + 1)]));
}

export const PLAIN: Dialect = { separator: ',', decimal: '.', newline: '\n', byteOrderMark: false };

/** A table for writing: its columns of text, then its numbers, row by row. */
export function plainTable(header: string[], texts: string[][], values: Float64Array): Dataset {
  const width = header.length - texts.length;
  return {
    name: 'table',
    data: {
      layout: 'dense',
      kind: 'table',
      shape: [texts.at(0)?.length ?? values.length / width, width],
      values,
    },
    source: { type: 'table', dialect: PLAIN, header, columns: header.map((_, col) => texts.at(col) ?? null) },
    notes: [],
  };
}
