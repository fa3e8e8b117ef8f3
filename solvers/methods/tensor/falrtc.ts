/**
 * FaLRTC (Liu, Musialski, Wonka and Ye 2013): Nesterov's method on HaLRTC's objective smoothed by
 * μₖ = αₖθ, in stages of falling θ. The smoothed objective is SiLRTC's, whose step is its gradient step.
 */
import { allocate, widthOf } from '../../engine/engine';
import { combine } from '../../linalg/vectors';
import { asDense } from '../../problem/problem';
import { Consensus } from '../consensus';
import { defineMethod } from '../method';
import { iterationLimit, openNumber, tolerance } from '../parameters';
import { isLarge } from '../tuning';
import { axesBytes, axisWeights, countedAxes, DENSE_KINDS, WEIGHTS } from './axes';
import { descend, knownNorm } from './silrtc';

const STAGE_STEPS = 2000;

export const falrtc = defineMethod({
  id: 'falrtc',
  name: 'FaLRTC',
  family: 'For tensors and pictures',
  summary: 'HaLRTC’s objective, smoothed less and less and solved with momentum.',
  citation: 'Liu, Musialski, Wonka and Ye 2013',
  accepts: DENSE_KINDS,
  parameters: {
    weights: WEIGHTS,
    theta: openNumber(
      'Smoothing θ',
      'That of the last stage. By default 1e-4 of the norm of the known entries, or 1e-3 above 50,000 entries.',
    ),
    tol: tolerance(
      null,
      'End a stage when the gradient is this small. By default 1e-5, or 0.1 above 50,000 entries.',
    ),
    maxIterations: iterationLimit(8000),
  },
  memory: axesBytes,

  tune: (problem, params) => ({
    ...params,
    weights: axisWeights(problem, params.weights),
    theta: params.theta ?? knownNorm(problem) * (isLarge(problem) ? 1e-3 : 1e-4),
    tol: params.tol ?? (isLarge(problem) ? 0.1 : 1e-5),
  }),

  *solve(problem, { weights, theta: finest, tol }) {
    const axes = countedAxes(weights);
    const consensus = new Consensus(
      asDense(problem),
      axes.map(({ weight }) => weight),
      { precise: tol < 0.05 },
    );
    const { x } = consensus;
    const [z, w] = [0, 1].map(() => allocate(widthOf(x), x.length));
    const stages = Math.max(0, Math.round(Math.log10(knownNorm(problem) / 10 / finest)));
    for (let stage = stages; ; stage--) {
      const theta = finest * 10 ** stage;
      combine(z, [1, x]);
      // In units of the step length θ, which is 1/L.
      for (let total = 0, count = 1; ; count++) {
        const weight = (1 + Math.sqrt(1 + 4 * total)) / 2;
        combine(w, [weight / (weight + total), z], [total / (weight + total), x]);
        consensus.restartFrom(w);
        const { change, relaxed, rank } = descend(consensus, problem.shape, axes, theta);
        combine(z, [1, z], [weight, x], [-weight, w]);
        total += weight;
        const gradient = (change * consensus.unit) / theta;
        yield {
          residual: stage > 0 ? gradient + 10 ** stage : gradient,
          objective: relaxed,
          rank,
          model: () => consensus.model(),
        };
        if (stage > 0 && (gradient <= tol || count >= STAGE_STEPS)) break;
      }
    }
  },
});
