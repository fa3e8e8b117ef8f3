/** One entry a line: the id of its row, the id of its column, its value, and perhaps a weight or a time. */
import { exactStorageFor, type SparseData } from '../../../solvers/problem/data';
import { sharedArray } from '../../../solvers/shared-array';
import { type Contents, FormatError } from '../dataset';
import type { ColumnPreview, Reading } from '../preview';
import { askAboutCodes } from '../suspects';
import { eachDataRow } from './body';
import { gapsOf } from './cells';
import { type Column, listColumns } from './columns';
import { settleDuplicates } from './duplicates';
import { IdIndex } from './id-index';
import { NumberColumn } from './number-column';
import { NumberList } from './number-list';
import type { Outline } from './outline';
import { isTimestamp, wordsOf } from './roles';
import type { Sheet } from './sheet';

const ID_NAME =
  /^(row|col(umn)?|[iju]|user|item|movie|film|book|song|product|customer|source|target|isbn)s?( ?(id|index|idx))?$|^[ui]id$|. id$/;
const MAX_WIDTH = 12;
const WEIGHT_NAME = /^(w|wt|weights?|confidence)$/;

export function namesIds(cells: string[]): boolean {
  return cells.slice(0, 2).every((cell) => ID_NAME.test(wordsOf(cell)));
}

/** The columns of the two ids and of the value: those so named, or else the first that fit. */
function placesIn(outline: Outline): { ids: number[]; areNamed: boolean; values: number[] } {
  const names = outline.numeric.map((_, col) => wordsOf(outline.header?.[col] ?? ''));
  const where = (test: (name: string, col: number) => boolean): number[] =>
    [...names.keys()].filter((col) => test(names[col], col));
  const named = where((name) => ID_NAME.test(name));
  const ids = named.length === 2 ? named : [0, 1];
  const hasNumbers = (col: number): boolean =>
    outline.body.some((cells) => outline.typeOf(cells[col]) === 'number');
  const numbers = where((_, col) => !ids.includes(col) && outline.numeric[col] && hasNumbers(col));
  const values = numbers.filter((col) => !WEIGHT_NAME.test(names[col]) && !isTimestamp(outline, col));
  return { ids, areNamed: named.length === 2, values: values.length > 0 ? values : numbers.slice(0, 1) };
}

/** Triplets have no gaps of their own: each line is a new pair of ids that recur. */
export function looksLikeTriplets({ dialect }: Sheet, outline: Outline): boolean {
  const { width, header, body, numeric, typeOf } = outline;
  if (width < 3 || width > MAX_WIDTH) return false;
  const { areNamed, values } = placesIn(outline);
  if (values.length === 0) return false;
  if (dialect.separator === '::' || (areNamed && values.length === 1)) return true;
  if (width > 4 || !numeric[2] || (header && (values.length > 1 || (numeric[0] && numeric[1])))) return false;
  const isId = (cell: string): boolean => typeOf(cell) === 'text' || /^\s*\d+(\.0+(e\+00)?)?\s*$/.test(cell);
  if (
    !body.every((cells) => isId(cells[0]) && isId(cells[1]) && !cells.some((cell) => typeOf(cell) === 'gap'))
  )
    return false;
  const distinct = (key: (cells: string[]) => string): number => new Set(body.map(key)).size;
  const recur = [0, 1].filter((col) => distinct((cells) => cells[col]) < body.length).length;
  return recur >= (header ? 2 : 1) && distinct((cells) => `${cells[0]}\n${cells[1]}`) >= 0.9 * body.length;
}

function chooseRoles(outline: Outline, columns: Column[], reading: Reading): ColumnPreview['role'][] {
  const { ids, values } = placesIn(outline);
  const value =
    columns.find(({ role, index }) => role === 'number' && !ids.includes(index))?.index ??
    values.at(0) ??
    [0, 1, 2].find((col) => !ids.includes(col));
  const roles = columns.map(({ index }): ColumnPreview['role'] => {
    if (ids.includes(index)) return index === ids[0] ? 'row' : 'column';
    return index === value ? 'value' : isTimestamp(outline, index) ? 'timestamp' : 'ignored';
  });
  const { fourth, missing } = reading.options;
  const spare = columns.filter(
    ({ index }) => roles[index] === 'ignored' && outline.numeric[index] && outline.body[0]?.[index],
  );
  const named = spare.find(({ name }) => WEIGHT_NAME.test(wordsOf(name)));
  const candidate = named ?? spare.at(0);
  if (!candidate) {
    if (fourth !== 'weight') return roles;
    throw new FormatError(
      `has no column of weights${roles.includes('timestamp') ? ': a timestamp is never a weight' : ''}`,
    );
  }
  if (!fourth && !outline.header && !missing?.includes('none')) {
    reading.ask(`Column ${candidate.title} could hold weights`, [
      ['Weight each entry by it', { fourth: 'weight' }],
      ['Ignore it', { fourth: 'ignored' }],
    ]);
  }
  roles[candidate.index] = fourth ?? (named ? 'weight' : 'ignored');
  reading.choose({ fourth: roles[candidate.index] === 'weight' ? 'weight' : 'ignored' });
  return roles;
}

export async function readTriplets(
  sheet: Sheet,
  outline: Outline,
  columns: Column[],
  reading: Reading,
): Promise<Contents> {
  if (outline.width < 3)
    throw new FormatError('needs three columns to be read as triplets: row, column and value');
  const roles = chooseRoles(outline, columns, reading);
  reading.preview.columns = columns.map(({ key, name, index }) => ({ key, name, role: roles[index] }));
  const { decimal } = sheet.dialect;
  const [rowAt, colAt, valueAt] = (['row', 'column', 'value'] as const).map((role) => roles.indexOf(role));
  const valueCells = new NumberColumn(columns[valueAt], decimal);
  const weightColumn = columns.find(({ index }) => roles[index] === 'weight');
  const weightCells = weightColumn && new NumberColumn({ ...weightColumn, gaps: gapsOf() }, decimal);
  const [rowIndex, colIndex] = [new IdIndex(), new IdIndex()];
  const [rowList, colList, lines] = [0, 1, 2].map(() => new NumberList(Int32Array, sheet.height));
  const [values, weights] = [sheet.height, 0].map((expected) => new NumberList(Float64Array, expected));
  const notes = await eachDataRow(sheet, outline, false, (cells) => {
    const value = valueCells.read(cells);
    // A line of dashes is a rule or a row of units, and names no ids.
    if (Number.isNaN(value) && /^-+$/.test(cells.text(rowAt) + cells.text(colAt))) return;
    const row = rowIndex.indexIn(cells, rowAt);
    const col = colIndex.indexIn(cells, colAt);
    if (row < 0 || col < 0)
      throw new FormatError(`has no ${row < 0 ? 'row' : 'column'} id on line ${cells.line}`);
    if (Number.isNaN(value)) return;
    rowList.push(row);
    colList.push(col);
    lines.push(cells.line);
    values.push(value);
    if (!weightCells) return;
    const weight = weightCells.read(cells);
    if (!(weight >= 0)) throw new FormatError(`needs a weight of 0 or more on line ${cells.line}`);
    weights.push(weight);
  });
  valueCells.askAboutStrays(reading, false);
  if (values.length === 0) throw new FormatError('holds no values');
  const [rows, cols] = [rowList.toShared(), colList.toShared()];
  const [rowIds, colIds] = [rowIndex.sorted(rows), colIndex.sorted(cols)];
  const data: SparseData = {
    layout: 'sparse',
    kind: 'ratings',
    shape: [rowIds.length, colIds.length],
    rows,
    cols,
    values: values.toShared(),
  };
  const unused = columns.filter(({ index }) => roles[index] === 'ignored' || roles[index] === 'timestamp');
  if (unused.length > 0) notes.push(`Not used: ${listColumns(unused)}.`);
  askAboutCodes(data.values, reading);
  const header = outline.header && [rowAt, colAt, valueAt].map((col) => outline.header?.[col] ?? '');
  const source = { type: 'triplets', dialect: sheet.dialect, header, rowIds, colIds } as const;
  const entries = { data, ...(weightCells && { weights: weights.toShared() }) };
  const settled = settleDuplicates(entries, source, lines, reading);
  return { ...settled, data: compact(settled.data), source, notes };
}

function compact(data: SparseData): SparseData {
  if (exactStorageFor(data.values) !== Float32Array) return data;
  const values = sharedArray(Float32Array, data.values.length);
  values.set(data.values);
  return { ...data, values };
}
