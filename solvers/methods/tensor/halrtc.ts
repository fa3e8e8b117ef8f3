/**
 * HaLRTC (Liu, Musialski, Wonka and Ye 2013): minimises Σ αₖ‖X₍ₖ₎‖_* over the unfoldings X₍ₖ₎,
 * with the known entries fixed, by ADMM with one copy of X for each axis.
 */
import { rankLimit } from '../../linalg/tensor';
import { asDense } from '../../problem/problem';
import { admm, ADMM_TOL, admmTol, penaltyFor, RELAXATION } from '../admm';
import { Consensus } from '../consensus';
import { defineMethod } from '../method';
import { iterationLimit } from '../parameters';
import { axesBytes, axisWeights, countedAxes, DENSE_KINDS, shrinkAxes, WEIGHTS } from './axes';

export const halrtc = defineMethod({
  id: 'halrtc',
  name: 'HaLRTC',
  family: 'For tensors and pictures',
  summary: 'Low rank along every axis at once, keeping the known entries. For tensors and pictures.',
  citation: 'Liu, Musialski, Wonka and Ye 2013',
  accepts: DENSE_KINDS,
  parameters: { weights: WEIGHTS, tol: ADMM_TOL, maxIterations: iterationLimit(5000) },
  memory: axesBytes,
  tune: (problem, params) => ({
    ...params,
    weights: axisWeights(problem, params.weights),
    tol: params.tol ?? admmTol(problem),
  }),

  solve(problem, { weights }) {
    const { shape } = problem;
    const axes = countedAxes(weights);
    const penalties = axes.map(({ axis, weight }) => penaltyFor(weight, rankLimit(shape, axis)));
    const consensus = new Consensus(asDense(problem), penalties, { relaxation: RELAXATION });
    return admm(consensus, (stiffness) =>
      shrinkAxes(consensus, shape, axes, ({ weight }, k) => ({
        threshold: weight / (penalties[k] * stiffness),
      })),
    );
  },
});
