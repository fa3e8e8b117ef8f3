import type { Point } from '../../solvers/problem/masks';
import type { Gesture } from './gesture';
import type { Viewport } from './viewport.svelte';

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ZOOMS: Partial<Record<string, number>> = { '+': 2, '=': 2, '-': 1 / 2 };
/** An arrow key moves the cursor at least this many pixels, and a press that moves less is a click. */
const NUDGE = 4;

const placeOf = (event: MouseEvent): Point => ({ x: event.offsetX, y: event.offsetY });
const middleOf = ({ x, y }: Point): Point => ({ x: x + 0.5, y: y + 0.5 });

interface Owner {
  viewport: Viewport;
  gesture: Gesture | undefined;
  /** Settles once the pane shows its latest tile. */
  drawn: () => Promise<void>;
}

/** What the pointer and the keys do in a pane. Both move, pick and draw. */
export class Controls {
  /** The gesture under way, in cells. */
  path = $state.raw<Point[]>([]);
  hover = $state.raw<Point>();
  dragging = $state<'pan' | 'gesture'>();
  /** Alt turns a gesture into its opposite. */
  reversed = $state(false);
  byKeys = $state(false);
  private travel = 0;
  private last: Point = { x: 0, y: 0 };

  constructor(private readonly owner: () => Owner) {}

  onpointerdown = (event: PointerEvent): void => {
    const { viewport, gesture } = this.owner();
    (event.target as Element).setPointerCapture(event.pointerId);
    [this.travel, this.last, this.byKeys] = [0, placeOf(event), false];
    if (gesture && event.button === 0 && !event.shiftKey)
      this.begin(viewport.toCell(placeOf(event)), event.altKey);
    else this.dragging = 'pan';
  };

  onpointermove = (event: PointerEvent): void => {
    const { viewport } = this.owner();
    const place = placeOf(event);
    if (this.byKeys && this.dragging) return;
    this.byKeys = false;
    if (this.dragging === 'pan') {
      const moved = { x: place.x - this.last.x, y: place.y - this.last.y };
      this.travel += Math.hypot(moved.x, moved.y);
      this.last = place;
      return viewport.panBy(moved);
    }
    const inLabels = place.x < viewport.gutter.x || place.y < viewport.gutter.y;
    this.moveTo(viewport.toCell(place), inLabels);
  };

  onpointerup = (event: PointerEvent): void => {
    const { viewport } = this.owner();
    if (this.dragging === 'pan' && this.travel < NUDGE)
      viewport.picked = viewport.cellAt(viewport.toCell(placeOf(event)));
    void this.end();
  };

  onpointerleave = (): void => {
    if (!this.byKeys) this.leave();
  };

  onblur = (): void => {
    if (!this.byKeys) return;
    this.abandon();
    this.leave();
  };

  onwheel = (event: WheelEvent): void => {
    const { viewport } = this.owner();
    const { deltaX, deltaY, ctrlKey, metaKey, shiftKey } = event;
    event.preventDefault();
    if (!viewport.isGrid || ctrlKey || metaKey)
      return viewport.glideBy(Math.exp(-deltaY / 400), placeOf(event));
    viewport.panBy(shiftKey ? { x: -deltaX - deltaY, y: 0 } : { x: -deltaX, y: -deltaY });
    viewport.cursor = undefined;
  };

  onkeydown = (event: KeyboardEvent): void => {
    if (!event.ctrlKey && !event.metaKey && this.press(event)) event.preventDefault();
  };

  /** Returns whether the key means anything here. */
  private press({ key, shiftKey, altKey }: KeyboardEvent): boolean {
    const { viewport, gesture } = this.owner();
    const { scale, area, cells } = viewport;
    const cursor = viewport.cursor ?? this.firstCursor();
    const [arrow, zoom, stack] = [ARROWS[key], ZOOMS[key], viewport.further.at(-1)];
    const page = Math.floor(area.y / scale.y);
    const rows = { PageUp: -page, PageDown: page, Home: -cells.y, End: cells.y }[key];
    if (arrow) {
      const stride = (axis: 'x' | 'y'): number =>
        viewport.cursor ? arrow[axis] * Math.ceil(NUDGE / scale[axis]) * (shiftKey ? 10 : 1) : 0;
      this.stepTo({ x: cursor.x + stride('x'), y: cursor.y + stride('y') });
    } else if (rows !== undefined) this.stepTo({ x: cursor.x, y: cursor.y + rows });
    else if (zoom) viewport.glideBy(zoom, viewport.cursor && viewport.toPane(middleOf(cursor)));
    else if (key === '0') viewport.fit();
    else if ((key === ',' || key === '.') && stack !== undefined)
      viewport.moveOn(stack, viewport.indexOn(stack) + (key === ',' ? -1 : 1));
    else if (key === 'Escape' && this.dragging) this.abandon();
    else if (key === 'Escape' && viewport.picked) viewport.picked = undefined;
    else if (key !== 'Enter') return false;
    else if (this.dragging) void this.end();
    else {
      this.stepTo(cursor);
      if (!gesture) viewport.picked = cursor;
      else this.begin(middleOf(cursor), altKey);
      if (gesture?.isClick) void this.end();
    }
    return true;
  }

  /** A grid's first cell in view, or the middle of a picture. */
  private firstCursor(): Point {
    const { viewport } = this.owner();
    const { x, y } = viewport.isGrid
      ? middleOf(viewport.origin)
      : viewport.toCell({ x: viewport.width / 2, y: viewport.height / 2 });
    return { x: Math.floor(x), y: Math.floor(y) };
  }

  private stepTo({ x, y }: Point): void {
    const { viewport } = this.owner();
    const within = (index: number, length: number): number => Math.max(0, Math.min(length - 1, index));
    const cell = { x: within(x, viewport.cells.x), y: within(y, viewport.cells.y) };
    this.byKeys = true;
    // Past the last column of numbers, the view goes on to the columns of text.
    if (x > cell.x) viewport.panBy({ x: -viewport.scale.x, y: 0 });
    else viewport.reveal(cell);
    this.moveTo(middleOf(cell));
  }

  private moveTo(point: Point, inLabels = false): void {
    const { viewport } = this.owner();
    this.hover = point;
    if (this.dragging === 'gesture') this.path = [...this.path, point];
    // Nothing is read out while the pointer draws, so that drawing has the time.
    const cell = inLabels || (this.dragging && !this.byKeys) ? undefined : viewport.cellAt(point);
    if (cell?.x !== viewport.cursor?.x || cell?.y !== viewport.cursor?.y) viewport.cursor = cell;
  }

  private leave(): void {
    this.byKeys = false;
    this.hover = this.owner().viewport.cursor = undefined;
  }

  private begin(point: Point, reversed: boolean): void {
    [this.dragging, this.path, this.reversed] = ['gesture', [point], reversed];
  }

  private abandon(): void {
    [this.dragging, this.path] = [undefined, []];
  }

  private async end(): Promise<void> {
    const { gesture, drawn } = this.owner();
    const { path, dragging } = this;
    this.dragging = undefined;
    if (dragging !== 'gesture') return;
    await gesture?.finish(path, this.reversed);
    await drawn();
    if (this.path === path) this.path = [];
  }
}
