/** Accelerated proximal gradient (Ji and Ye 2009) on soft-impute's objective, whose Lipschitz constant is 1. */
import { combine } from '../../linalg/vectors';
import { KINDS } from '../../problem/data';
import { sparseBytes } from '../memory';
import { defineMethod } from '../method';
import { choice, iterationLimit, LAMBDA } from '../parameters';
import { ProximalSteps } from './proximal';
import { GAP_TOL, settlePenalty } from './soft-impute';

export const apg = defineMethod({
  id: 'apg',
  name: 'Accelerated proximal gradient',
  family: 'Convex, for matrices',
  summary: 'Soft-impute’s optimum by Nesterov’s method, with its 1/k² guarantee.',
  citation: 'Ji and Ye 2009',
  accepts: KINDS,
  parameters: {
    lambda: LAMBDA,
    momentum: choice(
      'Momentum',
      ['restart', 'plain', 'none'],
      'Restart drops it when it overshoots; none is the unaccelerated method.',
    ),
    tol: GAP_TOL,
    maxIterations: iterationLimit(5000),
  },
  memory: (size) => sparseBytes(size, 4),
  tune: (_problem, params, context) => settlePenalty(params, context, 'apg', 1e-6, 1e-3),

  *solve(problem, { lambda, momentum: mode, tol }, seed) {
    const steps = new ProximalSteps(problem, seed);
    for (let t = 1, momentum = 0; ;) {
      const { previous, current } = steps;
      const next = steps.propose(lambda, momentum, 1, true);
      // ⟨Z − X⁺, X⁺ − X⟩ > 0, as 2⟨a, b⟩ = ‖a + b‖² − ‖a‖² − ‖b‖².
      const ahead = combine(undefined, [momentum, current.sketch], [-momentum, previous.sketch]).squares;
      const progress = combine(undefined, [1, next.sketch], [-1, current.sketch]).squares;
      const overshot = ahead > progress + steps.squaredMove('sketch', momentum);
      if (mode === 'none' || (mode === 'restart' && overshot)) t = 1;
      const following = (1 + Math.sqrt(1 + 4 * t * t)) / 2;
      [momentum, t] = [(t - 1) / following, following];
      steps.accept();
      yield steps.stepByGap(lambda, tol);
    }
  },
});
