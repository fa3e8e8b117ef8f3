import { type Shape, type Span, tidySpans } from './shapes';

/** A shape that is held cell by cell. */
export class Raster implements Shape {
  readonly top = 0;
  readonly cells: Uint8Array;

  constructor(
    readonly bottom: number,
    readonly width: number,
  ) {
    this.cells = new Uint8Array(bottom * width);
  }

  spansIn(row: number): Span[] {
    const line = this.cells.subarray(row * this.width, (row + 1) * this.width);
    const spans: Span[] = [];
    for (let from = line.indexOf(1); from >= 0;) {
      const end = line.indexOf(0, from);
      const to = end < 0 ? line.length : end;
      spans.push([from, to]);
      from = line.indexOf(1, to);
    }
    return spans;
  }

  /** Returns how many cells it gained. */
  add(shape: Shape): number {
    const { cells, width } = this;
    let gained = 0;
    for (let row = Math.max(0, shape.top); row < Math.min(this.bottom, shape.bottom); row++) {
      for (const [from, to] of tidySpans(shape, row, width)) {
        for (let at = row * width + from; at < row * width + to; at++) {
          gained += 1 - cells[at];
          cells[at] = 1;
        }
      }
    }
    return gained;
  }

  /** The cells within `reach` steps of it, a step being to any of the eight neighbours. */
  grown(reach: number): Raster {
    const { bottom, width } = this;
    const grown = new Raster(bottom, width);
    for (let row = 0; row < bottom; row++) {
      const widened = (): Span[] => this.spansIn(row).map(([from, to]) => [from - reach, to + reach]);
      for (const [from, to] of tidySpans({ top: row, bottom: row + 1, spansIn: widened }, row, width)) {
        for (let near = Math.max(0, row - reach); near <= Math.min(bottom - 1, row + reach); near++)
          grown.cells.fill(1, near * width + from, near * width + to);
      }
    }
    return grown;
  }

  /** The part of it that is joined to a cell by steps up, down and sideways. */
  joinedTo(row: number, col: number): Raster {
    const { bottom, width, cells } = this;
    const joined = new Raster(bottom, width);
    const isOpen = (at: number): boolean => cells[at] === 1 && joined.cells[at] === 0;
    const seeds = [row * width + col];
    for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
      if (!isOpen(seed)) continue;
      const start = seed - (seed % width);
      let [from, to] = [seed, seed];
      while (from > start && isOpen(from - 1)) from--;
      while (to < start + width && isOpen(to)) to++;
      joined.cells.fill(1, from, to);
      for (const step of [-width, width]) {
        if (from + step < 0 || from + step >= cells.length) continue;
        for (let at = from + step; at < to + step; at++)
          if (isOpen(at) && (at === from + step || !isOpen(at - 1))) seeds.push(at);
      }
    }
    return joined;
  }
}
