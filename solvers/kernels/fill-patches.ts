// Groups of patches as match-patches.ts finds them. The planes of x, such as colours, share one covariance.
import { addGram, factorise, substitute, wholeTiles } from './cholesky';
import { addRun, at, copyRun, get, getIndex, mulAdd, set, setIndex } from './simd';
import { TILE_COLS } from './tile';

/** Keeps the prior from vanishing where the picture is flat, for values of unit variance. */
const LEAST_DISTANCE: real = 4e-4;

/** Adds the chosen rows of a matrix, each times its factor. The stride is in whole tiles, of three vectors. */
function addRows(target: usize, rows: usize, stride: i32, chosen: usize, factors: usize, count: i32): void {
  for (let j = 0; j < stride; j += TILE_COLS) {
    const sums = at(target, j);
    let s0 = v128.load(sums), s1 = v128.load(sums, 16), s2 = v128.load(sums, 32); // prettier-ignore
    for (let a = 0; a < count; a++) {
      const row = at(rows, getIndex(chosen, a) * stride + j);
      const factor = v128.load_splat<real>(at(factors, a));
      s0 = mulAdd(factor, v128.load(row), s0);
      s1 = mulAdd(factor, v128.load(row, 16), s1);
      s2 = mulAdd(factor, v128.load(row, 32), s2);
    }
    v128.store(sums, s0);
    v128.store(sums, s1, 16);
    v128.store(sums, s2, 32);
  }
}

/**
 * Takes each group's mean and covariance, adds `prior` in proportion to how unlike its members are, and works out what
 * its first `targets` members should hold given their known values. Writes those `estimates`, plane after
 * plane, each with a weight that grows with the values known, and is 0 if they all are.
 */
export function fillPatches(
  chunk: i32,
  scratch: usize,
  perChunk: i32,
  groups: i32,
  x: usize,
  trust: usize,
  planes: i32,
  planeStride: i32,
  offsets: usize,
  size: i32,
  members: i32,
  targets: i32,
  allPlaces: usize,
  allDistances: usize,
  prior: usize,
  estimates: usize,
  weights: usize,
): void {
  const stride = wholeTiles(size);
  const seen = scratch;
  const inverses = at(seen, stride);
  const solution = at(inverses, stride);
  const estimate = at(solution, stride);
  const means = at(estimate, stride);
  const lines = at(means, planes * stride);
  const covariance = at(lines, planes * members * stride);
  const system = at(covariance, stride * stride);
  memory.fill(scratch, 0, at(system, (size + 2) * wholeTiles(size + planes)) - scratch);

  for (let g = chunk * perChunk; g < min(groups, (chunk + 1) * perChunk); g++) {
    const places = allPlaces + <usize>(g * members) * 4;
    for (let p = 0; p < planes; p++) {
      const mean = at(means, p * stride);
      memory.fill(mean, 0, at(0, stride));
      for (let m = 0; m < members; m++) {
        const line = at(lines, (m * planes + p) * stride);
        const corner = at(x, p * planeStride + getIndex(places, m));
        for (let k = 0; k < size; k++) set(line, k, get(corner, getIndex(offsets, k)));
        addRun(mean, line, size, 1 / <real>members);
      }
      for (let m = 0; m < members; m++) addRun(at(lines, (m * planes + p) * stride), mean, size, -1);
    }
    addGram(covariance, lines, planes * members, stride, size, size, 0);
    const typical = max<real>(0, get(allDistances, g * members + members / 2)) / <real>size;
    const strength = <real>members * sqrt<real>(typical + LEAST_DISTANCE);
    for (let a = 0; a < size; a++) {
      for (let b = a; b < size; b++) {
        const entry = get(covariance, a * stride + b) + strength * get(prior, a * size + b);
        set(covariance, a * stride + b, entry);
        set(covariance, b * stride + a, entry);
      }
    }

    for (let m = 0; m < targets; m++) {
      const corner = getIndex(places, m);
      let count = 0;
      for (let k = 0; k < size; k++) {
        setIndex(seen, count, k);
        count += <i32>(get(trust, corner + getIndex(offsets, k)) === 1);
      }
      set(weights, g * targets + m, count === size ? 0 : <real>((count + 4) * (count + 4)));
      if (count === size) continue;
      const across = wholeTiles(count + planes);
      const own = at(lines, m * planes * stride);
      for (let a = 0; a < count; a++) {
        const line = at(system, a * across);
        const k = getIndex(seen, a);
        const source = at(covariance, k * stride);
        for (let b = a; b < count; b++) set(line, b, get(source, getIndex(seen, b)));
        for (let p = 0; p < planes; p++) set(line, count + p, get(own, p * stride + k));
      }
      factorise(system, across, count, count + planes, inverses);
      for (let p = 0; p < planes; p++) {
        substitute(system, across, count, count + p, inverses, solution);
        copyRun(estimate, at(means, p * stride), size);
        addRows(estimate, covariance, stride, seen, solution, count);
        copyRun(at(estimates, ((g * targets + m) * planes + p) * size), estimate, size);
      }
    }
  }
}

/** Adds the weighted estimates to the planes of `sums`, and the weights to one more. Patches overlap, so a chunk is a plane. */
export function addPatches(
  p: i32,
  _scratch: usize,
  groups: i32,
  planes: i32,
  planeStride: i32,
  offsets: usize,
  size: i32,
  members: i32,
  targets: i32,
  places: usize,
  estimates: usize,
  weights: usize,
  sums: usize,
): void {
  for (let t = 0; t < groups * targets; t++) {
    const weight = get(weights, t);
    if (weight === 0) continue;
    const corner = getIndex(places, (t / targets) * members + (t % targets));
    const target = at(sums, p * planeStride + corner);
    const estimate = at(estimates, (t * planes + p) * size);
    for (let k = 0; k < size; k++) {
      const offset = getIndex(offsets, k);
      set(target, offset, get(target, offset) + (p < planes ? weight * get(estimate, k) : weight));
    }
  }
}
