/**
 * Fixed-point continuation (Ma, Goldfarb and Chen 2011): plain proximal steps on soft-impute's
 * objective, under a penalty that is quartered, stage by stage, down to λ.
 */
import { allocate } from '../../engine/engine';
import { combine, dot, sum } from '../../linalg/vectors';
import { KINDS } from '../../problem/data';
import { sparseBytes } from '../memory';
import { defineMethod, type Steps } from '../method';
import { choice, iterationLimit, LAMBDA, tolerance } from '../parameters';
import { ProximalSteps } from './proximal';
import { settlePenalty } from './soft-impute';

const STAGE_STEPS = 500;
/** A stage before the last ends once a step is this small beside its penalty. */
const STAGE_SETTLED = 0.01;
const BREGMAN_ROUNDS = 3;

export const fpc = defineMethod({
  id: 'fpc',
  name: 'Fixed-point continuation',
  family: 'Convex, for matrices',
  summary: 'Soft-impute’s optimum through a falling penalty. A tiny λ imitates exact completion.',
  citation: 'Ma, Goldfarb and Chen 2011',
  accepts: KINDS,
  parameters: {
    lambda: LAMBDA,
    bregman: choice(
      'Bregman rounds',
      ['off', 'on'],
      'Solve three times, adding the residual back, which undoes most of the shrinkage.',
    ),
    tol: tolerance(
      null,
      'Stop when a step moves the estimate by this share. By default 1e-10, or 1e-4 if λ is tuned.',
    ),
    maxIterations: iterationLimit(20_000),
  },
  memory: (size) => sparseBytes(size, 5),
  tune: (_problem, params, context) => settlePenalty(params, context, 'fpc', 1e-10, 1e-4),

  *solve(problem, { lambda, bregman, tol }, seed) {
    const steps = new ProximalSteps(problem, seed);
    if (bregman === 'off') return yield* stages(steps, steps.largestPenalty, lambda, tol);
    const target = steps.known.values;
    const data = allocate(Float64Array, target.length);
    data.set(target);
    for (let round = 1; round <= BREGMAN_ROUNDS; round++) {
      for (const step of stages(steps, round === 1 ? steps.largestPenalty : lambda, lambda, tol)) {
        const { fitted, values } = steps.current;
        const objective = combine(undefined, [1, data], [-1, fitted]).squares / 2 + lambda * sum(values);
        // The duality gap belongs to the round's own data, so it is no certificate here.
        yield {
          ...step,
          objective,
          residual: round < BREGMAN_ROUNDS ? 1 + step.residual : step.residual,
          summary: undefined,
        };
        if (step.residual <= tol) break;
      }
      combine(target, [1, target], [1, data], [-1, steps.current.fitted]);
    }
  },
});

function* stages(steps: ProximalSteps, from: number, lambda: number, tol: number): Steps {
  for (let level = Math.max(from / 4, lambda), count = 1; ; count++) {
    const { values } = steps.propose(level, 0, 1, true);
    const move = Math.sqrt(steps.squaredMove('sketch', 0));
    const relative = move / (Math.sqrt(dot(values, values)) || move || 1);
    steps.accept();
    yield steps.step(lambda, Math.max(relative, 1 - lambda / level), tol);
    if (relative <= tol || move <= STAGE_SETTLED * level || count >= STAGE_STEPS) {
      [level, count] = [Math.max(level / 4, lambda), 0];
    }
  }
}
