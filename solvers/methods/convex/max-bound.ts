/**
 * The nuclear ball with a bound on every entry (after Srebro and Shraibman 2005): minimises
 * ½‖P(X − M)‖² over ‖X‖_* ≤ R and |Xᵢⱼ| ≤ b, by ADMM; or ‖X‖_* with the known entries fixed and |Xᵢⱼ| ≤ b.
 */
import { InputError } from '../../errors';
import { asMatrix } from '../../linalg/matrix';
import { shrinkInto } from '../../linalg/shrink';
import { numericalRank } from '../../linalg/vectors';
import { KINDS, matrixShape } from '../../problem/data';
import { asDense, type DenseProblem } from '../../problem/problem';
import { extent } from '../../problem/statistics';
import { ADMM_TOL, admmTol, RELAXATION, Remainder } from '../admm';
import { Consensus } from '../consensus';
import { denseBytes } from '../memory';
import { defineMethod, type Steps } from '../method';
import { choice, iterationLimit, openNumber } from '../parameters';
import { RADIUS } from './frank-wolfe';
import { leastNuclearNorm } from './nuclear-exact';
import { followPath } from './soft-impute';

/** ρ. The loss has curvature 1 on the known entries and none in the gaps, so it lies between. */
const PENALTY = 0.2;

export const maxBound = defineMethod({
  id: 'max-bound',
  name: 'Nuclear ball with a bound',
  family: 'Convex, for matrices',
  summary: 'The best fit within a nuclear-norm ball, with no entry allowed to be large.',
  citation: 'Srebro and Shraibman 2005',
  accepts: KINDS,
  parameters: {
    form: choice(
      'Form',
      ['fit', 'exact'],
      'Exact matches the known entries with the least nuclear norm, and needs no radius.',
    ),
    radius: RADIUS,
    bound: openNumber(
      'Bound b',
      'The most that any entry may be, either way from 0. By default that of the known entries.',
    ),
    tol: ADMM_TOL,
    maxIterations: iterationLimit(20_000),
  },
  memory: ({ shape }) => denseBytes(matrixShape(shape), 12),

  *tune(problem, params, context) {
    const { low, high } = extent(problem);
    const largest = Math.max(-low, high);
    const bound = params.bound ?? largest;
    if (params.form === 'exact' && bound < largest) {
      throw new InputError(
        `No matrix within the bound ${bound} matches the known entries, which reach ${largest}.`,
      );
    }
    const radius =
      params.form === 'exact' ? null : (params.radius ?? (yield* followPath(context, 'max-bound')).norm);
    return { ...params, radius, bound, tol: params.tol ?? admmTol(problem) };
  },

  solve: (problem, { radius, bound }) =>
    radius === null ? leastNuclearNorm(asDense(problem), bound) : bestFit(asDense(problem), radius, bound),
});

function* bestFit(problem: DenseProblem, radius: number, bound: number): Steps {
  const { shape, values } = problem;
  const [rows, cols] = matrixShape(shape);
  const consensus = new Consensus(problem, [PENALTY], {
    relaxation: RELAXATION,
    slack: PENALTY / (1 + PENALTY),
    bound,
  });
  const { unit, wholeNorm } = consensus;
  const remainder = new Remainder();
  for (;;) {
    const [target, source] = [consensus.output(0), consensus.input(0)].map((data) =>
      asMatrix(data, rows, cols),
    );
    const kept = shrinkInto(target, source, { radius: radius / unit });
    const { change, gaps } = consensus.update(1);
    const { x } = consensus;
    let squares = 0;
    for (let place = 0; place < values.length; place++)
      squares += (unit * x[place] - values[place]) ** 2 || 0;
    const residual = Math.max(gaps[0], remainder.after(change)) / wholeNorm;
    yield { residual, objective: squares / 2, rank: numericalRank(kept), model: () => consensus.model() };
    consensus.widenIfNeeded(residual);
  }
}
