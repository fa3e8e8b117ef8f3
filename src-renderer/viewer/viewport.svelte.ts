import { prefersReducedMotion } from 'svelte/motion';
import type { Point } from '../../solvers/problem/masks';
import type { Axes } from '../../solvers/problem/plane';
import type { ItemView } from '../../src-main/api/views';
import type { Region } from '../../src-main/display/tile';

/** The size at which a table's cell shows its number comfortably, in CSS pixels. */
const CELL = { x: 92, y: 24 };
const HEADING = 30;
const NARROW_PANE = 320;
const WIDE_PANE = 640;
const LARGEST_PIXEL = 64;
const PRINTABLE = { x: 52, y: 16 };
const LONGEST_SERIES = 4000;
const SMALL_PANE = 250_000;
const THINNEST = 4;
const GRID_STRIDE = { x: 4, y: 32 };

/** The share of a glide's remaining zoom that each frame takes. */
const GLIDE = 0.4;

type Shown = Pick<ItemView, 'kind' | 'shape'> & Partial<Pick<ItemView, 'look' | 'text'>>;

/** Which part of the data is in view. Panes that share one move together. */
export class Viewport {
  /** The size of a pane. */
  width = $state(1);
  height = $state(1);
  /** The cell under the pointer or the keyboard's cursor, in any of the panes. */
  cursor = $state.raw<Point>();
  /** The cell that was last clicked. */
  picked = $state.raw<Point>();
  /** The data's axes that run down and across. */
  axes = $state.raw<Axes>([0, 1]);
  /** Whether the colours span each slice's own values. */
  stretch = $state(false);
  /** Where the view stands on each axis. Only those of the further axes matter. */
  private indexes = $state.raw<number[]>([]);
  /** Relative to the scale that shows everything. */
  private zoom = $state(1);
  /** The cell at the middle of the pane, before it is kept within the data. */
  private wanted = $state.raw<Point>({ x: 0, y: 0 });
  private isMap = $state(false);
  private glide?: { remaining: number; anchor?: Point };

  readonly shape: number[];
  /** The axes that can be shown: all but a picture's colours. */
  readonly freeAxes: number[];
  /** A grid has labels, oblong cells and scrolls; anything else is drawn like a picture. */
  readonly isGrid: boolean;
  /** A picture's pixels are always square. */
  private readonly isPicture: boolean;
  private readonly isSparse: boolean;
  private readonly text: ItemView['text'];

  constructor({ kind, shape, look, text }: Shown) {
    this.text = text;
    this.shape = shape;
    this.indexes = shape.map(() => 0);
    this.freeAxes = [...shape.keys()].filter((axis) => axis !== 2 || look?.paint !== 'colour');
    this.isGrid = kind === 'table' || kind === 'ratings';
    this.isPicture = kind === 'picture' || (look !== undefined && look.paint !== 'heat');
    this.isSparse = kind === 'ratings';
    if (kind === 'table') this.zoom = Infinity;
  }

  get cells(): Point {
    return { x: this.shape[this.axes[1]], y: this.shape[this.axes[0]] };
  }

  /** The cells, and after them a table's columns of text. */
  get extent(): Point {
    return { ...this.cells, x: this.cells.x + (this.text?.columns ?? 0) };
  }

  /** The axes that are stepped through, one slice at a time. */
  get further(): number[] {
    return this.freeAxes.filter((axis) => !this.axes.includes(axis) && this.shape[axis] > 1);
  }

  /** An index into all the further axes together. */
  get slice(): number {
    return this.further.reduce((slice, axis) => slice * this.shape[axis] + this.indexes[axis], 0);
  }

  indexOn(axis: number): number {
    return this.indexes[axis];
  }

  moveOn(axis: number, index: number): void {
    this.indexes = this.indexes.with(axis, (index + this.shape[axis]) % this.shape[axis]);
  }

  stretchColours(stretch: boolean): void {
    this.stretch = stretch;
  }

  /** A cell's index on every axis. */
  entryAt({ x, y }: Point): number[] {
    return this.indexes.with(this.axes[0], y).with(this.axes[1], x);
  }

  /** Choosing the axis that the other direction has swaps the two. */
  showAxis(direction: 0 | 1, axis: number): void {
    const { axes } = this;
    const other = axes[1 - direction] === axis ? axes[direction] : axes[1 - direction];
    this.cursor = this.picked = undefined;
    this.axes = direction === 0 ? [axis, other] : [other, axis];
    this.fit();
  }

  /** The room for labels. A narrow pane keeps only the start of a row's. */
  get gutter(): Point {
    if (!this.isGrid) return { x: 0, y: 0 };
    if (this.text?.namesRows === false) return { x: 16 + 8 * String(this.cells.y).length, y: HEADING };
    return { y: HEADING, x: this.width < NARROW_PANE ? 44 : this.width < WIDE_PANE ? 104 : 136 };
  }

  /** The part of a pane that is left for cells. */
  get area(): Point {
    return { x: Math.max(1, this.width - this.gutter.x), y: Math.max(1, this.height - this.gutter.y) };
  }

  private readonly fitted: Point = $derived.by(() => {
    const fit = both((axis) => this.area[axis] / this.extent[axis]);
    if (this.isGrid) return fit;
    const square = Math.min(fit.x, fit.y);
    // A long, thin slice of an array is stretched, or it would be a line.
    const isThin = !this.isPicture && Math.max(fit.x, fit.y) > THINNEST * square;
    return isThin ? both((axis) => Math.min(fit[axis], LARGEST_PIXEL)) : both(() => square);
  });

  private get largest(): Point {
    const { fitted } = this;
    if (!this.isGrid) return both((axis) => Math.max(LARGEST_PIXEL, fitted[axis]));
    // A few columns are widened to fill the pane, or narrowed a little to fit it.
    if (fitted.x >= 0.7 * CELL.x) return { x: Math.min(fitted.x, 2 * CELL.x), y: CELL.y };
    return { x: this.width < NARROW_PANE ? 0.75 * CELL.x : CELL.x, y: CELL.y };
  }

  /** CSS pixels for each cell. */
  readonly scale: Point = $derived.by(() =>
    both((axis) => Math.min(this.largest[axis], this.fitted[axis] * this.zoom)),
  );

  get isFitted(): boolean {
    return this.scale.x <= this.fitted.x && this.scale.y <= this.fitted.y;
  }

  /** Whether the cells are large enough to print in, and the user has not asked for colours alone. */
  get showsNumbers(): boolean {
    return !this.isMap && this.scale.x >= PRINTABLE.x && this.scale.y >= PRINTABLE.y;
  }

  get isLargest(): boolean {
    return this.scale.x === this.largest.x && this.scale.y === this.largest.y;
  }

  /** The cell at the top left of the area. */
  readonly origin: Point = $derived.by(() =>
    both((axis) => {
      const visible = this.area[axis] / this.scale[axis];
      const slack = this.extent[axis] - visible;
      if (slack < 0) return this.isGrid ? 0 : slack / 2;
      return Math.max(0, Math.min(slack, this.wanted[axis] - visible / 2));
    }),
  );

  /** The whole cell that a point lies in, if it is within the data. */
  cellAt(point: Point): Point | undefined {
    const cell = both((axis) => Math.floor(point[axis]));
    return cell.x >= 0 && cell.y >= 0 && cell.x < this.cells.x && cell.y < this.cells.y ? cell : undefined;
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

  fit(): void {
    this.glide = undefined;
    this.zoom = 1;
  }

  showAsMap(): void {
    this.fit();
    this.isMap = true;
  }

  /** Zooms in until each cell shows its number. */
  magnify(): void {
    this.zoomBy(Infinity, this.isGrid ? this.gutter : undefined);
    if (this.picked) this.centreOn(this.picked);
  }

  centreOn(point: Point): void {
    this.wanted = point;
  }

  /** Moves no further than it takes to bring the cell into view. */
  reveal(cell: Point): void {
    const [corner, { gutter, area, scale }] = [this.toPane(cell), this];
    this.panBy(
      both((axis) => {
        const before = corner[axis] - gutter[axis];
        return before < 0 ? -before : Math.min(0, area[axis] - before - scale[axis]);
      }),
    );
  }

  /** `zoomBy`, spread over a few frames. */
  glideBy(factor: number, anchor?: Point): void {
    const step = (): void => {
      const { glide } = this;
      if (!glide) return;
      const isLast = Math.abs(glide.remaining) < 0.02 || prefersReducedMotion.current;
      const part = isLast ? glide.remaining : GLIDE * glide.remaining;
      this.zoomBy(Math.exp(part), glide.anchor);
      glide.remaining -= part;
      if (isLast) this.glide = undefined;
      else requestAnimationFrame(step);
    };
    if (!this.glide) requestAnimationFrame(step);
    this.glide = { remaining: (this.glide?.remaining ?? 0) + Math.log(factor), anchor };
  }

  panBy(pixels: Point): void {
    const { origin, area, scale } = this;
    this.wanted = both((axis) => origin[axis] + (area[axis] / 2 - pixels[axis]) / scale[axis]);
  }

  /** The cell at `anchor`, by default the middle of the pane, stays where it is. */
  zoomBy(factor: number, anchor: Point = { x: this.width / 2, y: this.height / 2 }): void {
    const cell = this.toCell(anchor);
    this.isMap = false;
    const most = Math.max(1, this.largest.x / this.fitted.x, this.largest.y / this.fitted.y);
    this.zoom = Math.max(1, Math.min(most, Math.min(most, this.zoom) * factor));
    const { area, gutter, scale } = this;
    this.wanted = both((axis) => cell[axis] + (area[axis] / 2 + gutter[axis] - anchor[axis]) / scale[axis]);
  }

  /** The cells in view, thinned out where several share a pixel of the screen. */
  get region(): Region {
    const { origin, area, scale, cells } = this;
    // Ratings are drawn coarser, so that a lone entry is still large enough to see.
    const density = this.isSparse ? 0.25 : this.isGrid ? 0.5 : Math.min(devicePixelRatio, 2);
    // A small pane can afford more samples than pixels, which smooths thin lines.
    const whole = !this.isGrid && area.x * area.y * density ** 2 < SMALL_PANE ? Math.floor : Math.round;
    const step = both((axis) => Math.max(1, whole(1 / (scale[axis] * density))));
    // A grid's tile reaches past the pane, and moves in strides, so scrolling seldom waits for one.
    const stride = both((axis) => step[axis] * (this.isGrid && scale[axis] >= 8 ? GRID_STRIDE[axis] : 1));
    const spare = both((axis) => (stride[axis] > step[axis] ? 1 : 0));
    const first = both(
      (axis) =>
        Math.max(0, Math.floor(Math.min(origin[axis], cells[axis] - 1) / stride[axis]) - spare[axis]) *
        stride[axis],
    );
    const count = both((axis) => {
      const end =
        (Math.ceil((origin[axis] + area[axis] / scale[axis]) / stride[axis]) + spare[axis]) * stride[axis];
      return Math.max(1, Math.ceil((Math.min(cells[axis], end) - first[axis]) / step[axis]));
    });
    return {
      top: first.y,
      left: first.x,
      height: count.y,
      width: count.x,
      rowStep: step.y,
      colStep: step.x,
      axes: this.axes,
      slice: this.slice,
      stretch: this.stretch,
    };
  }

  /** The region, one cell wide, that runs through a cell along any axis. */
  regionAlong(axis: number, cell: Point): Region {
    const entry = this.entryAt(cell);
    const [beside, ...further] = this.freeAxes.filter((other) => other !== axis);
    const rowStep = Math.ceil(this.shape[axis] / LONGEST_SERIES);
    const slice = further.reduce((index, other) => index * this.shape[other] + entry[other], 0);
    const height = Math.ceil(this.shape[axis] / rowStep);
    return {
      top: 0,
      left: entry[beside],
      height,
      width: 1,
      rowStep,
      colStep: 1,
      axes: [axis, beside],
      slice,
    };
  }

  /** The region of one cell. */
  regionAt({ x, y }: Point): Region {
    return {
      top: y,
      left: x,
      height: 1,
      width: 1,
      rowStep: 1,
      colStep: 1,
      axes: this.axes,
      slice: this.slice,
    };
  }
}

// eslint-disable-next-line svelte/prefer-svelte-reactivity -- nothing is drawn from the map itself
const kept = new Map<string, Viewport>();

/** A dataset's own viewport, which keeps its zoom and slice from one view to the next. */
export function viewportOf(item: ItemView): Viewport {
  const key = `${item.id} ${item.kind} ${item.shape.join()}`;
  // In a root of its own, because its derived values must outlive the view that first asked.
  if (!kept.has(key)) $effect.root(() => void kept.set(key, new Viewport(item)));
  return kept.get(key) as Viewport;
}

function both(value: (axis: 'x' | 'y') => number): Point {
  return { x: value('x'), y: value('y') };
}
