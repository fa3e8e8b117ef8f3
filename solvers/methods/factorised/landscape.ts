/**
 * The objective of factorised completion, with its gradient and Hessian. Symmetric (Ge, Lee and Ma 2016):
 * f(X) = ½‖P(XXᵀ − M)‖² + λ·R(X), where R(X) = Σ max(‖Xᵢ‖ − α, 0)⁴. Rectangular (Ge, Jin and Zheng 2017):
 * X is U above V, and f = ½‖P(UVᵀ − M)‖² + (p/8)‖UᵀU − VᵀV‖² + λ_U·R(U) + λ_V·R(V).
 */
import { allocate, type Reals, scoped } from '../../engine/engine';
import { type Matrix, matrix, rowRange, transposed, zeros } from '../../linalg/matrix';
import { multiply, multiplyInto } from '../../linalg/multiply';
import { sampleProduct, type SparseMatrix, sparseMultiplyInto } from '../../linalg/sparse';
import { combine, squaredLength } from '../../linalg/vectors';

export interface Regulariser {
  alpha: number;
  lambda: number;
}

export class Landscape {
  /** The rows of X. */
  readonly size: number;
  /** The share of the entries that is known, p. */
  readonly density: number;
  /** An estimate of the norm of a true factor, s. */
  readonly scale: number;
  /** For the rows of U, and for those of V. */
  readonly regularisers: Regulariser[];
  /** P(UVᵀ − M) at the last point valued. */
  private readonly errors: Reals;

  /** In the symmetric case `known` is symmetric. */
  constructor(
    readonly known: SparseMatrix,
    readonly rank: number,
    readonly symmetric: boolean,
    given: { alpha?: number | null; lambda?: number | null } = {},
  ) {
    const { rows, cols } = known.byRow;
    this.size = symmetric ? rows : rows + cols;
    this.density = known.values.length / (rows * cols);
    this.scale = ((rank / this.density) * squaredLength(known.values)) ** (1 / 4);
    this.regularisers = [rows, cols].map((length) => ({
      alpha: given.alpha ?? (3 * this.scale) / Math.sqrt(length),
      lambda: given.lambda ?? (this.density * length) / rank,
    }));
    this.errors = allocate(Float64Array, known.values.length);
  }

  sides(x: Matrix): [u: Matrix, v: Matrix] {
    const { rows } = this.known.byRow;
    return this.symmetric ? [x, x] : [rowRange(x, 0, rows), rowRange(x, rows, this.size)];
  }

  regulariserOf(row: number): Regulariser {
    return this.regularisers[row < this.known.byRow.rows ? 0 : 1];
  }

  /** Also makes X the point at which `gradient` and `curvature` may be asked for. */
  value(x: Matrix): number {
    const { known, errors } = this;
    sampleProduct(errors, known.byRow, ...this.sides(x));
    const misfit = combine(errors, [1, errors], [-1, known.values]).squares;
    const imbalance = this.symmetric ? 0 : scoped(() => squaredLength(this.imbalance(x, x).data));
    return misfit / 2 + (this.density / 8) * imbalance + this.penalty(x);
  }

  /** λ·R(X) */
  penalty(x: Matrix): number {
    let total = 0;
    this.eachLongRow(x, (_at, _length, excess, lambda) => (total += lambda * excess ** 4));
    return total;
  }

  gradient(x: Matrix): Matrix {
    const result = zeros(this.size, this.rank);
    this.addSparseProducts(result, this.errors, x);
    this.addBalancing(result, x, this.imbalance(x, x), 1);
    this.eachLongRow(x, (at, length, excess, lambda) => {
      for (let k = at; k < at + this.rank; k++)
        result.data[k] += (4 * lambda * excess ** 3 * x.data[k]) / length;
    });
    return result;
  }

  /** The Hessian at X, times a direction. */
  curvature(x: Matrix, direction: Matrix): Matrix {
    const { known, rank } = this;
    const result = zeros(this.size, rank);
    const [[u, v], [f, g]] = [this.sides(x), this.sides(direction)];
    const [first, second] = [0, 1].map(() => allocate(Float64Array, known.values.length));
    sampleProduct(first, known.byRow, f, v);
    sampleProduct(second, known.byRow, u, g);
    combine(first, [1, first], [1, second]);
    this.addSparseProducts(result, first, x);
    this.addSparseProducts(result, this.errors, direction);
    this.addBalancing(result, direction, this.imbalance(x, x), 1);
    this.addBalancing(result, x, this.imbalance(x, direction), 1);
    this.addBalancing(result, x, this.imbalance(direction, x), 1);
    this.eachLongRow(x, (at, length, excess, lambda) => {
      let along = 0;
      for (let k = at; k < at + rank; k++) along += (x.data[k] * direction.data[k]) / length ** 2;
      for (let k = at; k < at + rank; k++) {
        const radial = along * x.data[k];
        result.data[k] +=
          lambda * (12 * excess ** 2 * radial + ((4 * excess ** 3) / length) * (direction.data[k] - radial));
      }
    });
    return result;
  }

  /** UₐᵀU_b − VₐᵀV_b */
  imbalance(a: Matrix, b: Matrix): Matrix {
    if (this.symmetric) return matrix(0, 0);
    const [[ua, va], [ub, vb]] = [this.sides(a), this.sides(b)];
    return multiplyInto(multiply(transposed(ua), ub), transposed(va), vb, { alpha: -1, beta: 1 });
  }

  /** Adds factor·(p/2)·U·B to the rows of U, and takes the same of V from the rows of V. */
  addBalancing(target: Matrix, x: Matrix, imbalance: Matrix, factor: number): void {
    if (this.symmetric) return;
    const alpha = (factor * this.density) / 2;
    this.sides(target).forEach((side, k) =>
      multiplyInto(side, this.sides(x)[k], imbalance, { alpha: k === 0 ? alpha : -alpha, beta: 1 }),
    );
  }

  /** Adds E·V to the rows of U, and Eᵀ·U to those of V; in the symmetric case they are the same rows. */
  private addSparseProducts(target: Matrix, values: Reals, x: Matrix): void {
    const [[top, bottom], [u, v]] = [this.sides(target), this.sides(x)];
    sparseMultiplyInto(top, this.known.byRow, values, v, 1, 1);
    sparseMultiplyInto(bottom, this.known.byColumn, values, u, 1, 1);
  }

  private eachLongRow(
    x: Matrix,
    visit: (at: number, length: number, excess: number, lambda: number) => void,
  ): void {
    for (let row = 0, at = 0; row < this.size; row++, at += this.rank) {
      const { alpha, lambda } = this.regulariserOf(row);
      const length = rowLength(x.data, at, this.rank);
      if (length > alpha) visit(at, length, length - alpha, lambda);
    }
  }
}

export function rowLength(data: Reals, at: number, rank: number): number {
  let squares = 0;
  for (let k = at; k < at + rank; k++) squares += data[k] * data[k];
  return Math.sqrt(squares);
}
