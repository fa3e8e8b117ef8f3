import { at, get, LANES, mulAdd, mulSub, REAL, set, splat, sumLanes, VECTOR } from './simd';
import { isOwnRow } from './symmetric';

/**
 * `updateAndMultiply` for a Hermitian matrix: A −= vwᴴ + wvᴴ, then p = A·u. Each row of A, and each
 * vector, is `stride` real parts followed by as many imaginary parts.
 */
export function updateAndMultiplyHermitian(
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
  const imaginary = <usize>stride * REAL;
  p = at(p, 2 * chunk * stride);
  for (let j = 0; j < 2 * stride; j += LANES) v128.store(at(p, j), splat(0));
  for (let i = first; i < size; i++) {
    if (!isOwnRow(i, chunk, chunks)) continue;
    const row = at(a, 2 * i * stride);
    const start = <usize>(i & -LANES) * REAL;
    // Two loops, because one would need more vector registers than there are.
    const vRe = splat(get(v, i)), vIm = splat(get(v, stride + i)); // prettier-ignore
    const wRe = splat(get(w, i)), wIm = splat(get(w, stride + i)); // prettier-ignore
    for (let j = start, k = start + imaginary; j < end; j += VECTOR, k += VECTOR) {
      let re = v128.load(w + j);
      let im = v128.load(w + k);
      const x = mulSub(vIm, im, mulSub(vRe, re, v128.load(row + j)));
      const y = mulAdd(vRe, im, mulSub(vIm, re, v128.load(row + k)));
      re = v128.load(v + j);
      im = v128.load(v + k);
      v128.store(row + j, mulSub(wIm, im, mulSub(wRe, re, x)));
      v128.store(row + k, mulAdd(wRe, im, mulSub(wIm, re, y)));
    }

    const uRe = splat(get(u, i)), uIm = splat(get(u, stride + i)); // prettier-ignore
    let reRe = splat(0), imIm = reRe, reIm = reRe, imRe = reRe; // prettier-ignore
    for (let j = start, k = start + imaginary; j < end; j += VECTOR, k += VECTOR) {
      const x = v128.load(row + j);
      const y = v128.load(row + k);
      const re = v128.load(u + j);
      const im = v128.load(u + k);
      reRe = mulAdd(x, re, reRe);
      imIm = mulAdd(y, im, imIm);
      reIm = mulAdd(x, im, reIm);
      imRe = mulAdd(y, re, imRe);
      // The block on the diagonal is stored whole, so it stands for no mirror image.
      if (j === start) continue;
      v128.store(p + j, mulAdd(y, uIm, mulAdd(x, uRe, v128.load(p + j))));
      v128.store(p + k, mulSub(y, uRe, mulAdd(x, uIm, v128.load(p + k))));
    }
    set(p, i, get(p, i) + sumLanes(reRe) - sumLanes(imIm));
    set(p, stride + i, get(p, stride + i) + sumLanes(reIm) + sumLanes(imRe));
  }
}
