/** An orthonormal basis for each axis of a tensor, and a variance for each product of their vectors. All in float32. */
import { allocate, scoped } from '../../engine/engine';
import { symmetricEigen } from '../../linalg/eigen';
import {
  asMatrix,
  copyInto,
  type Matrix,
  matrix,
  scaleColumns,
  transposed,
  zeros,
} from '../../linalg/matrix';
import { multiply, multiplyInto } from '../../linalg/multiply';
import { entryCount, unfoldInto } from '../../linalg/tensor';
import { combine, multiplyEntries, sum } from '../../linalg/vectors';

/** Variances are averaged over neighbouring indexes, in bands that each reach this much further than the last. */
const BAND_GROWTH = 1.5;
/** Of the median variance, added at the start so that the first fill's smoothness is not taken for the data's. */
const FIRST_FLOOR = 0.05;
/** Keeps float32 meaningful, for data of unit variance. */
const LEAST_VARIANCE = 1e-8;

export class Spectrum {
  readonly precisions: Float32Array;
  readonly deviations: Float32Array;
  /** The vectors are rows. */
  private readonly bases: Matrix[];
  private readonly learnt: number[];
  private readonly bands: Matrix[];
  private hasStarted = false;

  /** An axis that is given no basis learns one. */
  constructor(
    private readonly shape: number[],
    fixed: (Matrix | undefined)[],
  ) {
    this.precisions = allocate(Float32Array, entryCount(shape));
    this.deviations = allocate(Float32Array, entryCount(shape));
    this.bases = shape.map((length, axis) => fixed[axis] ?? identity(length));
    this.learnt = [...shape.keys()].filter((axis) => !fixed[axis]);
    this.bands = shape.map(bandsOf);
  }

  analyse(target: Float32Array, source: Float32Array): void {
    alongAxes(target, source, this.bases);
  }

  synthesise(target: Float32Array, source: Float32Array): void {
    alongAxes(target, source, this.bases.map(transposed));
  }

  /**
   * The M step, from the coefficients of the posterior mean and of a draw's deviation from it, which it turns to
   * the new bases. Returns the mean logarithm of the bands' variances.
   */
  learn(mean: Float32Array, deviation: Float32Array): number {
    for (const axis of this.learnt) scoped(() => this.turn(axis, [mean, deviation]));
    const { precisions, deviations, bands } = this;
    multiplyEntries(precisions, mean, mean);
    multiplyEntries(deviations, deviation, deviation);
    combine(precisions, [1, precisions], [1, deviations]);
    const pooled = allocate(Float32Array, entryCount(bands.map(({ rows }) => rows)));
    alongAxes(pooled, precisions, bands.map(averaging));
    const floor =
      LEAST_VARIANCE + (this.hasStarted ? 0 : FIRST_FLOOR * pooled.toSorted()[pooled.length >> 1]);
    pooled.forEach((variance, k) => (pooled[k] = variance + floor));
    alongAxes(deviations, pooled, bands.map(transposed));
    for (let k = 0; k < deviations.length; k++) {
      precisions[k] = 1 / deviations[k];
      deviations[k] = Math.sqrt(deviations[k]);
    }
    this.hasStarted = true;
    return sum(pooled.map(Math.log)) / pooled.length;
  }

  /** To the principal directions of the fibres along an axis, with the strong fibres partly scaled down. */
  private turn(axis: number, tensors: Float32Array[]): void {
    const { shape } = this;
    const length = shape[axis];
    const spare = allocate(Float32Array, entryCount(shape));
    const weights = new Float32Array(spare.length / length).fill(Number(!this.hasStarted));
    if (this.hasStarted) {
      unfoldInto(spare, this.deviations, shape, axis);
      for (let k = 0; k < spare.length; k++) weights[k % weights.length] += spare[k] ** 2 / length;
    }
    const factors = weights.map((variance) => variance ** -0.25);
    const products = zeros(length, length, Float32Array);
    for (const tensor of tensors) {
      const fibres = scaleColumns(unfoldInto(spare, tensor, shape, axis), factors);
      multiplyInto(products, fibres, transposed(fibres), { beta: 1, symmetric: 'upper' });
    }
    const precise = matrix(length, length);
    precise.data.set(products.data);
    const turning = matrix(length, length, Float32Array);
    turning.data.set(copyInto(precise, transposed(symmetricEigen(precise).vectors)).data);
    copyInto(this.bases[axis], multiply(turning, this.bases[axis]));
    const others = shape.map((size, k) => (k === axis ? turning : size));
    for (const tensor of tensors) {
      spare.set(tensor);
      alongAxes(tensor, spare, others);
    }
  }
}

function identity(size: number): Matrix {
  const result = zeros(size, size, Float32Array);
  for (let k = 0; k < size; k++) result.data[k * size + k] = 1;
  return result;
}

/** Overlapping triangles, one to a row, that sum to 1 at every index. */
function bandsOf(length: number): Matrix {
  const peaks = [0];
  for (let last = 0; last < length - 1;) {
    last = Math.min(length - 1, Math.max(last + 1, Math.round(last * BAND_GROWTH)));
    peaks.push(last);
  }
  const bands = zeros(peaks.length, length, Float32Array);
  bands.data[0] = 1;
  for (let band = 1; band < peaks.length; band++) {
    for (let k = peaks[band - 1] + 1; k <= peaks[band]; k++) {
      bands.data[band * length + k] = (k - peaks[band - 1]) / (peaks[band] - peaks[band - 1]);
      bands.data[(band - 1) * length + k] = 1 - bands.data[band * length + k];
    }
  }
  return bands;
}

function averaging({ rows, cols, data }: Matrix): Matrix {
  const totals = Array.from({ length: rows }, (_, band) =>
    sum(data.subarray(band * cols, (band + 1) * cols)),
  );
  const result = matrix(rows, cols, Float32Array);
  result.data.forEach((_, k) => (result.data[k] = data[k] / totals[Math.floor(k / cols)]));
  return result;
}

/**
 * Multiplies each axis by its matrix; a number is the length of an axis to leave as it is. Each product also moves
 * its axis from the front to the back, so that all are plain matrix products and the order ends as it began.
 */
function alongAxes(target: Float32Array, source: Float32Array, matrices: (Matrix | number)[]): void {
  scoped(() => {
    const spares = [0, 1].map(() => allocate(Float32Array, Math.max(target.length, source.length)));
    let current = source;
    matrices.forEach((by, axis) => {
      const [after, before] = typeof by === 'number' ? [by, by] : [by.rows, by.cols];
      const fibres = transposed(asMatrix(current, before, current.length / before));
      current = axis === matrices.length - 1 ? target : spares[axis % 2].subarray(0, fibres.rows * after);
      const result = asMatrix(current, fibres.rows, after);
      if (typeof by === 'number') copyInto(result, fibres);
      else multiplyInto(result, fibres, transposed(by));
    });
  });
}
