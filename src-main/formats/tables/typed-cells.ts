/** Cells of formats that have types of their own. Labels are kept as text, from which the type comes back. */
import type { Decimal } from '../read-options';
import type { Row } from './sheet';

/** A spreadsheet keeps a time of day as that time on this date. */
const TIME_ONLY = '1899-12-30';

export function typedRow(line: number, cells: unknown[], decimal: Decimal): Row {
  const numbers = cells.map((cell) => {
    const value = typeof cell === 'bigint' && cell < 1e15 && cell > -1e15 ? Number(cell) : cell;
    return typeof value === 'number' && Number.isFinite(value) ? value : NaN;
  });
  return { line, length: cells.length, numbers, text: (col) => textOf(cells[col], decimal) };
}

function textOf(cell: unknown, decimal: Decimal): string {
  if (cell === null || cell === undefined) return '';
  if (typeof cell === 'string') return cell;
  if (typeof cell === 'number') return String(cell).replace('.', decimal);
  if (typeof cell === 'bigint' || typeof cell === 'boolean') return String(cell);
  if (!(cell instanceof Date)) {
    return JSON.stringify(cell, (_, value: unknown) => (typeof value === 'bigint' ? String(value) : value));
  }
  if (Number.isNaN(cell.getTime())) return '';
  // Days as a fraction can fall just short of a whole second.
  const time = cell.getTime() + Number(cell.getUTCMilliseconds() === 999);
  const [day, clock] = new Date(time)
    .toISOString()
    .replace(/(\.000)?Z$/, '')
    .split('T');
  return day === TIME_ONLY ? clock : clock === '00:00:00' ? day : `${day} ${clock}`;
}

/** The value that a label is the exact text of, or else the label itself. */
export function typedLabel(label: string): string | number | boolean | Date {
  if (label === 'true' || label === 'false') return label === 'true';
  if (/^-?\d{1,15}$/.test(label) && String(+label) === label) return +label;
  const match = /^(\d{4}-\d\d-\d\d)? ?(\d\d:\d\d:\d\d(\.\d{3})?)?$/.exec(label);
  if (!match) return label;
  const [, day = TIME_ONLY, clock = '00:00:00'] = match;
  const date = new Date(`${day}T${clock}Z`);
  return label !== '' && textOf(date, '.').startsWith(label.replace(' 00:00:00', '')) ? date : label;
}
