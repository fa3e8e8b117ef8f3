/**
 * Alternating least squares: minimises ½‖P(M − ABᵀ)‖² + (λ/2)(‖A‖² + ‖B‖²), one factor at a time,
 * each row by its own ridge regression. At a large enough rank the optimum is soft-impute's.
 *
 * After every sweep the factors are rebalanced through their SVD, which leaves ABᵀ as it is and makes
 * the penalty as small as it can be. The penalty starts high and falls to λ, so that early sweeps
 * cannot overfit their way into a poor local minimum.
 */
import { allocate, type Reals, scoped, scopedSteps } from '../../engine/engine';
import {
  columns,
  copyInto,
  copyOf,
  innerProduct,
  type Matrix,
  scaleColumns,
  zeros,
} from '../../linalg/matrix';
import { gram } from '../../linalg/multiply';
import { factoredSvd, partialSvd, startingGuess } from '../../linalg/partial-svd';
import {
  type Pattern,
  sampleProduct,
  solveRows,
  type SparseMatrix,
  sparseOperator,
} from '../../linalg/sparse';
import { combine, numericalRank, squaredLength, sum } from '../../linalg/vectors';
import { KINDS, matrixShape } from '../../problem/data';
import { knownMatrix, type Problem, typicalSize } from '../../problem/problem';
import { factorModel } from '../../problem/result';
import { Random } from '../../random';
import { sparseBytes } from '../memory';
import { type Context, defineMethod, type Steps } from '../method';
import { choice, iterationLimit, LAMBDA, RANK, tolerance } from '../parameters';
import { type Best, penaltyPath, search, trial } from '../tuning';

/** A bias is shrunk as though its row or column had this many more entries, all of them 0. */
const BIAS_RIDGE = 5;
const FIRST_RANK = 10;
const TRIAL_LIMITS = { tol: 3e-3, maxIterations: 40 };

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
      'Stop when a sweep moves the estimate by this share. By default 1e-6, or what the held-out error warrants.',
    ),
    maxIterations: iterationLimit(2000),
  },
  memory: (size, { rank }) => sparseBytes(size, 1, rank),

  *tune(problem, params, context) {
    const wanted = problem.kind === 'ratings' && context.scale === 'auto';
    const biases = params.biases === 'auto' ? (wanted ? 'on' : 'off') : params.biases;
    const fullRank = Math.min(...matrixShape(problem.shape));
    let rank = Math.min(params.rank ?? FIRST_RANK, fullRank);
    let { lambda } = params;
    if (lambda !== null && params.rank !== null) {
      return { ...params, rank, lambda, biases, tol: params.tol ?? 1e-6 };
    }

    const tryPenalties = (tried: number, from: number | null, only = false): Steps<Best> =>
      scopedSteps(searchPenalty(context, tried, biases === 'on', from, only));
    let best = yield* tryPenalties(rank, lambda, lambda !== null);
    lambda = best.value;
    if (params.rank === null) {
      const first = rank;
      const errorAt = function* (tried: number): Steps<number> {
        return (yield* tryPenalties(tried, lambda, true)).error;
      };
      const higher = [20, 40, 80].filter((tried) => tried / 2 < fullRank).map((r) => Math.min(r, fullRank));
      best = yield* search(higher, 1, errorAt, { value: first, error: best.error });
      const lower = [7, 5, 4, 3, 2, 1].filter((tried) => tried < first);
      if (best.value === first) best = yield* search(lower, 2, errorAt, best);
      rank = best.value;
      if (rank !== first && params.lambda === null) {
        best = yield* tryPenalties(rank, 2 * lambda);
        lambda = best.value;
      }
    }
    // Solving much more finely than the fit can predict would gain nothing.
    const relativeError = best.error / typicalSize(problem) || 0;
    const tol = params.tol ?? Number(Math.max(1e-7, Math.min(1e-3, relativeError / 200)).toPrecision(1));
    return { ...params, rank, lambda, biases, tol };
  },

  solve: (problem, { rank, lambda, biases }, seed) =>
    new Solver(problem, rank, biases === 'on', seed).steps(lambda),
});

/** Follows the penalty down from `from`, or from the top, each fit starting where the last ended. */
function* searchPenalty(
  context: Context,
  rank: number,
  biases: boolean,
  from: number | null,
  only: boolean,
): Steps<Best> {
  const solver = new Solver(context.holdOut().training, rank, biases, context.seed);
  const first = from ?? (solver.largestPenalty || 1);
  return yield* search(only ? [first] : penaltyPath(first), 2, (lambda) =>
    trial(context, { method: 'als', params: { rank, lambda } }, solver.steps(lambda), TRIAL_LIMITS),
  );
}

class Solver {
  /** About ‖D‖₂, the penalty from which the solution is 0. */
  readonly largestPenalty: number;
  private readonly known: SparseMatrix;
  private readonly fitted: Reals;
  /** A and B; with biases a and b, [a A 1] and [1 B b], so that the estimate is still left·rightᵀ. */
  private readonly left: Matrix;
  private readonly right: Matrix;
  /** How many bias columns stand on either side: 0 or 1. */
  private readonly margin: number;
  /** The penalty in force. */
  private level: number;

  constructor(
    problem: Problem,
    private readonly rank: number,
    biases: boolean,
    seed: number,
  ) {
    const known = (this.known = knownMatrix(problem));
    const { rows, cols } = known.byRow;
    this.fitted = allocate(Float64Array, known.values.length);
    const width = rank + 2 * (this.margin = Number(biases));
    this.left = zeros(rows, width);
    this.right = zeros(cols, width);
    if (biases) {
      for (let i = 1; i <= rows; i++) this.left.data[i * width - 1] = 1;
      for (let j = 0; j < cols; j++) this.right.data[j * width] = 1;
    }
    this.largestPenalty = scoped(() => {
      const start = startingGuess(cols, rank, new Random(seed, 'start'));
      const { values, v } = partialSvd(sparseOperator(known), start, { maxSweeps: 2 });
      const density = known.values.length / (rows * cols) || 1;
      copyInto(
        this.factor(this.right),
        scaleColumns(
          v,
          values.map((value) => Math.sqrt(value / density)),
        ),
      );
      return values[0];
    });
    this.level = this.largestPenalty / 10;
  }

  /** Carries on from wherever an earlier call stopped. */
  *steps(lambda: number): Steps {
    const { known, fitted, left, right, rank, margin } = this;
    const { rows, cols } = known.byRow;
    const wholeSize = Math.sqrt((squaredLength(known.values) * rows * cols) / fitted.length) || 1;
    for (;;) {
      const level = (this.level = Math.max(this.level, lambda));
      const moved = this.refit(left, right, known.byRow, 0) + this.refit(right, left, known.byColumn, margin);
      const singularValues = this.rebalance(
        (level - lambda) / 10 + 1e-4 * lambda * Math.min(1, moved / wholeSize),
      );
      sampleProduct(fitted, known.byRow, left, right);
      const squaredError = combine(undefined, [1, known.values], [-1, fitted]).squares;
      // Half the spectral norm that the residual would have if it were noise.
      const noise = (Math.sqrt(squaredError / rows) + Math.sqrt(squaredError / cols)) / 2;
      this.level = Math.min(0.7 * level, noise);
      yield {
        residual: Math.max(moved / wholeSize, (level - lambda) / (this.largestPenalty || 1)),
        objective: squaredError / 2 + lambda * sum(singularValues) + this.biasPenalty(),
        rank: numericalRank(singularValues.subarray(0, rank)),
        model: () => factorModel(left, right),
      };
    }
  }

  private factor(side: Matrix): Matrix {
    return columns(side, this.margin, this.margin + this.rank);
  }

  /** Solves for one side, from its column `first` on, and returns how far the estimate moved. */
  private refit(side: Matrix, other: Matrix, pattern: Pattern, first: number): number {
    const { rank, margin } = this;
    return scoped(() => {
      const unknowns = columns(side, first, first + rank + margin);
      const design = columns(other, first, first + rank + margin);
      const ridges = allocate(Float64Array, rank + margin).fill(this.level);
      let offsets: Reals | undefined;
      if (margin) {
        const [ownBias, otherBias] = first === 0 ? [0, rank + 1] : [rank, 0];
        ridges[ownBias] = BIAS_RIDGE;
        offsets = copyOf(columns(other, otherBias, otherBias + 1)).data;
      }
      const change = copyOf(unknowns);
      solveRows(unknowns, pattern, this.known.values, design, ridges, { offsets });
      combine(change.data, [1, change.data], [-1, copyOf(unknowns).data]);
      return Math.sqrt(Math.max(0, innerProduct(gram(change), gram(design))));
    });
  }

  /** Keeps every component at least `floor` strong: one that reached 0 could never come back. */
  private rebalance(floor: number): Float64Array {
    return scoped(() => {
      const [a, b] = [this.factor(this.left), this.factor(this.right)];
      const { u, values, v } = factoredSvd(a, b);
      copyInto(
        a,
        scaleColumns(
          u,
          values.map((value) => value / Math.sqrt(Math.max(value, floor)) || 0),
        ),
      );
      copyInto(
        b,
        scaleColumns(
          v,
          values.map((value) => Math.sqrt(Math.max(value, floor))),
        ),
      );
      return values;
    });
  }

  private biasPenalty(): number {
    if (!this.margin) return 0;
    const biases = [columns(this.left, 0, 1), columns(this.right, this.rank + 1, this.rank + 2)];
    return (BIAS_RIDGE / 2) * sum(biases.map((bias) => innerProduct(bias, bias)));
  }
}
