/** What in a table could be fitted, but probably should not be. */
import type { DenseData } from '../../../solvers/problem/data';
import type { Reading } from '../preview';
import type { ReadOptions } from '../read-options';
import { askAboutCode, findSuspects } from '../suspects';
import { type Column, listColumns } from './columns';

export function askAboutTable(data: DenseData, columns: Column[], reading: Reading): void {
  if (reading.options.missing?.includes('none')) return;
  const { values } = data;
  const width = columns.length;
  const suspects = findSuspects(values, width, reading.options);
  const counters = findCounters(data, [...suspects.keys()]).filter((col) => !columns[col].role);
  for (const [code, cols] of suspects) {
    const where = cols.map((col) => columns[col]);
    const only: [string, ReadOptions] = [
      `Treat it as a gap in ${where.length > 1 ? 'those columns' : 'that column'} only`,
      { columnMissing: Object.fromEntries(where.map(({ key }) => [key, [String(code)]])) },
    ];
    const explained = new Set([...cols, ...counters]);
    const isElsewhere = values.some((value, place) => value === code && !explained.has(place % width));
    askAboutCode(reading, code, ` in ${listColumns(where)}`, isElsewhere ? only : undefined);
  }
  for (const { key, title } of counters.map((col) => columns[col])) {
    reading.ask(`Column ${title} only counts the entries in its row`, [
      ['Keep it out of the fit', { roles: { [key]: 'label' } }],
      ['Fit it like the others', { roles: { [key]: 'number' } }],
    ]);
  }
}

/** The columns that give, in nearly every row, how many of the others are known or how many are missing. */
function findCounters({ shape: [rows, width], values }: DenseData, codes: number[]): number[] {
  if (rows < 8 || width < 4) return [];
  const isKnown = (value: number): boolean => !Number.isNaN(value) && !codes.includes(value);
  const counts: number[] = [];
  const countIn = (row: number): number =>
    (counts[row] ??= values.subarray(row * width, (row + 1) * width).filter(isKnown).length);
  const matches = (col: number, expected: (others: number) => number): boolean => {
    const seen = new Set<number>();
    let hits = 0;
    for (let row = 0, misses = 0; row < rows; row++) {
      const value = values[row * width + col];
      // A count can happen to equal a code for a gap.
      if (!isKnown(value)) continue;
      if (value === expected(countIn(row) - 1)) hits++;
      else if (++misses > 0.02 * hits + 1) return false;
      seen.add(value);
    }
    return seen.size > 2 && hits >= 8 && hits > 0.75 * rows;
  };
  return Array.from({ length: width }, (_, col) => col).filter(
    (col) => matches(col, (others) => others) || matches(col, (others) => width - 1 - others),
  );
}
