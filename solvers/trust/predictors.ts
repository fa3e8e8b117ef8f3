/** How much the rest of a table's row says about a cell, if the columns were jointly normal. */
import { scoped } from '../engine/engine';
import { solvePositiveDefinite } from '../linalg/cholesky';
import { tabulate } from '../linalg/matrix';
import { gram } from '../linalg/multiply';
import type { Positions } from '../problem/data';
import type { DenseProblem } from '../problem/problem';

/** The work for a row grows with the cube of its gaps. */
export const MOST_COLUMNS = 100;
const MOST_ROWS = 2000;

export class Predictors {
  private readonly width: number;
  /** Of the columns, given the table's categories. */
  private readonly precision: Float64Array;
  private readonly isGap: Uint8Array;
  /** The columns that the current row lacks, and the Cholesky factor of their block of the precision. */
  private gaps: number[] = [];
  private readonly lower: Float64Array;
  private row = -1;

  /** `fill` is the standardised problem with its gaps filled. */
  constructor({ shape: [rows, cols], values, categories = [] }: DenseProblem, fill: Float32Array) {
    const used = Math.min(rows, MOST_ROWS);
    const flags = categories
      .flatMap(({ levels, codes }) => Array.from({ length: levels }, (_, level) => ({ level, codes })))
      .slice(0, Math.min(MOST_COLUMNS, used / 10));
    const size = cols + flags.length;
    this.width = cols;
    this.isGap = new Uint8Array(values.length);
    for (let place = 0; place < values.length; place++) this.isGap[place] = +Number.isNaN(values[place]);
    this.lower = new Float64Array(cols * cols);
    this.precision = scoped(() => {
      const sample = tabulate(used, size, (i, j) => {
        const row = Math.floor((i * rows) / used);
        return j < cols ? fill[row * cols + j] : Number(flags[j - cols].codes[row] === flags[j - cols].level);
      });
      const { data } = gram(sample);
      const ridge = 0.002 + (0.1 * size) / used;
      // Filled values vary less than true ones, so a column's variance is restored to at least 1.
      const covariance = tabulate(size, size, (i, j) =>
        i === j ? Math.max(Number(i < cols), data[i * size + j] / used) + ridge : data[i * size + j] / used,
      );
      const identity = tabulate(size, cols, (i, j) => Number(i === j));
      return Float64Array.from(
        (solvePositiveDefinite(covariance, identity) ?? identity).data.subarray(0, cols * cols),
      );
    });
  }

  /** Makes known cells count as gaps, or as known again. */
  mark({ rows, cols }: Positions, isGap: boolean): void {
    rows.forEach((row, e) => (this.isGap[row * this.width + cols[e]] = Number(isGap)));
    this.row = -1;
  }

  /** The deviation that is left in each of these gaps, given the known cells of its row. */
  deviations({ rows, cols }: Positions): Float32Array {
    const deviations = new Float32Array(rows.length);
    for (let e = 0; e < rows.length; e++)
      deviations[e] = this.deviation(this.enter(rows[e]).indexOf(cols[e]));
    return deviations;
  }

  /** Of the current row's `own`th gap: the length of that column of the factor's inverse. */
  private deviation(own: number): number {
    const { lower, width } = this;
    const column: number[] = [];
    let squares = 0;
    for (let j = own; j < this.gaps.length; j++) {
      let rest = Number(j === own);
      for (let k = own; k < j; k++) rest -= column[k - own] * lower[j * width + k];
      column.push(rest / lower[j * width + j]);
      squares += column[j - own] ** 2;
    }
    return Math.sqrt(squares);
  }

  /** Mixes independent standard normals, one for each cell, so that a row's gaps vary together as they should. */
  correlate(normals: Float64Array): void {
    const { lower, width } = this;
    for (let row = 0; row < normals.length / width; row++) {
      const gaps = this.enter(row);
      const mixed = gaps.map((col) => normals[row * width + col]);
      for (let i = gaps.length - 1; i >= 0; i--) {
        mixed[i] /= lower[i * width + i];
        for (let k = 0; k < i; k++) mixed[k] -= lower[i * width + k] * mixed[i];
      }
      gaps.forEach((col, k) => (normals[row * width + col] = mixed[k] / this.deviation(k)));
    }
  }

  private enter(row: number): number[] {
    if (row === this.row) return this.gaps;
    const { precision, lower, width } = this;
    const gaps: number[] = [];
    for (let col = 0; col < width; col++) if (this.isGap[row * width + col]) gaps.push(col);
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
