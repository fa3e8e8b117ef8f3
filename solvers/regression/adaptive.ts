/**
 * The adaptive estimator (Bach 2008): the penalty is λ‖A·W·B‖_*, where A and B are powers −γ of the
 * least-squares estimate's singular values, so that weak directions pay more. In Z = A·W·B it is the
 * plain problem, but too badly conditioned for gradient steps, so a barrier Newton method solves it.
 */
import { scoped } from '../engine/engine';
import { InputError } from '../errors';
import { solvePositiveDefinite } from '../linalg/cholesky';
import {
  asMatrix,
  copyOf,
  fromValues,
  kronecker,
  type Matrix,
  scaleColumns,
  tabulate,
  transposed,
} from '../linalg/matrix';
import { multiply, multiplyInto } from '../linalg/multiply';
import { thinSpectralNorm } from '../linalg/spectral-norm';
import { fullSvd, svd } from '../linalg/svd';
import { dot, sum } from '../linalg/vectors';
import type { Loss } from './loss';
import type { Solution } from './proximal';

const MAX_UNKNOWNS = 400;
const MAX_STEPS = 600;
export const SINGULAR = 1e-12;

export class AdaptiveProblem {
  /** From this λ on, the estimate is 0. */
  readonly largestPenalty: number;
  /** ‖W_LS‖₂, against which the rank is counted. */
  readonly scale: number;
  /** vec W = basis·vec Z */
  private readonly basis: Matrix;
  /** The loss is ½zᵀ·quadratic·z − linearᵀz. */
  private readonly quadratic: Matrix;
  private readonly linear: Matrix;
  private readonly start: Matrix;
  private readonly rows: number;
  private readonly cols: number;

  constructor(
    { design, covariance, correlation, chosen }: Loss,
    private readonly gamma: number,
  ) {
    const { rows, cols, places } = design;
    [this.rows, this.cols] = [rows, cols];
    if (places.length < rows * cols || places.length > MAX_UNKNOWNS) {
      throw new InputError(
        `The adaptive penalty is for a whole matrix W of up to ${MAX_UNKNOWNS} entries; set γ to 0.`,
      );
    }
    const leastSquares = solvePositiveDefinite(covariance, correlation, SINGULAR);
    if (!leastSquares) {
      throw new InputError(
        `The adaptive penalty needs measurements that determine all ${rows * cols} entries of W; add more, or set γ to 0.`,
      );
    }
    const { u, values, v } = fullSvd(asMatrix(leastSquares.data, rows, cols));
    this.scale = values[0];
    const powers = Array.from(
      { length: Math.max(rows, cols) },
      (_, k) =>
        (k < values.length ? Math.max(values[k], 1e-8 * values[0]) || 1 : chosen.length ** -0.5) ** gamma,
    );
    this.basis = kronecker(scaleColumns(u, powers), scaleColumns(v, powers));
    this.quadratic = multiply(transposed(this.basis), multiply(covariance, this.basis));
    this.linear = multiply(transposed(this.basis), correlation);
    this.start = tabulate(rows, cols, (i, j) => (i === j ? values[i] / powers[i] ** 2 : 0));
    this.largestPenalty = thinSpectralNorm(asMatrix(this.linear.data, rows, cols));
  }

  solve(lambda: number, cancelled?: () => boolean): Solution {
    const { rows, cols } = this;
    if (lambda >= this.largestPenalty)
      return { w: new Float64Array(rows * cols), penalty: 0, converged: true };
    return scoped(() => {
      const z = copyOf(this.start);
      const finest = 1e-10 * this.scale ** (1 - 2 * this.gamma);
      let barrier = Math.max(finest, thinSpectralNorm(z));
      let converged = false;
      for (let step = 0; step < MAX_STEPS && !converged && !cancelled?.(); step++) {
        const decrement = scoped(() => this.newtonStep(z, lambda, barrier));
        if (Number.isNaN(decrement)) break;
        converged = barrier === finest && decrement <= 1e-3;
        if (decrement <= 0.1) barrier = Math.max(finest, barrier / 10);
      }
      const w = Float64Array.from(multiply(this.basis, asMatrix(z.data, rows * cols, 1)).data);
      return { w, penalty: sum(svd(z).values), converged };
    });
  }

  /** Moves Z and returns the Newton decrement. It works in Z's own singular vectors, or it would be singular. */
  private newtonStep(z: Matrix, lambda: number, barrier: number): number {
    const { rows, cols } = this;
    const size = rows * cols;
    const { u, values, v } = fullSvd(z);
    const s = Array.from({ length: Math.max(rows, cols) }, (_, k) => (k < values.length ? values[k] : 0));
    const t = s.map((value) => barrier + Math.hypot(value, barrier));
    const g = s.map((value, k) => value / t[k]);

    const rotation = kronecker(u, v);
    const column = asMatrix(z.data, size, 1);
    const slope = multiplyInto(fromValues(this.linear.data, size, 1), this.quadratic, column, { beta: -1 });
    const gradient = multiply(transposed(rotation), slope);
    const hessian = multiply(transposed(rotation), multiply(this.quadratic, rotation), { symmetric: true });
    for (let i = 0; i < rows; i++) {
      for (let j = 0; j < cols; j++) {
        const at = i * cols + j;
        const a = (2 * barrier) / (t[i] * t[j] * (1 + g[i] * g[j]));
        const b = s[i] + s[j] > 0 ? (g[i] + g[j]) / (s[i] + s[j]) : 1 / (2 * barrier);
        if (i === j) {
          gradient.data[at] += lambda * g[i];
          hessian.data[at * size + at] += lambda * a;
          continue;
        }
        hessian.data[at * size + at] += (lambda * (a + b)) / 2;
        if (j < rows && i < cols) hessian.data[at * size + j * cols + i] += (lambda * (a - b)) / 2;
      }
    }
    const direction = solvePositiveDefinite(hessian, gradient);
    if (!direction) return NaN;
    const decrement = Math.sqrt(Math.max(0, dot(direction.data, gradient.data)) / (lambda * barrier));
    multiplyInto(column, rotation, direction, { alpha: -1 / (1 + decrement), beta: 1 });
    return decrement;
  }
}
