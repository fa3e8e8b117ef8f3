/** Minimises ‖X‖_* with the known entries fixed (Candès and Recht 2009), by ADMM (Lin, Chen and Ma 2010). */
import { scoped } from '../../engine/engine';
import { asMatrix, tabulate } from '../../linalg/matrix';
import { shrinkInto } from '../../linalg/shrink';
import { thinSpectralNorm } from '../../linalg/spectral-norm';
import { svd } from '../../linalg/svd';
import { numericalRank, sum } from '../../linalg/vectors';
import { KINDS, matrixShape } from '../../problem/data';
import { asDense, type DenseProblem } from '../../problem/problem';
import { admm, ADMM_TOL, admmTol, penaltyFor, RELAXATION } from '../admm';
import { Consensus } from '../consensus';
import { denseBytes } from '../memory';
import { defineMethod, type Steps, type Summary } from '../method';
import { iterationLimit } from '../parameters';
import { dualityGap } from './proximal';

export const nuclearExact = defineMethod({
  id: 'nuclear-exact',
  name: 'Exact nuclear norm',
  family: 'Convex, for matrices',
  summary: 'The matrix of least nuclear norm that matches every known entry. For data without noise.',
  citation: 'Candès and Recht 2009; Lin, Chen and Ma 2010',
  accepts: KINDS,
  parameters: { tol: ADMM_TOL, maxIterations: iterationLimit(20_000) },
  memory: ({ shape }) => denseBytes(matrixShape(shape), 12),
  tune: (problem, params) => ({ ...params, tol: params.tol ?? admmTol(problem) }),
  solve: (problem) => leastNuclearNorm(asDense(problem)),
});

/** With a `bound`, no entry may be larger than that. */
export function* leastNuclearNorm(problem: DenseProblem, bound?: number): Steps {
  const [rows, cols] = matrixShape(problem.shape);
  const penalty = penaltyFor(1, Math.min(rows, cols));
  const consensus = new Consensus(problem, [penalty], { relaxation: RELAXATION, bound });
  const steps = admm(consensus, (stiffness) => {
    const [target, source] = [consensus.output(0), consensus.input(0)].map((data) =>
      asMatrix(data, rows, cols),
    );
    const kept = shrinkInto(target, source, { threshold: 1 / (penalty * stiffness) });
    return { norm: sum(kept), rank: numericalRank(kept) };
  });
  for (const step of steps) yield { ...step, summary: () => certify(problem, consensus, bound) };
}

/** Any Y of spectral norm 1 bounds the optimum from below: by ⟨Y, D⟩, less `bound` times its size in the gaps. */
function certify({ shape, values }: DenseProblem, consensus: Consensus, bound?: number): Summary {
  const [rows, cols] = matrixShape(shape);
  const [x, input] = [consensus.x, consensus.input(0)];
  return scoped(() => {
    const objective = sum(svd(asMatrix(consensus.model().values, rows, cols)).values);
    const dual = tabulate(rows, cols, (i, j) => {
      const place = i * cols + j;
      return bound === undefined && Number.isNaN(values[place]) ? 0 : input[place] - x[place];
    });
    const support = sum(
      values.map((value, place) =>
        Number.isNaN(value) ? -(bound ?? 0) * Math.abs(dual.data[place]) : value * dual.data[place],
      ),
    );
    return { objective, facts: [dualityGap(objective - (support / thinSpectralNorm(dual) || 0))] };
  });
}
