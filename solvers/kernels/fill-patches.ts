// Groups of patches as match-patches.ts finds them. The planes of x, such as colours, share one covariance.
import { addGram, factorise, substitute, wholeTiles } from './cholesky';
import { addRun, at, copyRun, get, getIndex, set, setIndex } from './simd';

/** Keeps the prior from vanishing where the picture is flat, for values of unit variance. */
const LEAST_DISTANCE: real = 4e-4;

/**
 * Takes each group's mean and covariance, adds `prior` in proportion to how unlike its members are, and works out what
 * its first `targets` members should hold given their known values. Adds that to `sums`, by a weight that grows
 * with the values known, and the weight to `totals`.
 */
export function fillPatches(
  chunk: i32,
  scratch: usize,
  bounds: usize,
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
  sums: usize,
  totals: usize,
): void {
  const stride = wholeTiles(size);
  const seen = scratch;
  const gaps = at(seen, stride);
  const inverses = at(gaps, stride);
  const solution = at(inverses, stride);
  const estimate = at(solution, stride);
  const means = at(estimate, stride);
  const lines = at(means, planes * stride);
  const covariance = at(lines, planes * members * stride);
  const system = at(covariance, stride * stride);
  memory.fill(scratch, 0, at(system, (size + 2) * wholeTiles(size + planes)) - scratch);

  for (let g = getIndex(bounds, chunk); g < getIndex(bounds, chunk + 1); g++) {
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
        setIndex(gaps, k - count, k);
        count += <i32>(get(trust, corner + getIndex(offsets, k)) === 1);
      }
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
      const weight = <real>((count + 4) * (count + 4));
      factorise(system, across, count, count + planes, inverses);
      for (let p = 0; p < planes; p++) {
        substitute(system, across, count, count + p, inverses, solution);
        copyRun(estimate, at(means, p * stride), size);
        for (let a = 0; a < count; a++) {
          addRun(estimate, at(covariance, getIndex(seen, a) * stride), size, get(solution, a));
        }
        for (let n = 0; n < size - count; n++) {
          const k = getIndex(gaps, n);
          const place = p * planeStride + corner + getIndex(offsets, k);
          set(sums, place, get(sums, place) + weight * get(estimate, k));
          if (p === 0) set(totals, place, get(totals, place) + weight);
        }
      }
    }
  }
}
