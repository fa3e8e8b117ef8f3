// A patch is the values at `offsets` from its corner, in an array of frames × height × width.
import { at, get, getIndex, LANES, mulAdd, mulSub, set, setIndex, splat } from './simd';

/** Keeps a list in order, nearest first, dropping its last. */
function insert(places: usize, distances: usize, length: i32, place: i32, distance: real): void {
  let slot = length - 1;
  for (; slot > 0 && get(distances, slot - 1) > distance; slot--) {
    set(distances, slot, get(distances, slot - 1));
    setIndex(places, slot, getIndex(places, slot - 1));
  }
  set(distances, slot, distance);
  setIndex(places, slot, place);
}

/** How many values are compared between two chances to give up. A power of two. */
const STRETCH = 8;

/** The weighted squared distances to four vectors' worth of neighbouring patches, unless none is under `limit`. */
function measure(
  out: usize,
  corner: usize,
  offsets: usize,
  size: i32,
  own: usize,
  weights: usize,
  limit: real,
): bool {
  let s0 = splat(0), s1 = s0, s2 = s0, s3 = s0; // prettier-ignore
  for (let k = 0; k < size; k++) {
    const source = at(corner, getIndex(offsets, k));
    const value = v128.load_splat<real>(at(own, k));
    const weight = v128.load_splat<real>(at(weights, k));
    const d0 = mulSub(weight, v128.load(source), value);
    const d1 = mulSub(weight, v128.load(source, 16), value);
    const d2 = mulSub(weight, v128.load(source, 32), value);
    const d3 = mulSub(weight, v128.load(source, 48), value);
    s0 = mulAdd(d0, d0, s0);
    s1 = mulAdd(d1, d1, s1);
    s2 = mulAdd(d2, d2, s2);
    s3 = mulAdd(d3, d3, s3);
    if ((k + 1) & (STRETCH - 1)) continue;
    const least = v128.pmin<real>(v128.pmin<real>(s0, s1), v128.pmin<real>(s2, s3));
    if (!v128.any_true(v128.lt<real>(least, splat(limit)))) return false;
  }
  v128.store(out, s0);
  v128.store(out, s1, 16);
  v128.store(out, s2, 32);
  v128.store(out, s3, 48);
  return true;
}

/**
 * For each reference, the `members` nearest patches whose corners lie in its box, nearest first. A reference
 * is five integers: its corner, the box's first corner, and the box's frames, height and width.
 * Differences are multiplied by the reference's `trust`, which is 1 where a value is known. `doubts`, unless
 * null, holds a distance to add for the patch at each corner.
 */
export function matchPatches(
  chunk: i32,
  scratch: usize,
  perChunk: i32,
  groups: i32,
  references: usize,
  x: usize,
  trust: usize,
  doubts: usize,
  frameStride: i32,
  rowStride: i32,
  offsets: usize,
  size: i32,
  members: i32,
  allPlaces: usize,
  allDistances: usize,
): void {
  const own = at(scratch, 4 * LANES);
  const weights = at(own, size);
  for (let g = chunk * perChunk; g < min(groups, (chunk + 1) * perChunk); g++) {
    const corner = getIndex(references, 5 * g);
    const places = allPlaces + <usize>(g * members) * 4;
    const distances = at(allDistances, g * members);
    for (let k = 0; k < size; k++) {
      const place = corner + getIndex(offsets, k);
      set(weights, k, get(trust, place));
      set(own, k, get(trust, place) * get(x, place));
    }
    setIndex(places, 0, corner);
    set(distances, 0, 0);
    let found = 1;
    const height = getIndex(references, 5 * g + 3);
    const width = getIndex(references, 5 * g + 4);
    for (let frame = 0; frame < getIndex(references, 5 * g + 2); frame++) {
      for (let turn = 0; turn < height; turn++) {
        // From the middle outwards, since near patches are alike and make the later ones quick to reject.
        const row = (height >> 1) + (turn & 1 ? -((turn + 1) >> 1) : turn >> 1);
        const first = getIndex(references, 5 * g + 1) + frame * frameStride + row * rowStride;
        for (let left = 0; left < width; left += 4 * LANES) {
          const limit = found === members ? get(distances, members - 1) : <real>Infinity;
          if (!measure(scratch, at(x, first + left), offsets, size, own, weights, limit)) continue;
          for (let j = 0; j < min(4 * LANES, width - left); j++) {
            const place = first + left + j;
            const distance = doubts ? get(scratch, j) + get(doubts, place) : get(scratch, j);
            if ((found === members && distance >= get(distances, members - 1)) || place === corner) continue;
            if (found < members) found++;
            insert(places, distances, found, place, distance);
          }
        }
      }
    }
  }
}
