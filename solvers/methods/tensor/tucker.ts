/**
 * Masked Tucker: minimises ½‖P(X − M)‖² over tensors whose unfoldings have at most the given ranks.
 * Each step fills the gaps from the estimate, with momentum, and makes one sweep of higher-order
 * orthogonal iteration (De Lathauwer, De Moor and Vandewalle 2000) on the filled tensor.
 */
import { allocate, type Reals, scoped, scopedSteps } from '../../engine/engine';
import { InputError } from '../../errors';
import { symmetricEigen } from '../../linalg/eigen';
import { asMatrix, columns, copyInto, copyOf, type Matrix, matrix, transposed } from '../../linalg/matrix';
import { gram, multiply } from '../../linalg/multiply';
import { svd } from '../../linalg/svd';
import { rankLimit, unfoldInto } from '../../linalg/tensor';
import { combine, squaredLength, whereKnown } from '../../linalg/vectors';
import type { Problem } from '../../problem/problem';
import { moments } from '../../problem/statistics';
import { denseBytes } from '../memory';
import { defineMethod, type Steps } from '../method';
import { iterationLimit, tolerance } from '../parameters';
import { roughFill } from '../rough-fill';
import { search, trial } from '../tuning';
import { DENSE_KINDS } from './axes';

const RANKS = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64];
const TRIAL_LIMITS = { tol: 1e-3, maxIterations: 60 };

export const tucker = defineMethod({
  id: 'tucker',
  name: 'Tucker decomposition',
  family: 'For tensors and pictures',
  summary: 'A small core times one basis for each axis, fitted to the known entries.',
  citation: 'Tucker 1966; De Lathauwer, De Moor and Vandewalle 2000',
  accepts: DENSE_KINDS,
  parameters: {
    rank: {
      type: 'list',
      label: 'Ranks',
      options: ['auto'],
      default: 'auto',
      help: 'One for each axis, or one for all. Auto chooses one for all on held-out entries.',
    },
    tol: tolerance(1e-4, 'Stop when a step moves the estimate by this share.'),
    maxIterations: iterationLimit(2000),
  },
  memory: ({ shape }) => denseBytes(shape, 9),

  *tune({ shape }, params, context) {
    const capped = (ranks: number[]): number[] =>
      shape.map((_, axis) => Math.min(ranks[axis % ranks.length], rankLimit(shape, axis)));
    if (Array.isArray(params.rank)) {
      if (
        ![1, shape.length].includes(params.rank.length) ||
        !params.rank.every((rank) => Number.isInteger(rank) && rank > 0)
      ) {
        throw new InputError(
          `The parameter rank needs one whole number above 0, or ${shape.length} of them.`,
        );
      }
      return { ...params, rank: capped(params.rank) };
    }
    const { value } = yield* search(
      RANKS.filter((rank) => rank <= Math.max(...capped([Infinity]))),
      2,
      (tried) => {
        const rank = capped([tried]);
        return scopedSteps(
          trial(
            context,
            { method: 'tucker', params: { rank } },
            steps(context.holdOut().training, rank),
            TRIAL_LIMITS,
          ),
        );
      },
    );
    return { ...params, rank: capped([value]) };
  },

  solve: (problem, { rank }) => steps(problem, rank),
});

function* steps(problem: Problem, ranks: number[]): Steps {
  const { shape, values } = problem;
  const [data, filled, x, before] = [0, 1, 2, 3].map(() => allocate(Float64Array, values.length));
  data.set(values);
  roughFill(x, data, shape, moments(problem, 'all').means[0]);
  before.set(x);
  const bases = shape.map((length, axis) => matrix(length, ranks[axis]));
  bases.forEach((basis, axis) => scoped(() => leadingInto(basis, unfoldInto(filled, x, shape, axis))));

  for (let sinceRestart = 0, objective = Infinity; ; sinceRestart++) {
    const momentum = sinceRestart / (sinceRestart + 3);
    combine(filled, [1 + momentum, x], [-momentum, before]);
    whereKnown(filled, data, 1, 0, filled);
    before.set(x);
    bases.forEach((basis, axis) => {
      scoped(() => {
        const others = transformAxes(
          filled,
          shape,
          bases.map((other, k) => (k === axis ? undefined : other)),
        );
        leadingInto(
          basis,
          unfoldInto(allocate(Float64Array, others.length), others, ranks.with(axis, shape[axis]), axis),
        );
      });
    });
    scoped(() =>
      combine(x, [1, transformAxes(transformAxes(filled, shape, bases), ranks, bases.map(transposed))]),
    );
    let squares = 0;
    for (let place = 0; place < values.length; place++) squares += (x[place] - values[place]) ** 2 || 0;
    if (squares / 2 > objective) sinceRestart = -1;
    objective = squares / 2;
    const residual = Math.sqrt(combine(undefined, [1, x], [-1, before]).squares / (squaredLength(x) || 1));
    yield {
      residual,
      objective,
      rank: Math.max(...ranks),
      model: () => ({ type: 'dense', shape, values: x }),
    };
  }
}

/** Multiplies along each axis that has a matrix. Each product moves the first axis to the end. */
function transformAxes(tensor: Reals, shape: number[], matrices: (Matrix | undefined)[]): Reals {
  return matrices.reduce<Reals>((data, along, axis) => {
    const turned = transposed(asMatrix(data, shape[axis], data.length / shape[axis]));
    return (along ? multiply(turned, along) : copyOf(turned)).data;
  }, tensor);
}

/** The leading left singular vectors. */
function leadingInto(basis: Matrix, a: Matrix): void {
  const thin = a.cols < a.rows && a.cols >= basis.cols;
  copyInto(basis, columns(thin ? svd(a).u : symmetricEigen(gram(transposed(a))).vectors, 0, basis.cols));
}
