/** How much the rest of a table's row says about a cell, if the columns were jointly normal. */
import { scoped } from '../engine/engine';
import { solvePositiveDefinite } from '../linalg/cholesky';
import { tabulate } from '../linalg/matrix';
import { gram } from '../linalg/multiply';
import type { Positions } from '../problem/data';
import type { DenseProblem } from '../problem/problem';

/** The work for a row grows with the cube of its gaps. */
export const MOST_COLUMNS = 100;
const MOST_ROWS = 5000;

export class Predictors {
  private readonly precision: Float64Array;
  /** The columns that the current row lacks, and the Cholesky factor of their block of the precision. */
  private gaps: number[] = [];
  private readonly lower: Float64Array;
  private row = -1;

  /** `fill` is the standardised problem with its gaps filled. */
  constructor(
    private readonly problem: DenseProblem,
    fill: Float32Array,
  ) {
    const [rows, cols] = problem.shape;
    const used = Math.min(rows, MOST_ROWS);
    this.lower = new Float64Array((cols + 1) * cols);
    this.precision = scoped(() => {
      const { data } = gram(tabulate(used, cols, (i, j) => fill[Math.floor((i * rows) / used) * cols + j]));
      // Filled values vary less than true ones, so the diagonal is restored to at least 1.
      const ridge = 0.002 + (0.1 * cols) / used;
      const covariance = tabulate(cols, cols, (i, j) =>
        i === j ? Math.max(1, data[i * cols + j] / used) + ridge : data[i * cols + j] / used,
      );
      const identity = tabulate(cols, cols, (i, j) => Number(i === j));
      return Float64Array.from((solvePositiveDefinite(covariance, identity) ?? identity).data);
    });
  }

  /** The deviation that is left in each cell, given the other known cells of its row. */
  deviations({ rows, cols }: Positions): Float32Array {
    const { precision, lower } = this;
    const width = this.problem.shape[1];
    const deviations = new Float32Array(rows.length);
    for (let e = 0; e < rows.length; e++) {
      const gaps = this.enter(rows[e]);
      const { length } = gaps;
      const own = gaps.indexOf(cols[e]);
      // One more row of the factor serves both a gap, by its unit vector, and a known cell.
      let squares = 0;
      for (let j = 0; j < length; j++) {
        let rest = own < 0 ? precision[cols[e] * width + gaps[j]] : Number(j === own);
        for (let k = 0; k < j; k++) rest -= lower[length * width + k] * lower[j * width + k];
        squares += (lower[length * width + j] = rest / lower[j * width + j]) ** 2;
      }
      deviations[e] = Math.sqrt(own < 0 ? 1 / (precision[cols[e] * (width + 1)] - squares) : squares);
    }
    return deviations;
  }

  /** Mixes independent standard normals, one for each cell, so that a row's gaps vary together as they should. */
  correlate(normals: Float64Array): void {
    const { lower } = this;
    const [rows, width] = this.problem.shape;
    for (let row = 0; row < rows; row++) {
      const gaps = this.enter(row);
      const mixed = gaps.map((col) => normals[row * width + col]);
      for (let i = gaps.length - 1; i >= 0; i--) {
        mixed[i] /= lower[i * width + i];
        for (let k = 0; k < i; k++) mixed[k] -= lower[i * width + k] * mixed[i];
      }
      const deviations = this.deviations({
        rows: new Int32Array(gaps.length).fill(row),
        cols: Int32Array.from(gaps),
      });
      gaps.forEach((col, k) => (normals[row * width + col] = mixed[k] / deviations[k]));
    }
  }

  private enter(row: number): number[] {
    if (row === this.row) return this.gaps;
    const { precision, lower, problem } = this;
    const width = problem.shape[1];
    const gaps: number[] = [];
    for (let col = 0; col < width; col++) if (Number.isNaN(problem.values[row * width + col])) gaps.push(col);
    for (let i = 0; i < gaps.length; i++) {
      for (let j = 0; j <= i; j++) {
        let rest = precision[gaps[i] * width + gaps[j]];
        for (let k = 0; k < j; k++) rest -= lower[i * width + k] * lower[j * width + k];
        lower[i * width + j] = i === j ? Math.sqrt(rest) : rest / lower[j * width + j];
      }
    }
    this.row = row;
    return (this.gaps = gaps);
  }
}
