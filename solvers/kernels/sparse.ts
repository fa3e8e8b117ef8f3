// Sparse matrices are compressed rows: row i holds entries starts[i] to starts[i + 1], in the columns
// `indexes`. A chunk covers rows bounds[chunk] to bounds[chunk + 1].
import { add, at, blend, get, getIndex, LANES, mulAdd, set, splat, sumLanes } from './simd';

/**
 * C = alpha·S·B + beta·C. Entry e has the value values[order[e]], or values[e] where order is null.
 * It reads up to six vectors past the end of a row of B and discards those sums.
 */
export function sparseMultiply(
  chunk: i32,
  scratch: usize,
  bounds: usize,
  starts: usize,
  indexes: usize,
  order: usize,
  values: usize,
  cols: i32,
  b: usize,
  bStride: i32,
  c: usize,
  cStride: i32,
  alpha: real,
  beta: real,
): void {
  for (let i = getIndex(bounds, chunk); i < getIndex(bounds, chunk + 1); i++) {
    const first = getIndex(starts, i);
    const last = getIndex(starts, i + 1);
    for (let j = 0; j < cols; j += 6 * LANES) {
      if (cols - j <= 2 * LANES) {
        let t0 = splat(0), t1 = t0; // prettier-ignore
        for (let e = first; e < last; e++) {
          const value = v128.load_splat<real>(at(values, order ? getIndex(order, e) : e));
          const row = at(b, getIndex(indexes, e) * bStride + j);
          t0 = mulAdd(value, v128.load(row), t0);
          t1 = mulAdd(value, v128.load(row, 16), t1);
        }
        v128.store(scratch, t0);
        v128.store(scratch, t1, 16);
        blend(at(c, i * cStride + j), scratch, cols - j, alpha, beta);
        break;
      }
      let s0 = splat(0), s1 = s0, s2 = s0, s3 = s0, s4 = s0, s5 = s0; // prettier-ignore
      for (let e = first; e < last; e++) {
        const value = v128.load_splat<real>(at(values, order ? getIndex(order, e) : e));
        const row = at(b, getIndex(indexes, e) * bStride + j);
        s0 = mulAdd(value, v128.load(row), s0);
        s1 = mulAdd(value, v128.load(row, 16), s1);
        s2 = mulAdd(value, v128.load(row, 32), s2);
        s3 = mulAdd(value, v128.load(row, 48), s3);
        s4 = mulAdd(value, v128.load(row, 64), s4);
        s5 = mulAdd(value, v128.load(row, 80), s5);
      }
      v128.store(scratch, s0);
      v128.store(scratch, s1, 16);
      v128.store(scratch, s2, 32);
      v128.store(scratch, s3, 48);
      v128.store(scratch, s4, 64);
      v128.store(scratch, s5, 80);
      blend(at(c, i * cStride + j), scratch, min(6 * LANES, cols - j), alpha, beta);
    }
  }
}

/** The entries of A·Bᵀ at a sparse pattern. */
export function sampleProduct(
  chunk: i32,
  _scratch: usize,
  bounds: usize,
  starts: usize,
  indexes: usize,
  rank: i32,
  a: usize,
  aStride: i32,
  b: usize,
  bStride: i32,
  values: usize,
): void {
  for (let i = getIndex(bounds, chunk); i < getIndex(bounds, chunk + 1); i++) {
    const left = at(a, i * aStride);
    const last = getIndex(starts, i + 1);
    for (let e = getIndex(starts, i); e < last; e++) {
      const right = at(b, getIndex(indexes, e) * bStride);
      let even = splat(0);
      let odd = even;
      let k = 0;
      for (; k + 2 * LANES <= rank; k += 2 * LANES) {
        even = mulAdd(v128.load(at(left, k)), v128.load(at(right, k)), even);
        odd = mulAdd(v128.load(at(left, k), 16), v128.load(at(right, k), 16), odd);
      }
      let sum = sumLanes(add(even, odd));
      for (; k < rank; k++) sum += get(left, k) * get(right, k);
      set(values, e, sum);
    }
  }
}
