import { addGram, factorise, substitute, wholeTiles } from './cholesky';
import { at, copyRun, get, getIndex, scaleRun, set } from './simd';

const BATCH: i32 = 64;

/**
 * For each sparse row (see sparse.ts), the x that minimises
 * Σ weight·(value − offsets[column] − ⟨x, B[column]⟩)² + Σ ridges[k]·x[k]². Offsets and weights may be null.
 * Standard normal numbers in `draws`, laid out like x, become a draw from that regression's posterior.
 */
export function solveRows(
  chunk: i32,
  scratch: usize,
  bounds: usize,
  starts: usize,
  indexes: usize,
  order: usize,
  values: usize,
  offsets: usize,
  weights: usize,
  rank: i32,
  ridges: usize,
  b: usize,
  bStride: i32,
  x: usize,
  xStride: i32,
  draws: usize,
): void {
  const stride = wholeTiles(rank + 1);
  const inverses = scratch;
  const targets = at(inverses, stride);
  const batch = at(targets, BATCH);
  const system = at(batch, BATCH * stride);
  for (let k = 0; k < (BATCH + stride) * stride; k++) set(batch, k, 0);

  for (let i = getIndex(bounds, chunk); i < getIndex(bounds, chunk + 1); i++) {
    const first = getIndex(starts, i);
    const last = getIndex(starts, i + 1);
    const solution = at(x, i * xStride);
    if (first === last) {
      for (let k = 0; k < rank; k++) set(solution, k, 0);
      continue;
    }
    // With the target as one more column, a single Gram matrix holds both sides of the equations.
    for (let from = first; from < last; from += BATCH) {
      const count = min(BATCH, last - from);
      // In a loop of its own, many reads from far apart can be under way at once.
      for (let n = 0, e = from; n < count; n++, e++) {
        const column = getIndex(indexes, e);
        const value = get(values, order ? getIndex(order, e) : e);
        set(targets, n, offsets ? value - get(offsets, column) : value);
        // Only to bring both ends of the row into the cache; the copy below overwrites it.
        set(batch, n * stride, get(b, column * bStride) + get(b, column * bStride + rank - 1));
      }
      for (let n = 0, e = from; n < count; n++, e++) {
        const line = at(batch, n * stride);
        copyRun(line, at(b, getIndex(indexes, e) * bStride), rank);
        set(line, rank, get(targets, n));
        if (weights) scaleRun(line, rank + 1, sqrt<real>(get(weights, order ? getIndex(order, e) : e)));
      }
      addGram(system, batch, count, stride, rank, rank + 1, from === first ? 0 : 1);
    }
    for (let k = 0; k < rank; k++) set(system, k * stride + k, get(system, k * stride + k) + get(ridges, k));
    factorise(system, stride, rank, rank + 1, inverses);
    substitute(system, stride, rank, rank, inverses, solution);
    if (!draws) continue;
    const draw = at(draws, i * xStride);
    for (let k = 0; k < rank; k++)
      set(system, k * stride + rank, get(system, k * stride + rank) + get(draw, k));
    substitute(system, stride, rank, rank, inverses, draw);
  }
}
