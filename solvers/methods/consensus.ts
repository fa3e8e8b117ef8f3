import { allocate, type Reals, runKernel, type Width, widthOf } from '../engine/engine';
import { fromValues } from '../linalg/matrix';
import { combine, squaredLength, sum, whereKnown } from '../linalg/vectors';
import type { DenseProblem } from '../problem/problem';
import type { Model } from '../problem/result';
import { moments } from '../problem/statistics';
import { roughFill } from './rough-fill';
import { isLarge } from './tuning';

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

export interface ConsensusOptions {
  /** Above 1 it overshoots each step, which a convex problem's ADMM gains by. */
  relaxation?: number;
  /** How far the known entries may give way: 0 for not at all, or ρ/(1 + ρ) under a squared loss. */
  slack?: number;
  /** No entry of X may be larger than this. */
  bound?: number;
  /** Float64 from the start. */
  precise?: boolean;
}

/** Norms in the consensus's unit. */
export interface Movement {
  /** ‖X⁺ − X‖ */
  change: number;
  /** ‖Bₖ − X⁺‖ for each copy. */
  gaps: number[];
  /** ‖Uₖ‖ for each copy. */
  duals: number[];
}

/**
 * The entrywise half of an ADMM that minimises a sum of norms of X. Each norm has its own copy of X:
 * the method writes the proximal point of `input(k)` to `output(k)`, and `update` draws the copies together.
 */
export class Consensus {
  /** The data is divided by this, its root mean square, so that any scale fits in float32. */
  readonly unit: number;
  /** ‖D‖ in that unit. */
  readonly knownNorm: number;
  /** About ‖X‖ in that unit. */
  readonly wholeNorm: number;
  /** Padded to whole vectors. */
  private readonly length: number;
  private readonly chunks: number;
  private arrays: Arrays;
  private lowestResidual = Infinity;
  private stepsSinceLowest = 0;

  /** Only the ratios of the copies' `penalties` matter here. */
  constructor(
    private readonly problem: DenseProblem,
    readonly penalties: number[],
    private readonly options: ConsensusOptions = {},
  ) {
    const { values, shape } = problem;
    const { counts, means, deviations } = moments(problem, 'all');
    this.unit = Math.hypot(means[0], deviations[0]) || 1;
    this.knownNorm = Math.sqrt(counts[0]) || 1;
    this.length = Math.ceil(values.length / 4) * 4;
    this.chunks = Math.ceil(this.length / BLOCK_LENGTH);
    const { data } = (this.arrays = this.allocateArrays(
      isLarge(problem) && !options.precise ? Float32Array : Float64Array,
    ));
    roughFill(this.x, data.subarray(0, values.length), shape, means[0] / this.unit);
    this.wholeNorm = Math.sqrt(squaredLength(this.x)) || 1;
    this.restartFrom(this.x);
  }

  get x(): Reals {
    return this.arrays.x;
  }

  /** X + Uₖ */
  input(k: number): Reals {
    return this.arrays.inputs.subarray(k * this.length, (k + 1) * this.length);
  }

  output(k: number): Reals {
    return this.arrays.outputs.subarray(k * this.length, (k + 1) * this.length);
  }

  /** Sets X, and every dual to 0. */
  restartFrom(x: Reals): void {
    for (const target of [this.x, ...this.penalties.map((_, k) => this.input(k))]) combine(target, [1, x]);
  }

  /** The duals are then multiplied by `dualScale`: 1/g when the penalties grow g times, or 0 to keep none. */
  update(dualScale: number): Movement {
    const { length, chunks, penalties, unit } = this;
    const { relaxation = 1, slack = 0, bound = Infinity } = this.options;
    const { data, x, inputs, outputs, shares, sums } = this.arrays;
    // prettier-ignore
    runKernel('consensus', widthOf(x), chunks, BLOCK_LENGTH, length, penalties.length,
      data, x, inputs, outputs, shares, relaxation, dualScale, slack, bound / unit, sums);
    const norm = (which: number): number =>
      Math.sqrt(
        sum(Array.from({ length: chunks }, (_, chunk) => sums[(chunk * sums.length) / chunks + which])),
      );
    return {
      change: norm(0),
      gaps: penalties.map((_, k) => norm(2 * k + 1)),
      duals: penalties.map((_, k) => norm(2 * k + 2)),
    };
  }

  /** Moves on to float64 once rounding could hold the residual up. Call it outside any scope. */
  widenIfNeeded(residual: number): void {
    this.stepsSinceLowest = residual < this.lowestResidual ? 0 : this.stepsSinceLowest + 1;
    this.lowestResidual = Math.min(this.lowestResidual, residual);
    const { x, inputs } = this.arrays;
    const stalled = this.stepsSinceLowest >= PATIENCE && residual < 10 * FLOAT32_RESIDUAL;
    if (x instanceof Float64Array || (residual > FLOAT32_RESIDUAL && !stalled)) return;
    this.arrays = this.allocateArrays(Float64Array);
    this.arrays.x.set(x);
    this.arrays.inputs.set(inputs);
  }

  model(): Model & { type: 'dense' } {
    const { problem, unit, x } = this;
    const { shape, values } = problem;
    const estimate = allocate(Float64Array, values.length);
    for (let i = 0; i < values.length; i++) estimate[i] = unit * x[i];
    if (!this.options.slack) whereKnown(estimate, fromValues(values, 1, values.length).data, 1, 0, estimate);
    return { type: 'dense', shape, values: estimate };
  }

  private allocateArrays(width: Width): Arrays {
    const { length, chunks, penalties, unit } = this;
    const { values } = this.problem;
    const ways = penalties.length;
    const sizes = [length, length, ways * length, ways * length, ways, chunks * (2 * ways + 1)];
    const [data, x, inputs, outputs, shares, sums] = sizes.map((size) => allocate(width, size));
    for (const array of [data, x]) array.fill(0, values.length);
    for (let k = 0; k < ways; k++) outputs.fill(0, k * length + values.length, (k + 1) * length);
    const inverse = 1 / unit;
    for (let i = 0; i < values.length; i++) data[i] = values[i] * inverse;
    shares.set(penalties.map((penalty) => penalty / sum(penalties)));
    return { data, x, inputs, outputs, shares, sums };
  }
}
