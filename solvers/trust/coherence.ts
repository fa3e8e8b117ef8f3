/** How far a matrix's singular vectors are concentrated on a few rows and columns (Recht 2011). */
import { scoped } from '../engine/engine';
import {
  columns,
  copyOf,
  entry,
  innerProduct,
  largestMagnitude,
  type Matrix,
  rowRange,
  scaleColumns,
  tabulate,
  transposed,
} from '../linalg/matrix';
import { multiply } from '../linalg/multiply';
import type { SVD } from '../linalg/svd';
import { sum } from '../linalg/vectors';
import { range } from '../problem/result';
import { extent } from '../problem/statistics';

export interface Coherence {
  /** The squared length of each row of U, and of V. Each list sums to the rank. */
  rowLeverage: Float64Array;
  columnLeverage: Float64Array;
  /** The largest leverage over the mean one. */
  muU: number;
  muV: number;
  mu0: number;
  /** The largest entry of UVᵀ over its root mean square. */
  mu1: number;
  /** The same for the matrix itself. */
  spikiness: number;
}

const BLOCK_ENTRIES = 1 << 20;

export function coherence({ u, values, v }: SVD, rank: number): Coherence {
  const [left, right] = [columns(u, 0, rank), columns(v, 0, rank)];
  const [rowLeverage, columnLeverage] = [squaredRows(left), squaredRows(right)];
  const [muU, muV] = [rowLeverage, columnLeverage].map(
    (leverage) => (leverage.length / rank) * extent({ values: leverage }).high,
  );
  const entries = u.rows * v.rows;
  const squares = sum(values.subarray(0, rank).map((value) => value * value));
  const largest = scoped(() => largestOfProduct(scaleColumns(copyOf(left), values), right));
  return {
    rowLeverage,
    columnLeverage,
    muU,
    muV,
    mu0: Math.max(muU, muV),
    mu1: Math.sqrt(entries / rank) * largestOfProduct(left, right),
    spikiness: Math.sqrt(entries / squares) * largest || 0,
  };
}

function squaredRows(a: Matrix): Float64Array {
  return Float64Array.from({ length: a.rows }, (_, i) => {
    const row = rowRange(a, i, i + 1);
    return innerProduct(row, row);
  });
}

/**
 * The largest magnitude in A·Bᵀ, which is never formed whole. Rows are taken longest first, and a pair is
 * skipped once the product of their lengths cannot beat the best so far.
 */
export function largestOfProduct(a: Matrix, b: Matrix): number {
  return scoped(() => {
    const [left, right] = [a, b].map((factor) => {
      const lengths = squaredRows(factor).map(Math.sqrt);
      const order = range(factor.rows).sort((i, j) => lengths[j] - lengths[i]);
      return {
        rows: tabulate(factor.rows, factor.cols, (i, k) => entry(factor, order[i], k)),
        lengths: lengths.sort().reverse(),
      };
    });
    let [largest, reach] = [0, b.rows];
    for (let top = 0; top < a.rows;) {
      while (reach > 0 && left.lengths[top] * right.lengths[reach - 1] <= largest) reach--;
      if (reach === 0) break;
      const end = Math.min(a.rows, top + Math.ceil(BLOCK_ENTRIES / reach));
      const [block, rest] = [rowRange(left.rows, top, end), rowRange(right.rows, 0, reach)];
      largest = Math.max(
        largest,
        scoped(() => largestMagnitude(multiply(block, transposed(rest)))),
      );
      top = end;
    }
    return largest;
  });
}
