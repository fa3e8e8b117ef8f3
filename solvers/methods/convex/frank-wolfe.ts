/**
 * Frank-Wolfe (Jaggi and Sulovský 2010): minimises ½‖P(X − M)‖² over ‖X‖_* ≤ R. Each step moves towards
 * the rank-one corner of the ball that the residual points to, as far as is best.
 */
import { allocate, allocateZeros, scoped } from '../../engine/engine';
import { columns, copyInto, copyOf, type Matrix, matrix, scaleColumns } from '../../linalg/matrix';
import { factoredSvd, partialSvd, startingGuess } from '../../linalg/partial-svd';
import { sampleProduct, sparseOperator } from '../../linalg/sparse';
import { spectralNormBound } from '../../linalg/spectral-norm';
import { combine, numericalRank, squaredLength } from '../../linalg/vectors';
import { KINDS } from '../../problem/data';
import { knownMatrix } from '../../problem/problem';
import { factorModel } from '../../problem/result';
import { Random } from '../../random';
import { sparseBytes } from '../memory';
import { defineMethod } from '../method';
import { choice, iterationLimit, openNumber, tolerance } from '../parameters';
import { dualityGap } from './proximal';
import { followPath } from './soft-impute';

export const RADIUS = openNumber(
  'Radius R',
  'The most that the nuclear norm may be. By default it is chosen on held-out entries.',
);

export const frankWolfe = defineMethod({
  id: 'frank-wolfe',
  name: 'Frank-Wolfe',
  family: 'Convex, for matrices',
  summary: 'The best fit within a nuclear-norm ball, one rank at a time. Cheap steps, slow to converge.',
  citation: 'Jaggi and Sulovský 2010',
  accepts: KINDS,
  parameters: {
    radius: RADIUS,
    step: choice('Step', ['exact', 'scheduled'], 'Exact searches along the line; scheduled takes 2/(k + 2).'),
    tol: tolerance(1e-4, 'Stop when the duality gap is this share of the objective at 0.'),
    maxIterations: iterationLimit(2000),
  },
  memory: (size) => sparseBytes(size, 3, 100),

  *tune(_problem, params, context) {
    return { ...params, radius: params.radius ?? (yield* followPath(context, 'frank-wolfe')).norm };
  },

  *solve(problem, { radius, step: rule, tol }, seed) {
    const known = knownMatrix(problem);
    const { rows, cols } = known.byRow;
    const fitted = allocateZeros(Float64Array, known.values.length);
    const [residual, direction] = [0, 1].map(() => allocate(Float64Array, fitted.length));
    const operator = sparseOperator({ ...known, values: residual });
    const random = new Random(seed, 'start');
    const right = startingGuess(cols, Math.min(rows, cols, 12), random);
    const left = matrix(rows, 1);
    const atoms = new Atoms(rows, cols);
    const firstObjective = squaredLength(known.values) / 2 || 1;
    const alignment = (): number => combine(undefined, [0, fitted], [1, residual]).overlap;
    const certifiedGap = (): number =>
      radius * spectralNormBound(operator, right, tol / 10, random) - alignment();
    const findCorner = (): number =>
      scoped(() => {
        const { u, values, v } = partialSvd(operator, right, { tol: 1e-3, wanted: 1, maxSweeps: 4 });
        copyInto(left, columns(u, 0, 1));
        copyInto(right, v);
        return radius * values[0] - alignment();
      });

    residual.set(known.values);
    let gap = findCorner();
    for (let k = 0; ; k++) {
      sampleProduct(direction, known.byRow, left, columns(right, 0, 1));
      const { squares } = combine(direction, [radius, direction], [-1, fitted]);
      const share = rule === 'exact' ? Math.max(0, Math.min(1, gap / squares || 0)) : 2 / (k + 2);
      atoms.blendIn(share, radius, left, columns(right, 0, 1));
      combine(fitted, [1, fitted], [share, direction]);
      const objective = combine(residual, [1, known.values], [-1, fitted]).squares / 2;
      gap = findCorner();
      yield {
        // The corner found may fall short of the best, and with it the gap.
        residual: Math.max(0, gap <= tol * firstObjective ? certifiedGap() : gap) / firstObjective,
        objective,
        gap: Math.max(0, gap),
        rank: Math.min(atoms.count, rows, cols),
        model: () => factorModel(...atoms.factors()),
        summary: () => ({ rank: numericalRank(atoms.compress()), facts: [dualityGap(certifiedGap())] }),
      };
    }
  },
});

/** A sum of rank-one terms, folded into its SVD whenever there is no room for another. */
class Atoms {
  count = 0;
  private left: Matrix;
  private right: Matrix;
  private weights: number[] = [];

  constructor(rows: number, cols: number) {
    [this.left, this.right] = [matrix(rows, 16), matrix(cols, 16)];
  }

  /** X = (1 − share)·X + share·size·uvᵀ. Call it outside any scope. */
  blendIn(share: number, size: number, u: Matrix, v: Matrix): void {
    if (this.count === this.left.cols) this.makeRoom();
    copyInto(columns(this.left, this.count, this.count + 1), u);
    copyInto(columns(this.right, this.count, this.count + 1), v);
    this.weights = [...this.weights.map((weight) => weight * (1 - share)), share * size];
    this.count++;
  }

  factors(): [Matrix, Matrix] {
    const [left, right] = [this.left, this.right].map((all) => copyOf(columns(all, 0, this.count)));
    return [scaleColumns(left, this.weights), right];
  }

  /** Returns the singular values. */
  compress(): Float64Array {
    return scoped(() => {
      const { u, values, v } = factoredSvd(...this.factors());
      this.weights = Array.from(values).filter((value) => value > 1e-14 * values[0]);
      this.count = this.weights.length;
      copyInto(columns(this.left, 0, this.count), columns(u, 0, this.count));
      copyInto(columns(this.right, 0, this.count), columns(v, 0, this.count));
      return values;
    });
  }

  private makeRoom(): void {
    this.compress();
    if (2 * this.count <= this.left.cols) return;
    [this.left, this.right] = [this.left, this.right].map((old) => {
      const wider = matrix(old.rows, 2 * old.cols);
      copyInto(columns(wider, 0, old.cols), old);
      return wider;
    });
  }
}
