/** How a text file was written, so that results can be written the same way. */
export interface Dialect {
  separator: string;
  decimal: '.' | ',';
  newline: string;
  /** Spreadsheets need a byte-order mark to recognise UTF-8. */
  byteOrderMark: boolean;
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

/** The names of the columns that are in the data. */
export function numberColumnNames({ header, columns }: TableSource): string[] {
  return columns.flatMap((text, index) => (text ? [] : [header?.[index] ?? String(index + 1)]));
}
