/** The data as one matrix, for questions of rank: scaled, but not centred, since that would change its rank. */
import { InputError } from '../errors';
import { fromValues, tabulate } from '../linalg/matrix';
import { type Data, eachPresent, type Hidden, matrixShape } from '../problem/data';
import { makeProblem, type Problem, typicalSize } from '../problem/problem';
import type { Model, Result } from '../problem/result';
import { moments } from '../problem/statistics';
import { sum } from '../linalg/vectors';
import type { Factors } from './tangent';

export interface MatrixView {
  problem: Problem;
  known: number;
  /** The data's units in one of the view's: a deviation, for each column of a table or for everything. */
  units: Float64Array;
  /** In the data's units. They are 0 unless the view is `centred`. */
  offsets: Float64Array;
  /** The root mean square of the known entries. */
  size: number;
}

/** Tells how far a long computation is, from 0 to 1. */
export type Advance = (share: number) => void;

const MOST_KNOWN = 20_000_000;

export function matrixView(data: Data, hidden?: Hidden): MatrixView {
  const problem = { ...makeProblem(data, hidden), shape: matrixShape(data.shape) };
  const { counts, means, deviations } = moments(problem, data.kind === 'table' ? 'column' : 'all');
  const known = sum(counts);
  if (known === 0) throw new InputError('No entry is known, so there is nothing to analyse.');
  if (known > MOST_KNOWN) {
    throw new InputError(`Rank can be analysed for up to ${MOST_KNOWN.toLocaleString('en')} known entries.`);
  }
  const units = deviations.map((deviation, group) => deviation || Math.abs(means[group]) || 1);
  eachPresent(
    problem,
    (value, _row, col, place) => (problem.values[place] = value / units[col % units.length]),
  );
  return { problem, known, units, offsets: new Float64Array(units.length), size: typicalSize(problem) };
}

/** A table's columns may have means that dwarf all else, and no ridge suits both. */
export function centred(view: MatrixView): MatrixView {
  const problem = makeProblem(view.problem);
  const { means } = moments(problem, 'column');
  eachPresent(problem, (value, _row, col, place) => (problem.values[place] = value - means[col]));
  return {
    ...view,
    problem,
    offsets: means.map((mean, col) => mean * view.units[col]),
    size: typicalSize(problem),
  };
}

/** A fit to the view, as a predictor in the data's units. */
export function asResult({ units, offsets }: MatrixView, model: Model): Result {
  return {
    model,
    scaling: { offsets, scales: units },
    finishing: { round: false },
  };
}

/** On the heap. */
export function factorsOf(model: Model): Factors {
  if (model.type !== 'factors') throw new Error('The model has no factors.');
  const [left, right] = [model.left, model.right].map(({ values, shape }) =>
    fromValues(values, shape[0], shape[1]),
  );
  return { left, right };
}

/** A run's factors in the view's units, with one more column for its offsets. */
export function factorsIn({ units }: MatrixView, { model, scaling: { offsets, scales } }: Result): Factors {
  const { left, right } = factorsOf(model);
  const rank = left.cols;
  return {
    left: tabulate(left.rows, rank + 1, (i, k) => (k < rank ? left.data[i * rank + k] : 1)),
    right: tabulate(right.rows, rank + 1, (j, k) => {
      const value =
        k < rank ? scales[j % scales.length] * right.data[j * rank + k] : offsets[j % offsets.length];
      return value / units[j % units.length];
    }),
  };
}
