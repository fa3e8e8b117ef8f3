import { add, LANES, mul, mulAdd, splat } from './simd';

// 3 rows by 3 vectors is the largest tile whose sums and operands fit in x86's 16 vector registers.
export const TILE_ROWS: i32 = 3;
export const TILE_COLS: i32 = 3 * LANES;

function storeRow(c: usize, s0: v128, s1: v128, s2: v128, alpha: real, beta: real): void {
  const a = splat(alpha);
  let t0 = mul(a, s0);
  let t1 = mul(a, s1);
  let t2 = mul(a, s2);
  if (beta !== 0) {
    const b = splat(beta);
    t0 = add(t0, mul(b, v128.load(c)));
    t1 = add(t1, mul(b, v128.load(c, 16)));
    t2 = add(t2, mul(b, v128.load(c, 32)));
  }
  v128.store(c, t0);
  v128.store(c, t1, 16);
  v128.store(c, t2, 32);
}

/** One tile of C = alpha·Σ aᵀb + beta·C, over `depth` rows of a and b. Steps are in bytes. */
export function multiplyTile(
  depth: i32,
  a: usize,
  aStep: usize,
  b: usize,
  bStep: usize,
  c: usize,
  cStep: usize,
  alpha: real,
  beta: real,
): void {
  let c00 = splat(0), c01 = c00, c02 = c00; // prettier-ignore
  let c10 = c00, c11 = c00, c12 = c00; // prettier-ignore
  let c20 = c00, c21 = c00, c22 = c00; // prettier-ignore
  const end = b + <usize>depth * bStep;
  do {
    const b0 = v128.load(b);
    const b1 = v128.load(b, 16);
    const b2 = v128.load(b, 32);
    let x = v128.load_splat<real>(a);
    c00 = mulAdd(x, b0, c00);
    c01 = mulAdd(x, b1, c01);
    c02 = mulAdd(x, b2, c02);
    x = v128.load_splat<real>(a, sizeof<real>());
    c10 = mulAdd(x, b0, c10);
    c11 = mulAdd(x, b1, c11);
    c12 = mulAdd(x, b2, c12);
    x = v128.load_splat<real>(a, 2 * sizeof<real>());
    c20 = mulAdd(x, b0, c20);
    c21 = mulAdd(x, b1, c21);
    c22 = mulAdd(x, b2, c22);
    a += aStep;
    b += bStep;
  } while (b !== end);
  storeRow(c, c00, c01, c02, alpha, beta);
  storeRow(c + cStep, c10, c11, c12, alpha, beta);
  storeRow(c + 2 * cStep, c20, c21, c22, alpha, beta);
}
