/** What there is to know about one picked row or entry. */
import type { Data, Hidden } from '../../solvers/problem/data';
import { predictGrid, range, type Result } from '../../solvers/problem/result';

export interface Ranked {
  col: number;
  value: number;
}

export interface RowRanking {
  /** How many of the row's entries are known. */
  count: number;
  known: Ranked[];
  /** Among the entries that the run was not given. */
  predicted: Ranked[];
}

/** The highest entries of a row of a matrix. */
export function rankRow(data: Data, row: number, most: number, result?: Result, hidden?: Hidden): RowRanking {
  const [, width] = data.shape;
  const given = new Float64Array(width).fill(NaN);
  const take = (col: number, place: number): void => {
    if (!hidden?.[place]) given[col] = data.values[place];
  };
  if (data.layout === 'dense') for (let col = 0; col < width; col++) take(col, row * width + col);
  else for (let e = data.rows.indexOf(row); e >= 0; e = data.rows.indexOf(row, e + 1)) take(data.cols[e], e);

  const highest = (order: Float64Array, cols: Int32Array, values = order): Ranked[] =>
    Array.from(cols.sort((a, b) => order[b] - order[a]).subarray(0, most), (col) => ({
      col,
      value: values[col],
    }));
  const known = range(width).filter((col) => !Number.isNaN(given[col]));
  const ranking = { count: known.length, known: highest(given, known), predicted: [] };
  if (!result) return ranking;
  const positions = { rows: Int32Array.of(row), cols: range(width) };
  const values = predictGrid(result, positions);
  // Rounding and clipping would leave the best predictions tied at the top of the scale.
  const order = predictGrid({ ...result, finishing: { round: false } }, positions);
  const open = range(width).filter((col) => Number.isNaN(given[col]) && !Number.isNaN(values[col]));
  return { ...ranking, predicted: highest(order, open, values) };
}
