/** A closer look at one result: its singular values, and its guesses beside the true values. */
import { scoped } from '../engine/engine';
import { fromValues } from '../linalg/matrix';
import { svd } from '../linalg/svd';
import { type Data, type Hidden, matrixShape, type Positions, type SparseData } from '../problem/data';
import { predictEntries, predictGrid, type Result } from '../problem/result';
import { Judge, type Test, withoutRepairs } from '../problem/scores';
import { moments } from '../problem/statistics';
import { Random } from '../random';
import { sharedCopy } from '../shared-array';

const SAMPLE = 20_000;
const [MOST_SINGULAR_VALUES, MOST_DECOMPOSED] = [640, 2_000_000];

/** Values and guesses at a sample of entries. A table's are in deviations from their column's mean. */
export interface Pairs {
  /** Hidden entries if the run is scored, and otherwise known ones. */
  of: 'hidden' | 'known';
  actual: Float64Array;
  predicted: Float64Array;
}

export interface Spectrum {
  values: Float64Array;
  /** From evenly spaced rows and columns, scaled up, because the whole is too large. */
  estimated: boolean;
}

/** The same entries for every result of one test. */
export function samplePairs(result: Result, test: Test): Pairs {
  const { data, hidden, truth } = withoutRepairs(test);
  const judge = new Judge(truth?.data ?? data);
  const sample = { most: SAMPLE, random: new Random(0, 'sample') };
  const entries = truth
    ? judge.entries(truth.scored, truth.scored !== undefined, sample)
    : judge.entries(hidden, false, sample);
  const standardise = standardiser(truth?.data ?? data);
  const inUnits = (values: Float64Array): Float64Array =>
    values.map((value, e) => standardise(value, entries.cols[e]));
  return {
    of: truth ? 'hidden' : 'known',
    actual: inUnits(entries.values),
    predicted: inUnits(predictEntries(result, entries)),
  };
}

/** The error at every entry that is scored, or else at every known one. */
export function errorEntries(result: Result, { data, hidden, truth }: Test): SparseData {
  const judge = new Judge(truth?.data ?? data);
  const entries = truth
    ? judge.entries(truth.scored, truth.scored !== undefined)
    : judge.entries(hidden, false);
  const errors = predictEntries(result, entries).map((guess, e) => guess - entries.values[e]);
  const [rows, cols] = [entries.rows, entries.cols].map(sharedCopy);
  return { layout: 'sparse', kind: data.kind, shape: data.shape, rows, cols, values: sharedCopy(errors) };
}

/** The root mean square difference of two results, on a sample of the entries that `hidden` covers if any. */
export function typicalDifference(first: Result, second: Result, test: Test): number {
  const { data, hidden } = test;
  const judge = new Judge(withoutRepairs(test).data);
  const random = new Random(0, 'sample');
  const [height, width] = matrixShape(data.shape);
  const anywhere = (length: number): Int32Array =>
    new Int32Array(SAMPLE).map(() => length * random.uniform());
  const covered = hidden && new Judge(data).entries(hidden, true, { most: SAMPLE, random });
  const positions = covered ?? { rows: anywhere(height), cols: anywhere(width) };
  return judge.score(first, { ...positions, values: predictEntries(second, positions) })?.rmse ?? 0;
}

/** Of the estimate's matrix view, a table's columns being standardised as what `hidden` leaves of `data`. */
export function spectrumOf(result: Result, data: Data, hidden?: Hidden): Spectrum {
  return decompose(withoutRepairs({ data, hidden }).data, (positions) => predictGrid(result, positions));
}

/** Absent for data with gaps, which has no singular values. */
export function trueSpectrum(data: Data): Spectrum | undefined {
  if (data.layout === 'sparse' || data.values.some(Number.isNaN)) return undefined;
  const [, width] = matrixShape(data.shape);
  return decompose(data, ({ rows, cols }) =>
    new Float64Array(rows.length * cols.length).map(
      (_, at) => data.values[rows[Math.floor(at / cols.length)] * width + cols[at % cols.length]],
    ),
  );
}

function decompose(data: Data, gridAt: (positions: Positions) => Float64Array): Spectrum {
  const [height, width] = matrixShape(data.shape);
  const short = Math.min(height, width, MOST_SINGULAR_VALUES);
  const long = Math.min(Math.max(height, width), Math.floor(MOST_DECOMPOSED / short));
  const spread = (count: number, total: number): Int32Array =>
    new Int32Array(count).map((_, k) => (k * total) / count);
  const rows = spread(height <= width ? short : long, height);
  const cols = spread(height <= width ? long : short, width);
  const standardise = standardiser(data);
  const grid = gridAt({ rows, cols }).map((value, at) => {
    const standard = standardise(value, cols[at % cols.length]);
    return Number.isFinite(standard) ? standard : 0;
  });
  const growth = Math.sqrt((height * width) / grid.length);
  const values = scoped(() => svd(fromValues(grid, rows.length, cols.length)).values);
  return { values: values.map((value) => value * growth), estimated: growth > 1 };
}

function standardiser(data: Data): (value: number, col: number) => number {
  if (data.kind !== 'table') return (value) => value;
  const { means, deviations } = moments(data, 'column');
  return (value, col) => (value - means[col]) / (deviations[col] || 1);
}
