/** Finding, for patches on a grid that covers some gaps, the patches most like them. */
import { allocate, runKernel } from '../../engine/engine';
import { entryCount } from '../../linalg/tensor';
import type { Canvas, Extent } from './canvas';

export interface Grouping {
  patch: number[];
  /** Between reference patches. */
  stride: number[];
  /** The size of the box in which similar patches are sought. */
  search: number[];
  members: number;
}

/** The corners of a reference patch and of its search box. */
export interface Reference {
  corner: number[];
  box: number[];
}

export interface Groups {
  /** The members' corners, the reference first, and their distances from it. */
  places: Int32Array;
  distances: Float32Array;
}

/** Moves the grid by amounts that never repeat. */
const SHIFTS = [0.5, 0.7549, 0.5698];

/** Cuts everything down to what the canvas has room for. */
export function fitted(grouping: Grouping, extent: Extent): Grouping {
  const patch = grouping.patch.map((side, axis) => Math.min(side, extent[axis]));
  const search = grouping.search.map((side, axis) => Math.min(side, extent[axis] - patch[axis] + 1));
  return { ...grouping, patch, search, members: Math.min(grouping.members, entryCount(search)) };
}

export function placeOf([, height, width]: Extent, [frame, row, col]: number[]): number {
  return (frame * height + row) * width + col;
}

export function pointOf([, height, width]: readonly number[], place: number): number[] {
  return [Math.floor(place / (height * width)), Math.floor(place / width) % height, place % width];
}

/** From a patch's corner to each of its values. */
export function patchOffsets(extent: Extent, patch: number[]): Int32Array {
  const offsets = allocate(Int32Array, entryCount(patch));
  offsets.forEach((_, k) => (offsets[k] = placeOf(extent, pointOf(patch, k))));
  return offsets;
}

/** The search box about a corner, kept within the canvas. */
export function boxAround(centre: number[], extent: Extent, { patch, search }: Grouping): number[] {
  return centre.map((at, axis) =>
    Math.max(0, Math.min(at - (search[axis] >> 1), extent[axis] - patch[axis] + 1 - search[axis])),
  );
}

/** The patches of the grid that hold one of the gaps. Each `turn` has another grid. */
export function referencesOver(
  gaps: Int32Array,
  extent: Extent,
  grouping: Grouping,
  turn: number,
): Reference[] {
  const { patch, stride } = grouping;
  const starts = extent.map((length, axis) => {
    const last = length - patch[axis];
    const shift = Math.floor(stride[axis] * ((turn * SHIFTS[axis]) % 1));
    const all = Array.from(
      { length: Math.ceil((last + shift) / stride[axis]) + 1 },
      (_, k) => k * stride[axis] - shift,
    );
    return [...new Set(all.map((at) => Math.max(0, Math.min(last, at))))];
  });
  const [frames, rows, cols] = starts.map((firsts, axis) => {
    const covering = Array.from({ length: extent[axis] }, (): number[] => []);
    firsts.forEach((first, k) => {
      for (let at = first; at < first + patch[axis]; at++) covering[at].push(k);
    });
    return covering;
  });
  const grid = starts.map(({ length }) => length);
  const isNeeded = new Uint8Array(entryCount(grid));
  const [, height, width] = extent;
  for (const gap of gaps) {
    const line = Math.floor(gap / width);
    for (const frame of frames[Math.floor(line / height)])
      for (const row of rows[line % height])
        for (const col of cols[gap - line * width]) isNeeded[(frame * grid[1] + row) * grid[2] + col] = 1;
  }
  const references: Reference[] = [];
  isNeeded.forEach((needed, k) => {
    if (!needed) return;
    const corner = pointOf(grid, k).map((index, axis) => starts[axis][index]);
    references.push({ corner, box: boxAround(corner, extent, grouping) });
  });
  return references;
}

export const GROUPS_PER_CHUNK = 8;

/** `doubts` holds a distance to add for the patch at each corner. */
export function findGroups(
  { extent, x, trust }: Canvas,
  references: Reference[],
  { search, members }: Grouping,
  offsets: Int32Array,
  doubts?: Float32Array,
): Groups {
  const count = references.length;
  const table = allocate(Int32Array, 5 * count);
  references.forEach(({ corner, box }, k) =>
    table.set([placeOf(extent, corner), placeOf(extent, box), ...search], 5 * k),
  );
  const places = allocate(Int32Array, count * members);
  const distances = allocate(Float32Array, count * members);
  // prettier-ignore
  runKernel('matchPatches', Float32Array, Math.ceil(count / GROUPS_PER_CHUNK), GROUPS_PER_CHUNK, count, table, x, trust,
    doubts, extent[1] * extent[2], extent[2], offsets, offsets.length, members, places, distances);
  return { places, distances };
}
