/**
 * HaLRTC (Liu, Musialski, Wonka and Ye 2013): minimises Σ αₖ‖X₍ₖ₎‖_* over the unfoldings X₍ₖ₎,
 * with the known entries fixed, by ADMM with one copy of X for each axis.
 *
 * Each axis has its own penalty ρₖ, in proportion to the size that its dual variable will have, αₖ√nₖ.
 * That shortens the way to the solution and does not change it.
 */
import { InputError } from '../errors';
import { shrinkUnfolding } from '../linalg/shrink';
import { numericalRank, sum } from '../linalg/vectors';
import type { Problem } from '../problem/problem';
import { Consensus } from './consensus';
import { defineMethod, type Steps } from './method';
import { iterationLimit, tolerance } from './parameters';

const SMALL_PROBLEM = 50_000;
const FIRST_PENALTY = 4;

export const halrtc = defineMethod({
  id: 'halrtc',
  name: 'HaLRTC',
  family: 'For tensors and pictures',
  summary: 'Low rank along every axis at once, keeping the known entries. For tensors and pictures.',
  citation: 'Liu, Musialski, Wonka and Ye 2013',
  accepts: ['picture', 'table', 'tensor'],
  parameters: {
    weights: {
      type: 'list',
      label: 'Axis weights',
      options: ['auto', 'equal'],
      default: 'auto',
      help: 'How much each axis counts. Auto is equal, except 1, 1, 0.001 for a colour picture.',
    },
    tol: tolerance(
      null,
      'Stop when both ADMM residuals are this small. By default 1e-7, or 1e-3 above 50,000 entries.',
    ),
    maxIterations: iterationLimit(5000),
  },

  tune: (problem, params) => ({
    ...params,
    weights: axisWeights(problem, params.weights),
    tol: params.tol ?? (problem.values.length > SMALL_PROBLEM ? 1e-3 : 1e-7),
  }),

  solve: (problem, { weights }) => steps(problem, weights),
});

function axisWeights({ kind, shape }: Problem, given: string | number[]): number[] {
  const colour = given === 'auto' && kind === 'picture';
  const weights = Array.isArray(given) ? given : shape.map((_, axis) => (colour && axis === 2 ? 0.001 : 1));
  if (weights.length !== shape.length || sum(weights) === 0) {
    throw new InputError(
      `The parameter weights needs ${shape.length} numbers, one for each axis, not all 0.`,
    );
  }
  return weights.map((weight) => weight / sum(weights));
}

function* steps(problem: Problem, weights: number[]): Steps {
  const { shape, values } = problem;
  // A matrix has the same singular values along both axes, so one copy serves for both.
  const axes = (shape.length === 2 ? [1] : weights)
    .map((weight, axis) => {
      const rankLimit = Math.min(shape[axis], values.length / shape[axis]);
      return { axis, weight, penalty: FIRST_PENALTY * weight * Math.sqrt(rankLimit) };
    })
    .filter(({ weight }) => weight > 0);
  const penalties = axes.map(({ penalty }) => penalty);
  const consensus = new Consensus(problem, penalties);

  let stiffness = 1 / consensus.knownNorm;
  let growth = 1;
  for (let iteration = 1; ; iteration++) {
    const spectra = axes.map(({ axis, weight, penalty }, k) =>
      shrinkUnfolding(consensus.output(k), consensus.input(k), shape, axis, weight / (penalty * stiffness)),
    );
    const { primal, dual } = consensus.update(growth);
    stiffness *= growth;
    const adapt = iteration % 10 === 0 && iteration <= 1000;
    growth = adapt && primal > 10 * dual ? 2 : adapt && dual > 10 * primal ? 0.5 : 1;
    yield {
      residual: Math.max(primal, dual),
      objective: consensus.unit * sum(axes.map(({ weight }, k) => weight * sum(spectra[k]))),
      rank: Math.max(...spectra.map(numericalRank)),
      model: () => consensus.model(),
    };
    consensus.widenIfNeeded(Math.max(primal, dual));
  }
}
