import { at, get, LANES, mul, mulAdd, mulSub, REAL, set, splat, sumLanes, VECTOR } from './simd';

/** Bands of rows stay with one chunk from step to step, and so in one core's cache. `chunks` is a power of 2. */
export function isOwnRow(row: i32, chunk: i32, chunks: i32): bool {
  return ((row >> 3) & (chunks - 1)) === chunk;
}

/**
 * The inner loop of tridiagonalisation, from row `first` on: A −= vwᵀ + wvᵀ, then p = A·u, in one
 * pass. A is its upper triangle, widened so that each row starts on a whole vector. It takes two rows
 * and whole vectors at a time, so A and the vectors are padded with zeros. Each chunk writes its
 * part of the sum to its own p, one after another.
 */
export function updateAndMultiply(
  chunk: i32,
  _scratch: usize,
  chunks: i32,
  a: usize,
  stride: i32,
  first: i32,
  size: i32,
  v: usize,
  w: usize,
  u: usize,
  p: usize,
): void {
  const end = <usize>size * REAL;
  p = at(p, chunk * stride);
  for (let j = first & -4; j < stride; j += LANES) v128.store(at(p, j), splat(0));
  for (let i = first & -2; i < size; i += 2) {
    if (!isOwnRow(i, chunk, chunks)) continue;
    const upper = at(a, i * stride);
    const lower = at(upper, stride);
    const vUpper = splat(get(v, i)), wUpper = splat(get(w, i)), uUpper = splat(get(u, i)); // prettier-ignore
    const vLower = splat(get(v, i + 1)), wLower = splat(get(w, i + 1)), uLower = splat(get(u, i + 1)); // prettier-ignore

    // The block on the diagonal is stored whole, so it stands for no mirror image.
    let j = <usize>(i & -LANES) * REAL;
    let x = mulSub(vUpper, v128.load(w + j), mulSub(wUpper, v128.load(v + j), v128.load(upper + j)));
    let y = mulSub(vLower, v128.load(w + j), mulSub(wLower, v128.load(v + j), v128.load(lower + j)));
    v128.store(upper + j, x);
    v128.store(lower + j, y);
    let upperSum = mul(x, v128.load(u + j));
    let lowerSum = mul(y, v128.load(u + j));

    for (j += VECTOR; j < end; j += VECTOR) {
      const vj = v128.load(v + j);
      x = mulSub(wUpper, vj, v128.load(upper + j));
      y = mulSub(wLower, vj, v128.load(lower + j));
      const wj = v128.load(w + j);
      x = mulSub(vUpper, wj, x);
      y = mulSub(vLower, wj, y);
      v128.store(upper + j, x);
      v128.store(lower + j, y);
      const uj = v128.load(u + j);
      upperSum = mulAdd(x, uj, upperSum);
      lowerSum = mulAdd(y, uj, lowerSum);
      v128.store(p + j, mulAdd(y, uLower, mulAdd(x, uUpper, v128.load(p + j))));
    }
    set(p, i, get(p, i) + sumLanes(upperSum));
    set(p, i + 1, get(p, i + 1) + sumLanes(lowerSum));
  }
}
