/** Which methods Auto races on a problem, going by its shape, its size and the order of its axes. */
import { MAX_INVERTED } from '../../linalg/cholesky';
import { rankLimit } from '../../linalg/tensor';
import { sum } from '../../linalg/vectors';
import { countPresent, matrixShape } from '../../problem/data';
import { orderedAxes } from '../../problem/order';
import type { Problem } from '../../problem/problem';
import { biharmonic } from '../baselines/biharmonic';
import { columnMean } from '../baselines/column-mean';
import { interpolation } from '../baselines/interpolation';
import { als } from '../factorised/als';
import type { Method } from '../method';
import type { Params } from '../parameters';
import { patchGroups } from '../patches/patch-groups';
import { bayesianFactors, usualRank } from '../ratings/bayesian-factors';
import { autoregression } from '../tables/autoregression';
import { gaussianEm } from '../tables/gaussian-em';
import { neighbours } from '../tables/neighbours';
import { cp } from '../tensor/cp';
import { lrtcTnn } from '../tensor/lrtc-tnn';
import { LONGEST_AXIS, SMALL, smoothLowRank } from '../tensor/smooth-low-rank';
import { weightedAls } from '../weighted/weighted-als';
import type { Allowance } from './effort';

export interface Entrant {
  method: Method;
  /** Whatever is absent is tuned, or takes its default. */
  params?: Params;
  /** Changes that make its trials cheaper than its last fit. */
  inTrials?: Params;
  /** It takes the settings that the entrant before it has settled, apart from its own. */
  follows?: boolean;
}

export interface Field {
  /** The baseline comes first, and then the likeliest winner. */
  entrants: Entrant[];
  /** The most entries that the first round looks at, and that a second round does. */
  firstRound: number;
  secondRound: number;
  /** By how much the rest must beat the likeliest winner, where a hold-out is too small a witness. */
  handicap: number;
}

type Maybe = Entrant | false;

export function fieldFor(problem: Problem, allowance: Allowance, forNewRows: boolean): Field {
  const whole = { firstRound: Infinity, secondRound: 0, handicap: 0 };
  const listed = (entrants: Maybe[]): Entrant[] => entrants.filter((entrant) => entrant !== false);
  const { kind, layout, shape, values } = problem;
  const { budget } = allowance;
  if (problem.weights) return { ...whole, entrants: [{ method: columnMean }, { method: weightedAls }] };
  if (kind === 'ratings' || layout === 'sparse')
    return { ...whole, entrants: listed(forRatings(problem, budget)) };
  if (kind === 'picture') {
    // The work goes with the damage, so a lightly damaged picture can be judged on more of itself.
    const damaged = 1 - countPresent(problem) / values.length;
    const pixels = Math.min(400_000, 16_000 / damaged) * Math.max(0.6, budget);
    const entrants = listed(forPicture(problem, allowance, pixels));
    return {
      entrants,
      firstRound: (pixels * values.length) / (shape[0] * shape[1]),
      secondRound: 0,
      handicap: 0.03,
    };
  }
  if (shape.length > 2)
    return {
      entrants: listed(forTensor(problem, allowance)),
      firstRound: 160_000 * budget,
      // Slices can differ so much, as noisy bands do, that no excerpt speaks for the errors of the whole.
      secondRound: Infinity,
      handicap: 0,
    };
  const entrants = listed(forTable(problem, allowance, forNewRows));
  // The settings of factorised methods do not carry over from a part to the whole.
  return shape[1] > MAX_INVERTED
    ? { ...whole, entrants }
    : { ...whole, entrants, firstRound: 40_000 * budget, secondRound: 500_000 * budget };
}

function forPicture(problem: Problem, { budget, patchPasses }: Allowance, judged: number): Maybe[] {
  const { shape, values } = problem;
  const lost = shape[0] * shape[1] * (1 - countPresent(problem) / values.length);
  // Passes come in threes, one of each size, and the first three gain the most.
  const passes = Math.min(patchPasses, 3 * Math.max(1, Math.floor((7e5 * budget) / lost)));
  const lowRank = { smooth: shape.map(() => 0), power: 1, passes: 4 };
  const isSmall =
    values.length * sum(shape) <= 1e9 * budget && Math.min(judged, shape[0] * shape[1]) <= 70_000 * budget;
  return [
    { method: biharmonic },
    { method: patchGroups, params: { passes }, inTrials: { passes: Math.min(6, passes) } },
    isSmall && { method: smoothLowRank, params: lowRank },
  ];
}

function forRatings(problem: Problem, budget: number): Maybe[] {
  return [
    { method: columnMean },
    sampling(problem, budget),
    countPresent(problem) <= 30_000 * budget && { method: als },
  ];
}

/** As many draws as the budget pays for. */
function sampling(problem: Problem, budget: number): Entrant {
  const [rows, cols] = matrixShape(problem.shape);
  const perDraw = (countPresent(problem) + 15 * (rows + cols)) * (usualRank(problem) + 8) ** 2;
  const draws = Math.round(Math.max(24, Math.min(300 * Math.sqrt(budget), (3e11 * budget) / perDraw)));
  return {
    method: bayesianFactors,
    params: { draws },
    inTrials: { draws: Math.max(16, Math.round(draws / 4)) },
  };
}

function forTensor(problem: Problem, { budget, patchPasses, tensorPasses }: Allowance): Maybe[] {
  const { shape, values } = problem;
  const ordered = orderedAxes(problem);
  const isSpatial = ordered.includes(0) && ordered.includes(1);
  const unfoldingWork = values.length * sum(shape.map((_, axis) => rankLimit(shape, axis)));
  // Passes over a very large tensor are dear, and it has the entries to learn from in fewer.
  const passes = Math.min(
    tensorPasses,
    Math.max(4, Math.floor((3e9 * budget) / (values.length * sum(shape)))),
  );
  return [
    { method: columnMean },
    Math.max(...shape) <= LONGEST_AXIS && {
      method: smoothLowRank,
      params: values.length <= SMALL && budget >= 1 ? {} : { passes },
    },
    isSpatial && { method: biharmonic },
    ordered.length > 0 && { method: interpolation },
    isSpatial &&
      budget > 1 &&
      values.length <= 500_000 * budget && { method: patchGroups, params: { passes: patchPasses / 2 } },
    ordered.length > 0 && Math.max(...shape) > LONGEST_AXIS && { method: autoregression },
    unfoldingWork <= 1e9 * budget && { method: lrtcTnn, params: { spared: 0.1, tol: 3e-3 } },
    values.length <= 100_000 * budget && { method: cp },
  ];
}

function em(params: Params, follows = false): Entrant {
  return {
    method: gaussianEm,
    params: { ...params, tol: 5e-3, maxIterations: 300 },
    inTrials: { maxIterations: 30 },
    follows,
  };
}

function forTable(
  problem: Problem,
  { budget, patchPasses, tensorPasses }: Allowance,
  forNewRows: boolean,
): Maybe[] {
  const { kind, shape, values } = problem;
  const [rows, cols] = shape;
  // New rows have no place in the old order.
  const ordered = forNewRows ? [] : orderedAxes(problem);
  const isField =
    ordered.length === 2 && Math.min(rows, cols) >= 24 && values.length * (rows + cols) <= 4e9 * budget;
  // With fewer rows than columns, the covariance is better learnt the other way round.
  const gaussian = cols > 1 && cols <= MAX_INVERTED && (cols <= Math.max(rows, 60) || forNewRows);
  const clustered = gaussian && rows >= 8 * cols && values.length * cols <= 3e9 * budget;
  const isWide = cols > MAX_INVERTED || (2 * cols > rows && cols > 10);
  return [
    { method: columnMean },
    gaussian && em({ cases: 'rows' }),
    clustered && em({ clusters: 3 }, true),
    clustered && rows >= 1000 && budget >= 1 && em({ clusters: 8 }, true),
    isWide && rows <= MAX_INVERTED && !forNewRows && em({ cases: 'columns' }),
    isWide && sampling(problem, budget / 4),
    Math.min(rows, cols) > MAX_INVERTED && { method: als },
    cols > 1 && rows * Math.min(rows, 5000) * (cols + 200) <= 2e10 * budget && { method: neighbours },
    ...ordered.flatMap((axis) => [
      { method: interpolation, params: { axis: axis + 1 } },
      values.length <= 2e6 * budget && { method: autoregression, params: { axis: axis + 1 } },
    ]),
    isField &&
      Math.max(rows, cols) <= LONGEST_AXIS && { method: smoothLowRank, params: { passes: tensorPasses } },
    isField && kind === 'tensor' && { method: patchGroups, params: { passes: patchPasses } },
  ];
}
