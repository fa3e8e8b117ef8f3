// Small positive semidefinite systems, held as an upper triangle with the right-hand sides as further columns.
import { at, get, LANES, mul, mulAdd, mulSub, REAL, set, splat, sumLanes } from './simd';
import { multiplyTile, TILE_COLS, TILE_ROWS } from './tile';

const NEGLIGIBLE_PIVOT: real = sizeof<real>() === 8 ? 1e-13 : 1e-6;

/** The stride of a system with this many columns. It needs as many rows, rounded up to whole tiles. */
export function wholeTiles(cols: i32): i32 {
  return ((cols + TILE_COLS - 1) / TILE_COLS) * TILE_COLS;
}

/**
 * Replaces [A | B] by [U | U⁻ᵀB], where UᵀU = A, and writes 1/U[k][k] to `inverses`. That is 0 for an
 * unknown that the system does not determine, which is then left out.
 */
export function factorise(system: usize, stride: i32, size: i32, cols: i32, inverses: usize): void {
  const step = <usize>stride * REAL;
  for (let k = 0; k < size; k++) set(inverses, k, get(system, k * stride + k));
  for (let top = 0; top < size; top += TILE_ROWS) {
    for (let c = (top / TILE_COLS) * TILE_COLS; top > 0 && c < cols; c += TILE_COLS) {
      multiplyTile(
        top,
        at(system, top),
        step,
        at(system, c),
        step,
        at(system, top * stride + c),
        step,
        -1,
        1,
      );
    }
    const end = min(size, top + TILE_ROWS);
    for (let k = top; k < end; k++) {
      const row = at(system, k * stride);
      const pivot = get(row, k);
      const inverse: real = pivot > NEGLIGIBLE_PIVOT * get(inverses, k) ? 1 / sqrt<real>(pivot) : 0;
      set(inverses, k, inverse);
      // Starting on a whole vector lets each load reuse the store before it.
      const first = k & -LANES;
      for (let j = first; j < cols; j += LANES)
        v128.store(at(row, j), mul(splat(inverse), v128.load(at(row, j))));
      for (let i = k + 1; i < end; i++) {
        const factor = splat(get(row, i));
        const other = at(system, i * stride);
        for (let j = first; j < cols; j += LANES) {
          v128.store(at(other, j), mulSub(factor, v128.load(at(row, j)), v128.load(at(other, j))));
        }
      }
    }
  }
}

/** Solves U·x = the given column of a factorised system. */
export function substitute(
  system: usize,
  stride: i32,
  size: i32,
  column: i32,
  inverses: usize,
  x: usize,
): void {
  for (let k = size - 1; k >= 0; k--) {
    const row = at(system, k * stride);
    let sums = splat(0);
    let j = size;
    for (; j - LANES > k + 1; j -= LANES) {
      sums = mulAdd(v128.load(at(row, j - LANES)), v128.load(at(x, j - LANES)), sums);
    }
    let rest = get(row, column) - sumLanes(sums);
    while (--j > k) rest -= get(row, j) * get(x, j);
    set(x, k, rest * get(inverses, k));
  }
}

/** The upper triangle of `keep`·target + LᵀL, in whole tiles. L has `count` lines, of the same stride. */
export function addGram(
  target: usize,
  lines: usize,
  count: i32,
  stride: i32,
  size: i32,
  cols: i32,
  keep: real,
): void {
  const step = <usize>stride * REAL;
  for (let r = 0; r < size; r += TILE_ROWS) {
    for (let c = (r / TILE_COLS) * TILE_COLS; c < cols; c += TILE_COLS) {
      multiplyTile(count, at(lines, r), step, at(lines, c), step, at(target, r * stride + c), step, 1, keep);
    }
  }
}
