/** A sum of outer products being fitted to a tensor's known entries: one factor for each axis, one column for each product. */
import { allocate, type Reals, scoped } from '../../engine/engine';
import {
  columns,
  copyOf,
  entry,
  innerProduct,
  type Matrix,
  matrix,
  scaleColumns,
  tabulate,
} from '../../linalg/matrix';
import { sampleProduct, solveRows, type SparseMatrix, sparseMultiplyInto } from '../../linalg/sparse';
import { combine, dot, squaredLength } from '../../linalg/vectors';
import type { Random } from '../../random';

const CANDIDATES = 8;
const POWER_STEPS = 10;

export class OuterProducts {
  factors: Matrix[];

  /** Takes the known entries once for each axis, with that axis along the rows. */
  constructor(private readonly unfoldings: SparseMatrix[]) {
    this.factors = unfoldings.map(({ byRow }) => matrix(byRow.rows, 0));
  }

  get rank(): number {
    return this.factors[0].cols;
  }

  /** The sum at the known entries, in the order of that axis's unfolding. */
  fitted(axis = 0, factors = this.factors): Reals {
    const { byRow, values } = this.unfoldings[axis];
    const fitted = allocate(Float64Array, values.length).fill(0);
    if (factors[0].cols > 0)
      scoped(() => sampleProduct(fitted, byRow, factors[axis], othersOf(factors, axis)));
    return fitted;
  }

  residuals(axis = 0): Reals {
    const residuals = this.fitted(axis);
    combine(residuals, [1, this.unfoldings[axis].values], [-1, residuals]);
    return residuals;
  }

  /** Ridge-penalised least squares on each factor in turn. */
  sweep(ridge: number): void {
    const { factors } = this;
    this.unfoldings.forEach(({ byRow, values }, axis) =>
      scoped(() => {
        const ridges = allocate(Float64Array, this.rank).fill(ridge);
        solveRows(factors[axis], byRow, values, othersOf(factors, axis), ridges);
      }),
    );
    balance(factors);
  }

  /** Adds the product that explains most of the residuals, out of several found by power iteration. */
  grow(random: Random): void {
    const { rank, factors, unfoldings } = this;
    const tries = factors.map(({ rows }) => tabulate(rows, CANDIDATES, () => random.normal()));
    const { best, size } = scoped(() => {
      const residuals = unfoldings.map((_, axis) => this.residuals(axis));
      for (let step = 0; step < POWER_STEPS * unfoldings.length; step++) {
        const axis = step % unfoldings.length;
        const vectors = tries[axis];
        scoped(() =>
          sparseMultiplyInto(vectors, unfoldings[axis].byRow, residuals[axis], othersOf(tries, axis)),
        );
        scaleColumns(
          vectors,
          lengthsOf(vectors).map((length) => (length > 0 ? 1 / length : 0)),
        );
      }
      return this.closest(tries, residuals[0]);
    });
    this.factors = factors.map((factor, axis) =>
      tabulate(factor.rows, rank + 1, (i, k) =>
        k < rank ? entry(factor, i, k) : entry(tries[axis], i, best) * (axis === 0 ? size : 1),
      ),
    );
    balance(this.factors);
  }

  /** Which of the products fits the target best, and the multiple of it that does. */
  private closest(products: Matrix[], target: Reals): { best: number; size: number } {
    const fits = Array.from({ length: products[0].cols }, (_, best) =>
      scoped(() => {
        const own = this.fitted(
          0,
          products.map((vectors) => copyOf(columns(vectors, best, best + 1))),
        );
        const overlap = dot(own, target);
        const size = overlap / squaredLength(own) || 0;
        return { best, size, gain: size * overlap };
      }),
    );
    return fits.reduce((leader, fit) => (fit.gain > leader.gain ? fit : leader));
  }
}

/** The factor that goes with this axis's in its unfolding. */
export function othersOf(factors: Matrix[], axis: number): Matrix {
  return factors.filter((_, other) => other !== axis).reduce(khatriRao);
}

/** Row (i, j) is the entrywise product of row i of A and row j of B. */
function khatriRao(a: Matrix, b: Matrix): Matrix {
  const rank = a.cols;
  const product = matrix(a.rows * b.rows, rank);
  for (let i = 0, at = 0; i < a.rows; i++) {
    for (let j = 0; j < b.rows; j++) {
      for (let k = 0; k < rank; k++) product.data[at++] = a.data[i * rank + k] * b.data[j * rank + k];
    }
  }
  return product;
}

/** Gives each component's vectors one length, which leaves X as it is and makes the penalty least. */
function balance(factors: Matrix[]): void {
  const lengths = factors.map(lengthsOf);
  const shared = lengths[0].map(
    (_, k) => lengths.reduce((product, each) => product * each[k], 1) ** (1 / factors.length),
  );
  factors.forEach((factor, axis) =>
    scaleColumns(
      factor,
      shared.map((length, k) => length / lengths[axis][k] || 0),
    ),
  );
}

function lengthsOf(factor: Matrix): number[] {
  return Array.from({ length: factor.cols }, (_, k) => {
    const column = columns(factor, k, k + 1);
    return Math.sqrt(innerProduct(column, column));
  });
}
