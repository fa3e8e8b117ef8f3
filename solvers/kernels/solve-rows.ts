import { at, blend, copyRun, get, getIndex, LANES, mulSub, REAL, set, splat } from './simd';
import { multiplyTile, TILE_COLS, TILE_ROWS } from './tile';

const BATCH: i32 = 64;
const NEGLIGIBLE_PIVOT: real = sizeof<real>() === 8 ? 1e-13 : 1e-6;

/**
 * Solves a positive semidefinite system, held as its upper triangle with the right-hand side as
 * column `size`, by symmetric elimination. An unknown that the data does not determine is set to 0.
 */
function solve(system: usize, stride: i32, size: i32, diagonal: usize, solution: usize): void {
  for (let k = 0; k < size; k++) {
    const row = at(system, k * stride);
    const pivot = get(row, k);
    const inverse: real = pivot > NEGLIGIBLE_PIVOT * get(diagonal, k) ? 1 / pivot : 0;
    set(diagonal, k, inverse);
    for (let i = k + 1; i < size; i++) {
      const factor = splat(get(row, i) * inverse);
      const other = at(system, i * stride);
      // Starting on a whole vector lets each load reuse the store before it.
      for (let j = i & -LANES; j <= size; j += LANES) {
        v128.store(at(other, j), mulSub(factor, v128.load(at(row, j)), v128.load(at(other, j))));
      }
    }
  }
  for (let k = size - 1; k >= 0; k--) {
    const row = at(system, k * stride);
    let rest = get(row, size);
    for (let j = size - 1; j > k; j--) rest -= get(row, j) * get(solution, j);
    set(solution, k, rest * get(diagonal, k));
  }
}

/**
 * For each sparse row (see sparse.ts), the x that minimises
 * Σ weight·(value − offsets[column] − ⟨x, B[column]⟩)² + Σ ridges[k]·x[k]². Offsets and weights may be null.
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
): void {
  const stride = (rank / TILE_COLS + 1) * TILE_COLS;
  const step = <usize>stride * REAL;
  const diagonal = scratch;
  const batch = at(diagonal, stride);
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
      for (let n = 0; n < count; n++) {
        const e = from + n;
        const column = getIndex(indexes, e);
        const stored = order ? getIndex(order, e) : e;
        const value = get(values, stored);
        const line = at(batch, n * stride);
        copyRun(line, at(b, column * bStride), rank);
        set(line, rank, offsets ? value - get(offsets, column) : value);
        if (weights) blend(line, line, rank + 1, sqrt<real>(get(weights, stored)), 0);
      }
      const keep: real = from === first ? 0 : 1;
      for (let r = 0; r < rank; r += TILE_ROWS) {
        for (let c = (r / TILE_COLS) * TILE_COLS; c <= rank; c += TILE_COLS) {
          const target = at(system, r * stride + c);
          multiplyTile(count, at(batch, r), step, at(batch, c), step, target, step, 1, keep);
        }
      }
    }
    for (let k = 0; k < rank; k++) {
      const entry = get(system, k * stride + k) + get(ridges, k);
      set(system, k * stride + k, entry);
      set(diagonal, k, entry);
    }
    solve(system, stride, rank, diagonal, solution);
  }
}
