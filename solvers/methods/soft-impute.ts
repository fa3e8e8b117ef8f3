/**
 * Soft-impute (Mazumder, Hastie and Tibshirani 2010): minimises F(X) = ½‖P(X − M)‖² + λ‖X‖_*.
 *
 * Each step shrinks the singular values of "sparse residual plus low-rank iterate", which is only
 * ever multiplied by, never formed. One sweep of subspace iteration from the last step's vectors
 * stands in for its SVD. Momentum, a step length fitted to the sampling and a falling penalty speed
 * it up; a step that would raise F is not taken. It stops on the duality gap.
 */
import { allocate, allocateZeros, type Reals, scoped } from '../engine/engine';
import {
  asMatrix,
  columns,
  copyInto,
  copyOf,
  type Matrix,
  matrix,
  scaleColumns,
  transposed,
} from '../linalg/matrix';
import { multiply, multiplyInto } from '../linalg/multiply';
import type { Operator } from '../linalg/operator';
import { partialSvd, startingGuess } from '../linalg/partial-svd';
import { sampleProduct, type SparseMatrix, sparseOperator } from '../linalg/sparse';
import { spectralNormBound, thinSpectralNorm } from '../linalg/spectral-norm';
import { dot, numericalRank, subtractInto, sum } from '../linalg/vectors';
import { KINDS } from '../problem/data';
import { knownMatrix, type Problem } from '../problem/problem';
import { factorModel } from '../problem/result';
import { Random } from '../random';
import { defineMethod, type Steps } from './method';
import { iterationLimit, LAMBDA, tolerance } from './parameters';
import { penaltyPath, search, trial } from './tuning';

export const softImpute = defineMethod({
  id: 'soft-impute',
  name: 'Soft-impute',
  family: 'Convex, for matrices',
  summary: 'Low rank by a nuclear-norm penalty. It finds its own rank and certifies its optimum.',
  citation: 'Mazumder, Hastie and Tibshirani 2010',
  accepts: KINDS,
  parameters: {
    lambda: LAMBDA,
    tol: tolerance(
      null,
      'Stop when the duality gap is this share of the objective. By default 1e-6, or 1e-3 if λ is tuned.',
    ),
    maxIterations: iterationLimit(10_000),
  },

  *tune(_problem, params, context) {
    if (params.lambda !== null) return { ...params, lambda: params.lambda, tol: params.tol ?? 1e-6 };
    const solver = new Solver(context.holdOut().training, context.seed);
    const best = yield* search(penaltyPath(solver.largestPenalty || 1), 2, (lambda) => {
      const tried = { method: 'soft-impute', params: { lambda } };
      return trial(context, tried, solver.steps(lambda, 0), { tol: 1e-2, maxIterations: 100 });
    });
    return { ...params, lambda: best.value, tol: params.tol ?? 1e-3 };
  },

  solve: (problem, { lambda, tol }, seed) => new Solver(problem, seed).steps(lambda, tol),
});

const PROBES = 8;
const PROBE_VARIANCE = 1 / 12;
const STEPS_BETWEEN_CERTIFICATES = 5;

/** One low-rank X = left·rightᵀ, with the linear images of it that a step needs. */
class Iterate {
  /** U·diag(values) */
  left: Matrix;
  /** The right singular vectors, then a few more directions in which the rank may grow. */
  basis: Matrix;
  values: Float64Array = new Float64Array(0);
  /** X at the known entries. */
  readonly fitted: Reals;
  /** X times a few fixed random vectors: enough to measure how far a step moved. */
  readonly sketch: Matrix;
  /** ‖R‖² and ⟨R, D⟩, for the residual R = P(M − X). */
  squaredError: number;
  overlap: number;

  /** X = 0. */
  constructor({ byRow, values }: SparseMatrix) {
    this.left = matrix(byRow.rows, 0);
    this.basis = matrix(byRow.cols, 0);
    this.fitted = allocateZeros(Float64Array, values.length);
    this.sketch = matrix(byRow.rows, PROBES);
    this.sketch.data.fill(0);
    this.squaredError = this.overlap = dot(values, values);
  }

  get right(): Matrix {
    return columns(this.basis, 0, this.left.cols);
  }

  objective(lambda: number): number {
    return this.squaredError / 2 + lambda * sum(this.values);
  }

  /** The dual objective at R scaled into the feasible set, given ‖R‖₂. */
  dual(lambda: number, residualNorm: number): number {
    const scale = Math.min(1, lambda / residualNorm);
    return scale * this.overlap - (scale * scale * this.squaredError) / 2;
  }

  /** Must be called outside any scope, because the arrays outlive the step. */
  reserve(size: number): void {
    const { left, basis } = this;
    if (left.data.length >= left.rows * size) return;
    this.left = matrix(left.rows, 2 * size);
    this.basis = matrix(basis.rows, 2 * size);
  }
}

class Solver {
  /** About ‖D‖₂, the penalty from which the solution is 0. */
  readonly largestPenalty: number;
  private readonly known: SparseMatrix;
  /** Shares the pattern of `known`. */
  private readonly residual: SparseMatrix;
  private readonly probes: Matrix;
  private readonly random: Random;
  private previous: Iterate;
  private current: Iterate;
  private next: Iterate;
  /** The penalty in force. It falls to λ in stages, which keeps the rank low on the way. */
  private level: number;
  private stepLength = 1;
  /** Below the last step that proved too long. Without it the length would swing up and down. */
  private longestStep = Infinity;
  private stepsSinceRestart = 0;

  constructor(problem: Problem, seed: number) {
    const known = (this.known = knownMatrix(problem));
    this.residual = { ...known, values: allocate(Float64Array, known.values.length) };
    this.random = new Random(seed, 'start');
    this.probes = startingGuess(known.byRow.cols, PROBES, this.random);
    this.previous = new Iterate(known);
    this.current = new Iterate(known);
    this.next = new Iterate(known);
    const top = partialSvd(sparseOperator(known), this.probes, { tol: 1e-2, wanted: 1 });
    this.current.basis = top.v;
    this.largestPenalty = top.values[0];
    this.level = top.values[0] / 2;
  }

  /** Carries on from wherever an earlier call stopped. Only a gap within `tol` is certified. */
  *steps(lambda: number, tol: number): Steps {
    let certifiedDual = 0;
    let nextCertificate = 0;
    this.level = Math.max(this.level, lambda);
    this.stepsSinceRestart = 0;
    for (let step = 0; ; step++) {
      const x = this.advance(lambda);
      const operator = sparseOperator(this.residual);
      const objective = x.objective(lambda);
      // Within the subspace ‖R‖₂ comes out too small, so this gap is only a hint.
      const hintedNorm = scoped(() => thinSpectralNorm(operator.apply(x.basis)));
      let gap = objective - x.dual(lambda, hintedNorm);
      if (gap <= tol * objective) {
        if (step >= nextCertificate) {
          const norm = spectralNormBound(operator, x.right, tol / 4, this.random);
          certifiedDual = Math.max(certifiedDual, x.dual(lambda, norm));
          nextCertificate = step + STEPS_BETWEEN_CERTIFICATES;
        }
        gap = objective - certifiedDual;
      }
      yield {
        residual: Math.max(0, gap) / (objective || 1),
        objective,
        rank: numericalRank(x.values),
        model: () => factorModel(x.left, copyOf(x.right)),
      };
    }
  }

  private lowerLevel(lambda: number): void {
    this.level = Math.max(lambda, this.level / 1.5);
  }

  /** Takes one step that does not raise the objective, and leaves its residual in `this.residual`. */
  private advance(lambda: number): Iterate {
    for (;;) {
      const { previous, current, next } = this;
      const momentum = this.stepsSinceRestart / (this.stepsSinceRestart + 3);
      const plain = momentum === 0 && this.stepLength === 1 && this.level === lambda;
      this.propose(momentum);
      const onKnown = squaredMove(next.fitted, current.fitted, previous.fitted, momentum);
      const sketched = squaredMove(next.sketch.data, current.sketch.data, previous.sketch.data, momentum);
      const overall = sketched / (PROBES * PROBE_VARIANCE);
      const slope = Math.sqrt(overall) / this.stepLength;
      // The known entries feel only part of a move, and the step may be longer by that ratio.
      const allowed = overall / onKnown || 1;
      if (this.stepLength > allowed) this.longestStep = 0.8 * this.stepLength;
      this.stepLength = Math.max(1, Math.min(1.5 * this.stepLength, 0.8 * allowed, this.longestStep));

      if (plain || next.objective(lambda) <= (1 + 1e-13) * current.objective(lambda)) {
        this.stepsSinceRestart++;
        // Any sooner, and stray components would be frozen in: they fade in proportion to the level.
        if (slope <= 0.15 * this.level) this.lowerLevel(lambda);
        [this.previous, this.current, this.next] = [current, next, previous];
        return next;
      }
      if (momentum === 0) {
        this.stepLength = Math.max(1, this.stepLength / 3);
        this.lowerLevel(lambda);
      }
      this.stepsSinceRestart = 0;
    }
  }

  /** next = shrink(Z + t·P(M − Z), t·level), where Z = current + momentum·(current − previous). */
  private propose(momentum: number): void {
    const { known, residual, previous, current, next, stepLength } = this;
    const { rows, cols } = known.byRow;
    const rank = current.left.cols;
    const size = Math.min(rows, cols, rank + Math.max(6, Math.ceil(rank / 5)));
    next.reserve(size);
    for (let e = 0; e < known.values.length; e++) {
      const ahead = current.fitted[e] + momentum * (current.fitted[e] - previous.fitted[e]);
      residual.values[e] = stepLength * (known.values[e] - ahead);
    }
    scoped(() => {
      const operator = plusLowRank(sparseOperator(residual), [
        [1 + momentum, current],
        [-momentum, previous],
      ]);
      const start = startingGuess(cols, size, this.random, current.basis);
      const { u, values, v } = partialSvd(operator, start, { maxSweeps: 1 });
      next.values = values.map((value) => value - stepLength * this.level).filter((value) => value > 0);
      const kept = scaleColumns(columns(u, 0, next.values.length), next.values);
      next.left = copyInto(asMatrix(next.left.data, rows, kept.cols), kept);
      next.basis = copyInto(asMatrix(next.basis.data, cols, size), v);
      multiplyInto(next.sketch, next.left, multiply(transposed(next.right), this.probes));
    });
    sampleProduct(next.fitted, known.byRow, next.left, next.right);
    next.squaredError = subtractInto(residual.values, known.values, next.fitted);
    next.overlap = dot(residual.values, known.values);
  }
}

function plusLowRank(sparse: Operator, terms: [weight: number, x: Iterate][]): Operator {
  const add = (product: Matrix, x: Matrix, flipped: boolean): Matrix => {
    for (const [alpha, { left, right }] of terms) {
      if (alpha === 0 || left.cols === 0) continue;
      const [outer, inner] = flipped ? [right, left] : [left, right];
      multiplyInto(product, outer, multiply(transposed(inner), x), { alpha, beta: 1 });
    }
    return product;
  };
  return {
    ...sparse,
    apply: (x) => add(sparse.apply(x), x, false),
    applyTransposed: (x) => add(sparse.applyTransposed(x), x, true),
  };
}

/** The squared distance from Z = current + momentum·(current − previous) to `next`. */
function squaredMove(next: Reals, current: Reals, previous: Reals, momentum: number): number {
  let squares = 0;
  for (let i = 0; i < next.length; i++) {
    const move = next[i] - current[i] - momentum * (current[i] - previous[i]);
    squares += move * move;
  }
  return squares;
}
