import { addGram, factorise, substitute, wholeTiles } from './cholesky';
import { at, copyRun, get, getIndex, set, setIndex } from './simd';

/**
 * The gaps of each row, given the rest, under a centred normal distribution of this precision matrix P.
 * `data` has NaN at the gaps. `x` comes with 0 there and leaves with their expected values; `pulls` is x·P as it came.
 * Writes each row's squared Mahalanobis distance and, at the gaps in `pulls`, factors of the root of their covariance's determinant.
 * Unless `spreads` is null, adds the gaps' covariance, times the row's weight, to the chunk's own matrix in it.
 */
export function conditionRows(
  chunk: i32,
  scratch: usize,
  blockRows: i32,
  rows: i32,
  cols: i32,
  data: usize,
  precision: usize,
  x: usize,
  pulls: usize,
  distances: usize,
  weights: usize,
  spreads: usize,
): void {
  const gaps = scratch;
  const inverses = at(gaps, cols);
  const solution = at(inverses, cols);
  const system = at(solution, cols);
  const spread = at(spreads, chunk * cols * cols);
  for (let i = chunk * blockRows; i < min(rows, (chunk + 1) * blockRows); i++) {
    const row = at(x, i * cols);
    const pull = at(pulls, i * cols);
    let count = 0;
    let distance: real = 0;
    for (let j = 0; j < cols; j++) {
      setIndex(gaps, count, j);
      count += <i32>isNaN<real>(get(data, i * cols + j));
      distance += get(row, j) * get(pull, j);
    }
    // The right-hand sides are the pull on the gaps and, for their covariance, the identity.
    const width = spreads ? 2 * count + 1 : count + 1;
    const stride = wholeTiles(width);
    memory.fill(system, 0, at(0, (count + 2) * stride));
    for (let a = 0; a < count; a++) {
      const line = at(system, a * stride);
      const source = at(precision, getIndex(gaps, a) * cols);
      for (let b = a; b < count; b++) set(line, b, get(source, getIndex(gaps, b)));
      set(line, count, -get(pull, getIndex(gaps, a)));
      if (spreads) set(line, count + 1 + a, 1);
    }
    factorise(system, stride, count, width, inverses);
    substitute(system, stride, count, count, inverses, solution);
    for (let a = 0; a < count; a++) {
      set(row, getIndex(gaps, a), get(solution, a));
      distance += get(solution, a) * get(pull, getIndex(gaps, a));
      set(pull, getIndex(gaps, a), get(inverses, a));
    }
    set(distances, i, distance);
    if (!spreads || count === 0) continue;
    const covariance = at(system, (count + 2) * stride);
    addGram(covariance, at(system, count + 1), count, stride, count, count, 0);
    const weight = get(weights, i);
    for (let a = 0; a < count; a++) {
      const line = at(spread, getIndex(gaps, a) * cols);
      for (let b = a; b < count; b++) {
        const j = getIndex(gaps, b);
        set(line, j, get(line, j) + weight * get(covariance, a * stride + b));
      }
    }
  }
}

/** Inverts a positive definite matrix in place, and writes factors of the root of the inverse's determinant. */
export function invert(_chunk: i32, scratch: usize, size: i32, a: usize, inverses: usize): void {
  const stride = wholeTiles(2 * size);
  memory.fill(scratch, 0, at(0, (size + 2) * stride));
  for (let i = 0; i < size; i++) {
    copyRun(at(scratch, i * stride), at(a, i * size), size);
    set(scratch, i * stride + size + i, 1);
  }
  factorise(scratch, stride, size, 2 * size, inverses);
  const inverse = at(scratch, (size + 2) * stride);
  addGram(inverse, at(scratch, size), size, stride, size, size, 0);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j < size; j++) set(a, i * size + j, get(inverse, min(i, j) * stride + max(i, j)));
  }
}
