/** How far gaps lie from known pixels, in steps that may be diagonal. */
import type { Canvas } from './canvas';

/** For each place, the steps from the nearest one outside `region`: 0 there, and at most `furthest`. */
export function depthsIn(
  [, height, width]: Canvas['extent'],
  area: number,
  region: Int32Array,
  furthest: number,
): Uint16Array {
  const depths = new Uint16Array(area);
  for (const place of region) depths[place] = furthest;
  const sweep = (place: number, way: number): void => {
    const [row, col] = [Math.floor(place / width) % height, place % width];
    const [before, after] = [col - way >= 0 && col - way < width, col + way >= 0 && col + way < width];
    let least = before ? depths[place - way] : furthest;
    if (row - way >= 0 && row - way < height) {
      const above = place - way * width;
      least = Math.min(
        least,
        depths[above],
        before ? depths[above - way] : furthest,
        after ? depths[above + way] : furthest,
      );
    }
    depths[place] = Math.min(depths[place], least + 1);
  };
  for (const place of region) sweep(place, 1);
  for (let k = region.length - 1; k >= 0; k--) sweep(region[k], -1);
  return depths;
}

export interface Holes {
  /** The gaps that belong to a hole of at least the given depth, and the others. */
  inside: Int32Array;
  outside: Int32Array;
}

export function splitByDepth({ extent, gaps }: Canvas, depths: Uint16Array, depth: number): Holes {
  const [, height, width] = extent;
  const isInside = new Uint8Array(depths.length);
  const reach = depth - 1;
  for (const gap of gaps) {
    if (depths[gap] > depth) isInside[gap] = 1;
    if (depths[gap] !== depth) continue;
    const [row, col] = [Math.floor(gap / width) % height, gap % width];
    for (let down = -Math.min(reach, row); down <= Math.min(reach, height - 1 - row); down++) {
      const centre = gap + down * width;
      isInside.fill(1, centre - Math.min(reach, col), centre + Math.min(reach, width - 1 - col) + 1);
    }
  }
  return {
    inside: gaps.filter((gap) => isInside[gap] === 1),
    outside: gaps.filter((gap) => isInside[gap] === 0),
  };
}
