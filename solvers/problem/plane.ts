/** Two axes of an array, laid out as rows and columns, with the other axes as a stack of slices. */
import { entryCount } from './data';

export type Axes = [down: number, across: number];

/** The axis that holds a picture's red, green and blue. */
const COLOUR_AXIS = 2;

/** A cell's values are at row·rowStride + col·colStride, plus each of its slice's offsets. */
export class Plane {
  readonly rows: number;
  readonly cols: number;
  readonly rowStride: number;
  readonly colStride: number;
  readonly slices: number;
  /** The axes that the slices step through, the last fastest. */
  private readonly further: number[];

  /** With `colour`, a cell has three values. */
  constructor(
    private readonly shape: number[],
    private readonly colour: boolean,
    [down, across]: Axes = [0, 1],
  ) {
    const free = [...shape.keys()].filter((axis) => !colour || axis !== COLOUR_AXIS);
    this.further = free.filter((axis) => axis !== down && axis !== across);
    if (this.further.length !== free.length - 2) throw new Error('A plane needs two of the data’s axes.');
    [this.rows, this.cols] = [shape[down], shape[across]];
    [this.rowStride, this.colStride] = [strideOf(shape, down), strideOf(shape, across)];
    this.slices = entryCount(this.further.map((axis) => shape[axis]));
  }

  /** One for each channel of the slice; or, with none given, of every slice. */
  offsets(slice?: number): number[] {
    const { shape } = this;
    if (slice === undefined) return Array.from({ length: this.slices }, (_, k) => this.offsets(k)).flat();
    if (slice >= this.slices) throw new Error('The data has no such slice.');
    let [offset, rest] = [0, slice];
    for (const axis of [...this.further].reverse()) {
      offset += (rest % shape[axis]) * strideOf(shape, axis);
      rest = Math.floor(rest / shape[axis]);
    }
    return this.colour ? [0, 1, 2].map((c) => offset + c * strideOf(shape, COLOUR_AXIS)) : [offset];
  }
}

export function strideOf(shape: number[], axis: number): number {
  return entryCount(shape.slice(axis + 1));
}
