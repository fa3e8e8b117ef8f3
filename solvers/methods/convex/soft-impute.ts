/**
 * Soft-impute (Mazumder, Hastie and Tibshirani 2010): minimises F(X) = ½‖P(X − M)‖² + λ‖X‖_*.
 * Momentum, a step length fitted to the sampling and a falling penalty speed it up; a step that would
 * raise F is not taken.
 */
import { sum } from '../../linalg/vectors';
import { KINDS } from '../../problem/data';
import type { Problem } from '../../problem/problem';
import { sparseBytes } from '../memory';
import { type Context, defineMethod, type Steps } from '../method';
import { iterationLimit, LAMBDA, tolerance } from '../parameters';
import { penaltyPath, search, trial } from '../tuning';
import { ProximalSteps } from './proximal';

export const GAP_TOL = tolerance(
  null,
  'Stop when the duality gap is this share of the objective. By default 1e-6, or 1e-3 if λ is tuned.',
);

export const softImpute = defineMethod({
  id: 'soft-impute',
  name: 'Soft-impute',
  family: 'Convex, for matrices',
  summary: 'Low rank by a nuclear-norm penalty. It finds its own rank and certifies its optimum.',
  citation: 'Mazumder, Hastie and Tibshirani 2010',
  accepts: KINDS,
  parameters: { lambda: LAMBDA, tol: GAP_TOL, maxIterations: iterationLimit(10_000) },
  memory: (size) => sparseBytes(size, 4),
  tune: (_problem, params, context) => settlePenalty(params, context, 'soft-impute', 1e-6, 1e-3),
  solve: (problem, { lambda, tol }, seed) => new Solver(problem, seed).steps(lambda, tol),
});

/** For any method with this objective. A λ from the hold-out is rough, so it warrants a rougher tolerance. */
export function* settlePenalty<Given extends { lambda: number | null; tol: number | null }>(
  params: Given,
  context: Context,
  method: string,
  fineTol: number,
  roughTol: number,
): Steps<Given & { lambda: number; tol: number }> {
  if (params.lambda !== null) return { ...params, lambda: params.lambda, tol: params.tol ?? fineTol };
  return { ...params, lambda: (yield* followPath(context, method)).lambda, tol: params.tol ?? roughTol };
}

/** The best point on the warm-started path, with the nuclear norm of its solution. */
export function* followPath(context: Context, method: string): Steps<{ lambda: number; norm: number }> {
  const solver = new Solver(context.holdOut().training, context.seed);
  const norms = new Map<number, number>();
  const { value } = yield* search(penaltyPath(solver.largestPenalty || 1), 2, function* (lambda) {
    const error = yield* trial(context, { method, params: { lambda } }, solver.steps(lambda, 0), {
      tol: 1e-2,
      maxIterations: 100,
    });
    norms.set(lambda, sum(solver.current.values));
    return error;
  });
  return { lambda: value, norm: norms.get(value) ?? 0 };
}

class Solver extends ProximalSteps {
  /** The penalty in force. It falls to λ in stages, which keeps the rank low on the way. */
  private level: number;
  private stepLength = 1;
  /** Below the last step that proved too long, and slow to recover. Without it the length would swing up and down. */
  private longestStep = Infinity;
  private stepsSinceRestart = 0;

  constructor(problem: Problem, seed: number) {
    super(problem, seed);
    this.level = this.largestPenalty / 2;
  }

  /** Carries on from wherever an earlier call stopped. */
  *steps(lambda: number, tol: number): Steps {
    this.level = Math.max(this.level, lambda);
    this.stepsSinceRestart = 0;
    for (;;) {
      while (!this.tryStep(lambda));
      yield this.stepByGap(lambda, tol);
    }
  }

  private lowerLevel(lambda: number): void {
    this.level = Math.max(lambda, this.level / 1.5);
  }

  private tryStep(lambda: number): boolean {
    const { current, stepLength, level } = this;
    const momentum = this.stepsSinceRestart / (this.stepsSinceRestart + 3);
    const next = this.propose(level, momentum, stepLength);
    const overall = this.squaredMove('sketch', momentum);
    // The known entries feel only part of a move, and the step may be longer by that ratio.
    const allowed = overall / this.squaredMove('fitted', momentum) || 1;
    this.longestStep = stepLength > allowed ? 0.8 * stepLength : 1.01 * this.longestStep;
    this.stepLength = Math.max(1, Math.min(1.5 * stepLength, 0.8 * allowed, this.longestStep));

    const cannotRise = momentum === 0 && stepLength === 1 && level === lambda;
    if (cannotRise || next.objective(lambda) <= (1 + 1e-13) * current.objective(lambda)) {
      this.accept();
      this.stepsSinceRestart++;
      // Any sooner, and stray components would be frozen in: they fade in proportion to the level.
      if (Math.sqrt(overall) / stepLength <= 0.15 * level) this.lowerLevel(lambda);
      return true;
    }
    if (momentum === 0) {
      this.stepLength = Math.max(1, stepLength / 3);
      this.lowerLevel(lambda);
    }
    this.stepsSinceRestart = 0;
    return false;
  }
}
