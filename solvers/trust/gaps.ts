/** Where the gaps are: counts along each axis, and samples of their positions. */
import { around } from '../linalg/tensor';
import {
  countPresent,
  type Data,
  eachPresent,
  entryCount,
  matrixShape,
  type Positions,
} from '../problem/data';
import { findPlaces } from '../problem/lookup';
import type { Random } from '../random';

/** Each position's index along one axis. */
export function indexesAlong(shape: readonly number[], axis: number, { rows, cols }: Positions): Int32Array {
  if (axis === 0) return rows;
  if (shape.length === 2) return cols;
  const { length, inner } = around(shape, axis);
  const indexes = new Int32Array(cols.length);
  for (let e = 0; e < cols.length; e++) indexes[e] = Math.floor(cols[e] / inner) % length;
  return indexes;
}

/** For each axis, how many entries are known at each index. */
export function countsByAxis(data: Data): Int32Array[] {
  const { shape } = data;
  const [byRow, byColumn] = matrixShape(shape).map((length) => new Int32Array(length));
  eachPresent(data, (_value, row, col) => {
    byRow[row]++;
    byColumn[col]++;
  });
  return shape.map((_, axis) => {
    if (axis === 0) return byRow;
    const { length, inner } = around(shape, axis);
    const counts = new Int32Array(length);
    byColumn.forEach((count, col) => (counts[Math.floor(col / inner) % length] += count));
    return counts;
  });
}

export function positionsOf(shape: readonly number[], places: ArrayLike<number>): Positions {
  const [, width] = matrixShape(shape);
  const [rows, cols] = [new Int32Array(places.length), new Int32Array(places.length)];
  for (let e = 0; e < places.length; e++) {
    rows[e] = Math.floor(places[e] / width);
    cols[e] = places[e] - rows[e] * width;
  }
  return { rows, cols };
}

export function pick({ rows, cols }: Positions, chosen: Int32Array): Positions {
  return { rows: chosen.map((e) => rows[e]), cols: chosen.map((e) => cols[e]) };
}

/** All the gaps in order, or about `most` of them, each as likely as any other. */
export function sampleGaps(data: Data, most: number, random: Random): Positions {
  const entries = entryCount(data.shape);
  const missing = entries - countPresent(data);
  // Skipping ahead by random lengths takes time in proportion to the sample, not to the matrix.
  const logSkipped = Math.log1p(-Math.min(1, most / missing));
  const places: number[] = [];
  for (let place = -1; missing > 0;) {
    place += 1 + (missing <= most ? 0 : Math.floor(Math.log(1 - random.uniform()) / logSkipped));
    if (place >= entries) break;
    if (data.layout === 'sparse' || Number.isNaN(data.values[place])) places.push(place);
  }
  const positions = positionsOf(data.shape, places);
  if (data.layout === 'dense') return positions;
  const stored = findPlaces(data, positions);
  return pick(
    positions,
    stored.map((place, e) => (place < 0 ? e : -1)).filter((e) => e >= 0),
  );
}
