import { allocate, allocateZeros, type Reals, runKernel, type Width, widthOf } from '../engine/engine';
import { sum } from '../linalg/vectors';
import type { Problem } from '../problem/problem';
import type { Model } from '../problem/result';
import { moments } from '../problem/statistics';

const RELAXATION = 1.7;
const BLOCK_LENGTH = 1 << 15;
/** Float32 is twice as fast, and good for residuals down to about this. */
const FLOAT32_RESIDUAL = 1e-3;
const PATIENCE = 10;

interface Arrays {
  data: Reals;
  x: Reals;
  inputs: Reals;
  outputs: Reals;
  shares: Reals;
  sums: Reals;
}

/**
 * The shared half of an over-relaxed ADMM that minimises a sum of norms of X with the known entries
 * fixed. Each norm has its own copy of X: the method writes the proximal point of `input(k)` to
 * `output(k)`, and `update` then draws the copies together.
 */
export class Consensus {
  /** The data is divided by this, its root mean square, so that any scale fits in float32. */
  readonly unit: number;
  /** ‖D‖ in that unit. */
  readonly knownNorm: number;
  /** Padded to whole vectors. */
  private readonly length: number;
  private readonly chunks: number;
  private arrays: Arrays;
  private lowestResidual = Infinity;
  private stepsSinceLowest = 0;

  /** Only the ratios of the copies' `penalties` matter here. The gaps start at the mean. */
  constructor(
    private readonly problem: Problem,
    private readonly penalties: number[],
  ) {
    const { values } = problem;
    const { counts, means, deviations } = moments(problem, 'all');
    const unit = (this.unit = Math.hypot(means[0], deviations[0]) || 1);
    this.knownNorm = Math.sqrt(counts[0]) || 1;
    this.length = Math.ceil(values.length / 4) * 4;
    this.chunks = Math.ceil(this.length / BLOCK_LENGTH);
    const { data, x } = (this.arrays = this.allocateArrays(Float32Array));
    const start = means[0] / unit;
    for (let i = 0; i < values.length; i++) x[i] = Number.isNaN(data[i]) ? start : data[i];
    for (let k = 0; k < penalties.length; k++) this.input(k).set(x);
  }

  input(k: number): Reals {
    return this.arrays.inputs.subarray(k * this.length, (k + 1) * this.length);
  }

  output(k: number): Reals {
    return this.arrays.outputs.subarray(k * this.length, (k + 1) * this.length);
  }

  /** Returns the relative residuals. From now on the penalties are `growth` times what they were. */
  update(growth: number): { primal: number; dual: number } {
    const { length, chunks, penalties } = this;
    const { data, x, inputs, outputs, shares, sums } = this.arrays;
    // prettier-ignore
    runKernel('consensus', widthOf(x), chunks, BLOCK_LENGTH, length, penalties.length,
      data, x, inputs, outputs, shares, RELAXATION, 1 / growth, sums);
    const norm = (which: number): number =>
      Math.sqrt(
        sum(Array.from({ length: chunks }, (_, chunk) => sums[(chunk * sums.length) / chunks + which])),
      );
    const largestDual = Math.max(...penalties.map((penalty, k) => penalty * norm(2 * k + 2)));
    return {
      primal: Math.max(...penalties.map((_, k) => norm(2 * k + 1))) / this.knownNorm,
      dual: (Math.max(...penalties) * norm(0)) / (largestDual || 1),
    };
  }

  /** Moves on to float64 once rounding could hold the residual up. Call it outside any scope. */
  widenIfNeeded(residual: number): void {
    this.stepsSinceLowest = residual < this.lowestResidual ? 0 : this.stepsSinceLowest + 1;
    this.lowestResidual = Math.min(this.lowestResidual, residual);
    const { x, inputs } = this.arrays;
    if (x instanceof Float64Array || (residual > FLOAT32_RESIDUAL && this.stepsSinceLowest < PATIENCE))
      return;
    this.arrays = this.allocateArrays(Float64Array);
    this.arrays.x.set(x);
    this.arrays.inputs.set(inputs);
  }

  model(): Model {
    const { problem, unit } = this;
    const { shape, values } = problem;
    const { x } = this.arrays;
    const estimate = allocate(Float64Array, values.length);
    for (let i = 0; i < values.length; i++) estimate[i] = Number.isNaN(values[i]) ? unit * x[i] : values[i];
    return { type: 'dense', shape, values: estimate };
  }

  private allocateArrays(width: Width): Arrays {
    const { length, chunks, penalties, unit } = this;
    const { values } = this.problem;
    const ways = penalties.length;
    const sizes = [length, length, ways * length, ways * length, ways, chunks * (2 * ways + 1)];
    const [data, x, inputs, outputs, shares, sums] = sizes.map((size) => allocateZeros(width, size));
    for (let i = 0; i < values.length; i++) data[i] = values[i] / unit;
    shares.set(penalties.map((penalty) => penalty / sum(penalties)));
    return { data, x, inputs, outputs, shares, sums };
  }
}
