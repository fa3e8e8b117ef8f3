/** Weighted low rank with all weights 1, which is the truncated SVD: minimises ‖M − X‖² at a given rank. */
import { scoped, scopedSteps } from '../../engine/engine';
import { lanczos as lanczosSteps } from '../../linalg/lanczos';
import { columns, copyInto, copyOf, type Matrix, matrix, scaleColumns } from '../../linalg/matrix';
import type { Operator } from '../../linalg/operator';
import { partialSvd, startingGuess } from '../../linalg/partial-svd';
import { isSymmetric, type SparseMatrix, sparseOperator } from '../../linalg/sparse';
import { combine, dot, numericalRank, squaredLength } from '../../linalg/vectors';
import { KINDS, matrixShape } from '../../problem/data';
import { knownMatrix, type Problem } from '../../problem/problem';
import { factorModel } from '../../problem/result';
import { Random } from '../../random';
import { sparseBytes } from '../memory';
import { defineMethod, type Method, type Step, type Steps, type Summary } from '../method';
import { iterationLimit, RANK, tolerance } from '../parameters';
import { ranksUpTo, tuneRank } from '../tuning';

const LANCZOS_STEPS = 100;

export const kSvd = defineMethod({
  id: 'k-svd',
  name: 'Truncated SVD',
  family: 'Weighted and denoising',
  summary: 'The nearest matrix of a given rank, by subspace iteration. It denoises data that has no gaps.',
  citation: 'Eckart and Young 1936',
  accepts: KINDS,
  parameters: {
    rank: RANK,
    tol: tolerance(1e-9, 'Stop when the singular vectors are right to this share.'),
    maxIterations: iterationLimit(2000),
  },
  memory: (size, { rank }) => sparseBytes(size, 0, rank),

  *tune({ shape }, params, context) {
    const fullRank = Math.min(...matrixShape(shape));
    const stepsAt = (training: Problem, rank: number): Steps => subspaceSteps(training, rank, context.seed);
    const rank =
      params.rank ??
      (yield* tuneRank(context, 'k-svd', stepsAt, { tol: 1e-3, maxIterations: 20 }, ranksUpTo(fullRank)))
        .value;
    return { ...params, rank: Math.min(rank, fullRank) };
  },

  solve: (problem, { rank }, seed) => subspaceSteps(problem, rank, seed),
});

export const power = rankOneMethod(
  'power',
  'Power method',
  'by repeated multiplication',
  'von Mises and Pollaczek-Geiringer 1929',
  function* (apply, v) {
    combine(v.data, [1 / Math.sqrt(squaredLength(v.data)), v.data]);
    for (const image = matrix(v.rows, 1); ;) {
      scoped(() => copyInto(image, apply(v)));
      const value = dot(v.data, image.data);
      yield { value, error: Math.sqrt(combine(undefined, [1, image.data], [-value, v.data]).squares) };
      combine(v.data, [1 / Math.sqrt(squaredLength(image.data)), image.data]);
    }
  },
);

export const lanczos = rankOneMethod(
  'lanczos',
  'Lanczos',
  'in about the square root of the power method’s steps',
  'Lanczos 1950',
  function* (apply, v) {
    function* untilFull(): Generator<Estimate> {
      for (const { estimates } of lanczosSteps(apply, v, LANCZOS_STEPS)) {
        yield scoped(() => {
          const found = estimates();
          const [largest, smallest] = [found[0], found[found.length - 1]];
          const { value, error, vector } = -smallest.value > largest.value ? smallest : largest;
          copyInto(v, vector());
          return { value, error };
        });
      }
    }
    for (;;) yield* scopedSteps(untilFull());
  },
);

/** An eigenvalue, and ‖Av − value·v‖. */
interface Estimate {
  value: number;
  error: number;
}

/** `estimates` turns `v`, in place, into the dominant eigenvector of M if that is symmetric, and else of MᵀM. */
function rankOneMethod(
  id: string,
  name: string,
  how: string,
  citation: string,
  estimates: (apply: Operator['apply'], v: Matrix) => Iterable<Estimate>,
): Method {
  return defineMethod({
    id,
    name,
    family: 'Weighted and denoising',
    summary: `The strongest component of data that has no gaps, ${how}.`,
    citation,
    accepts: KINDS,
    parameters: {
      tol: tolerance(1e-10, 'Stop when the vector is an eigenvector to this share.'),
      maxIterations: iterationLimit(10_000),
    },
    memory: (size) => sparseBytes(size, 0),
    tune: (_problem, params) => params,

    *solve(problem, _params, seed) {
      const known = knownMatrix(problem);
      const m = sparseOperator(known);
      const symmetric = isSymmetric(known);
      const v = startingGuess(m.cols, 1, new Random(seed, 'start'));
      for (const { value, error } of estimates(
        (x) => (symmetric ? m.apply(x) : m.applyTransposed(m.apply(x))),
        v,
      )) {
        const strength = symmetric ? Math.abs(value) : Math.sqrt(value);
        const fact = symmetric
          ? { name: 'eigenvalue', label: 'Eigenvalue', value }
          : { name: 'singularValue', label: 'Singular value', value: strength };
        const step = stepOf(known, Float64Array.of(strength), error / Math.abs(value) || 0, () => v);
        yield { ...step, summary: () => ({ ...noteGaps(known), facts: [fact] }) };
      }
    },
  });
}

function* subspaceSteps(problem: Problem, rank: number, seed: number): Steps {
  const known = knownMatrix(problem);
  const m = sparseOperator(known);
  const basis = startingGuess(
    m.cols,
    Math.min(m.rows, m.cols, rank + Math.max(4, rank >> 1)),
    new Random(seed, 'start'),
  );
  const leading = columns(basis, 0, rank);
  for (;;) {
    const { values, residual } = scoped(() => {
      const { u, values: all, v } = partialSvd(m, basis, { maxSweeps: 1 });
      copyInto(basis, v);
      const expected = scaleColumns(copyOf(columns(u, 0, rank)), all);
      const error = Math.sqrt(combine(undefined, [1, m.apply(leading).data], [-1, expected.data]).squares);
      return { values: all.subarray(0, rank), residual: error / all[0] || 0 };
    });
    yield stepOf(known, values, residual, () => copyOf(leading));
  }
}

/** The estimate is M projected onto the orthonormal columns of `right`. */
function stepOf(known: SparseMatrix, values: Float64Array, residual: number, right: () => Matrix): Step {
  return {
    residual,
    objective: Math.max(0, squaredLength(known.values) - dot(values, values)),
    rank: numericalRank(values),
    model: () => factorModel(sparseOperator(known).apply(right()), right()),
    summary: () => noteGaps(known),
  };
}

function noteGaps({ byRow, values }: SparseMatrix): Summary {
  const hasGaps = values.length < byRow.rows * byRow.cols;
  return hasGaps
    ? {
        warnings: [
          'This method counts each gap as 0, which after scaling is the mean; weighted-als fits the known entries alone.',
        ],
      }
    : {};
}
