/**
 * Alternating least squares: minimises ½‖P(M − ABᵀ)‖² + (λ/2)(‖A‖² + ‖B‖²), one factor at a time,
 * each row by its own ridge regression. At a large enough rank the optimum is soft-impute's.
 */
import { scopedSteps } from '../../engine/engine';
import { countPresent, KINDS, matrixShape } from '../../problem/data';
import { typicalSize } from '../../problem/problem';
import { sparseBytes } from '../memory';
import { type Context, defineMethod, type Steps } from '../method';
import { choice, iterationLimit, LAMBDA, RANK, tolerance } from '../parameters';
import { type Best, FLOAT32_TOL, penaltyPath, search, trial, widthFor } from '../tuning';
import { AlsSolver } from './als-solver';

const FIRST_RANK = 10;
const HIGHER_RANKS = [20, 40, 80];
const LOWER_RANKS = [7, 5, 4, 3, 2, 1];
const TRIAL_LIMITS = { tol: 3e-3, maxIterations: 40 };
const USUAL_TOL = 1e-6;
/** Solving more finely than this share of the fit's own error would gain nothing. */
const WORTHWHILE = 1 / 200;
const MANY_KNOWN = 1_000_000;

export const als = defineMethod({
  id: 'als',
  name: 'Alternating least squares',
  family: 'Factorised',
  summary: 'Fits two factors of a fixed rank in turn. The fastest choice for large, sparse data.',
  citation: 'Hastie, Mazumder, Lee and Zadeh 2015',
  accepts: KINDS,
  parameters: {
    rank: RANK,
    lambda: { ...LAMBDA, minExcluded: false },
    biases: choice(
      'Biases',
      ['auto', 'on', 'off'],
      'Also fit an offset for each row and column. Auto does so for scaled ratings.',
    ),
    tol: tolerance(
      null,
      'Stop when a sweep moves the estimate by this share. By default 1e-6, or what the error warrants after tuning or with over a million entries.',
    ),
    maxIterations: iterationLimit(2000),
  },
  memory: (size, { rank }) => sparseBytes(size, 0, rank),

  *tune(problem, params, context) {
    const wanted = problem.kind === 'ratings' && context.scale === 'auto';
    const biases = params.biases === 'auto' ? (wanted ? 'on' : 'off') : params.biases;
    const fullRank = Math.min(...matrixShape(problem.shape));
    const first = Math.min(params.rank ?? FIRST_RANK, fullRank);
    if (params.lambda !== null && params.rank !== null) {
      const tol = params.tol ?? (countPresent(problem) > MANY_KNOWN ? null : USUAL_TOL);
      return { ...params, rank: first, lambda: params.lambda, biases, tol };
    }

    // First λ at a middling rank, then the rank at that λ, then λ again from a little higher.
    const tryPenalties = (rank: number, penalties?: number[]): Steps<Best> =>
      scopedSteps(searchPenalty(context, rank, biases === 'on', penalties));
    let penalty = yield* tryPenalties(first, params.lambda === null ? undefined : [params.lambda]);
    let rank = { value: first, error: penalty.error };
    if (params.rank === null) {
      const errorAt = function* (tried: number): Steps<number> {
        return (yield* tryPenalties(tried, [penalty.value])).error;
      };
      const higher = HIGHER_RANKS.filter((tried) => tried / 2 < fullRank).map((tried) =>
        Math.min(tried, fullRank),
      );
      rank = yield* search(higher, 1, errorAt, rank);
      if (rank.value <= HIGHER_RANKS[0])
        rank = yield* search(
          LOWER_RANKS.filter((tried) => tried < first),
          2,
          errorAt,
          rank,
        );
      if (rank.value !== first && params.lambda === null)
        penalty = yield* tryPenalties(rank.value, penaltyPath(2 * penalty.value));
    }
    const relativeError = Math.min(rank.error, penalty.error) / typicalSize(problem) || 0;
    const tol =
      params.tol ?? Number(Math.max(1e-7, Math.min(1e-3, WORTHWHILE * relativeError)).toPrecision(1));
    return { ...params, rank: rank.value, lambda: penalty.value, biases, tol };
  },

  solve(problem, { rank, lambda, biases, tol }, seed) {
    const solverFor = (precision: number): AlsSolver =>
      new AlsSolver(problem, rank, biases === 'on', seed, widthFor(problem, precision));
    return tol === null ? whileWorthwhile(solverFor, lambda) : solverFor(tol).steps(lambda);
  },
});

/** Float32 serves for noisy data. A fit that turns out to be nearly exact starts again in float64. */
function* whileWorthwhile(solverFor: (tol: number) => AlsSolver, lambda: number): Steps {
  function* attempt(finest: number): Steps {
    const solver = solverFor(finest);
    for (const step of solver.steps(lambda)) {
      const enough = Math.max(USUAL_TOL, WORTHWHILE * solver.misfit);
      if (enough < finest) break;
      yield { ...step, enough };
    }
  }
  yield* scopedSteps(attempt(FLOAT32_TOL));
  yield* attempt(USUAL_TOL);
}

/** Each fit starts where the last ended. By default the penalties are the whole path. */
function* searchPenalty(context: Context, rank: number, biases: boolean, penalties?: number[]): Steps<Best> {
  const solver = new AlsSolver(context.holdOut().training, rank, biases, context.seed, Float64Array);
  return yield* search(penalties ?? penaltyPath(solver.largestPenalty || 1), 2, (lambda) =>
    trial(context, { method: 'als', params: { rank, lambda } }, solver.steps(lambda), TRIAL_LIMITS),
  );
}
