import type { Encoded, Finished } from '../format';
import { type OutColumn, outTable } from './out-table';
import { type Dialect, PLAIN } from './source';

const PIECE = 1 << 18;

export function encodeText(content: Finished, extension: string): Encoded {
  const dialect = dialectFor(content, extension);
  const { separator, newline } = dialect;
  const { header, length, columns } = outTable(content);
  // A blank between spaces would shift the columns, and a blank line would be no row at all.
  const needsFiller = separator === ' ' || columns.length === 1;
  const quoted = (cell: string): string =>
    cell.includes(separator[0]) || /["\r\n\t]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell;
  const textCell = (text: string): string => {
    // Excel drops leading zeros, and digits after the fifteenth, from anything but a formula.
    if (content.excel && /^(0\d+|\d{12,})$/.test(text)) return quoted(`="${text}"`);
    return quoted(asText(text)) || (needsFiller ? '""' : '');
  };
  const writerOf = (column: OutColumn): ((row: number) => string) => {
    if ('texts' in column) {
      const cells = column.texts.map(textCell);
      return (row) => cells[column.indexAt(row)];
    }
    const { valueAt, unit } = column;
    return (row) => {
      const value = valueAt(row);
      if (Number.isNaN(value)) return needsFiller ? 'NaN' : '';
      // String() gives the shortest text that reads back as the same number.
      if (dialect.decimal === '.' && !unit) return String(value);
      const digits = String(Math.abs(value)).replace('.', dialect.decimal);
      return quoted(`${value < 0 ? '-' : ''}${unit?.prefix ?? ''}${digits}${unit?.suffix ?? ''}`);
    };
  };
  function* pieces(): Generator<Uint8Array> {
    const writers = columns.map(writerOf);
    let piece =
      (dialect.byteOrderMark ? '\ufeff' : '') +
      (header ? header.map(textCell).join(separator) + newline : '');
    for (let row = 0; row < length; row++) {
      piece += writers.map((write) => write(row)).join(separator) + newline;
      if (piece.length < PIECE) continue;
      yield Buffer.from(piece);
      piece = '';
    }
    yield Buffer.from(piece);
  }
  return { pieces: pieces() };
}

/** Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text. */
export function asText(text: string): string {
  return /^\s*[=@+-]/.test(text) && !/^\s*(-+|[+-][\d.,]+)\s*$/.test(text) ? `'${text}` : text;
}

/** The source's way of writing, unless a change of extension asks for another. */
function dialectFor({ dataset: { name, source }, pairs, excel }: Finished, extension: string): Dialect {
  if (excel)
    return { separator: excel, decimal: excel === ';' ? ',' : '.', newline: '\r\n', byteOrderMark: true };
  const own = 'dialect' in source && !pairs ? source.dialect : PLAIN;
  if (extension === 'tsv') return { ...own, separator: '\t' };
  if (extension !== 'csv' || own.separator === ';' || /\.csv(\.gz)?$/i.test(name)) return own;
  return { ...own, separator: own.decimal === ',' ? ';' : ',' };
}
