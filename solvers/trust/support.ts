/** The gaps that held-out entries cannot speak for, because few or none of them were in the same plight. */
import { sum } from '../linalg/vectors';
import { extent } from '../problem/statistics';
import { freeAt } from './freedom';
import { unlinkedAt } from './links';
import { SIGHT } from './neighbours';
import { depths, type Setting, type Sightings } from './setting';
import type { Exact } from './trust';

/** The first is none. */
export const PLIGHTS = ['supported', 'empty', 'thin', 'unlinked', 'free', 'deep', 'alone'] as const;
export type Plight = (typeof PLIGHTS)[number];
const [EMPTY, THIN, UNLINKED, FREE, DEEP, ALONE] = PLIGHTS.map((_, code) => code).slice(1);

export interface Floors {
  /** Indexes into `PLIGHTS`. */
  plights: Uint8Array;
  /** The least error to expect, as a root mean square in standard units. */
  floors: Float32Array;
}

/** No line with this many entries is thin, unless the rank is known to be higher. */
const ENOUGH = 10;
const ENOUGH_TO_MEASURE = 40;

export class Support {
  /** For each axis, a line with fewer entries than this is thin. */
  readonly needed: number[];
  /** The greatest depth into a hole that the held-out entries test. */
  readonly depth: number;
  /** For each column of a table, what the rest of the row usually leaves open. */
  private readonly usual?: Float64Array;

  /** For each plight, the error of the held-out entries that shared it, if there were enough of them. */
  private readonly measured = PLIGHTS.map(() => Infinity);

  /** `errors` are those of the `held` entries. */
  constructor(
    private readonly setting: Setting,
    held: Sightings,
    errors: Float64Array,
    private readonly exact?: Exact,
  ) {
    const { problem, predictors } = setting;
    const isMatrix = problem.shape.length === 2 && problem.kind !== 'picture' && !predictors;
    this.needed = held.counts.map((counts) => {
      if (exact) return problem.shape.length === 2 ? exact.rank : 1;
      const fewest = counts.slice().sort()[Math.floor(0.03 * counts.length)] ?? 0;
      return isMatrix ? Math.max(1, Math.min(ENOUGH, Math.floor(fewest / 2))) : 1;
    });
    this.depth =
      setting.isSpatial && !exact
        ? Math.min(SIGHT, 1.5 * extent({ values: depths(held) }).high + 2)
        : Infinity;
    if (held.unexplained && !exact) {
      const [counts, sums] = [0, 1].map(() => new Float64Array(problem.shape[1]));
      held.unexplained.forEach((deviation, e) => {
        counts[held.cols[e]]++;
        sums[held.cols[e]] += deviation;
      });
      this.usual = sums.map((total, col) => total / counts[col]);
    }
    const { plights } = this.at(held);
    this.measured = PLIGHTS.map((_, plight) => {
      const squares = errors.filter((_error, e) => plights[e] === plight).map((error) => error * error);
      return squares.length < ENOUGH_TO_MEASURE ? Infinity : Math.sqrt(sum(squares) / squares.length);
    });
  }

  at(seen: Sightings): Floors {
    const { setting, exact, usual } = this;
    const { neighbours, spread, problem } = setting;
    const { length } = seen.rows;
    const plights = new Uint8Array(length);
    const floors = new Float32Array(length);
    const mark = (e: number, plight: number, floor: number): void => {
      if (plights[e] === 0) plights[e] = plight;
      floors[e] = Math.max(floors[e], Math.min(floor, this.measured[plight]));
    };
    // Where neighbours are alike, a gap can lean on them, provided that the fill really does.
    const unaided = (e: number): number => {
      let least = problem.kind === 'table' ? 1 : spread;
      if (!neighbours || setting.blankRows?.[seen.rows[e]]) return least;
      seen.lines.forEach(({ distance, overshoot }, k) => {
        least = Math.min(least, Math.max(neighbours.driftOver(k, distance[e]), overshoot[e]));
      });
      return least;
    };

    for (const counts of seen.counts) {
      for (let e = 0; e < length; e++) if (counts[e] === 0) mark(e, EMPTY, unaided(e));
    }
    seen.counts.forEach((counts, axis) => {
      for (let e = 0; e < length; e++) {
        if (counts[e] >= this.needed[axis] || counts[e] === 0) continue;
        mark(e, THIN, unaided(e) * Math.sqrt(1 - counts[e] / this.needed[axis]));
      }
    });
    for (const links of setting.links) {
      // An exact fit is tested entry by entry, so a long way round is no fault in it.
      const unlinked = unlinkedAt(exact ? { ...links, chain: undefined } : links, problem.shape, seen);
      for (let e = 0; e < length; e++) if (unlinked[e] && !plights[e]) mark(e, UNLINKED, unaided(e));
    }
    if (exact) {
      const free = freeAt(exact, seen);
      for (let e = 0; e < length; e++) if (free[e] && !plights[e]) mark(e, FREE, spread);
    }
    if (this.depth < Infinity) {
      depths(seen).forEach((depth, e) => {
        if (depth > this.depth) mark(e, DEEP, unaided(e));
      });
    }
    seen.unexplained?.forEach((deviation, e) => {
      if (usual && deviation > Math.max(0.7, 1.5 * usual[seen.cols[e]]))
        mark(e, ALONE, Math.min(unaided(e), deviation));
    });
    return { plights, floors };
  }
}
