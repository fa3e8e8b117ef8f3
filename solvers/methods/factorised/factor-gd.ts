/**
 * Gradient descent on the factors, from a random start (Ge, Lee and Ma 2016). Where the gradient
 * vanishes, the Hessian's smallest eigenvalue tells a minimum from a saddle, which is then left downhill.
 */
import { scoped } from '../../engine/engine';
import { InputError } from '../../errors';
import { lanczos } from '../../linalg/lanczos';
import { asMatrix, copyInto, type Matrix, matrix, tabulate } from '../../linalg/matrix';
import { factoredSvd, startingGuess } from '../../linalg/partial-svd';
import { combine, numericalRank, squaredLength } from '../../linalg/vectors';
import { KINDS, matrixShape } from '../../problem/data';
import { knownMatrix, type Problem } from '../../problem/problem';
import { factorModel } from '../../problem/result';
import { mirrored } from '../../problem/symmetric';
import { Random } from '../../random';
import { sparseBytes } from '../memory';
import { defineMethod, type Step, type Steps } from '../method';
import { choice, iterationLimit, openNumber, RANK, tolerance } from '../parameters';
import { ranksUpTo, tuneRank } from '../tuning';
import { Landscape } from './landscape';
import { sgd } from './sgd';

/** Up to this many unknowns, Lanczos runs to the end and is exact. */
const EXACT_UNKNOWNS = 500;
const LANCZOS_STEPS = 100;

interface Settings {
  form: 'rectangular' | 'symmetric';
  optimiser: 'gd' | 'sgd';
  alpha: number | null;
  lambda: number | null;
}

export const factorGd = defineMethod({
  id: 'factor-gd',
  name: 'Gradient descent on factors',
  family: 'Factorised',
  summary: 'Descends from a random start, and checks that it has reached a minimum rather than a saddle.',
  citation: 'Ge, Lee and Ma 2016; Ge, Jin and Zheng 2017',
  accepts: KINDS,
  parameters: {
    rank: RANK,
    form: choice(
      'Form',
      ['rectangular', 'symmetric'],
      'Symmetric fits XXᵀ to a positive semidefinite matrix, with scaling none.',
    ),
    optimiser: choice(
      'Optimiser',
      ['gd', 'sgd'],
      'SGD makes 100 passes, entry by entry, before gradient descent finishes.',
    ),
    alpha: openNumber(
      'Row limit α',
      'Longer rows of a factor are penalised. By default three times the typical length.',
    ),
    lambda: {
      ...openNumber('Row penalty λ', 'By default the known entries in a row, over the rank.'),
      minExcluded: false,
    },
    tol: tolerance(
      null,
      'Stop when the gradient is this small beside the data. By default 1e-8, or 1e-5 if the rank is tuned.',
    ),
    maxIterations: iterationLimit(5000),
  },
  memory: (size, { rank }) => sparseBytes(size, 3, 10 * (rank ?? 10)),

  *tune(problem, params, context) {
    if (params.form === 'symmetric' && context.scale !== 'none') {
      throw new InputError(
        'The symmetric form needs scaling none, because centring would spoil a positive semidefinite matrix.',
      );
    }
    const fullRank = Math.min(...matrixShape(problem.shape));
    if (params.rank !== null)
      return { ...params, rank: Math.min(params.rank, fullRank), tol: params.tol ?? 1e-8 };
    // A held-out entry of a symmetric matrix is usually still there in its mirror image, so trials are rectangular.
    const stepsAt = (training: Problem, rank: number): Steps =>
      steps(training, rank, { ...params, form: 'rectangular', optimiser: 'gd' }, 0, context.seed);
    const { value } = yield* tuneRank(
      context,
      'factor-gd',
      stepsAt,
      { tol: 1e-4, maxIterations: 150 },
      ranksUpTo(fullRank),
    );
    return { ...params, rank: value, tol: params.tol ?? 1e-5 };
  },

  solve: (problem, params, seed) => steps(problem, params.rank, params, params.tol, seed),
});

function* steps(problem: Problem, rank: number, settings: Settings, tol: number, seed: number): Steps {
  const symmetric = settings.form === 'symmetric';
  const landscape = new Landscape(
    knownMatrix(symmetric ? mirrored(problem) : problem),
    rank,
    symmetric,
    settings,
  );
  const { rows, cols } = landscape.known.byRow;
  const random = new Random(seed, 'start');
  const x = tabulate(
    landscape.size,
    rank,
    (i) => (random.normal() * landscape.scale) / Math.sqrt(rank * (i < rows ? rows : cols)),
  );
  yield* descend(
    landscape,
    x,
    tol,
    random,
    settings.optimiser === 'sgd' && landscape.scale > 0 ? sgd(landscape, x, random) : undefined,
  );
}

/** Moves X, in place: first by `warmUp`, then by gradient descent. */
export function* descend(
  landscape: Landscape,
  x: Matrix,
  tol: number,
  random: Random,
  warmUp?: Iterator<void>,
): Steps {
  const { scale, size, rank } = landscape;
  const [slope, trial] = [0, 1].map(() => matrix(size, rank));
  let objective = 0;
  let lowest: number | undefined;

  function measure(): number {
    scoped(() => copyInto(slope, landscape.gradient(x)));
    lowest = undefined;
    return Math.sqrt(squaredLength(slope.data)) / (scale ** 3 || 1);
  }

  function step(residual: number): Step {
    return {
      residual,
      objective,
      rank,
      model: () => factorModel(...landscape.sides(x)),
      summary: () => ({
        rank: numericalRank(factoredSvd(...landscape.sides(x)).values),
        facts: [
          {
            name: 'smallestEigenvalue',
            label: 'Smallest Hessian eigenvalue',
            value: lowest ?? flattest(landscape, x, random, trial).value,
          },
        ],
        warnings:
          landscape.penalty(x) > 0
            ? ['Some rows of a factor are longer than α, so the estimate is biased; raise alpha.']
            : [],
      }),
    };
  }

  /** Halves the length until the objective falls by `gain(length)`, and returns the length taken. */
  function moveAlong(direction: Matrix, first: number, gain: (length: number) => number): number {
    for (let length = first; ; length /= 2) {
      combine(trial.data, [1, x.data], [-length, direction.data]);
      const value = landscape.value(trial);
      if (value > objective * (1 + 1e-15) - gain(length) && length > 1e-30 * first) continue;
      copyInto(x, trial);
      objective = value;
      return length;
    }
  }

  while (warmUp && !warmUp.next().done) {
    objective = landscape.value(x);
    yield step(Math.max(measure(), 2 * tol));
  }
  objective = landscape.value(x);
  measure();
  for (let length = 1 / (scale ** 2 || 1); ;) {
    const squares = squaredLength(slope.data);
    length = moveAlong(slope, 2 * length, (taken) => 1e-4 * taken * squares);
    let residual = measure();
    if (residual <= tol) {
      const { value, norm } = flattest(landscape, x, random, slope);
      const isSaddle = value < -1e-6 * norm;
      if (isSaddle) moveAlong(slope, scale, (taken) => (-value * taken * taken) / 8);
      residual = Math.max(measure(), isSaddle ? 2 * tol : 0);
      if (!isSaddle) lowest = value;
    }
    yield step(residual);
  }
}

/** The Hessian's smallest eigenvalue and its norm. The eigenvector is written to `direction`. */
export function flattest(
  landscape: Landscape,
  x: Matrix,
  random: Random,
  direction: Matrix,
): { value: number; norm: number } {
  const unknowns = x.rows * x.cols;
  const apply = ({ data }: Matrix): Matrix =>
    asMatrix(landscape.curvature(x, asMatrix(data, x.rows, x.cols)).data, unknowns, 1);
  return scoped(() => {
    for (const { last, estimates } of lanczos(
      apply,
      startingGuess(unknowns, 1, random),
      unknowns <= EXACT_UNKNOWNS ? unknowns : LANCZOS_STEPS,
    )) {
      if (!last) continue;
      const found = estimates();
      const [largest, smallest] = [found[0], found[found.length - 1]];
      direction.data.set(smallest.vector().data);
      return { value: smallest.value, norm: Math.max(largest.value, -smallest.value) };
    }
    throw new Error('Lanczos always takes a last step.');
  });
}
