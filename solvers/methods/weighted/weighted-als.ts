/**
 * Weighted low-rank approximation (Li, Liang and Risteski 2016): minimises Σ Wᵢⱼ·(M − XYᵀ)ᵢⱼ², with the
 * weights scaled to mean 1, by least squares on each factor in turn. A row that grows too long for a
 * matrix of the assumed coherence is set to 0. The problem is NP-hard, so the result is a local optimum.
 */
import { allocate, allocateZeros, type Reals, scoped } from '../../engine/engine';
import {
  columns,
  copyInto,
  entry,
  largestMagnitude,
  type Matrix,
  matrix,
  rowRange,
  tabulate,
} from '../../linalg/matrix';
import { LowRank, plusLowRank } from '../../linalg/low-rank';
import { partialSvd, startingGuess } from '../../linalg/partial-svd';
import { qr } from '../../linalg/qr';
import { SKETCH_COLUMNS, Sketcher } from '../../linalg/sketch';
import {
  type Pattern,
  sampleProduct,
  solveRows,
  type SparseMatrix,
  sparseOperator,
} from '../../linalg/sparse';
import { spectralNormBound } from '../../linalg/spectral-norm';
import { svd } from '../../linalg/svd';
import { combine, numericalRank, squaredLength, sum } from '../../linalg/vectors';
import { KINDS, matrixShape } from '../../problem/data';
import { knownMatrix, type Problem } from '../../problem/problem';
import { factorModel } from '../../problem/result';
import { Random } from '../../random';
import { sparseBytes } from '../memory';
import { defineMethod, type Steps, type Summary } from '../method';
import { choice, iterationLimit, openNumber, RANK, tolerance } from '../parameters';
import { ranksUpTo, tuneRank } from '../tuning';

interface Settings {
  start: 'svd' | 'random';
  clip: 'on' | 'off';
  mu: number | null;
  ridge: number;
}

export const weightedAls = defineMethod({
  id: 'weighted-als',
  name: 'Weighted low rank',
  family: 'Weighted and denoising',
  summary: 'The best fit of a given rank when some entries deserve more trust than others. It takes weights.',
  citation: 'Li, Liang and Risteski 2016',
  accepts: KINDS,
  weighted: true,
  parameters: {
    rank: RANK,
    start: choice(
      'Start',
      ['svd', 'random'],
      'The leading singular vectors of the weighted data, or random signs.',
    ),
    clip: choice('Row clipping', ['on', 'off'], 'Set to 0 any row of a factor that grows too long.'),
    mu: openNumber(
      'Coherence μ',
      'Too small a value deletes good rows. By default twice that of the weighted data’s SVD.',
    ),
    ridge: {
      type: 'number',
      label: 'Ridge',
      min: 0,
      default: 1e-12,
      help: 'Added to each row’s equations. More steadies rows with little weight.',
    },
    tol: tolerance(
      null,
      'Stop when a round moves the estimate by this share. By default 1e-9, or 1e-4 if the rank is tuned.',
    ),
    maxIterations: iterationLimit(200),
  },
  memory: (size, { rank }) => sparseBytes(size, 5, rank),

  *tune({ shape }, params, context) {
    const fullRank = Math.min(...matrixShape(shape));
    if (params.rank !== null)
      return { ...params, rank: Math.min(params.rank, fullRank), tol: params.tol ?? 1e-9 };
    const stepsAt = (training: Problem, rank: number): Steps => steps(training, rank, params, context.seed);
    const { value } = yield* tuneRank(
      context,
      'weighted-als',
      stepsAt,
      { tol: 3e-3, maxIterations: 20 },
      ranksUpTo(fullRank),
    );
    return { ...params, rank: value, tol: params.tol ?? 1e-4 };
  },

  solve: (problem, params, seed) => steps(problem, params.rank, params, seed),
});

function* steps(problem: Problem, rank: number, settings: Settings, seed: number): Steps {
  const known = knownMatrix(problem);
  const { rows, cols } = known.byRow;
  const count = known.values.length;
  const weights = problem.weights
    ? knownMatrix({ ...problem, values: problem.weights }).values
    : allocate(Float64Array, count).fill(1);
  combine(weights, [(rows * cols) / sum(weights), weights]);
  const fitted = allocate(Float64Array, count);
  for (let e = 0; e < count; e++) fitted[e] = weights[e] * known.values[e];

  const random = new Random(seed, 'start');
  const top = partialSvd(
    sparseOperator({ ...known, values: fitted }),
    startingGuess(cols, rank + 2, random),
    { tol: 1e-3, wanted: rank },
  );
  const [u, v] = [top.u, top.v].map((vectors) => columns(vectors, 0, rank));
  const mu = settings.clip === 'off' ? Infinity : (settings.mu ?? 2 * Math.max(coherence(u), coherence(v)));
  const [x, y, basis] = [rows, cols, cols].map((length) => matrix(length, rank));
  if (settings.start === 'svd') {
    clip(copyInto(basis, v), 2 * mu * rank);
    orthonormalise(basis, random);
  } else
    copyInto(
      basis,
      tabulate(cols, rank, () => (random.uniform() < 0.5 ? -1 : 1) / Math.sqrt(cols)),
    );

  const ridges = allocate(Float64Array, rank).fill(settings.ridge);
  const fit = (target: Matrix, pattern: Pattern, other: Matrix): number => {
    solveRows(target, pattern, known.values, other, ridges, { weights });
    return clip(target, 2 * mu * rank * top.values[0] ** 2);
  };
  const sketcher = new Sketcher(cols, random);
  let [sketch, before] = [0, 1].map(() => allocateZeros(Float64Array, rows * SKETCH_COLUMNS));
  for (;;) {
    let clipped = fit(x, known.byRow, basis);
    clipped += fit(y, known.byColumn, orthonormalise(x, random));
    orthonormalise(copyInto(basis, y), random);
    [sketch, before] = [before, sketch];
    sketcher.into(sketch, x, y);
    sampleProduct(fitted, known.byRow, x, y);
    let objective = 0;
    for (let e = 0; e < count; e++) objective += weights[e] * (known.values[e] - fitted[e]) ** 2;
    yield {
      residual: Math.sqrt(
        combine(undefined, [1, sketch], [-1, before]).squares / (squaredLength(sketch) || 1),
      ),
      objective,
      rank: scoped(() => numericalRank(svd(y).values)),
      model: () => factorModel(x, y),
      summary: () => summarise(known, weights, clipped, random),
    };
  }
}

function squaredRowLength(a: Matrix, i: number): number {
  let squares = 0;
  for (let k = 0; k < a.cols; k++) squares += entry(a, i, k) ** 2;
  return squares;
}

/** Of orthonormal columns: 1 if all rows are alike in length, and at most rows/rank. */
function coherence(basis: Matrix): number {
  let longest = 0;
  for (let i = 0; i < basis.rows; i++) longest = Math.max(longest, squaredRowLength(basis, i));
  return (basis.rows / basis.cols) * longest;
}

/** Zeroes the rows whose squared length is above their share of `total`, and counts them. */
function clip(a: Matrix, total: number): number {
  let count = 0;
  for (let i = 0; i < a.rows; i++) {
    if (!(squaredRowLength(a, i) > total / a.rows)) continue;
    rowRange(a, i, i + 1).data.fill(0, 0, a.cols);
    count++;
  }
  return count;
}

/** In place. A column that depends on those before it is replaced by a random one. */
function orthonormalise(a: Matrix, random: Random): Matrix {
  return scoped(() => {
    const { q, r } = qr(a);
    const negligible = 1e-13 * largestMagnitude(r);
    const lost = Array.from({ length: a.cols }, (_, k) => Math.abs(entry(r, k, k)) <= negligible);
    if (!lost.includes(true)) return copyInto(a, q);
    return copyInto(
      a,
      qr(tabulate(a.rows, a.cols, (i, k) => (lost[k] ? random.uniform() - 0.5 : entry(q, i, k)))).q,
    );
  });
}

function summarise(known: SparseMatrix, weights: Reals, clipped: number, random: Random): Summary {
  const { rows, cols } = known.byRow;
  const ones = new LowRank(rows, cols);
  [ones.left, ones.basis] = [rows, cols].map((length) => tabulate(length, 1, () => 1));
  const unevenness = plusLowRank(sparseOperator({ ...known, values: weights }), [[-1, ones]]);
  const gamma = spectralNormBound(unevenness, matrix(cols, 0), 1e-3, random) / Math.sqrt(rows * cols);
  return {
    facts: [
      { name: 'rowsClipped', label: 'Rows clipped', value: clipped },
      { name: 'gamma', label: 'Unevenness of the weights γ', value: gamma },
    ],
    warnings:
      clipped > 0
        ? [`Row clipping set ${clipped} rows or columns of the estimate to 0; raise mu, or lower the rank.`]
        : [],
  };
}
