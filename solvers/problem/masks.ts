import { Random } from '../random';
import { type Data, entryCount, type Hidden, placesWhere } from './data';

export const MASK_ROLES = ['test', 'repair'] as const;
/** A test mask hides true values, to score runs against. A repair mask covers bad ones. */
export type MaskRole = (typeof MASK_ROLES)[number];

/** In the plane of the first two axes: x along the second, y along the first, a cell being 1 wide. */
export interface Point {
  x: number;
  y: number;
}

/** Shapes pass through all further axes, so they take whole pixels, and every frame of a video. */
export type MaskEdit =
  | { type: 'stroke'; points: Point[]; radius: number; erase: boolean }
  | { type: 'rectangle'; from: Point; to: Point; erase: boolean }
  | { type: 'random'; share: number; seed: number }
  | { type: 'clear' };

/** The places whose state the edit changes. Flipping them applies it; flipping again undoes it. */
export function flipsFor(data: Data, hidden: Hidden, edit: MaskEdit): Int32Array {
  switch (edit.type) {
    case 'clear':
      return placesWhere(hidden.length, (place) => hidden[place] === 1);
    case 'random':
      return randomFlips(data, hidden, edit.share, edit.seed);
    case 'rectangle':
      return regionFlips(data, hidden, rectangle(data, edit.from, edit.to), edit.erase);
    case 'stroke':
      return regionFlips(data, hidden, stroke(data, edit.points, edit.radius), edit.erase);
  }
}

export function flip(hidden: Hidden, places: Int32Array): Hidden {
  for (const place of places) hidden[place] ^= 1;
  return hidden;
}

export function countHidden(hidden: Hidden): number {
  let count = 0;
  for (let place = 0; place < hidden.length; place++) count += hidden[place];
  return count;
}

/** Hides a share of the entries that are still shown; in a picture, of the pixels. */
function randomFlips(data: Data, hidden: Hidden, share: number, seed: number): Int32Array {
  const unit = data.kind === 'picture' ? entryCount(data.shape.slice(2)) : 1;
  const shown = placesWhere(
    hidden.length / unit,
    (place) => !hidden[place * unit] && !Number.isNaN(data.values[place * unit]),
  );
  const wanted = Math.round(share * shown.length);
  const flips = new Int32Array(wanted * unit);
  let next = 0;
  new Random(seed, 'mask').choose(wanted, shown.length, (index) => {
    for (let k = 0; k < unit; k++) flips[next++] = shown[index] * unit + k;
  });
  return flips;
}

/** Cells of the plane, from `top` and `left` up to `bottom` and `right`, that `covers` accepts. */
interface Region {
  top: number;
  left: number;
  bottom: number;
  right: number;
  covers: (row: number, col: number) => boolean;
}

/** The cells that the box around the points touches, with a margin, cut to the plane. */
function bounds({ shape }: Data, points: Point[], margin: number): Omit<Region, 'covers'> {
  const xs = points.map(({ x }) => x);
  const ys = points.map(({ y }) => y);
  return {
    top: Math.max(0, Math.floor(Math.min(...ys) - margin)),
    left: Math.max(0, Math.floor(Math.min(...xs) - margin)),
    bottom: Math.min(shape[0], Math.floor(Math.max(...ys) + margin) + 1),
    right: Math.min(shape[1], Math.floor(Math.max(...xs) + margin) + 1),
  };
}

function rectangle(data: Data, from: Point, to: Point): Region {
  return { ...bounds(data, [from, to], 0), covers: () => true };
}

/** The cells whose centres lie within `radius` of the path, and always those under its points. */
function stroke(data: Data, points: Point[], radius: number): Region {
  const box = bounds(data, points, radius);
  const width = data.shape[1];
  const pieces = points.map((to, k) => {
    const from = points[Math.max(0, k - 1)];
    return { from, to, ...bounds(data, [from, to], radius) };
  });
  // Listing the pieces that cross each row keeps a long stroke from being tested whole at every cell.
  const byRow = new Map<number, typeof pieces>();
  const under = new Set(
    points.map(({ x, y }) => (x >= 0 && x < width ? Math.floor(y) * width + Math.floor(x) : -1)),
  );
  const covers = (row: number, col: number): boolean => {
    let crossing = byRow.get(row);
    if (!crossing)
      byRow.set(row, (crossing = pieces.filter(({ top, bottom }) => row >= top && row < bottom)));
    return crossing.some(
      ({ from, to, left, right }) =>
        col >= left &&
        col < right &&
        (distanceToSegment({ x: col + 0.5, y: row + 0.5 }, from, to) <= radius ||
          under.has(row * width + col)),
    );
  };
  return { ...box, covers };
}

function distanceToSegment(point: Point, from: Point, to: Point): number {
  const [dx, dy] = [to.x - from.x, to.y - from.y];
  const [px, py] = [point.x - from.x, point.y - from.y];
  const along = Math.max(0, Math.min(1, (px * dx + py * dy) / (dx * dx + dy * dy || 1)));
  return Math.sqrt((px - along * dx) ** 2 + (py - along * dy) ** 2);
}

function regionFlips(data: Data, hidden: Hidden, region: Region, erase: boolean): Int32Array {
  const { top, left, bottom, right, covers } = region;
  const changes = (place: number): boolean =>
    hidden[place] === Number(erase) && !Number.isNaN(data.values[place]);
  if (data.layout === 'sparse') {
    return placesWhere(hidden.length, (place) => {
      const row = data.rows[place];
      const col = data.cols[place];
      return row >= top && row < bottom && col >= left && col < right && changes(place) && covers(row, col);
    });
  }
  const depth = entryCount(data.shape.slice(2));
  const flips = new Int32Array(Math.max(0, bottom - top) * Math.max(0, right - left) * depth);
  let count = 0;
  for (let row = top; row < bottom; row++) {
    for (let col = left; col < right; col++) {
      if (!covers(row, col)) continue;
      const first = (row * data.shape[1] + col) * depth;
      for (let place = first; place < first + depth; place++) if (changes(place)) flips[count++] = place;
    }
  }
  return flips.slice(0, count);
}
