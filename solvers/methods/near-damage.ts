/** A local method needs only the rows and columns near the gaps, which in a large picture may be very few. */
import { allocate } from '../engine/engine';
import { eachGap, entryCount, placesWhere } from '../problem/data';
import { partOf } from '../problem/excerpt';
import { asDense, type DenseProblem, type Problem } from '../problem/problem';
import { everyEntry, range } from '../problem/result';
import type { Steps } from './method';
import type { Params } from './parameters';
import { byTiles, suitsTiles } from './tiles';

type Solver = (part: DenseProblem) => Steps;

/** Runs `solve` on the gaps and `margin` rows and columns about them, or as many as the damage is wide if that is more. */
export function nearDamage(given: Problem, margin: number, limits: Params, solve: Solver): Steps {
  const whole = asDense(given);
  const onLines: Solver = (part) => onLinesNear(part, margin, solve);
  return suitsTiles(whole) ? byTiles(whole, limits, onLines) : onLines(whole);
}

function* onLinesNear(whole: DenseProblem, margin: number, solve: Solver): Steps {
  const { shape, values } = whole;
  const damaged = damagedLines(whole);
  const reach = Math.max(margin, Math.min(...damaged.map(longestRun)));
  const indexes = shape.map((length, axis) => (axis < 2 ? linesNear(damaged[axis], reach) : range(length)));
  const kept = entryCount(indexes.map(({ length }) => length));
  if (kept === 0 || kept > values.length / 2) return yield* solve(whole);
  const { problem, origins } = partOf(whole, indexes);
  const filled = allocate(Float64Array, values.length);
  filled.set(values);
  for (const step of solve(problem)) {
    yield {
      ...step,
      model() {
        const part = everyEntry(step.model(), problem.shape);
        for (let k = 0; k < origins.length; k++) filled[origins[k]] = part[k];
        return { type: 'dense', shape, values: filled };
      },
    };
  }
}

function damagedLines({ shape, values }: DenseProblem): Uint8Array[] {
  const [rows, cols] = [shape[0], shape[1]].map((length) => new Uint8Array(length));
  const depth = entryCount(shape.slice(2));
  eachGap(values, (place) => {
    const pixel = Math.floor(place / depth);
    rows[Math.floor(pixel / cols.length)] = cols[pixel % cols.length] = 1;
  });
  return [rows, cols];
}

function longestRun(flags: Uint8Array): number {
  let [longest, run] = [0, 0];
  for (const flag of flags) longest = Math.max(longest, (run = flag ? run + 1 : 0));
  return longest;
}

function linesNear(flags: Uint8Array, reach: number): Int32Array {
  const isNear = new Uint8Array(flags.length);
  let filledTo = 0;
  flags.forEach((flag, line) => {
    if (flag) isNear.fill(1, Math.max(filledTo, line - reach), (filledTo = line + reach + 1));
  });
  return placesWhere(isNear.length, (line) => isNear[line] === 1);
}
