import type { Point } from '../../solvers/problem/masks';
import type { ItemView } from '../../src-main/api/views';
import type { Region } from '../../src-main/display/tile';

/** The size at which a table's cell shows its number comfortably, in CSS pixels. */
const CELL = { x: 92, y: 24 };
const LABEL_GUTTER = { x: 104, y: 26 };
const NARROW_PANE = 280;
const LARGEST_PIXEL = 96;

/** Which part of the data is in view. Panes that share one move together. */
export class Viewport {
  /** The size of a pane. */
  width = $state(1);
  height = $state(1);
  /** An index into the axes after the second. */
  slice = $state(0);
  /** Relative to the scale that shows everything. */
  private zoom = $state(1);
  /** The cell at the middle of the pane, before it is kept within the data. */
  private wanted = $state.raw<Point>({ x: 0, y: 0 });

  readonly cells: Point;
  /** A grid has labels, oblong cells and scrolls; anything else is drawn like a picture. */
  readonly isGrid: boolean;

  constructor({ kind, shape }: Pick<ItemView, 'kind' | 'shape'>) {
    this.cells = { x: shape[1], y: shape[0] };
    this.isGrid = kind === 'table' || kind === 'ratings';
    if (kind === 'table') this.zoom = Infinity;
  }

  /** The room for labels. A narrow pane keeps only the start of a row's. */
  get gutter(): Point {
    if (!this.isGrid) return { x: 0, y: 0 };
    return this.width < NARROW_PANE ? { ...LABEL_GUTTER, x: 44 } : LABEL_GUTTER;
  }

  /** The part of a pane that is left for cells. */
  get area(): Point {
    return { x: Math.max(1, this.width - this.gutter.x), y: Math.max(1, this.height - this.gutter.y) };
  }

  private get fitted(): Point {
    const fit = both((axis) => this.area[axis] / this.cells[axis]);
    return this.isGrid ? fit : both(() => Math.min(fit.x, fit.y));
  }

  private get largest(): Point {
    const { fitted } = this;
    if (!this.isGrid) return both(() => Math.max(LARGEST_PIXEL, fitted.x));
    // A few columns are widened to fill the pane, or narrowed a little to fit it.
    if (fitted.x >= 0.75 * CELL.x) return { x: Math.min(fitted.x, 2 * CELL.x), y: CELL.y };
    return { x: this.width < NARROW_PANE ? 0.75 * CELL.x : CELL.x, y: CELL.y };
  }

  /** CSS pixels for each cell. */
  get scale(): Point {
    return both((axis) => Math.min(this.largest[axis], this.fitted[axis] * this.zoom));
  }

  get isFitted(): boolean {
    return this.scale.x <= this.fitted.x && this.scale.y <= this.fitted.y;
  }

  get isLargest(): boolean {
    return this.scale.x === this.largest.x && this.scale.y === this.largest.y;
  }

  /** The cell at the top left of the area. */
  get origin(): Point {
    return both((axis) => {
      const visible = this.area[axis] / this.scale[axis];
      const slack = this.cells[axis] - visible;
      if (slack < 0) return this.isGrid ? 0 : slack / 2;
      return Math.max(0, Math.min(slack, this.wanted[axis] - visible / 2));
    });
  }

  toCell(inPane: Point): Point {
    return both((axis) => this.origin[axis] + (inPane[axis] - this.gutter[axis]) / this.scale[axis]);
  }

  toPane(cell: Point): Point {
    return both((axis) => this.gutter[axis] + (cell[axis] - this.origin[axis]) * this.scale[axis]);
  }

  resize(width: number, height: number): void {
    [this.width, this.height] = [width, height];
  }

  showSlice(slice: number): void {
    this.slice = slice;
  }

  fit(): void {
    this.zoom = 1;
  }

  panBy(pixels: Point): void {
    const { origin, area, scale } = this;
    this.wanted = both((axis) => origin[axis] + (area[axis] / 2 - pixels[axis]) / scale[axis]);
  }

  /** The cell at `anchor`, by default the middle of the pane, stays where it is. */
  zoomBy(factor: number, anchor: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const cell = this.toCell(anchor);
    const most = Math.max(1, this.largest.x / this.fitted.x, this.largest.y / this.fitted.y);
    this.zoom = Math.max(1, Math.min(most, Math.min(most, this.zoom) * factor));
    const { area, gutter, scale } = this;
    this.wanted = both((axis) => cell[axis] + (area[axis] / 2 + gutter[axis] - anchor[axis]) / scale[axis]);
  }

  /** The cells in view, thinned out where several share a pixel of the screen. */
  get region(): Region {
    const { origin, area, scale, cells } = this;
    // Ratings are drawn coarser, so that a lone entry is still large enough to see.
    const density = this.isGrid ? 0.5 : devicePixelRatio;
    const step = both((axis) => Math.max(1, Math.floor(1 / (scale[axis] * density))));
    const first = both((axis) => Math.floor(Math.max(0, origin[axis]) / step[axis]) * step[axis]);
    const count = both((axis) => {
      const end = Math.min(cells[axis], origin[axis] + area[axis] / scale[axis]);
      return Math.max(1, Math.ceil((end - first[axis]) / step[axis]));
    });
    return {
      top: first.y,
      left: first.x,
      height: count.y,
      width: count.x,
      rowStep: step.y,
      colStep: step.x,
      slice: this.slice,
    };
  }
}

function both(value: (axis: 'x' | 'y') => number): Point {
  return { x: value('x'), y: value('y') };
}
