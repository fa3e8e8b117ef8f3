import { add, at, LANES, mul, mulAdd, set, splat, sub, sumLanes, VECTOR } from './simd';

/**
 * The entrywise half of a consensus ADMM step, in one pass over memory. For each of `ways` copies,
 * `inputs` holds X + U (the scaled dual U is never stored alone) and `outputs` its proximal point B.
 * X becomes the mean of B − U, weighted by `shares`; where the data is not NaN, only the share `slack`
 * of that and otherwise the data; and is kept within ±bound. Then U += X − B. B is over-relaxed first,
 * and U is multiplied by `dualScale` last, for a change of penalty.
 *
 * Writes, per chunk, ‖ΔX‖² and then ‖B − X‖² and ‖U‖² of each copy. `length` is whole vectors.
 */
export function consensus(
  chunk: i32,
  scratch: usize,
  blockLength: i32,
  length: i32,
  ways: i32,
  data: usize,
  x: usize,
  inputs: usize,
  outputs: usize,
  shares: usize,
  relaxation: real,
  dualScale: real,
  slack: real,
  bound: real,
  sums: usize,
): void {
  const zero = splat(0);
  const relax = splat(relaxation);
  const rescale = splat(dualScale);
  const loose = splat(slack);
  const lowest = splat(-bound);
  const highest = splat(bound);
  for (let k = 0; k < 2 * ways; k++) v128.store(scratch + <usize>k * VECTOR, zero);
  let change = zero;
  const end = min((chunk + 1) * blockLength, length);
  for (let i = chunk * blockLength; i < end; i += LANES) {
    const before = v128.load(at(x, i));
    let total = zero;
    for (let k = 0; k < ways; k++) {
      const dual = sub(v128.load(at(inputs, k * length + i)), before);
      const move = sub(v128.load(at(outputs, k * length + i)), before);
      total = mulAdd(v128.load_splat<real>(at(shares, k)), sub(mul(relax, move), dual), total);
    }
    const known = v128.load(at(data, i));
    const mean = add(before, total);
    const drawn = v128.bitselect(mulAdd(loose, sub(mean, known), known), mean, v128.eq<real>(known, known));
    const after = v128.pmin<real>(highest, v128.pmax<real>(lowest, drawn));
    const step = sub(after, before);
    change = mulAdd(step, step, change);
    v128.store(at(x, i), after);
    for (let k = 0; k < ways; k++) {
      const input = at(inputs, k * length + i);
      const output = v128.load(at(outputs, k * length + i));
      const lag = sub(step, mul(relax, sub(output, before)));
      const dual = add(sub(v128.load(input), before), lag);
      v128.store(input, mulAdd(rescale, dual, after));
      const gap = sub(output, after);
      const sum = scratch + <usize>k * 2 * VECTOR;
      v128.store(sum, mulAdd(gap, gap, v128.load(sum)));
      v128.store(sum, mulAdd(dual, dual, v128.load(sum, 16)), 16);
    }
  }
  sums = at(sums, chunk * (2 * ways + 1));
  set(sums, 0, sumLanes(change));
  for (let k = 0; k < 2 * ways; k++) set(sums, k + 1, sumLanes(v128.load(scratch + <usize>k * VECTOR)));
}
