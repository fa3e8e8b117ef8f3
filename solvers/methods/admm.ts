/** The loop that the convex methods on whole arrays share. */
import { sum } from '../linalg/vectors';
import type { Problem } from '../problem/problem';
import type { Model } from '../problem/result';
import type { Consensus } from './consensus';
import type { Steps } from './method';
import { tolerance } from './parameters';
import { isLarge } from './tuning';

export const RELAXATION = 1.7;
/** ADMM is fastest here when the dual residual is about this many times the primal. */
const DUAL_LEAD = 5;

/** A copy's penalty follows the size that its dual will have, which is weight·√rank for a nuclear norm. */
export function penaltyFor(weight: number, rank: number): number {
  return 6 * weight * Math.sqrt(rank);
}

export const ADMM_TOL = tolerance(
  null,
  'Stop about this near the solution, as a share of its size. By default 1e-7, or 1e-3 above 50,000 entries.',
);

/** Writes each copy's proximal point, its penalty being `stiffness` times that in the consensus. */
export type Proximal = (stiffness: number) => { norm: number; rank: number };

/** Follows a norm that falls geometrically, to tell the sum of all that is still to come. */
export class Remainder {
  private readonly recent: number[] = [];

  after(change: number): number {
    const { recent } = this;
    if (recent.push(change) > 4) recent.shift();
    const rate = Math.min(0.95, Math.max(0.5, (change / recent[0]) ** (1 / (recent.length - 1)) || 0.95));
    return (change * rate) / (1 - rate);
  }
}

/** Every tenth step, the penalty is doubled or halved if the residuals are ten times out of balance. */
export function* admm(consensus: Consensus, proximal: Proximal): Steps {
  const { penalties, knownNorm, wholeNorm, unit } = consensus;
  const remainder = new Remainder();
  let stiffness = 1 / knownNorm;
  let growth = 1;
  const model = (): Model => consensus.model();
  yield { residual: 1, interim: true, model };
  for (let iteration = 1; ; iteration++) {
    const { norm, rank } = proximal(stiffness);
    const { change, gaps, duals } = consensus.update(1 / growth);
    stiffness *= growth;
    const primal = Math.max(...gaps) / knownNorm;
    const dual =
      (Math.max(...penalties) * change) / (Math.max(...duals.map((size, k) => size * penalties[k])) || 1);
    const adapt = iteration % 10 === 0 && iteration <= 1000;
    const ratio = (DUAL_LEAD * primal) / dual;
    growth = adapt && ratio > 10 ? 2 : adapt && ratio < 0.1 ? 0.5 : 1;
    const residual = Math.max(sum(gaps) / gaps.length, remainder.after(change)) / wholeNorm;
    yield { residual, objective: unit * norm, rank, model };
    consensus.widenIfNeeded(residual);
  }
}

/** The default of `ADMM_TOL`. */
export function admmTol(problem: Problem): number {
  return isLarge(problem) ? 1e-3 : 1e-7;
}
