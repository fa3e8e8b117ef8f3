import { release } from '../release';
import { type Data, matrixShape, type Positions, type SparseData } from './data';

/** The wanted rows' entries, sorted: those of row i are starts[i] up to starts[i + 1], each a column and then its place. */
function byRow({ rows, cols }: Positions, wanted: Uint8Array): { starts: Int32Array; pairs: Int32Array } {
  const height = wanted.length;
  const starts = new Int32Array(height + 1);
  for (let e = 0; e < rows.length; e++) starts[rows[e] + 1] += wanted[rows[e]];
  for (let row = 0; row < height; row++) starts[row + 1] += starts[row];
  const next = starts.slice();
  const pairs = new Int32Array(2 * starts[height]);
  for (let e = 0; e < rows.length; e++) {
    if (!wanted[rows[e]]) continue;
    const slot = 2 * next[rows[e]]++;
    pairs[slot] = cols[e];
    pairs[slot + 1] = e;
  }
  return { starts, pairs };
}

/** For each position, its first place among the stored values, or −1. Takes linear time. */
export function findPlaces(data: Data, positions: Positions): Int32Array {
  const [height, width] = matrixShape(data.shape);
  if (data.layout === 'dense') return positions.rows.map((row, e) => row * width + positions.cols[e]);
  const wanted = new Uint8Array(height);
  for (let e = 0; e < positions.rows.length; e++) wanted[positions.rows[e]] = 1;
  const stored = byRow(data, wanted);
  const asked = positions === data ? stored : byRow(positions, wanted);
  const inRow = new Int32Array(width).fill(-1);
  const places = new Int32Array(positions.rows.length);
  for (let row = 0; row < height; row++) {
    const [first, end] = [2 * stored.starts[row], 2 * stored.starts[row + 1]];
    for (let at = end - 2; at >= first; at -= 2) inRow[stored.pairs[at]] = stored.pairs[at + 1];
    for (let at = 2 * asked.starts[row]; at < 2 * asked.starts[row + 1]; at += 2) {
      places[asked.pairs[at + 1]] = inRow[asked.pairs[at]];
    }
    for (let at = first; at < end; at += 2) inRow[stored.pairs[at]] = -1;
  }
  release(stored.pairs);
  return places;
}

/** The places of two entries at one position, if there are any. */
export function findRepeat(data: SparseData): [first: number, second: number] | undefined {
  const firsts = findPlaces(data, data);
  const second = firsts.findIndex((first, place) => first !== place);
  return second < 0 ? undefined : [firsts[second], second];
}
