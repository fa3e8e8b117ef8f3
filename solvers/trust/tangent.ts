/** How the known entries of A·Bᵀ change with A and B: the Jacobian J, and least squares in it. */
import { allocate, allocateZeros, type Reals, scoped } from '../engine/engine';
import { asMatrix, type Matrix, matrix } from '../linalg/matrix';
import { type Pattern, sampleProduct, type SparseMatrix, sparseMultiplyInto } from '../linalg/sparse';
import { combine, dot, squaredLength } from '../linalg/vectors';

/** Contiguous float64 matrices on the heap. */
export interface Factors {
  left: Matrix;
  right: Matrix;
}

/** Keeps a line with too few entries solvable, as a share of a typical line's curvature. */
const LEAST_DAMPING = 1e-10;

/** A move is one array: the change in A, then that in B. */
export class Tangent {
  readonly size: number;
  /** The diagonal blocks of JᵀJ, one for each row and column, as packed lower triangles. */
  private readonly blocks: Matrix;
  /** The mean of the diagonal of JᵀJ. */
  readonly curvature: number;

  constructor(
    private readonly known: SparseMatrix,
    private readonly at: Factors,
  ) {
    const { left, right } = at;
    const rank = left.cols;
    this.size = (left.rows + right.rows) * rank;
    this.blocks = matrix(left.rows + right.rows, (rank * (rank + 1)) / 2);
    const { left: ofRows, right: ofColumns } = this.split(this.blocks.data, this.blocks.cols);
    scoped(() => {
      const ones = allocate(Float64Array, known.values.length).fill(1);
      sumOuterProducts(ofRows, known.byRow, ones, right);
      sumOuterProducts(ofColumns, known.byColumn, ones, left);
    });
    let trace = 0;
    for (let at = 0; at < this.blocks.data.length; at += this.blocks.cols) {
      for (let k = 0; k < rank; k++) trace += this.blocks.data[at + (k * (k + 3)) / 2];
    }
    this.curvature = trace / this.size || 1;
  }

  split(move: Reals, across = this.at.left.cols): Factors {
    const { left, right } = this.at;
    return {
      left: asMatrix(move.subarray(0, left.rows * across), left.rows, across),
      right: asMatrix(move.subarray(left.rows * across), right.rows, across),
    };
  }

  /** changes = J·move */
  apply(changes: Reals, move: Reals): void {
    const { left, right } = this.split(move);
    scoped(() => {
      const other = allocate(Float64Array, changes.length);
      sampleProduct(changes, this.known.byRow, left, this.at.right);
      sampleProduct(other, this.known.byRow, this.at.left, right);
      combine(changes, [1, changes], [1, other]);
    });
  }

  /**
   * The move that minimises ‖J·move − target‖² + damping·‖move‖², by conjugate gradients with the diagonal
   * blocks as preconditioner. `isDone` sees what is left of the target's length, and of the gradient's.
   */
  solve(
    target: Reals,
    damping: number,
    isDone: (step: number, targetLeft: number, gradientLeft: number) => boolean,
  ): Reals {
    const move = allocateZeros(Float64Array, this.size);
    scoped(() => {
      const lower = this.factorise(damping + LEAST_DAMPING * this.curvature);
      const [direction, gradient, scaled] = [0, 1, 2].map(() => allocateZeros(Float64Array, this.size));
      const [rest, image] = [0, 1].map(() => allocate(Float64Array, target.length));
      const { left, right } = this.split(gradient);
      const whole = combine(rest, [1, target]).squares;
      let [squares, first, previous] = [whole, 0, Infinity];
      for (let step = 0; ; step++) {
        gradient.set(move);
        sparseMultiplyInto(left, this.known.byRow, rest, this.at.right, 1, -damping);
        sparseMultiplyInto(right, this.known.byColumn, rest, this.at.left, 1, -damping);
        scaled.set(gradient);
        substitute(lower, scaled, left.cols);
        const product = dot(gradient, scaled);
        first ||= product;
        if (!(product > 0) || isDone(step, Math.sqrt(squares / whole), Math.sqrt(product / first))) return;
        combine(direction, [1, scaled], [product / previous, direction]);
        this.apply(image, direction);
        const length = product / (squaredLength(image) + damping * squaredLength(direction));
        combine(move, [1, move], [length, direction]);
        squares = combine(rest, [1, rest], [-length, image]).squares;
        previous = product;
      }
    });
    return move;
  }

  /** The Cholesky factor of each block with `damping` added to its diagonal. */
  private factorise(damping: number): Float64Array {
    const rank = this.at.left.cols;
    const lower = allocate(Float64Array, this.blocks.data.length);
    lower.set(this.blocks.data);
    for (let block = 0; block < lower.length; block += this.blocks.cols) {
      for (let i = 0, row = block; i < rank; row += ++i) {
        for (let j = 0, above = block; j <= i; above += ++j) {
          let rest = lower[row + j];
          for (let k = 0; k < j; k++) rest -= lower[row + k] * lower[above + k];
          lower[row + j] = i === j ? Math.sqrt(Math.max(rest, 0) + damping) : rest / lower[above + j];
        }
      }
    }
    return lower;
  }
}

/** For each line of the pattern, the sum of b·bᵀ over the rows b of `factor` that it meets. */
function sumOuterProducts(sums: Matrix, pattern: Pattern, ones: Reals, factor: Matrix): void {
  scoped(() => {
    const { rows, cols: rank, data } = factor;
    const products = matrix(rows, sums.cols);
    for (let from = 0, to = 0; from < rows * rank; from += rank) {
      for (let i = 0; i < rank; i++) {
        for (let j = 0; j <= i; j++) products.data[to++] = data[from + i] * data[from + j];
      }
    }
    sparseMultiplyInto(sums, pattern, ones, products);
  });
}

/** Solves L·Lᵀ·x = b in place, for each block. */
function substitute(lower: Float64Array, x: Float64Array, rank: number): void {
  for (let at = 0, row = 0; at < x.length; at += rank) {
    for (let i = 0; i < rank; row += ++i) {
      let rest = x[at + i];
      for (let k = 0; k < i; k++) rest -= lower[row + k] * x[at + k];
      x[at + i] = rest / lower[row + i];
    }
    for (let i = rank - 1, back = row - rank; i >= 0; back -= i--) {
      const value = (x[at + i] /= lower[back + i]);
      for (let k = 0; k < i; k++) x[at + k] -= lower[back + k] * value;
    }
  }
}
