/** Is the matrix view of low rank, and what does theory promise for a fit of that rank? */
import { allocate, scoped } from '../engine/engine';
import { multiply, multiplyInto } from '../linalg/multiply';
import { type Matrix, transposed } from '../linalg/matrix';
import type { Operator } from '../linalg/operator';
import { factoredSvd, partialSvd, startingGuess } from '../linalg/partial-svd';
import { sampleProduct, type SparseMatrix, sparseOperator } from '../linalg/sparse';
import { combine, sum } from '../linalg/vectors';
import { type Entries, entriesAt, placesWhere } from '../problem/data';
import { knownMatrix } from '../problem/problem';
import { evaluate, type Model, type Result } from '../problem/result';
import { extent } from '../problem/statistics';
import { Random } from '../random';
import {
  boundWorth,
  type BoundWorth,
  estimateSignNorm,
  normWithRandomSigns,
  sampleBound,
  signNormLimit,
  uniformBound,
} from './bound';
import { coherence, type Coherence, largestOfProduct } from './coherence';
import { degreesOfFreedom } from './freedom';
import { countsByAxis } from './gaps';
import { type Advance, centred, factorsIn, factorsOf, type MatrixView } from './matrix-view';
import { RankPath } from './rank-path';
import { balanced, EXACT, type Fit, refine, refineFromRandom } from './refine';
import type { Factors } from './tangent';

/** Sizes are in the data's units, or a table's column deviations. */
export interface LowRank {
  rank: number;
  /** Whether that rank reproduces every known entry, with some to spare. */
  isExact: boolean;
  /** Whether a higher rank might have done better still. */
  isCut: boolean;
  curve: { rank: number; error: number }[];
  /** The held-out errors of the estimated rank and of column means. */
  error: number;
  meanError: number;
  /** Estimated singular values of the whole matrix, and the height that its misfit alone would reach. */
  spectrum: number[];
  noiseFloor: number;
  /** Known entries over degrees of freedom. */
  oversampling: number;
  /** The rows and columns of the matrix view with fewer entries than the rank. */
  thin: { rows: Int32Array; cols: Int32Array };
  coherence: Coherence;
  bound: Bound;
  /** In the view's units, with the held-out error below which its alternatives are not told apart. */
  fit: { model: Model; isCentred: boolean; error: number };
}

/** Mean absolute errors. */
export interface Bound {
  train: number;
  heldOut: number;
  /** Limits on the difference: for uniform gaps; for these positions; and that with its norm estimated. */
  limits: Record<'uniform' | 'sample' | 'estimated', { value: number; worth: BoundWorth }>;
}

/** With so few entries a hold-out says little, and exact fits are cheap to look for. */
const FEW_KNOWN = 400;
const EXTRA_VALUES = 12;

/** `exact` is a run's result that reproduces every known entry. */
export function studyRank(raw: MatrixView, advance: Advance, exact?: Result): LowRank {
  const random = new Random(0, 'start');
  const given = scoped(() => {
    if (raw.known <= FEW_KNOWN) return lowestExactFit(knownMatrix(raw.problem), random);
    return exact?.model.type === 'factors'
      ? exactFrom(knownMatrix(raw.problem), factorsIn(raw, exact))
      : undefined;
  });
  const isCentred = !given && raw.problem.kind === 'table' && raw.size > 1.2;
  const view = isCentred ? centred(raw) : raw;
  const { problem, units } = view;
  const [rows, cols] = problem.shape;
  const unit = problem.kind === 'table' ? 1 : units[0];
  const path = new RankPath(view);
  const best = path.search((share) => advance(0.75 * Math.min(1, share)));
  return scoped(() => {
    const known = knownMatrix(problem);
    const ridged = path.fit(best.rank);
    const isPromising = view.known > FEW_KNOWN && best.error < 0.02 * path.meanError;
    const found = given ?? (isPromising ? exactFrom(known, factorsOf(ridged)) : undefined);
    const isExact = found !== undefined;
    const model = found?.model ?? ridged;
    const factors = factorsOf(model);
    const rank = factors.left.cols;
    advance(0.85);
    const { values, floor } = spectrumOf(known, factors, isExact ? 0 : best.error, random);
    const [thinRows, thinCols] = countsByAxis(problem).map((counts) =>
      placesWhere(counts.length, (line) => counts[line] < rank),
    );
    const trial = path.trials.findLast((tried) => tried.rank <= rank) ?? best;
    return {
      ...{ rank, isExact, isCut: path.isCut && !isExact },
      curve: path.trials.map((tried) => ({ rank: tried.rank, error: tried.error * unit })),
      error: trial.error * unit,
      meanError: path.meanError * unit,
      spectrum: Array.from(values, (value) => value * unit),
      noiseFloor: floor * unit,
      oversampling: view.known / degreesOfFreedom(rows, cols, rank),
      thin: { rows: thinRows, cols: thinCols },
      coherence: coherence(factoredSvd(factors.left, factors.right), rank),
      bound: boundFor(path, trial.model, unit, random),
      fit: { model, isCentred, error: isExact ? 0 : best.error },
    };
  });
}

/** The lowest rank that fits exactly from here: the last component may be only an offset, or rounding. */
function exactFrom(known: SparseMatrix, start: Factors): Fit | undefined {
  const { values } = factoredSvd(start.left, start.right);
  const rank = values.filter((value) => value > EXACT * values[0]).length;
  const mayBeSpare = rank > 1 && values[rank - 1] < 1e-3 * values[0];
  for (const tried of mayBeSpare ? [rank - 1, rank] : [rank]) {
    const fit = refine(known, balanced(start, tried));
    if (
      fit.residual <= EXACT &&
      degreesOfFreedom(start.left.rows, start.right.rows, tried) < known.values.length
    )
      return fit;
  }
  return undefined;
}

function lowestExactFit(known: SparseMatrix, random: Random): Fit | undefined {
  const { rows, cols } = known.byRow;
  const limit = Math.min(rows, cols, 6);
  for (let rank = 1; rank <= limit && degreesOfFreedom(rows, cols, rank) < known.values.length; rank++) {
    for (let start = 0; start < 4; start++) {
      const fit = refineFromRandom(known, rank, random);
      if (fit.residual <= EXACT) return fit;
    }
  }
  return undefined;
}

/**
 * The fit plus its residuals, scaled up for the gaps, is a nearly unbiased estimate of the whole matrix. With random
 * signs the residuals lose any structure and keep their size, which gives the floor.
 */
function spectrumOf(
  known: SparseMatrix,
  { left, right }: Factors,
  error: number,
  random: Random,
): { values: Float64Array; floor: number } {
  return scoped(() => {
    const { rows, cols } = known.byRow;
    const values = allocate(Float64Array, known.values.length);
    const gain = (rows * cols) / values.length;
    sampleProduct(values, known.byRow, left, right);
    const { squares } = combine(values, [gain, known.values], [-gain, values]);
    const residuals = sparseOperator({ ...known, values });
    const plus = (product: Matrix, x: Matrix, outer: Matrix, inner: Matrix): Matrix =>
      multiplyInto(product, outer, multiply(transposed(inner), x), { beta: 1 });
    const estimate: Operator = {
      ...{ rows, cols },
      apply: (x) => plus(residuals.apply(x), x, left, right),
      applyTransposed: (x) => plus(residuals.applyTransposed(x), x, right, left),
    };
    const wanted = Math.min(rows, cols, left.cols + EXTRA_VALUES);
    const guess = startingGuess(cols, wanted + 4, random, right);
    const spectrum = partialSvd(estimate, guess, { tol: 1e-5, maxSweeps: 12, wanted }).values.slice(
      0,
      wanted,
    );
    // A fit absorbs some of the noise, so its residuals are smaller than the errors on held-out entries.
    const absorbed = Math.max(1, (gain * error) / Math.sqrt(squares / values.length) || 1) ** 0.5;
    const floor = normWithRandomSigns({ ...known, values }, random) * absorbed;
    return { values: spectrum, floor: Math.max(Number.isFinite(floor) ? floor : 0, EXACT * spectrum[0]) };
  });
}

/** The ball is read off the fit, not fixed beforehand, so even an informative bound is an indication only. */
function boundFor({ training, held }: RankPath, model: Model, unit: number, random: Random): Bound {
  return scoped(() => {
    const known = knownMatrix(training);
    const { left, right } = factorsOf(model);
    const meanError = (entries: Entries): number =>
      sum(evaluate(model, entries).map((value, e) => Math.abs(value - entries.values[e]))) /
        entries.values.length || 0;
    const step = Math.ceil(training.values.length / 200_000) | 1;
    const sample = placesWhere(
      training.values.length,
      (place) => place % step === 0 && !Number.isNaN(training.values[place]),
    );
    const train = meanError(entriesAt(training, sample));
    const { low, high } = extent(training);
    const setting = {
      ...{ rows: left.rows, cols: right.rows, known: known.values.length },
      radius: sum(factoredSvd(left, right).values),
      maxFit: largestOfProduct(left, right),
      maxValue: Math.max(-low, high),
    };
    const limit = (value: number): Bound['limits']['uniform'] => ({
      value: value * unit,
      worth: boundWorth(setting, train, value),
    });
    const draws = setting.known > 100_000 ? 3 : 20;
    return {
      train: train * unit,
      heldOut: meanError(held) * unit,
      limits: {
        uniform: limit(uniformBound(setting)),
        sample: limit(sampleBound(setting, signNormLimit(known))),
        estimated: limit(sampleBound(setting, estimateSignNorm(known, random, draws))),
      },
    };
  });
}
