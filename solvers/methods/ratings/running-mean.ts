import { scoped } from '../../engine/engine';
import { columns, copyInto, copyOf, type Matrix, scaleColumns, zeros } from '../../linalg/matrix';
import { factoredSvd } from '../../linalg/partial-svd';
import { factorModel, type Model } from '../../problem/result';

/** The mean of many products left·rightᵀ, kept at a bounded rank by dropping its weakest directions now and then. */
export class RunningMean {
  private readonly left: Matrix;
  private readonly right: Matrix;
  private used = 0;
  count = 0;

  /** Each product may have a rank of up to `rank`. */
  constructor(
    rows: number,
    cols: number,
    private readonly rank: number,
  ) {
    [this.left, this.right] = [rows, cols].map((length) => zeros(length, 2 * rank, Float32Array));
  }

  add(left: Matrix, right: Matrix): void {
    if (this.used + left.cols > this.left.cols) this.compress();
    copyInto(columns(this.left, this.used, this.used + left.cols), left);
    copyInto(columns(this.right, this.used, this.used + left.cols), right);
    this.used += left.cols;
    this.count++;
  }

  compress(): void {
    scoped(() => {
      const { u, values, v } = factoredSvd(
        columns(this.left, 0, this.used),
        columns(this.right, 0, this.used),
      );
      const kept = (this.used = Math.min(this.rank, values.length));
      copyInto(columns(this.left, 0, kept), scaleColumns(columns(u, 0, kept), values));
      copyInto(columns(this.right, 0, kept), columns(v, 0, kept));
    });
  }

  model(): Model {
    const [left, right] = [this.left, this.right].map((side) => copyOf(columns(side, 0, this.used)));
    return factorModel(left, scaleColumns(right, new Float64Array(this.used).fill(1 / this.count)));
  }
}
