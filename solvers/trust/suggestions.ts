/** The missing entries whose values would help most. */
import { around } from '../linalg/tensor';
import { eachPresent, type Entries, entryCount } from '../problem/data';
import { range } from '../problem/result';
import { Random } from '../random';
import { pick, sampleGaps } from './gaps';
import { depths, type Setting } from './setting';
import type { Uncertainty } from './uncertainty';

const CANDIDATES = 300_000;
const SHORTLIST = 20_000;
/** About how many entries it takes to settle what is particular to one row or column. */
const SETTLING = 3;

/**
 * Best first, each with the error that its filled value is expected to have, in the data's units. Measuring an
 * entry removes its own error, and part of that of the gaps in its lines or around it; so each choice lowers the
 * worth of the entries that share those. In a picture, a suggestion stands for the whole pixel.
 */
export function suggest(uncertainty: Uncertainty, count: number): Entries {
  const { setting } = uncertainty;
  const { shape, kind } = setting.problem;
  const sample = sampleGaps(setting.problem, CANDIDATES, new Random(0, 'sample'));
  const { errors, seen } = uncertainty.at(sample);
  const { isSpatial } = setting;
  const reach = isSpatial ? depths(seen) : undefined;
  const counts = setting.counts.map((known) => Float64Array.from(known));
  const lengths = shape.map((length) => entryCount(shape) / length);

  const worths = errors.map((error, e) => error ** 2 * (reach ? (reach[e] + 0.5) ** 2 : 1));
  // In a low-rank array, an entry says most about one of its lines where the others' factors are long.
  const strengths = strengthsByAxis(setting);
  const telling = shape.map((_, axis) =>
    errors.map((_error, e) =>
      strengths.reduce(
        (product, along, other) =>
          product * (other === axis || kind === 'table' ? 1 : along[seen.indexes[other][e]]),
        1,
      ),
    ),
  );
  const gain = (e: number): number => {
    let spill = 0;
    for (let axis = 0; axis < shape.length && !isSpatial; axis++) {
      const known = counts[axis][seen.indexes[axis][e]];
      spill += (telling[axis][e] * SETTLING * (lengths[axis] - known - 1)) / (known + SETTLING) ** 2;
    }
    return worths[e] * (1 + spill);
  };
  const gains = worths.map((_, e) => gain(e));
  const shortlist = range(gains.length)
    .sort((a, b) => gains[b] - gains[a])
    .subarray(0, SHORTLIST);

  const chosen: number[] = [];
  while (chosen.length < Math.min(count, shortlist.length)) {
    let [best, most] = [-1, -1];
    for (const e of shortlist) {
      const worth = gain(e);
      if (worth > most) [best, most] = [e, worth];
    }
    if (best < 0) break;
    chosen.push(best);
    const at = seen.indexes.map((along) => along[best]);
    for (const e of shortlist) {
      let squares = 0;
      for (let axis = 0; axis < shape.length; axis++) {
        const apart = seen.indexes[axis][e] - at[axis];
        if (kind !== 'picture' || axis < 2) squares += apart * apart;
        if (apart === 0 && !isSpatial) worths[e] *= 1 - 1 / (counts[axis][at[axis]] + SETTLING);
      }
      if (squares === 0) worths[e] = NaN;
      else if (reach) worths[e] *= 1 - Math.exp(-squares / (2 * (reach[best] + 0.5) ** 2));
    }
    at.forEach((index, axis) => counts[axis][index]++);
  }
  const positions = pick(sample, Int32Array.from(chosen));
  return {
    ...positions,
    values: Float64Array.from(chosen, (e, k) => errors[e] * setting.unit(positions.cols[k])),
  };
}

/** For each index on each axis, the mean square of its standardised entries, drawn towards the usual 1. */
function strengthsByAxis({ problem, counts }: Setting): Float64Array[] {
  return problem.shape.map((_, axis) => {
    const { length, inner } = around(problem.shape, axis);
    const squares = new Float64Array(length);
    eachPresent(
      problem,
      (value, row, col) => (squares[axis ? Math.floor(col / inner) % length : row] += value * value),
    );
    return squares.map((total, index) => (total + SETTLING) / (counts[axis][index] + SETTLING));
  });
}
