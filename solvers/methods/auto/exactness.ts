/** Whether one low-rank matrix reproduces all the known entries. Near the information limit, none can be held out. */
import { scoped, scopedSteps } from '../../engine/engine';
import { dot, sum } from '../../linalg/vectors';
import { countPresent, eachPresent, matrixShape } from '../../problem/data';
import type { Evidence } from '../../problem/evidence';
import { knownMatrix, type Problem, typicalSize } from '../../problem/problem';
import { evaluate, keepModel, type Model } from '../../problem/result';
import { Random } from '../../random';
import { findFreedom, freeAt } from '../../trust/freedom';
import { sampleGaps } from '../../trust/gaps';
import { factorsOf } from '../../trust/matrix-view';
import { exactSteps, gaussNewton } from '../exact/gauss-newton';
import { iterate } from '../driver';
import type { Plan, Steps } from '../method';

/** Known entries for each degree of freedom, and in all, beyond which an exact fit is no coincidence. */
const LEAST_OVERSAMPLING = 1.15;
const LEAST_SPARE = 2;
/** Entries for each row and column, up to which the other methods could miss an exact fit altogether. */
const SCANT = 60;
/** A held-out error of this share of the baseline's hints at one. */
const PROMISING = 0.15;
const PROBES = 10_000;
/** The share of the gaps that an exact fit may leave open. */
const MOST_UNSETTLED = 0.1;
/** How many times the size of the known values. */
const WILD = 1.5;

/** `relativeError` is the race's best over its baseline's. */
export function mayBeExact(problem: Problem, relativeError: number): boolean {
  const { kind, shape, values, weights } = problem;
  if (kind === 'picture' || shape.length > 2 || Math.min(...shape) < 2 || weights) return false;
  if (relativeError < PROMISING) return true;
  const known = countPresent(problem);
  const isScant = known < SCANT * sum(shape) && (known < 0.6 * shape[0] * shape[1] || known < 500);
  // Scores on a scale have been rounded, whatever lay behind them.
  const sample = values
    .subarray(0, Math.ceil((PROBES * values.length) / known))
    .filter((value) => !Number.isNaN(value));
  return isScant && (known < 500 || new Set(sample).size > sample.length / 2);
}

export function* exactPlan(
  problem: Problem,
  budget: number,
  seed: number,
): Steps<{ plan: Plan; exact: NonNullable<Evidence['exact']> } | undefined> {
  const [rows, cols] = matrixShape(problem.shape);
  const isMostlyKnown = countPresent(problem) >= 0.6 * rows * cols;
  const work = budget * (isMostlyKnown ? 2e8 : 2e10);

  function* attempt(): ReturnType<typeof exactPlan> {
    const { last } = yield* iterate(exactSteps(problem, null, seed, work), {});
    const findings = last.summary?.();
    const exact = findings?.exact;
    if (!exact || exact.rank === 0) return undefined;
    const { rank, known, degreesOfFreedom } = exact;
    if (
      known < Math.max(LEAST_OVERSAMPLING * degreesOfFreedom, degreesOfFreedom + LEAST_SPARE) ||
      hasThinLines(problem, rank)
    )
      return undefined;
    const model = scoped(() => keepModel(last.model()));
    if ((isMostlyKnown || isWild(problem, model, seed)) && leavesGapsFree(problem, model, seed))
      return undefined;
    function* solve(target: Problem): Steps {
      if (target === problem)
        yield { ...last, residual: 0, model: () => model, summary: () => findings ?? {} };
      else yield* exactSteps(target, rank, seed);
    }
    return { plan: { method: gaussNewton.id, params: { rank }, solve }, exact };
  }

  return yield* scopedSteps(attempt());
}

/** Where the gaps are free, a fit may have wandered off to values that are far worse than a mean. */
function isWild(problem: Problem, model: Model, seed: number): boolean {
  const filled = evaluate(model, sampleGaps(problem, PROBES, new Random(seed, 'sample')));
  return Math.sqrt(dot(filled, filled) / filled.length) > WILD * typicalSize(problem);
}

/** Beside a column that repeats another, any table fits a lower rank exactly, with anything at all in its other gaps. */
function leavesGapsFree(problem: Problem, model: Model, seed: number): boolean {
  if (model.type !== 'factors') return false;
  const random = new Random(seed, 'sample');
  const freedom = scoped(() => findFreedom(knownMatrix(problem), factorsOf(model), random, { probes: 1 }));
  const free = freeAt(freedom, sampleGaps(problem, PROBES, random));
  return sum(free) > MOST_UNSETTLED * free.length;
}

/** The rank does not settle a row or column with fewer entries than itself, and a table's other methods do better there. */
function hasThinLines(problem: Problem, rank: number): boolean {
  const [rows, cols] = matrixShape(problem.shape).map((length) => new Int32Array(length));
  eachPresent(problem, (_value, row, col) => {
    rows[row]++;
    cols[col]++;
  });
  const thin = sum([rows, cols].map((counts) => counts.filter((count) => count > 0 && count < rank).length));
  const missing = rows.length * cols.length - countPresent(problem);
  return thin * Math.min(rows.length, cols.length) > MOST_UNSETTLED * missing;
}
