/** Each gap gets a weighted mean of its column over the nearest rows that have it. */
import { allocate, scoped } from '../../engine/engine';
import { columns, copyOf, type Matrix, matrix, transposed } from '../../linalg/matrix';
import { multiply } from '../../linalg/multiply';
import { entryCount, matrixShape } from '../../problem/data';
import { asDense, type Problem } from '../../problem/problem';
import type { Model } from '../../problem/result';
import { defineMethod, meanwhile, type Steps } from '../method';
import { onReshaped } from '../reshaping';
import { settle } from '../settling';
import { indicatorsOf, withIndicators } from './indicators';

const ID = 'neighbours';
/** Neighbours are sought among at most this many rows, spread through the table. */
const MOST_CANDIDATES = 5000;
const BLOCK_ROWS = 128;
/** Only this many rows for each neighbour wanted are put in order, unless too few of them have the column. */
const SHORTLIST = 3;
const SAMPLED = 16;
/** Two rows are taken to differ as strangers do in this many more columns, so that few shared ones prove little. */
const DOUBT = 0.5;

export const neighbours = defineMethod({
  id: ID,
  name: 'Nearest neighbours',
  family: 'For tables',
  summary: 'Averages the rows most like the one with the gap. It suits clusters and curved relations.',
  citation: 'Troyanskaya and others 2001',
  accepts: ['table', 'tensor'],
  categories: true,
  parameters: {
    count: {
      type: 'integer',
      label: 'Neighbours',
      min: 1,
      max: 500,
      default: null,
      help: 'Nearer ones count for more. By default it is chosen on held-out entries.',
    },
  },
  memory: ({ shape }) => 64 * entryCount(shape),
  tune: (_problem, params, context): Steps<{ count: number }> =>
    settle(context, ID, params, { count: { options: [2, 5, 10, 20, 40, 80], first: 10 } }, steps),
  solve: steps,
});

function steps(problem: Problem, { count }: { count: number }): Steps {
  const { shape } = problem;
  return onReshaped(asDense(problem), 1, function* (reshaped, reshaping) {
    const indicators = indicatorsOf(reshaped.categories);
    const table = withIndicators(reshaped, indicators);
    const every = Math.ceil(table.rows / MOST_CANDIDATES);
    const candidates = copyOf({
      ...table,
      rows: Math.floor(table.rows / every),
      rowStride: every * table.cols,
    });
    const filled = matrix(table.rows, table.cols);
    filled.data.set(table.data.map((value) => value || 0));
    const model = (): Model => ({
      type: 'dense',
      shape,
      values: copyOf(columns(filled, 0, matrixShape(shape)[1])).data,
    });
    yield* meanwhile(fillFromNeighbours(filled.data, table, candidates, count), model);
    const rows = { shape: [candidates.rows, candidates.cols], values: Float64Array.from(candidates.data) };
    yield {
      residual: 0,
      objective: 0,
      model,
      summary: () => ({ rowModel: [{ type: 'neighbours', weight: 1, reshaping, indicators, rows, count }] }),
    };
  });
}

/** Rows whose products are sums over the columns that two rows share: [x², known, x], or else [known, x², −2x]. */
function expanded({ cols, data }: Matrix, rows: ArrayLike<number>, isCandidate: boolean): Matrix {
  const result = matrix(rows.length, 3 * cols, Float32Array);
  const [squares, flags] = isCandidate ? [cols, 0] : [0, cols];
  for (let i = 0; i < rows.length; i++) {
    for (let j = 0, at = 3 * i * cols; j < cols; j++, at++) {
      const value = data[rows[i] * cols + j];
      result.data[at + squares] = value * value || 0;
      result.data[at + flags] = Number(!Number.isNaN(value));
      result.data[at + 2 * cols] = (isCandidate ? -2 * value : value) || 0;
    }
  }
  return result;
}

/** Writes the gaps of `table` to `filled`, yielding after each block of rows. */
export function* fillFromNeighbours(
  filled: Float64Array | Float32Array,
  table: Matrix,
  candidates: Matrix,
  count: number,
): Generator<undefined> {
  const { cols, data } = table;
  const others = expanded(candidates, [...Array(candidates.rows).keys()], true);
  const gappy = [...Array(table.rows).keys()].filter((row) =>
    data.subarray(row * cols, (row + 1) * cols).some(Number.isNaN),
  );
  // A distance and a row share one number, so that a native sort orders them.
  const keys = allocate(Float64Array, candidates.rows);
  for (let top = 0; top < gappy.length; top += BLOCK_ROWS) {
    const block = gappy.slice(top, top + BLOCK_ROWS);
    scoped(() => {
      const own = expanded(table, block, false);
      const squares = multiply(own, transposed(others)).data;
      const shared = multiply(columns(own, cols, 2 * cols), transposed(columns(others, 0, cols))).data;
      block.forEach((row, i) => {
        for (let k = 0, at = i * keys.length; k < keys.length; k++, at++) {
          const distance = (Math.max(0, squares[at]) + 2 * DOUBT) / (shared[at] + DOUBT);
          keys[k] = Math.round(distance * 2 ** 20) * MOST_CANDIDATES + k;
        }
        let sorted = nearestOf(keys, SHORTLIST * count);
        for (let j = 0; j < cols; j++) {
          if (!Number.isNaN(data[row * cols + j])) continue;
          if (sorted.length < keys.length && meanOfNearest(sorted, candidates, j, count).found < count)
            sorted = keys.slice().sort();
          filled[row * cols + j] = meanOfNearest(sorted, candidates, j, count).mean;
        }
      });
    });
    yield;
  }
}

/** The smallest keys in order: about `wanted` of them, going by a sample. */
function nearestOf(keys: Float64Array, wanted: number): Float64Array {
  const sample = new Float64Array(Math.floor(keys.length / SAMPLED)).map((_, k) => keys[k * SAMPLED]).sort();
  const cutoff = sample.at(Math.ceil(wanted / SAMPLED) + 2) ?? Infinity;
  const kept = [];
  for (let k = 0; k < keys.length; k++) if (keys[k] <= cutoff) kept.push(keys[k]);
  return Float64Array.from(kept).sort();
}

function meanOfNearest(
  sorted: Float64Array,
  { cols, data }: Matrix,
  col: number,
  count: number,
): { mean: number; found: number } {
  let [total, weights, found] = [0, 0, 0];
  for (let k = 0; k < sorted.length && found < count; k++) {
    const value = data[(sorted[k] % MOST_CANDIDATES) * cols + col];
    if (Number.isNaN(value)) continue;
    const weight = (1 - (found++ / count) ** 2) / (1 + Math.floor(sorted[k] / MOST_CANDIDATES));
    total += weight * value;
    weights += weight;
  }
  return { mean: total / weights || 0, found };
}
