/** A sheet as a table: its columns of numbers become the data, and the others are kept as text. */
import type { DenseData } from '../../../solvers/problem/data';
import { type Contents, FormatError } from '../dataset';
import type { Reading } from '../preview';
import type { Role } from '../read-options';
import { eachDataRow } from './body';
import { categoryOf } from './categories';
import { type Column, listColumns } from './columns';
import { NumberColumn } from './number-column';
import { NumberList } from './number-list';
import type { Outline } from './outline';
import { guessRole } from './roles';
import type { Sheet } from './sheet';
import { askAboutTable } from './table-questions';
import { TextList } from './text-list';

/** Each is a string on the JavaScript heap, which ends the program when it is full. */
const MAX_TEXT_CELLS = 30_000_000;
const MAX_STRAY_QUESTIONS = 3;

export async function readTable(
  sheet: Sheet,
  outline: Outline,
  columns: Column[],
  reading: Reading,
  roles: Role[] = columns.map(({ role, index }) => role ?? guessRole(outline, index)),
): Promise<Contents> {
  const { preview } = reading;
  preview.columns = columns.map(({ key, name, index }) => ({ key, name, role: roles[index] }));
  const having = (...wanted: Role[]): Column[] =>
    columns.filter(({ index }) => wanted.includes(roles[index]));
  const numbers = having('number').map((column) => new NumberColumn(column, sheet.dialect.decimal));
  if (numbers.length === 0) throw new FormatError('has no column of numbers');
  const labels = having('category', 'label');
  const texts = labels.map(() => new TextList());
  // A column without a name is left out only for as long as it stays empty.
  const unnamed = having('ignored').filter(({ role }) => !role);
  const used = new Set<Column>();
  const list = new NumberList(Float64Array, sheet.height * numbers.length);
  let rows = 0;
  const notes = await eachDataRow(sheet, outline, labels.length === 0, (row) => {
    if (++rows * labels.length > MAX_TEXT_CELLS) {
      throw new FormatError(`has more cells of text than the limit of ${MAX_TEXT_CELLS / 1e6} million`);
    }
    for (let k = 0; k < numbers.length; k++) list.push(numbers[k].read(row));
    for (let k = 0; k < labels.length; k++) texts[k].push(row.text(labels[k].index));
    for (const column of unnamed) if (row.text(column.index).trim()) used.add(column);
  });
  const values = list.toShared();

  // The whole of a column can show that its first rows misled.
  const revised = [...roles];
  for (const { index } of used) revised[index] = 'label';
  numbers.forEach(({ column, known, strays, hasCodes }, k) => {
    const isId = hasCodes && isWhole(values, k, numbers.length);
    if (!column.role && (strays > known || isId)) revised[column.index] = 'label';
    preview.columns[column.index].missingShare = 1 - known / rows;
  });
  if (revised.some((role, index) => role !== roles[index]))
    return readTable(sheet, outline, columns, reading, revised);

  const stray = numbers.filter(({ strays }) => strays > 0);
  for (const column of stray.slice(0, MAX_STRAY_QUESTIONS)) column.askAboutStrays(reading, true);
  if (numbers.every(({ known }) => known === 0)) throw new FormatError('has no column of numbers');
  const data: DenseData = { layout: 'dense', kind: 'table', shape: [rows, numbers.length], values };
  askAboutTable(data, having('number'), reading);
  const kept = having('number', 'category', 'label');
  const { header } = outline;
  const cells = texts.map((list) => list.toArray());
  const categories = labels.flatMap((column, k) => {
    const named = [
      ...(reading.options.missing ?? []),
      ...(reading.options.columnMissing?.[column.key] ?? []),
    ];
    const category = roles[column.index] === 'category' && categoryOf(cells[k], column.gaps, named);
    return category ? [{ column, category }] : [];
  });
  if (categories.length > 0) data.categories = categories.map(({ category }) => category);
  const plain = labels.filter((label) => !categories.some(({ column }) => column === label));
  if (plain.length > 0) notes.push(`Kept as labels, outside the fit: ${listColumns(plain)}.`);
  let nextText = 0;
  return {
    data,
    source: {
      type: 'table',
      dialect: sheet.dialect,
      header: header && kept.map(({ index }) => header[index]),
      columns: kept.map(({ index }) => (roles[index] === 'number' ? null : cells[nextText++])),
      ...(data.categories && { categoryColumns: categories.map(({ column }) => kept.indexOf(column)) }),
      ...(numbers.some(({ unit }) => unit) && { units: numbers.map(({ unit }) => unit ?? null) }),
    },
    notes,
  };
}

function isWhole(values: Float64Array, col: number, width: number): boolean {
  for (let place = col; place < values.length; place += width) {
    if (values[place] < 0 || values[place] % 1 > 0) return false;
  }
  return true;
}
