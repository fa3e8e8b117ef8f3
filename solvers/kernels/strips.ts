// A strip is a few columns of a matrix, four vectors wide, stored on their own so that they stay in
// the fastest cache while a long sequence of reflections or rotations passes over them.
import { at, get, getIndex, mul, mulAdd, mulSub, REAL, splat } from './simd';

const ROW: usize = 64;

/**
 * Applies `count` Householder reflections I − tau·vvᵀ to one strip, from row `first` of `vectors` in
 * the given direction (1 or −1). Vector k is 0 before its entry k.
 */
export function reflect(
  chunk: i32,
  _scratch: usize,
  strips: usize,
  rows: i32,
  vectors: usize,
  vectorStride: i32,
  taus: usize,
  first: i32,
  count: i32,
  direction: i32,
): void {
  const strip = strips + <usize>chunk * <usize>rows * ROW;
  const end = strip + <usize>rows * ROW;
  const zero = splat(0);
  let w0 = zero, w1 = zero, w2 = zero, w3 = zero; // prettier-ignore
  let current = first;
  // Each pass finishes one reflection and takes the products with the next, so it reads the strip once.
  for (let pass = 0; pass <= count; pass++) {
    const next = first + min(pass, count - 1) * direction;
    const top = min(current, next);
    let v = at(vectors, current * vectorStride + top);
    let u = at(vectors, next * vectorStride + top);
    let s0 = zero, s1 = zero, s2 = zero, s3 = zero; // prettier-ignore
    for (let row = strip + <usize>top * ROW; row < end; row += ROW, v += REAL, u += REAL) {
      const vi = v128.load_splat<real>(v);
      const ui = v128.load_splat<real>(u);
      let x = mulSub(vi, w0, v128.load(row));
      v128.store(row, x);
      s0 = mulAdd(ui, x, s0);
      x = mulSub(vi, w1, v128.load(row, 16));
      v128.store(row, x, 16);
      s1 = mulAdd(ui, x, s1);
      x = mulSub(vi, w2, v128.load(row, 32));
      v128.store(row, x, 32);
      s2 = mulAdd(ui, x, s2);
      x = mulSub(vi, w3, v128.load(row, 48));
      v128.store(row, x, 48);
      s3 = mulAdd(ui, x, s3);
    }
    const tau = splat(get(taus, next));
    w0 = mul(tau, s0);
    w1 = mul(tau, s1);
    w2 = mul(tau, s2);
    w3 = mul(tau, s3);
    current = next;
  }
}

/**
 * Plays recorded sweeps of plane rotations backwards over one strip. A sweep is three integers: its
 * first row, its last row, and where its (cosine, sine) pairs end. Sweeps that begin below
 * `lowestRows[chunk]` would only meet zeros.
 */
export function rotate(
  chunk: i32,
  _scratch: usize,
  strips: usize,
  rows: i32,
  sweeps: usize,
  sweepCount: i32,
  rotations: usize,
  lowestRows: usize,
): void {
  const strip = strips + <usize>chunk * <usize>rows * ROW;
  let sweep = sweepCount - 1;
  while (sweep >= 0 && getIndex(sweeps, 3 * sweep) > getIndex(lowestRows, chunk)) sweep--;
  for (; sweep >= 0; sweep--) {
    let row = strip + <usize>getIndex(sweeps, 3 * sweep) * ROW;
    const last = strip + <usize>getIndex(sweeps, 3 * sweep + 1) * ROW;
    let pair = at(rotations, getIndex(sweeps, 3 * sweep + 2));
    let x0 = v128.load(row);
    let x1 = v128.load(row, 16);
    let x2 = v128.load(row, 32);
    let x3 = v128.load(row, 48);
    for (; row < last; row += ROW) {
      pair -= 2 * REAL;
      const c = v128.load_splat<real>(pair);
      const s = v128.load_splat<real>(pair, sizeof<real>());
      let y = v128.load(row, 64);
      v128.store(row, mulAdd(c, x0, mul(s, y)));
      x0 = mulSub(s, x0, mul(c, y));
      y = v128.load(row, 80);
      v128.store(row, mulAdd(c, x1, mul(s, y)), 16);
      x1 = mulSub(s, x1, mul(c, y));
      y = v128.load(row, 96);
      v128.store(row, mulAdd(c, x2, mul(s, y)), 32);
      x2 = mulSub(s, x2, mul(c, y));
      y = v128.load(row, 112);
      v128.store(row, mulAdd(c, x3, mul(s, y)), 48);
      x3 = mulSub(s, x3, mul(c, y));
    }
    v128.store(row, x0);
    v128.store(row, x1, 16);
    v128.store(row, x2, 32);
    v128.store(row, x3, 48);
  }
}
