import { at, get, LANES, mul, mulAdd, set, splat, sumLanes } from './simd';

/** target = a·x + b·y + c·z over one block. Writes the block's ‖target‖² and ⟨target, x⟩ to `sums`. */
export function combine(
  chunk: i32,
  _scratch: usize,
  blockLength: i32,
  length: i32,
  target: usize,
  a: real,
  x: usize,
  b: real,
  y: usize,
  c: real,
  z: usize,
  sums: usize,
): void {
  const aLanes = splat(a), bLanes = splat(b), cLanes = splat(c); // prettier-ignore
  let squareLanes = splat(0);
  let overlapLanes = squareLanes;
  const end = min((chunk + 1) * blockLength, length);
  let i = chunk * blockLength;
  for (; i + LANES <= end; i += LANES) {
    const first = v128.load(at(x, i));
    const value = mulAdd(
      cLanes,
      v128.load(at(z, i)),
      mulAdd(bLanes, v128.load(at(y, i)), mul(aLanes, first)),
    );
    if (target) v128.store(at(target, i), value);
    squareLanes = mulAdd(value, value, squareLanes);
    overlapLanes = mulAdd(value, first, overlapLanes);
  }
  let squares = sumLanes(squareLanes);
  let overlap = sumLanes(overlapLanes);
  for (; i < end; i++) {
    const first = get(x, i);
    const value = a * first + b * get(y, i) + c * get(z, i);
    if (target) set(target, i, value);
    squares += value * value;
    overlap += value * first;
  }
  set(sums, 2 * chunk, squares);
  set(sums, 2 * chunk + 1, overlap);
}

/** target = scale·data + offset, or where data is NaN the fallback, which is 0 if null. */
export function whereKnown(
  chunk: i32,
  _scratch: usize,
  blockLength: i32,
  length: i32,
  target: usize,
  data: usize,
  scale: real,
  offset: real,
  fallback: usize,
): void {
  const end = min((chunk + 1) * blockLength, length);
  let i = chunk * blockLength;
  for (; i + LANES <= end; i += LANES) {
    const value = mulAdd(splat(scale), v128.load(at(data, i)), splat(offset));
    const other = fallback ? v128.load(at(fallback, i)) : splat(0);
    v128.store(at(target, i), v128.bitselect(value, other, v128.eq<real>(value, value)));
  }
  for (; i < end; i++) {
    const value = scale * get(data, i) + offset;
    set(target, i, !isNaN(value) ? value : fallback ? get(fallback, i) : 0);
  }
}

/** target = x·y, entry by entry, over one block. */
export function multiplyEntries(
  chunk: i32,
  _scratch: usize,
  blockLength: i32,
  length: i32,
  target: usize,
  x: usize,
  y: usize,
): void {
  const end = min((chunk + 1) * blockLength, length);
  let i = chunk * blockLength;
  for (; i + LANES <= end; i += LANES)
    v128.store(at(target, i), mul(v128.load(at(x, i)), v128.load(at(y, i))));
  for (; i < end; i++) set(target, i, get(x, i) * get(y, i));
}
