/** The text that goes with a tile: the names of its rows and columns, and a table's columns of text. */
import type { Category } from '../../solvers/problem/data';
import type { Dataset } from '../formats/dataset';
import { rowsShown } from '../formats/tables/categories';
import { numberColumnNames, type TableSource } from '../formats/tables/source';
import type { Region } from './region';

/** It stands after the columns of numbers, and has one of each of these for each row of the tile. */
export interface TextColumn {
  name: string;
  texts: string[];
  /** As a tile's: 1 where the file has a gap. */
  marks: number[];
  /** A category's level, or −1. */
  levels: number[];
}

export interface AxisLabels {
  rowLabels: string[];
  colLabels: string[];
  textColumns: TextColumn[];
}

const LONGEST = 80;
const MOST_TEXT_COLUMNS = 64;

/** Places in the source's columns: the first label, which names the rows, and the other columns of text. */
export function textLayout({ columns, categoryColumns = [] }: TableSource): {
  naming?: number;
  others: number[];
} {
  const texts = [...columns.keys()].filter((index) => columns[index]);
  const naming = texts.find((index) => !categoryColumns.includes(index));
  return { naming, others: texts.filter((index) => index !== naming).slice(0, MOST_TEXT_COLUMNS) };
}

/** `filled` has a result's levels for each category. */
export function labelsIn(
  { data, source }: Dataset,
  region: Region,
  filled?: Int32Array[],
): AxisLabels | undefined {
  const rows = Array.from({ length: region.height }, (_, i) => region.top + i * region.rowStep);
  const cols = Array.from({ length: region.width }, (_, j) => region.left + j * region.colStep);
  const pick = (indexes: number[], names: string[]): string[] =>
    indexes.map((index) => names[index].slice(0, LONGEST));
  if (source.type === 'triplets')
    return { rowLabels: pick(rows, source.rowIds), colLabels: pick(cols, source.colIds), textColumns: [] };
  if (source.type !== 'table') return undefined;

  const { columns, header, categoryColumns = [] } = source;
  const { naming, others } = textLayout(source);
  const names = naming === undefined ? [] : pick(rows, columns[naming] ?? []);
  const reachesEnd = region.left + region.width * region.colStep >= data.shape[1];
  const textColumns = (reachesEnd ? others : []).map((index): TextColumn => {
    const k = categoryColumns.indexOf(index);
    const category = k >= 0 && data.layout === 'dense' ? data.categories?.[k] : undefined;
    const guesses = filled?.at(k);
    const shown = category && guesses && shownRows(category, guesses);
    const from = rows.map((row) => shown?.[row] ?? row);
    const levels = from.map((row) => category?.codes[row] ?? -1);
    return {
      name: header?.[index] ?? String(index + 1),
      texts: pick(from, columns[index] ?? []).map((text, i) => (category && levels[i] < 0 ? '' : text)),
      marks: rows.map((row) => Number(category?.codes[row] === -1)),
      levels,
    };
  });
  const rowLabels = rows.map((row, i) => `${row + 1}  ${names.at(i) ?? ''}`.trim());
  return { rowLabels, colLabels: pick(cols, numberColumnNames(source)), textColumns };
}

const known = new WeakMap<Int32Array, Int32Array>();

/** Kept, because it takes a pass over every row. */
function shownRows(category: Category, filled: Int32Array): Int32Array {
  const shown = known.get(filled) ?? rowsShown(category, filled);
  known.set(filled, shown);
  return shown;
}
