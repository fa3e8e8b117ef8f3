/**
 * Singular value thresholding (Cai, Candès and Shen 2010): minimises τ‖X‖_* + ½‖X‖² with the known
 * entries fixed, by X = shrink(Y, τ) and Y += δ·P(M − X). With momentum, each change of Y
 * also repeats part of the last one. Y stays sparse, and X low in rank.
 */
import { allocateZeros, scopedSteps, type Width } from '../../engine/engine';
import { LowRank } from '../../linalg/low-rank';
import { copyOf } from '../../linalg/matrix';
import { partialSvd, startingGuess } from '../../linalg/partial-svd';
import { sampleProduct, sparseOperator } from '../../linalg/sparse';
import { combine, dot, numericalRank, squaredLength, sum } from '../../linalg/vectors';
import { countPresent, entryCount, KINDS } from '../../problem/data';
import { knownMatrix, type Problem, typicalSize } from '../../problem/problem';
import { factorModel } from '../../problem/result';
import { Random } from '../../random';
import { sparseBytes } from '../memory';
import { defineMethod, type Steps } from '../method';
import { iterationLimit, openNumber, tolerance } from '../parameters';
import { widthFor } from '../tuning';

/** Convergence is proved only below 2. */
const SAFE_STEP = 1.9;
const PATIENCE = 50;

export const svt = defineMethod({
  id: 'svt',
  name: 'Singular value thresholding',
  family: 'Convex, for matrices',
  summary: 'Matches the known entries with little nuclear norm. For large data that is exactly low in rank.',
  citation: 'Cai, Candès and Shen 2010',
  accepts: KINDS,
  parameters: {
    tau: openNumber(
      'Threshold τ',
      'Larger comes nearer to the least nuclear norm, more slowly. By default 5·√(entries) times their typical size.',
    ),
    step: openNumber(
      'Step δ',
      'By default 1.2 over the share known. If that fails, the run starts again with 1.9 and no momentum.',
    ),
    momentum: {
      type: 'number',
      label: 'Momentum',
      min: 0,
      max: 0.9,
      default: 0.35,
      help: 'Reaches the same limit in about two thirds of the steps. 0 is the published iteration.',
    },
    noise: {
      type: 'number',
      label: 'Noise',
      min: 0,
      default: 0,
      help: 'The deviation of the noise, if any: the run stops once it fits that closely.',
    },
    tol: tolerance(1e-4, 'Stop when the error on the known entries is this share of their size.'),
    maxIterations: iterationLimit(20_000),
  },
  memory: (size) => sparseBytes(size, 3),

  tune(problem, { tau, step, noise, tol, ...rest }) {
    const [count, size] = [entryCount(problem.shape), typicalSize(problem) || 1];
    return {
      ...rest,
      tau: tau ?? 5 * Math.sqrt(count) * size,
      step: step ?? (1.2 * count) / countPresent(problem),
      noise,
      tol: Math.max(tol, noise / size),
    };
  },

  *solve(problem, { tau, step, momentum, tol }, seed) {
    const width = widthFor(problem, tol);
    if (step > SAFE_STEP || momentum > 0 || width === Float32Array) {
      yield* scopedSteps(whileImproving(steps(problem, tau, step, momentum, width, seed)));
    }
    yield* steps(problem, tau, Math.min(step, SAFE_STEP), 0, Float64Array, seed);
  },
});

/** Ends once the error has grown tenfold, or has long been without a new low. */
function* whileImproving(all: Steps): Steps {
  let [first, lowest, sinceLowest] = [NaN, Infinity, 0];
  for (const step of all) {
    first ||= step.residual;
    sinceLowest = step.residual < lowest ? 0 : sinceLowest + 1;
    lowest = Math.min(lowest, step.residual);
    if (!(step.residual <= 10 * first) || sinceLowest >= PATIENCE) return;
    yield step;
  }
}

function* steps(
  problem: Problem,
  tau: number,
  step: number,
  momentum: number,
  width: Width,
  seed: number,
): Steps {
  const known = knownMatrix(problem, width);
  const { rows, cols } = known.byRow;
  const [y, residual, velocity] = [0, 1, 2].map(() => allocateZeros(width, known.values.length));
  const random = new Random(seed, 'start');
  const x = new LowRank(rows, cols, width);
  const top = partialSvd(sparseOperator(known), startingGuess(cols, 6, random, x.basis), {
    tol: 1e-3,
    wanted: 1,
  });
  x.basis = top.v;
  const dataNorm = Math.sqrt(squaredLength(known.values)) || 1;
  // The steps before X first leaves 0 are skipped.
  combine(y, [step * Math.ceil(tau / (step * top.values[0] || Infinity)), known.values]);
  for (;;) {
    x.shrink(sparseOperator({ ...known, values: y }), tau, x, random, true);
    sampleProduct(residual, known.byRow, x.left, x.right);
    yield {
      residual: Math.sqrt(combine(residual, [1, known.values], [-1, residual]).squares) / dataNorm,
      objective: tau * sum(x.values) + dot(x.values, x.values) / 2,
      rank: numericalRank(x.values),
      model: () => factorModel(x.left, copyOf(x.right)),
      summary: () => ({ facts: [{ name: 'step', label: 'Step δ in the end', value: step }] }),
    };
    combine(velocity, [momentum, velocity], [step, residual]);
    combine(y, [1, y], [1, velocity]);
  }
}
