/**
 * Masked CP: X is a sum of `rank` outer products, one vector for each axis. Minimises
 * ½‖P(X − M)‖² + (λ/2)·Σ‖Aₖ‖², on data of unit mean square, by least squares on one factor at a time.
 */
import { allocate, scoped, scopedSteps } from '../../engine/engine';
import {
  copyOf,
  entry,
  innerProduct,
  type Matrix,
  matrix,
  scaleColumns,
  tabulate,
} from '../../linalg/matrix';
import { sampleProduct, solveRows } from '../../linalg/sparse';
import { combine, squaredLength, sum } from '../../linalg/vectors';
import { entryCount } from '../../problem/data';
import { knownMatrix, type Problem, typicalSize } from '../../problem/problem';
import { factorModel } from '../../problem/result';
import { Random } from '../../random';
import { defineMethod, type Steps } from '../method';
import { iterationLimit, LAMBDA, RANK, tolerance } from '../parameters';
import { search, trial, tuneRank } from '../tuning';
import { unfold } from '../unfolding';
import { DENSE_KINDS } from './axes';

const RANKS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48];
const PENALTIES = [3, 1, 0.3, 0.1, 0.01, 1e-3, 1e-4, 1e-6];
const FIRST_PENALTY = 0.3;
const TRIAL_LIMITS = { tol: 3e-3, maxIterations: 30 };

export const cp = defineMethod({
  id: 'cp',
  name: 'CP decomposition',
  family: 'For tensors and pictures',
  summary:
    'A sum of a few outer products, fitted to the known entries. Suits spectra and other multilinear data.',
  citation: 'Harshman 1970; Tomasi and Bro 2005',
  accepts: DENSE_KINDS,
  parameters: {
    rank: { ...RANK, help: 'How many outer products. By default it is chosen on held-out entries.' },
    lambda: {
      ...LAMBDA,
      minExcluded: false,
      help: 'A ridge on the factors, for data of unit size. By default it is chosen on held-out entries.',
    },
    tol: tolerance(1e-4, 'Stop when a sweep moves the fit by this share.'),
    maxIterations: iterationLimit(1000),
  },
  memory: ({ shape, known }, { rank }) =>
    known * (20 * shape.length + 16) + (16 * (rank ?? 20) * entryCount(shape)) / Math.min(...shape),

  *tune(_problem, params, context) {
    const stepsAt = (training: Problem, rank: number, lambda = params.lambda ?? FIRST_PENALTY): Steps =>
      steps(training, rank, lambda, context.seed);
    const rank = params.rank ?? (yield* tuneRank(context, 'cp', stepsAt, TRIAL_LIMITS, RANKS)).value;
    const errorAt = (lambda: number): Steps<number> =>
      scopedSteps(
        trial(
          context,
          { method: 'cp', params: { rank, lambda } },
          stepsAt(context.holdOut().training, rank, lambda),
          TRIAL_LIMITS,
        ),
      );
    return { ...params, rank, lambda: params.lambda ?? (yield* search(PENALTIES, 1, errorAt)).value };
  },

  solve: (problem, { rank, lambda }, seed) => steps(problem, rank, lambda, seed),
});

function* steps(problem: Problem, rank: number, lambda: number, seed: number): Steps {
  const { shape } = problem;
  const unit = typicalSize(problem) || 1;
  const unfoldings = shape.map((_, axis) => knownMatrix(axis === 0 ? problem : unfold(problem, axis)));
  for (const { values } of unfoldings) combine(values, [1 / unit, values]);
  const random = new Random(seed, 'start');
  const factors = shape.map((length) => tabulate(length, rank, () => 2 * random.uniform() - 1));
  const othersOf = (axis: number): Matrix => factors.filter((_, other) => other !== axis).reduce(khatriRao);
  const [{ byRow, values }] = unfoldings;
  const ridges = allocate(Float64Array, rank);
  let [fitted, before] = [0, 1].map(() => allocate(Float64Array, values.length).fill(0));

  // A ridge that starts higher keeps the first sweeps out of the flat stretches that CP is known for.
  for (let extra = 1; ; extra /= 2) {
    ridges.fill(lambda + extra);
    unfoldings.forEach((known, axis) =>
      scoped(() => solveRows(factors[axis], known.byRow, known.values, othersOf(axis), ridges)),
    );
    balance(factors);
    [fitted, before] = [before, fitted];
    scoped(() => sampleProduct(fitted, byRow, factors[0], othersOf(0)));
    const penalty = lambda * sum(factors.map((factor) => innerProduct(factor, factor)));
    const moved = combine(undefined, [1, fitted], [-1, before]).squares / (squaredLength(values) || 1);
    yield {
      residual: Math.max(Math.sqrt(moved), extra / 100),
      objective: (unit ** 2 * (combine(undefined, [1, fitted], [-1, values]).squares + penalty)) / 2,
      rank,
      model: () =>
        factorModel(scaleColumns(copyOf(factors[0]), new Float64Array(rank).fill(unit)), othersOf(0)),
    };
  }
}

/** Row (i, j) is the entrywise product of row i of A and row j of B. */
function khatriRao(a: Matrix, b: Matrix): Matrix {
  const rank = a.cols;
  const product = matrix(a.rows * b.rows, rank);
  for (let i = 0, at = 0; i < a.rows; i++) {
    for (let j = 0; j < b.rows; j++) {
      for (let k = 0; k < rank; k++) product.data[at++] = a.data[i * rank + k] * b.data[j * rank + k];
    }
  }
  return product;
}

/** Gives each component's vectors one length, which leaves X as it is and makes the penalty least. */
function balance(factors: Matrix[]): void {
  const lengths = factors.map((factor) =>
    Array.from({ length: factor.cols }, (_, k) =>
      Math.sqrt(sum(Array.from({ length: factor.rows }, (_, i) => entry(factor, i, k) ** 2))),
    ),
  );
  const shared = lengths[0].map(
    (_, k) => lengths.reduce((product, each) => product * each[k], 1) ** (1 / factors.length),
  );
  factors.forEach((factor, axis) =>
    scaleColumns(
      factor,
      shared.map((length, k) => length / lengths[axis][k] || 0),
    ),
  );
}
