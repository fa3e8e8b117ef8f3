/** Settles open entries by their column's most frequent value, as far as the rank allows (after Shi and Yu 2011). */
import { scoped } from '../engine/engine';
import { InputError } from '../errors';
import { type Entries, entryCount, placesWhere } from '../problem/data';
import { asDense, knownMatrix } from '../problem/problem';
import { predictGrid, range, type Result } from '../problem/result';
import { converter, noScaling } from '../problem/scaling';
import { Random } from '../random';
import { sampleGaps } from './gaps';
import { type Advance, asResult, factorsOf, type MatrixView } from './matrix-view';
import { balanced, refine, refineFromRandom } from './refine';
import { standingsAt, type Uniqueness } from './uniqueness';

export interface TieBreak {
  /** The entries that were chosen by convention, not inferred. */
  chosen: Entries;
  /** How many were open, and how many of those had a vote that could be tried. */
  open: number;
  tried: number;
  /** The refit. Other open entries may have followed from the chosen ones. */
  result: Result;
}

const MOST_ENTRIES = 50_000;
/** Each candidate costs a refit. */
const MOST_TRIED = 200;
const RESTARTS = 3;

/** `shape` is that of the data. */
export function breakTies(view: MatrixView, found: Uniqueness, shape: number[], advance: Advance): TieBreak {
  if (entryCount(shape) > MOST_ENTRIES) {
    throw new InputError(`Ties can be broken in up to ${MOST_ENTRIES.toLocaleString('en')} entries.`);
  }
  const problem = asDense(view.problem);
  const [height, width] = problem.shape;
  const values = problem.values.slice();
  const random = new Random(0, 'start');
  const gaps = sampleGaps(problem, Infinity, random);
  const standings = standingsAt(found, gaps);
  const open = placesWhere(standings.length, (e) => standings[e] > 0);
  const votes = Array.from({ length: width }, (_, col) =>
    majority(Array.from(range(height), (row) => values[row * width + col])),
  );
  const candidates = Array.from(open)
    .flatMap((e) => {
      const vote = votes[gaps.cols[e]];
      return vote ? { ...vote, row: gaps.rows[e], col: gaps.cols[e] } : [];
    })
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_TRIED);

  let [model] = found.fits;
  const chosen = candidates.filter(({ row, col, value }, k) => {
    advance(k / candidates.length);
    values[row * width + col] = value;
    const fit = scoped(() => {
      const known = knownMatrix({ ...problem, values });
      let tried = refine(known, balanced(factorsOf(model)));
      for (let start = 0; start < RESTARTS && tried.residual > found.limit && view.known < 2000; start++) {
        tried = refineFromRandom(known, found.rank, random);
      }
      return tried;
    });
    if (fit.residual <= found.limit) model = fit.model;
    else values[row * width + col] = NaN;
    return fit.residual <= found.limit;
  });

  // Rounded, so that a value of 2 is not written as 1.9999999999.
  const tidy = (value: number): number => Number(value.toPrecision(9));
  const { toData } = converter(asResult(view, model).scaling);
  const filled = predictGrid(asResult(view, model), { rows: range(height), cols: range(width) }).map(tidy);
  for (const { row, col, value } of chosen) filled[row * width + col] = tidy(toData(value, col));
  return {
    chosen: {
      rows: Int32Array.from(chosen, ({ row }) => row),
      cols: Int32Array.from(chosen, ({ col }) => col),
      values: Float64Array.from(chosen, ({ row, col }) => filled[row * width + col]),
    },
    open: open.length,
    tried: candidates.length,
    result: {
      model: { type: 'dense', shape, values: filled },
      scaling: noScaling(),
      finishing: { round: false },
    },
  };
}

/** None where the vote is tied, or where values hardly repeat, as in measurements. */
function majority(column: number[]): { value: number; share: number } | undefined {
  const known = column.filter((value) => !Number.isNaN(value));
  const counts = new Map<number, number>();
  for (const value of known) counts.set(value, (counts.get(value) ?? 0) + 1);
  const ranked = [...counts].sort((a, b) => b[1] - a[1]);
  const [value, count] = ranked.at(0) ?? [0, 0];
  const isContinuous = count < 2 || ranked.length > Math.max(3, known.length / 2);
  return isContinuous || ranked.at(1)?.[1] === count ? undefined : { value, share: count / known.length };
}
