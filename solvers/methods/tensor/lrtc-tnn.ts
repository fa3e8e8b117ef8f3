/**
 * LRTC-TNN (Chen, Yang and Sun 2020): HaLRTC with the largest singular values of each unfolding left
 * unshrunk. That is not convex, so the penalty grows at every step until the copies agree.
 */
import { scopedSteps } from '../../engine/engine';
import { rankLimit } from '../../linalg/tensor';
import { asDense, type Problem } from '../../problem/problem';
import { Consensus } from '../consensus';
import { defineMethod, type Steps } from '../method';
import { iterationLimit, tolerance } from '../parameters';
import { search, trial } from '../tuning';
import { axesBytes, axisWeights, countedAxes, DENSE_KINDS, shrinkAxes, WEIGHTS } from './axes';

const GROWTH = 1.08;
const SHARES = [0.05, 0.1, 0.2, 0.3];

export const lrtcTnn = defineMethod({
  id: 'lrtc-tnn',
  name: 'LRTC-TNN',
  family: 'For tensors and pictures',
  summary: 'HaLRTC that spares the strongest components. Often more accurate, as on traffic data.',
  citation: 'Chen, Yang and Sun 2020',
  accepts: DENSE_KINDS,
  parameters: {
    spared: {
      type: 'number',
      label: 'Share spared',
      min: 0,
      max: 1,
      default: null,
      help: 'Of each unfolding’s singular values. By default it is chosen on held-out entries.',
    },
    weights: WEIGHTS,
    tol: tolerance(1e-3, 'Stop when the copies agree, and move, within this share.'),
    maxIterations: iterationLimit(500),
  },
  memory: axesBytes,

  *tune(problem, params, context) {
    const weights = axisWeights(problem, params.weights);
    if (params.spared !== null) return { ...params, weights, spared: params.spared };
    const { value } = yield* search(SHARES, 1, (spared) => {
      const tried = { method: 'lrtc-tnn', params: { spared } };
      return scopedSteps(
        trial(context, tried, steps(context.holdOut().training, weights, spared), {
          tol: 1e-2,
          maxIterations: 100,
        }),
      );
    });
    return { ...params, weights, spared: value };
  },

  solve: (problem, { weights, spared }) => steps(problem, weights, spared),
});

function* steps(problem: Problem, weights: number[], share: number): Steps {
  const { shape } = problem;
  const axes = countedAxes(weights);
  const consensus = new Consensus(
    asDense(problem),
    axes.map(({ weight }) => weight),
  );
  for (let threshold = consensus.wholeNorm / 8; ; threshold /= GROWTH) {
    const { norm, rank } = shrinkAxes(consensus, shape, axes, ({ axis }) => ({
      threshold,
      spared: Math.ceil(share * rankLimit(shape, axis)),
    }));
    const { change, gaps } = consensus.update(1 / GROWTH);
    const residual = Math.max(change, ...gaps) / consensus.wholeNorm;
    yield { residual, objective: consensus.unit * norm, rank, model: () => consensus.model() };
    consensus.widenIfNeeded(residual);
  }
}
