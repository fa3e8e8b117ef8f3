/** Working out which entries an edit changes. An entry that the file lacks is never hidden. */
import { InputError } from '../../errors';
import type { Random } from '../../random';
import { type Data, entryCount, type Hidden } from '../data';
import { type Axes, Plane, strideOf } from '../plane';
import { FlipList } from './flips';
import { Raster } from './raster';
import { type Point, type Shape, type Span, tidySpans } from './shapes';

/** Where an edit is made. With no `slice`, it passes through them all. */
export interface Scope {
  /** Whether the third axis holds red, green and blue, which go together. */
  colour: boolean;
  axes?: Axes;
  slice?: number;
}

export class Editor {
  readonly changes = new FlipList();
  private readonly plane: Plane;

  constructor(
    private readonly data: Data,
    private readonly hidden: Hidden,
    private readonly scope: Scope,
  ) {
    this.plane = new Plane(data.shape, scope.colour, scope.axes);
  }

  /** An empty shape as large as the plane. */
  raster(): Raster {
    if (this.data.layout === 'sparse') throw new InputError('That needs data with a value in most cells.');
    return new Raster(this.plane.rows, this.plane.cols);
  }

  paint(shape: Shape, erase: boolean, slice = this.scope.slice): void {
    const { data, plane } = this;
    const [top, bottom] = [Math.max(0, shape.top), Math.min(plane.rows, shape.bottom)];
    const state = Number(!erase);
    if (data.layout === 'sparse') {
      const known = new Map<number, Span[]>();
      data.rows.forEach((row, place) => {
        if (row < top || row >= bottom) return;
        const spans = known.get(row) ?? tidySpans(shape, row, plane.cols);
        known.set(row, spans);
        const col = data.cols[place];
        if (spans.some(([from, to]) => col >= from && col < to)) this.set(place, state);
      });
      return;
    }
    const offsets = plane.offsets(slice).sort((a, b) => a - b);
    for (let row = top; row < bottom; row++) {
      for (const [from, to] of tidySpans(shape, row, plane.cols)) {
        for (let col = from; col < to; col++) {
          const first = row * plane.rowStride + col * plane.colStride;
          for (let k = 0; k < offsets.length; k++) this.set(first + offsets[k], state);
        }
      }
    }
  }

  clear(): void {
    this.eachPlace((place) => this.set(place, 0));
  }

  invert(): void {
    this.eachPlace((place) => this.set(place, 1 - this.hidden[place]));
  }

  /** A negative reach shrinks the mask, which is to grow what it leaves shown. Each slice goes by itself. */
  grow(reach: number): void {
    const { hidden, scope, data } = this;
    const state = Number(reach > 0);
    for (const slice of scope.slice === undefined ? Array(this.plane.slices).keys() : [scope.slice]) {
      const from = this.cellsWhere(
        slice,
        (place) => hidden[place] === state && !Number.isNaN(data.values[place]),
      );
      this.paint(from.grown(Math.abs(reach)), reach < 0, slice);
    }
  }

  /** The cells of a slice that differ from the one at `point` by no more than `tolerance`, in any channel. */
  similarTo(point: Point, slice: number, tolerance: number, joined: boolean): Raster {
    const { plane } = this;
    const { values } = this.data;
    const [row, col] = [Math.floor(point.y), Math.floor(point.x)];
    if (row < 0 || col < 0 || row >= plane.rows || col >= plane.cols) return this.raster();
    const first = row * plane.rowStride + col * plane.colStride;
    const wanted = plane.offsets(slice).map((offset) => values[first + offset]);
    const similar = this.cellsWhere(
      slice,
      (place, c) => !(Math.abs(values[place] - wanted[c]) <= tolerance),
      true,
    );
    return joined ? similar.joinedTo(row, col) : similar;
  }

  /**
   * Hides a share of the groups that still show something. A group is the entries that differ only along
   * the `spanned` axes.
   */
  hideGroups(spanned: number[], share: number, random: Random): void {
    const { data, hidden } = this;
    const groupOf = grouping(data, spanned);
    const isShown = (place: number): boolean => !hidden[place] && !Number.isNaN(data.values[place]);
    const [NONE, SHOWN, CHOSEN] = [0, 1, 2];
    const groups = new Uint8Array(groupOf.count);
    let shown = 0;
    this.eachPlace((place) => {
      if (!isShown(place)) return;
      const group = groupOf.place(place);
      if (groups[group] === NONE) shown++;
      groups[group] = SHOWN;
    });
    const wanted = Math.round(share * shown);
    let [group, passed] = [-1, 0];
    random.choose(wanted, shown, (index) => {
      while (passed <= index) if (groups[++group] === SHOWN) passed++;
      groups[group] = CHOSEN;
    });
    this.eachPlace((place) => {
      if (groups[groupOf.place(place)] === CHOSEN) this.set(place, 1);
    });
  }

  private set(place: number, state: number): void {
    if (this.hidden[place] !== state && !Number.isNaN(this.data.values[place])) this.changes.add(place);
  }

  private eachPlace(visit: (place: number) => void): void {
    const { plane, scope, hidden } = this;
    if (scope.slice === undefined || plane.slices === 1) {
      for (let place = 0; place < hidden.length; place++) visit(place);
    } else this.eachCell(scope.slice, visit);
  }

  private eachCell(slice: number, visit: (place: number, cell: number, channel: number) => void): void {
    const { rows, cols, rowStride, colStride } = this.plane;
    const offsets = this.plane.offsets(slice);
    for (let row = 0, cell = 0; row < rows; row++) {
      for (let col = 0; col < cols; col++, cell++) {
        for (let c = 0; c < offsets.length; c++)
          visit(row * rowStride + col * colStride + offsets[c], cell, c);
      }
    }
  }

  /** The cells where some channel passes the test; or, with `none`, where no channel does. */
  private cellsWhere(slice: number, test: (place: number, channel: number) => boolean, none = false): Raster {
    const raster = this.raster();
    raster.cells.fill(Number(none));
    this.eachCell(slice, (place, cell, channel) => {
      if (test(place, channel)) raster.cells[cell] = Number(!none);
    });
    return raster;
  }
}

/** Numbers the groups in the order of their first entries. */
function grouping(data: Data, spanned: number[]): { count: number; place: (place: number) => number } {
  const { shape } = data;
  if (spanned.length === 0) return { count: data.values.length, place: (place) => place };
  const count = entryCount(shape.filter((_, axis) => !spanned.includes(axis)));
  if (data.layout === 'sparse') {
    const kept = spanned.includes(0) ? data.cols : data.rows;
    return { count, place: (place) => (spanned.length > 1 ? 0 : kept[place]) };
  }
  // Axes are taken out from the first to the last, so the strides of those still to go stay as they are.
  const order = [...spanned].sort((a, b) => a - b);
  const [strides, blocks] = [0, 1].map((up) => order.map((axis) => strideOf(shape, axis - up)));
  return {
    count,
    place(place) {
      let group = place;
      for (let k = 0; k < strides.length; k++)
        group = ((group / blocks[k]) | 0) * strides[k] + (group % strides[k]);
      return group;
    },
  };
}
