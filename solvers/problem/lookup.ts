import { type Data, matrixShape, type Positions, type SparseData } from './data';

/** Links the entries of each row, from its last back to its first; −1 ends a chain. */
function chains(rows: Int32Array, rowCount: number): { last: Int32Array; earlier: Int32Array } {
  const last = new Int32Array(rowCount).fill(-1);
  const earlier = new Int32Array(rows.length);
  for (let e = 0; e < rows.length; e++) {
    earlier[e] = last[rows[e]];
    last[rows[e]] = e;
  }
  return { last, earlier };
}

/** For each position, its first place among the stored values, or −1. Takes linear time. */
export function findPlaces(data: Data, { rows, cols }: Positions): Int32Array {
  const [height, width] = matrixShape(data.shape);
  if (data.layout === 'dense') return rows.map((row, e) => row * width + cols[e]);
  const stored = chains(data.rows, height);
  const asked = rows === data.rows ? stored : chains(rows, height);
  const latest = new Int32Array(width).fill(-1);
  const places = new Int32Array(rows.length);
  for (let row = 0; row < height; row++) {
    if (asked.last[row] < 0) continue;
    for (let e = stored.last[row]; e >= 0; e = stored.earlier[e]) latest[data.cols[e]] = e;
    for (let e = asked.last[row]; e >= 0; e = asked.earlier[e]) {
      const place = latest[cols[e]];
      places[e] = place >= 0 && data.rows[place] === row ? place : -1;
    }
  }
  return places;
}

/** The places of two entries at one position, if there are any. */
export function findRepeat(data: SparseData): [first: number, second: number] | undefined {
  const firsts = findPlaces(data, data);
  const second = firsts.findIndex((first, place) => first !== place);
  return second < 0 ? undefined : [firsts[second], second];
}
