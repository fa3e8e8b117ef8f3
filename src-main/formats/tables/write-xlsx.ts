import writeExcelFile, { type Cell } from 'write-excel-file/node';
import type { Finished } from '../format';
import { type OutColumn, outTable } from './out-table';
import { typedLabel } from './typed-cells';

const TINT = '#FFF2CC';
const DAY_MS = 86_400_000;

export function encodeXlsx(content: Finished): Promise<Buffer> {
  const { header, length, columns } = outTable(content);
  const rows = Array.from({ length }, (_, row) => columns.map((column) => cellAt(column, row)));
  const names = header?.map((value): Cell => ({ value, type: String, fontWeight: 'bold' }));
  const widths = columns.map((column, col) => {
    const texts = [header?.[col] ?? '', ...('texts' in column ? column.texts.slice(0, 100) : [])];
    return { width: Math.min(40, Math.max(10, ...texts.map((text) => text.length + 2))) };
  });
  return writeExcelFile(names ? [names, ...rows] : rows, {
    columns: widths,
    stickyRowsCount: names ? 1 : 0,
  }).toBuffer();
}

function cellAt(column: OutColumn, row: number): Cell {
  if ('texts' in column) {
    const text = column.texts[column.indexAt(row)];
    const value = typedLabel(text);
    if (column.fills && column.indexAt(row) !== row && !(value instanceof Date))
      return { value, backgroundColor: TINT };
    if (!(value instanceof Date)) return value === '' ? null : value;
    // A time of day is a fraction of a day.
    if (!text.includes('-')) return { value: Date.parse(`1970-01-01T${text}Z`) / DAY_MS, format: 'hh:mm:ss' };
    // Excel has no dates before 1900, and miscounts the first two months of that year.
    if (text < '1900-03') return text;
    return { value, format: text.includes(':') ? 'yyyy-mm-dd hh:mm:ss' : 'yyyy-mm-dd' };
  }
  const value = column.valueAt(row);
  if (Number.isNaN(value)) return null;
  const { unit } = column;
  return {
    value,
    ...(unit && { format: `"${unit.prefix}"General"${unit.suffix}"` }),
    ...(column.isFilled(row) && { backgroundColor: TINT }),
  };
}
