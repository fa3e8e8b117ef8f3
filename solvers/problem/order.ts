/** Which axes are in a meaningful order, such as time or space, going by the values alone. */
import { around } from '../linalg/tensor';
import { Random } from '../random';
import type { Problem } from './problem';

const PROBES = 20_000;
const SHORTEST = 6;
const FURTHEST_NEIGHBOUR = 8;
/** As between values whose correlation is about 0.3. */
const ORDERED = 0.85;
/** Smoother than a table that is merely sorted into groups. */
const SMOOTH = 0.5;

/** How much neighbours along an axis differ, as a share of how much any two values of that fibre do. */
export function roughness({ layout, shape, values }: Problem, axis: number): number {
  const { length, inner } = around(shape, axis);
  if (layout === 'sparse' || length < SHORTEST) return 1;
  const random = new Random(axis, 'sample');
  const step = Math.max(1, values.length / PROBES + Math.SQRT1_2 - 1);
  let [near, far, pairs] = [0, 0, 0];
  for (let at = 0; at < values.length; at += step) {
    const place = Math.floor(at);
    if (Number.isNaN(values[place])) continue;
    const index = Math.floor(place / inner) % length;
    const differenceFrom = (first: number): number => {
      for (let other = first; other < Math.min(length, first + FURTHEST_NEIGHBOUR); other++) {
        const difference = Math.abs(values[place + (other - index) * inner] - values[place]);
        if (other !== index && difference >= 0) return difference;
      }
      return NaN;
    };
    const [next, any] = [differenceFrom(index + 1), differenceFrom(Math.floor(random.uniform() * length))];
    if (Number.isNaN(next + any)) continue;
    near += next;
    far += any;
    pairs++;
  }
  // A few pairs can look smooth by chance.
  return far > 0 ? near / far + 0.5 / Math.sqrt(pairs) : 1;
}

export function orderedAxes(problem: Problem): number[] {
  return [...problem.shape.keys()].filter((axis) => roughness(problem, axis) < ORDERED);
}

/** Whether a row with nothing known can be told from the rows about it. In a single series, every gap is one. */
export function rowsAreSeries(problem: Problem): boolean {
  return roughness(problem, 0) < (problem.shape[1] === 1 ? ORDERED : SMOOTH);
}

/** Where there is nothing to tell them apart, the longest. */
export function smoothestAxis(problem: Problem): number {
  const { shape } = problem;
  const rough = shape.map((_, axis) => Math.min(1, roughness(problem, axis)));
  return [...shape.keys()].sort((a, b) => rough[a] - rough[b] || shape[b] - shape[a])[0];
}
