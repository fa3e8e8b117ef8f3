/** Linear prediction of series from their own past. A matrix has a row for each time and a column for each series. */
import { allocate, chunksFor, runKernel, scoped } from '../../engine/engine';
import { solvePositiveDefinite } from '../../linalg/cholesky';
import { columns, type Matrix, matrix, rowRange, zeros } from '../../linalg/matrix';
import { gram } from '../../linalg/multiply';

export interface Filter {
  lags: number[];
  /** A row of ones, and then for each lag, minus each series' coefficient. */
  factors: Matrix;
}

const LONGEST_SEASON = 400;
const MOST_PROBED = 50_000;
/** The correlation between changes a season apart that shows there to be one. */
const SEASONAL = 0.15;
/** A series' own coefficients lean on those of all the series, as on this many more of its steps. */
const POOLED_STEPS = 30;

/** The last `order` steps and, if the changes repeat, three about a season back. */
export function lagsFor({ rows, cols, data }: Matrix, order: number): number[] {
  const near = Array.from({ length: Math.min(order, Math.floor(rows / 3)) }, (_, k) => k + 1);
  const changes = Float64Array.from(
    data.subarray(cols, MOST_PROBED + LONGEST_SEASON * cols),
    (value, place) => value - data[place],
  );
  const correlationAt = (lag: number): number => {
    let total = 0;
    const count = Math.min(MOST_PROBED, changes.length - lag * cols);
    for (let place = 0; place < count; place++) total += changes[place] * changes[place + lag * cols];
    return total / count;
  };
  const variance = correlationAt(0);
  const correlations = Array.from(
    { length: Math.min(LONGEST_SEASON, Math.floor(rows / 4)) + 1 },
    (_, lag) => correlationAt(lag) / variance,
  );
  // Changes are alike at first merely because the series is smooth.
  const dip = correlations.findIndex((correlation) => correlation < 0);
  const peak = Math.max(...correlations.slice(Math.max(2, dip)));
  if (dip < 0 || !(peak > SEASONAL + 3 / Math.sqrt(changes.length))) return near;
  const season = correlations.findIndex(
    (correlation, lag) => lag >= dip && correlation >= 0.9 * peak && !(correlations[lag + 1] > correlation),
  );
  return [...new Set([...near, season - 1, season, season + 1])].sort((a, b) => a - b);
}

/** By least squares, both ways, on the values that are known. */
export function fitLags({ rows, cols, data }: Matrix, isGap: Float64Array, lags: number[]): Filter {
  const size = lags.length;
  const reach = lags.at(-1) ?? 0;
  const factors = zeros(size + 1, cols);
  factors.data.fill(1, 0, cols);
  return scoped(() => {
    const pooled = zeros(size + 1, size + 1);
    let steps = 0;
    const design = matrix(2 * rows, size + 1);
    const products = Array.from({ length: cols }, (_, j) => {
      let count = 0;
      for (const way of [1, -1]) {
        for (let t = way > 0 ? reach : 0; t < (way > 0 ? rows : rows - reach); t++) {
          if (isGap[t * cols + j]) continue;
          for (let k = 0; k < size; k++)
            design.data[count * (size + 1) + k] = data[(t - way * lags[k]) * cols + j];
          design.data[count++ * (size + 1) + size] = data[t * cols + j];
        }
      }
      const own = gram(rowRange(design, 0, count));
      own.data.forEach((product, k) => (pooled.data[k] += product));
      steps += count;
      return own;
    });
    products.forEach((own, j) => {
      own.data.forEach((product, k) => {
        own.data[k] =
          product +
          (2 * POOLED_STEPS * pooled.data[k]) / (steps || 1) +
          (k % (size + 2) === 0 ? 1e-9 * rows : 0);
      });
      const system = rowRange(own, 0, size);
      scoped(() =>
        solvePositiveDefinite(columns(system, 0, size), columns(system, size, size + 1))?.data.forEach(
          (value, k) => (factors.data[(k + 1) * cols + j] = -value),
        ),
      );
    });
    return { lags, factors };
  });
}

/** What the filter fails to predict, at each time that has a past (`way` 1) or a future (−1). */
export function surprises(x: Matrix, filter: Filter, way: number): Matrix {
  const reach = filter.lags.at(-1) ?? 0;
  return apply(filter, x, x.rows - reach, (lag) => (way > 0 ? reach - lag : lag));
}

/** The transpose of `surprises`. */
export function spreadBack(given: Matrix, filter: Filter, way: number): Matrix {
  const reach = filter.lags.at(-1) ?? 0;
  return apply(filter, given, given.rows + reach, (lag) => (way > 0 ? lag - reach : -lag));
}

function apply(
  { lags, factors }: Filter,
  source: Matrix,
  rows: number,
  shiftOf: (lag: number) => number,
): Matrix {
  const target = matrix(rows, source.cols);
  const shifts = allocate(Int32Array, factors.rows);
  shifts.set([0, ...lags].map(shiftOf));
  const blockRows = Math.ceil(rows / chunksFor(2 * rows * factors.data.length));
  // prettier-ignore
  runKernel('filterRows', Float64Array, Math.ceil(rows / blockRows), blockRows, rows, source.cols,
    target.data, source.data, source.rows, shifts.length, shifts, factors.data);
  return target;
}
