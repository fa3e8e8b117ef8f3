import { at, get, getIndex, LANES, mulAdd, set, splat } from './simd';

/** Row t of the target is the sum over k of row k of `factors` times row t + shifts[k] of the source, where that exists. */
export function filterRows(
  chunk: i32,
  _scratch: usize,
  blockRows: i32,
  rows: i32,
  cols: i32,
  target: usize,
  source: usize,
  sourceRows: i32,
  taps: i32,
  shifts: usize,
  factors: usize,
): void {
  for (let t = chunk * blockRows; t < min(rows, (chunk + 1) * blockRows); t++) {
    let j = 0;
    for (; j + LANES <= cols; j += LANES) {
      let sums = splat(0);
      for (let k = 0; k < taps; k++) {
        const row = t + getIndex(shifts, k);
        if (<u32>row < <u32>sourceRows)
          sums = mulAdd(v128.load(at(factors, k * cols + j)), v128.load(at(source, row * cols + j)), sums);
      }
      v128.store(at(target, t * cols + j), sums);
    }
    for (; j < cols; j++) {
      let sum: real = 0;
      for (let k = 0; k < taps; k++) {
        const row = t + getIndex(shifts, k);
        if (<u32>row < <u32>sourceRows) sum += get(factors, k * cols + j) * get(source, row * cols + j);
      }
      set(target, t * cols + j, sum);
    }
  }
}
