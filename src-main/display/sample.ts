/** Reading a region's values out of data or a result. */
import {
  type Data,
  matrixShape,
  type Numbers,
  type Positions,
  type SparseData,
} from '../../solvers/problem/data';
import { Plane } from '../../solvers/problem/plane';
import { predictEntries, predictGrid, type Result } from '../../solvers/problem/result';
import type { Region } from './region';

/**
 * A result; other data of the same shape; one number for each stored value of the dataset; or, within
 * a job, a function of positions.
 */
export type Field = Result | Data | Numbers | ((positions: Positions) => Float64Array);

/** A region's values in order: by row, then column, then channel. */
export class Sampler {
  readonly channels: number;
  readonly length: number;
  /** A value's place in the dense array is its row's part plus its column's. */
  readonly rowParts: Float64Array;
  readonly colParts: Float64Array;
  private stored?: Int32Array;

  constructor(
    private readonly data: Data,
    colour: boolean,
    private readonly region: Region,
  ) {
    const { top, left, height, width, rowStep, colStep } = region;
    const plane = new Plane(data.shape, colour, region.axes);
    if (top + (height - 1) * rowStep >= plane.rows || left + (width - 1) * colStep >= plane.cols)
      throw new Error('A tile must lie within the data.');
    const offsets = plane.offsets(region.slice);
    const channels = (this.channels = offsets.length);
    this.length = height * width * channels;
    this.rowParts = new Float64Array(height).map((_, i) => (top + i * rowStep) * plane.rowStride);
    this.colParts = new Float64Array(width * channels).map(
      (_, k) => (left + Math.floor(k / channels) * colStep) * plane.colStride + offsets[k % channels],
    );
  }

  /** Each value's place among the dataset's stored values, or −1. */
  get places(): Int32Array {
    return (this.stored ??= this.placesIn(this.data));
  }

  /** NaN where the field has no value. */
  read(field: Field): Float64Array {
    if (typeof field === 'function') return field(this.positions());
    if ('model' in field) return this.predict(field);
    const [source, places] = 'layout' in field ? [field.values, this.placesIn(field)] : [field, this.places];
    const values = new Float64Array(places.length);
    for (let at = 0; at < places.length; at++) values[at] = places[at] < 0 ? NaN : source[places[at]];
    return values;
  }

  /** Visits the entries that fall in each cell, including those between the sampled rows and columns. */
  eachEntry({ rows, cols }: SparseData, visit: (cell: number, place: number) => void): void {
    const { top, left, height, width, rowStep, colStep } = this.region;
    const [down, across] = this.isTurned ? [cols, rows] : [rows, cols];
    const [tall, wide] = [height * rowStep, width * colStep];
    for (let place = 0; place < down.length; place++) {
      const i = down[place] - top;
      if (i < 0 || i >= tall) continue;
      const j = across[place] - left;
      if (j >= 0 && j < wide) visit(((i / rowStep) | 0) * width + ((j / colStep) | 0), place);
    }
  }

  private get isTurned(): boolean {
    return Boolean(this.region.axes?.[0]);
  }

  private placesIn(data: Data): Int32Array {
    const { rowParts, colParts } = this;
    const places = new Int32Array(this.length);
    if (data.layout === 'sparse') {
      // Zoomed out, a cell stands for any entry that falls in it, or nearly all would look empty.
      places.fill(-1);
      this.eachEntry(data, (cell, place) => (places[cell] = place));
      return places;
    }
    for (let i = 0, at = 0; i < rowParts.length; i++) {
      for (let k = 0; k < colParts.length; k++) places[at++] = rowParts[i] + colParts[k];
    }
    return places;
  }

  private predict(result: Result): Float64Array {
    if (this.isTurned) return predictEntries(result, this.positions());
    const [, width] = matrixShape(this.data.shape);
    const rows = Int32Array.from(this.rowParts, (part) => part / width);
    return predictGrid(result, { rows, cols: Int32Array.from(this.colParts) });
  }

  private positions(): Positions {
    const [, width] = matrixShape(this.data.shape);
    const [rows, cols] = [new Int32Array(this.length), new Int32Array(this.length)];
    let at = 0;
    for (const rowPart of this.rowParts) {
      for (const colPart of this.colParts) {
        rows[at] = (rowPart + colPart) / width;
        cols[at++] = (rowPart + colPart) % width;
      }
    }
    return { rows, cols };
  }
}
