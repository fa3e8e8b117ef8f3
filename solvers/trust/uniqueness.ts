/** Is the answer unique at a given rank? The per-entry tests, and the spread over fits from random starts. */
import { scoped } from '../engine/engine';
import { InputError } from '../errors';
import type { SparseMatrix } from '../linalg/sparse';
import { squaredLength } from '../linalg/vectors';
import { type Positions } from '../problem/data';
import { knownMatrix } from '../problem/problem';
import { evaluate, type Model } from '../problem/result';
import { Random } from '../random';
import { findFreedom, freeAt, type Freedom, randomFactors } from './freedom';
import { sampleGaps } from './gaps';
import type { LowRank } from './low-rank';
import { type Advance, factorsOf, type MatrixView } from './matrix-view';
import { nuclearTies, type Ties } from './nuclear-ties';
import { balanced, effortFor, EXACT, type Fit, refine, refineFromRandom, stepWork } from './refine';

/** A gap is free by the `pattern` of the gaps whatever the values, or only for these `data`. */
export const STANDINGS = ['determined', 'ambiguous', 'data', 'pattern'] as const;
export type Standing = (typeof STANDINGS)[number];

export interface Uniqueness {
  rank: number;
  generic: Freedom;
  atFit: Freedom;
  starts: number;
  /** How many of them fitted about as well as the best. */
  kept: number;
  /** The distinct ones among those, the best first and the one least like it second. In the view's units. */
  fits: Model[];
  /** The residual that a fit may have, as in `Fit`. */
  limit: number;
  /** A range above this, in the view's units, is ambiguous. */
  tolerance: number;
  /** Of the gaps, or of a large sample of them. */
  shares: Record<Standing, number>;
  /** For small problems. */
  ties?: Ties;
}

const STARTS = 20;
/** In multiply-adds, about. */
const BUDGET = 4e10;
const [MOST_RANK, MOST_BLOCK_ENTRIES] = [100, 1e8];
const GAPS_SAMPLED = 50_000;

/** `fit` is a good one from the study of rank; it serves as a start if it has this rank or a higher one. */
export function studyUniqueness(
  view: MatrixView,
  rank: number,
  fit: LowRank['fit'],
  advance: Advance,
): Uniqueness {
  const { problem } = view;
  const [rows, cols] = problem.shape;
  const highest = highestRank(rows, cols);
  if (rank > highest) throw new InputError(`For this data the rank can be at most ${highest}.`);
  const random = new Random(0, 'start');
  const gaps = sampleGaps(problem, GAPS_SAMPLED, random);

  return scoped(() => {
    const known = knownMatrix(problem);
    const starts = Math.max(2, Math.min(STARTS, Math.floor(BUDGET / effortFor(known, rank).work)));
    const maxSteps = Math.max(40, Math.min(5000, Math.floor(BUDGET / 10 / stepWork(known, rank))));
    const given = factorsOf(fit.model);
    const tried = given.left.cols >= rank ? [scoped(() => refine(known, balanced(given, rank)))] : [];
    for (let start = 0; start < starts; start++) {
      advance((0.7 * (start + 1)) / (starts + 1));
      tried.push(refineFromRandom(known, rank, random));
    }
    const best = tried.reduce((a, b) => (b.residual < a.residual - EXACT ? b : a));
    const limit = 1.01 * best.residual + EXACT;
    const isGood = ({ residual }: Fit): boolean => residual <= limit;
    // Where random starts seldom arrive, a shaken copy of the best still shows its freedom.
    if (tried.filter(isGood).length < 2) tried.push(shaken(known, best.model, random));
    const good = tried.filter(isGood);

    advance(0.75);
    const generic = scoped(() =>
      findFreedom(known, randomFactors(rows, cols, rank, random), random, { maxSteps }),
    );
    advance(0.85);
    // A ridge keeps the rows of a noisy fit from running off, which would swamp the test.
    const judged = best.residual > EXACT && given.left.cols === rank ? given : factorsOf(best.model);
    const atFit = findFreedom(known, judged, random, { maxSteps });
    advance(0.95);
    const tolerance = Math.max(1e-3 * view.size, best.residual > EXACT ? 3 * fit.error : 0);
    const fits = distinctFits(
      [best, ...good].map(({ model }) => model),
      gaps,
      tolerance,
    );
    const found = { rank, generic, atFit, starts: tried.length, kept: good.length, fits, limit, tolerance };
    const codes = standingsAt(found, gaps);
    const share = (code: number): number => codes.filter((each) => each === code).length / codes.length || 0;
    const shares = Object.fromEntries(
      STANDINGS.map((name, code) => [name, share(code)]),
    ) as Uniqueness['shares'];
    return { ...found, shares, ties: nuclearTies(problem, random) };
  });
}

/** The blocks of the Jacobian take the square of the rank for every row and column. */
export function highestRank(rows: number, cols: number): number {
  return Math.max(
    1,
    Math.min(rows, cols, MOST_RANK, Math.floor(Math.sqrt(MOST_BLOCK_ENTRIES / (rows + cols)))),
  );
}

/** Indexes into `STANDINGS`. */
export function standingsAt(
  found: Pick<Uniqueness, 'generic' | 'atFit' | 'fits' | 'tolerance'>,
  positions: Positions,
): Uint8Array {
  const [byPattern, byData] = [freeAt(found.generic, positions), freeAt(found.atFit, positions)];
  const ranges = rangesAt(found.fits, positions);
  return byPattern.map((free, e) => (free ? 3 : byData[e] ? 2 : Number(ranges[e] > found.tolerance)));
}

/** The highest value of each entry among the fits, less the lowest. */
export function rangesAt(fits: Model[], positions: Positions): Float64Array {
  const lows = evaluate(fits[0], positions);
  const highs = lows.slice();
  for (const fit of fits.slice(1)) {
    const values = evaluate(fit, positions);
    for (let e = 0; e < values.length; e++) {
      lows[e] = Math.min(lows[e], values[e]);
      highs[e] = Math.max(highs[e], values[e]);
    }
  }
  return highs.map((high, e) => high - lows[e]);
}

function shaken(known: SparseMatrix, model: Model, random: Random): Fit {
  return scoped(() => {
    const at = balanced(factorsOf(model));
    for (const { data } of [at.left, at.right]) {
      const size = Math.sqrt(squaredLength(data) / data.length);
      for (let k = 0; k < data.length; k++) data[k] += 0.3 * size * random.normal();
    }
    return refine(known, at);
  });
}

function distinctFits(models: Model[], gaps: Positions, tolerance: number): Model[] {
  const distinct: { model: Model; values: Float64Array; differing: number }[] = [];
  for (const model of models) {
    const values = evaluate(model, gaps);
    const differences = distinct.map(
      (other) => values.filter((value, e) => Math.abs(value - other.values[e]) > tolerance).length,
    );
    if (!differences.includes(0)) distinct.push({ model, values, differing: differences.at(0) ?? Infinity });
  }
  return distinct.sort((a, b) => b.differing - a.differing).map(({ model }) => model);
}
