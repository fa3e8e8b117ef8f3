/**
 * Masked CP: X is a sum of `rank` outer products, one vector for each axis. Minimises
 * ½‖P(X − M)‖² + (λ/2)·Σ‖Aₖ‖², on data of unit mean square, by least squares on one factor at a time.
 */
import { scoped, scopedSteps } from '../../engine/engine';
import { copyOf, innerProduct, scaleColumns } from '../../linalg/matrix';
import { combine, squaredLength, sum } from '../../linalg/vectors';
import { entryCount } from '../../problem/data';
import { knownMatrix, type Problem, typicalSize } from '../../problem/problem';
import { factorModel, type Model } from '../../problem/result';
import { Random } from '../../random';
import { defineMethod, type Steps } from '../method';
import { iterationLimit, LAMBDA, RANK, tolerance } from '../parameters';
import { search, trial, tuneRank } from '../tuning';
import { unfold } from '../unfolding';
import { DENSE_KINDS } from './axes';
import { othersOf, OuterProducts } from './outer-products';

const RANKS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48];
const PENALTIES = [3, 1, 0.3, 0.1, 0.01, 1e-3, 1e-4, 1e-6];
const FIRST_PENALTY = 0.3;
/** A higher rank must win by a tenth, and by more than a trial fit may still have to settle. */
const [CLEAR_GAIN, UNSETTLED] = [0.9, 1e-3];
const TRIAL_LIMITS = { tol: 3e-3, maxIterations: 30 };
/** At first the ridge is higher, by this multiple of the mean square that is still unexplained. */
const CAUTION = 3;
/** Up to this rank a new product changes the others enough to need several sweeps. */
const FEW = 8;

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

  *tune(problem, params, context) {
    const stepsAt = (training: Problem, rank: number, lambda = params.lambda ?? FIRST_PENALTY): Steps =>
      steps(training, rank, lambda, context.seed);
    const errorAt = (rank: number, lambda: number): Steps<number> =>
      scopedSteps(
        trial(
          context,
          { method: 'cp', params: { rank, lambda } },
          stepsAt(context.holdOut().training, rank, lambda),
          TRIAL_LIMITS,
        ),
      );
    let rank = params.rank ?? (yield* tuneRank(context, 'cp', stepsAt, TRIAL_LIMITS, RANKS)).value;
    if (params.lambda !== null) return { ...params, rank, lambda: params.lambda };
    const { value: lambda, error } = yield* search(PENALTIES, 1, (penalty) => errorAt(rank, penalty));
    if (params.rank === null && lambda < FIRST_PENALTY) {
      // The first penalty may have hidden weak products.
      const higher = RANKS.filter((other) => other > rank);
      const toBeat = { value: rank, error: CLEAR_GAIN * error - UNSETTLED * typicalSize(problem) };
      rank = (yield* search(higher, 1, (other) => errorAt(other, lambda), toBeat)).value;
    }
    return { ...params, rank, lambda };
  },

  solve: (problem, { rank, lambda }, seed) => steps(problem, rank, lambda, seed),
});

function* steps(problem: Problem, rank: number, lambda: number, seed: number): Steps {
  const { shape } = problem;
  const unit = typicalSize(problem) || 1;
  const unfoldings = shape.map((_, axis) => knownMatrix(axis === 0 ? problem : unfold(problem, axis)));
  for (const { values } of unfoldings) combine(values, [1 / unit, values]);
  const random = new Random(seed, 'start');
  const products = new OuterProducts(unfoldings);
  const [{ values }] = unfoldings;
  const caution = (): number =>
    scoped(() => (CAUTION * squaredLength(products.residuals())) / values.length || 0);
  const model = (): Model => {
    const { factors } = products;
    const first = scaleColumns(copyOf(factors[0]), new Float64Array(products.rank).fill(unit));
    return factorModel(first, othersOf(factors, 0));
  };

  // From a random start, weak products shrink to nothing and others chase single entries. So each is found in turn.
  while (products.rank < rank) {
    products.grow(random);
    for (let sweep = 0; sweep < (products.rank <= FEW ? 4 : 1); sweep++) products.sweep(lambda + caution());
    yield { residual: 1, rank: products.rank, model, interim: true };
  }

  const before = products.fitted();
  for (let extra = caution(); ; extra /= 2) {
    products.sweep(lambda + extra);
    const [moved, missed] = scoped(() => {
      const fitted = products.fitted();
      const distances = [before, values].map((other) => combine(undefined, [1, fitted], [-1, other]).squares);
      before.set(fitted);
      return distances;
    });
    const penalty = lambda * sum(products.factors.map((factor) => innerProduct(factor, factor)));
    yield {
      residual: Math.max(Math.sqrt(moved / (squaredLength(values) || 1)), extra / 100),
      objective: (unit ** 2 * (missed + penalty)) / 2,
      rank,
      model,
    };
  }
}
