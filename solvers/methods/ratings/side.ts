/** The rows, or the columns, of a Bayesian factorisation: their factors, their prior and their noise levels. All in float32. */
import { allocate, type Reals, scoped } from '../../engine/engine';
import { symmetricEigen } from '../../linalg/eigen';
import {
  columns,
  copyInto,
  copyOf,
  type Matrix,
  matrix,
  scaleColumns,
  transposed,
  zeros,
} from '../../linalg/matrix';
import { gram, multiply, multiplyInto } from '../../linalg/multiply';
import { qr } from '../../linalg/qr';
import type { Pattern } from '../../linalg/sparse';
import { combine, dot } from '../../linalg/vectors';

/** A line's noise level leans on the general one, as on this many more entries. */
const NOISE_PRIOR = 20;

export class Side {
  /** [bias, factors], or [factors, bias]: a draw, and the mean of the distribution that it was drawn from. */
  readonly draw: Matrix;
  readonly mean: Matrix;
  /** What each line's features lead one to expect of it. */
  readonly expected: Matrix;
  /** Times its transpose, the covariance about that. */
  readonly root: Matrix;
  /** How much each line's entries count: the inverse of its noise level. */
  readonly precisions: Float32Array;
  private readonly features: Matrix;
  /** The variance of each feature's coefficients, as a multiple of the covariance. */
  private readonly relevance: Float64Array;

  /** `habits` has a row for each line: its place along the main directions of who rated what. */
  constructor(
    readonly pattern: Pattern,
    size: number,
    habits: Matrix,
  ) {
    const { rows } = pattern;
    [this.draw, this.mean, this.expected] = [0, 1, 2].map(() => zeros(rows, size, Float32Array));
    this.root = zeros(size, size, Float32Array);
    this.precisions = allocate(Float32Array, rows).fill(1);
    this.features = matrix(rows, Math.min(rows, habits.cols + 2), Float32Array);
    scoped(() => copyInto(this.features, qr(featuresOf(pattern, habits)).q));
    this.relevance = new Float64Array(this.features.cols).fill(1);
  }

  /** Draws the regression of the factors on the features, and sets the covariance from what it leaves. */
  samplePrior(normals: (count: number) => Float32Array): void {
    const { draw, features, relevance, expected, root } = this;
    const size = draw.cols;
    scoped(() => {
      const weights = multiply(transposed(features), draw);
      const noise = multiply({ ...weights, data: normals(weights.data.length) }, transposed(root));
      relevance.forEach((variance, f) => {
        // The constant feature is not shrunk.
        const gain = f === 0 ? 1 : variance / (variance + 1);
        for (let k = f * size; k < (f + 1) * size; k++)
          weights.data[k] = gain * weights.data[k] + Math.sqrt(gain) * noise.data[k];
      });
      multiplyInto(expected, features, weights);
      const rest = copyOf(draw);
      combine(rest.data, [1, rest.data], [-1, expected.data]);
      const covariance = matrix(size, size);
      gram(rest).data.forEach((product, k) => {
        covariance.data[k] = (product + Number(k % (size + 1) === 0)) / (draw.rows + 1);
      });
      const { values, vectors } = symmetricEigen(covariance);
      // The symmetric root does not depend on the signs of the eigenvectors, which rounding can flip.
      const raised = (power: number): Reals =>
        multiply(
          scaleColumns(
            copyOf(vectors),
            values.map((value) => Math.max(value, 1e-12) ** power),
          ),
          transposed(vectors),
        ).data;
      root.data.set(raised(0.5));
      const whitening = matrix(size, size, Float32Array);
      whitening.data.set(raised(-0.5));
      const whitened = multiply(weights, whitening);
      for (let f = 0; f < relevance.length; f++) {
        const line = whitened.data.subarray(f * size, (f + 1) * size);
        relevance[f] = (dot(line, line) + 1) / (size + 1);
      }
    });
  }

  /** From each entry's squared error over the general noise variance and the other side's levels. */
  updateNoise(surprises: Float32Array, other: Side): void {
    const { starts, indexes, order, rows } = this.pattern;
    const { precisions } = other;
    for (let i = 0; i < rows; i++) {
      let total = NOISE_PRIOR;
      for (let e = starts[i]; e < starts[i + 1]; e++)
        total += surprises[order ? order[e] : e] * precisions[indexes[e]];
      this.precisions[i] = (NOISE_PRIOR + starts[i + 1] - starts[i]) / total;
    }
  }
}

/** A constant, the logarithm of each line's count, and its habits. A line with no entry counts as an average one. */
function featuresOf({ rows, starts }: Pattern, habits: Matrix): Matrix {
  const features = zeros(rows, habits.cols + 2, Float32Array);
  const { cols, data } = features;
  copyInto(columns(features, 2, cols), habits);
  const used = [...Array(rows).keys()].filter((i) => starts[i + 1] > starts[i]);
  const means = new Float64Array(cols);
  for (const i of used) {
    data[i * cols + 1] = Math.log(starts[i + 1] - starts[i]);
    for (let f = 1; f < cols; f++) means[f] += data[i * cols + f] / used.length;
  }
  for (const i of used) for (let f = 1; f < cols; f++) data[i * cols + f] -= means[f];
  for (let i = 0; i < rows; i++) data[i * cols] = 1;
  return features;
}
