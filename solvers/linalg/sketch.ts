import { type Reals, scoped } from '../engine/engine';
import type { Random } from '../random';
import { type Matrix, scaleColumns, transposed, asMatrix } from './matrix';
import { multiply, multiplyInto } from './multiply';
import { startingGuess } from './partial-svd';

export const SKETCH_COLUMNS = 8;

/**
 * A few fixed random vectors. Multiplied by them, low-rank matrices keep their distances to within
 * about a quarter, however near they are, which their Gram matrices would lose to rounding.
 */
export class Sketcher {
  private readonly probes: Matrix;

  constructor(cols: number, random: Random) {
    // Uniform numbers have variance 1/12.
    const scales = new Float64Array(SKETCH_COLUMNS).fill(Math.sqrt(12 / SKETCH_COLUMNS));
    this.probes = scaleColumns(startingGuess(cols, SKETCH_COLUMNS, random), scales);
  }

  /** The sketch of left·rightᵀ has `SKETCH_COLUMNS` numbers for each row. */
  into(target: Reals, left: Matrix, right: Matrix): Reals {
    scoped(() =>
      multiplyInto(
        asMatrix(target, left.rows, SKETCH_COLUMNS),
        left,
        multiply(transposed(right), this.probes),
      ),
    );
    return target;
  }
}
