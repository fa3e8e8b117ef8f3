/**
 * Has the least nuclear norm one minimiser? A small tilt moves a lone minimiser in proportion, but sends one of
 * many to the edge of their set however small it is.
 */
import { scoped } from '../engine/engine';
import { matrix, tabulate } from '../linalg/matrix';
import { shrinkInto } from '../linalg/shrink';
import { thinSpectralNorm } from '../linalg/spectral-norm';
import { entryCount } from '../problem/data';
import { asDense, type Problem, typicalSize } from '../problem/problem';
import { extent } from '../problem/statistics';
import type { Random } from '../random';

export interface Ties {
  isTied: boolean;
  /** The largest difference between the minimisers under opposite tilts, for each of `TILTS`. */
  ranges: number[];
}

const TILTS = [1e-2, 1e-3];
const MOST_ENTRIES = 2500;
const MOST_STEPS = 20_000;

/** Undefined for a large problem, or if the minimisers could not be found precisely enough to tell. */
export function nuclearTies(problem: Problem, random: Random): Ties | undefined {
  if (entryCount(problem.shape) > MOST_ENTRIES) return undefined;
  const { values, shape } = asDense(problem);
  const [rows, cols] = shape;
  const size = typicalSize(problem) || 1;
  const penalty = 2 / (size * Math.sqrt(Math.max(rows, cols)));
  const steps = Math.min(MOST_STEPS, 5e6 / values.length);
  return scoped(() => {
    const slope = tabulate(rows, cols, (i, j) => (Number.isNaN(values[i * cols + j]) ? random.normal() : 0));
    const norm = thinSpectralNorm(slope) || 1;
    const [input, x] = [matrix(rows, cols), matrix(rows, cols)];
    let isSettled = true;

    // ADMM. Each tilt starts from where the one before it ended.
    const [forward, backward] = [1, -1].map((sign) => {
      const filled = values.map((value) => value || 0);
      const duals = new Float64Array(values.length);
      return TILTS.map((tilt) => {
        const push = (sign * tilt) / (norm * penalty);
        let change = Infinity;
        for (let step = 0; step < steps && change > (1e-3 * tilt) / penalty; step++) {
          filled.forEach((value, at) => (input.data[at] = value + duals[at] - push * slope.data[at]));
          shrinkInto(x, input, { threshold: 1 / penalty });
          let squares = 0;
          values.forEach((value, at) => {
            squares += (filled[at] - x.data[at]) ** 2;
            if (Number.isNaN(value)) filled[at] = x.data[at];
            else duals[at] += value - x.data[at];
          });
          change = Math.sqrt(squares);
        }
        isSettled &&= change <= (1e-3 * tilt) / penalty;
        return filled.slice();
      });
    });
    const ranges = forward.map(
      (one, k) => extent({ values: one.map((value, at) => Math.abs(value - backward[k][at])) }).high,
    );
    const isTied = ranges[1] > 0.5 * ranges[0] && ranges[1] > 1e-3 * size;
    return isTied && !(isSettled as boolean) ? undefined : { isTied, ranges };
  });
}
