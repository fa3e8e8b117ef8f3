/**
 * SiLRTC (Liu, Musialski, Wonka and Ye 2013): block descent on Σ αₖ‖Bₖ‖_* + (βₖ/2)‖X₍ₖ₎ − Bₖ‖², with
 * βₖ = αₖ/θ and the known entries fixed. It tends to HaLRTC's objective as θ falls.
 */
import { sum } from '../../linalg/vectors';
import { countPresent } from '../../problem/data';
import { asDense, type Problem, typicalSize } from '../../problem/problem';
import { Consensus } from '../consensus';
import { defineMethod } from '../method';
import { iterationLimit, openNumber, tolerance } from '../parameters';
import { isLarge } from '../tuning';
import { type Axis, axesBytes, axisWeights, countedAxes, DENSE_KINDS, shrinkAxes, WEIGHTS } from './axes';

export const silrtc = defineMethod({
  id: 'silrtc',
  name: 'SiLRTC',
  family: 'For tensors and pictures',
  summary: 'The simplest tensor method: averages the shrunken unfoldings. It solves a relaxed problem.',
  citation: 'Liu, Musialski, Wonka and Ye 2013',
  accepts: DENSE_KINDS,
  parameters: {
    weights: WEIGHTS,
    theta: openNumber(
      'Threshold θ',
      'Smaller is nearer to HaLRTC, and slower. By default a hundredth of the norm of the known entries.',
    ),
    tol: tolerance(
      null,
      'Stop when a step moves the estimate by this share. By default 1e-7, or 3e-4 above 50,000 entries.',
    ),
    maxIterations: iterationLimit(5000),
  },
  memory: axesBytes,

  tune: (problem, params) => ({
    ...params,
    weights: axisWeights(problem, params.weights),
    theta: params.theta ?? knownNorm(problem) / 100,
    tol: params.tol ?? (isLarge(problem) ? 3e-4 : 1e-7),
  }),

  *solve(problem, { weights, theta, tol }) {
    const axes = countedAxes(weights);
    const consensus = new Consensus(
      asDense(problem),
      axes.map(({ weight }) => weight),
      { precise: tol < 1e-4 },
    );
    for (;;) {
      const { change, relaxed, rank } = descend(consensus, problem.shape, axes, theta);
      yield {
        residual: change / consensus.knownNorm,
        objective: relaxed,
        rank,
        model: () => consensus.model(),
      };
    }
  },
});

export function knownNorm(problem: Problem): number {
  return typicalSize(problem) * Math.sqrt(countPresent(problem)) || 1;
}

/** One step, which is also a gradient step of length θ on the relaxed objective as a function of X. */
export function descend(
  consensus: Consensus,
  shape: number[],
  axes: Axis[],
  theta: number,
): { change: number; relaxed: number; rank: number } {
  const threshold = theta / consensus.unit;
  const { norm, rank } = shrinkAxes(consensus, shape, axes, () => ({ threshold }));
  const { change, gaps } = consensus.update(0);
  const distance = sum(axes.map(({ weight }, k) => weight * gaps[k] ** 2));
  return { change, rank, relaxed: consensus.unit * (norm + distance / (2 * threshold)) };
}
