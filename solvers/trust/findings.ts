/** The figures that a verdict rests on. Errors are in standard units unless they are `kept`. */
import { sum } from '../linalg/vectors';
import { entryCount, type Kind, placesWhere, type Positions } from '../problem/data';
import { SIGHT } from './neighbours';
import { depths, type Setting } from './setting';
import { type Plight, PLIGHTS } from './support';
import type { ColumnTrust, Exact, Trust } from './trust';
import { type Estimates, FEWEST_HELD, type Uncertainty } from './uncertainty';
import { levelOf, NO_BETTER } from './verdict';

export interface Findings {
  kind: Kind;
  missing: number;
  held: number;
  isTested: boolean;
  exact?: Exact;
  /** The held-out error over the baseline's, and the standard error of that as a share of it. */
  ratio: number;
  doubt: number;
  /** The same ratio, as expected over the gaps. */
  expectedRatio: number;
  /** The same again, for the finished result at the entries that its trial held out. */
  finalRatio: number;
  rivalRatio: number;
  /** The share of the gaps that should be off by more than the baseline's error. */
  grossShare: number;
  /** For each plight, its share of the gaps, and what it adds to the squared error ratio. */
  plights: Record<Plight, { share: number; harm: number }>;
  /** For each axis, how many indexes have no entries, how many too few, and how many they need. */
  lines: { empty: number; thin: number; needed: number }[];
  blocks: number;
  /** The greatest depth into a hole that was tested. */
  depth: number;
  /** About how wide the widest hole is, where it could hold a whole feature; otherwise 0. */
  hole: number;
  /** How few known entries carry most of the variation, as a count and as a share. */
  carriers: { count: number; share: number };
  isConstant: boolean;
  kept: Pick<Trust, 'heldOut' | 'expectedError' | 'columns' | 'sparseLines'>;
}

const MOST_LISTED = 200;
/** Narrower holes seldom hide a thing whose surroundings give no sign of it. */
const FEATURE_WIDTH = 24;
const FEWEST_PER_COLUMN = 5;
/** A baseline that errs by less than this is taken to err by this much, so that matching it is no failure. */
const PERFECT = 1e-6;

const rms = (values: Float64Array): number =>
  Math.sqrt(sum(values.map((value) => value * value)) / values.length) || 0;

/** The error that a fill must beat: that of column means, unless the overall mean does better. */
export function baselineError({ setting }: Uncertainty): number {
  return Math.max(Math.min(setting.spread, 1), PERFECT);
}

/** The same on the held-out entries, except that those of a picture may all lie in one flat part of it. */
function heldBaselineError(uncertainty: Uncertainty): number {
  const { held, setting } = uncertainty;
  if (setting.problem.kind === 'picture' || held.rows.length < FEWEST_HELD) return baselineError(uncertainty);
  return Math.max(Math.min(rms(held.meanErrors), rms(held.values)), PERFECT);
}

export function measure(
  uncertainty: Uncertainty,
  gaps: Positions,
  exact: Exact | undefined,
  rival: { method: string; predictions: Float64Array },
): Findings {
  const { setting, held, support, clump } = uncertainty;
  const { kind, shape } = setting.problem;
  const count = held.rows.length;
  const estimates = uncertainty.at(gaps);
  const [error, meanError] = [rms(held.errors), heldBaselineError(uncertainty)];
  const overall = baselineError(uncertainty);
  const expected = gaps.rows.length > 0 ? rms(estimates.errors) : error;
  const rivalError = rms(
    held.values.map((value, e) => value - setting.standard(rival.predictions[e], held.cols[e])),
  );
  const finalError = rms(setting.predict(held).map((value, e) => value - held.values[e]));
  const kurtosis = (rms(held.errors.map((value) => value * value)) / error ** 2) ** 2 || 1;

  const plights = Object.fromEntries(
    PLIGHTS.map((name) => [name, { share: 0, harm: 0 }]),
  ) as Findings['plights'];
  estimates.plights.forEach((code, e) => {
    plights[PLIGHTS[code]].share += 1 / gaps.rows.length;
    plights[PLIGHTS[code]].harm +=
      Math.max(0, estimates.floors[e] ** 2 - (uncertainty.isUntested ? 0 : error ** 2)) /
      overall ** 2 /
      gaps.rows.length;
  });
  const sparse = setting.counts.map((counts, axis) =>
    placesWhere(counts.length, (index) => counts[index] < support.needed[axis]),
  );
  const lines = sparse.map((indexes, axis) => {
    const empty = indexes.filter((index) => setting.counts[axis][index] === 0).length;
    return { empty, thin: indexes.length - empty, needed: support.needed[axis] };
  });
  const [rows, cols] = sparse.map((indexes) => Array.from(indexes.subarray(0, MOST_LISTED)));
  const unit = kind === 'table' ? 1 : setting.unit(0);

  return {
    ...{ kind, exact, plights, lines, isTested: count >= FEWEST_HELD, held: count, depth: support.depth },
    missing: entryCount(shape) - setting.known,
    ratio: error / meanError,
    doubt: Math.sqrt((Math.max(0, kurtosis - 1) * Math.sqrt(clump)) / (4 * count)) || 0,
    expectedRatio: expected / overall,
    finalRatio: finalError / meanError,
    rivalRatio: rivalError / meanError,
    grossShare: uncertainty.shareBeyond(estimates, overall),
    blocks: Math.max(1, ...setting.links.map(({ blocks }) => blocks)),
    hole: setting.isSpatial && !exact ? widestHole(setting, estimates) : 0,
    carriers: { count: setting.carriers, share: setting.carriers / setting.known },
    isConstant: setting.scaling.scales.every((scale) => scale === 0),
    kept: {
      heldOut:
        count === 0
          ? undefined
          : {
              count,
              error: error * unit,
              meanError: meanError * unit,
              rival: rivalError === error ? undefined : { method: rival.method, error: rivalError * unit },
            },
      expectedError: expected * unit,
      columns: kind === 'table' ? judgeColumns(uncertainty, gaps, estimates, exact) : undefined,
      sparseLines: { rows, cols },
    },
  };
}

function widestHole({ neighbours, problem: { shape } }: Setting, { seen }: Estimates): number {
  const deep = depths(seen);
  const deepest = placesWhere(deep.length, (e) => 2 * deep[e] >= FEATURE_WIDTH).sort(
    (a, b) => deep[b] - deep[a],
  );
  // Among scattered gaps, the lines through an entry can be empty by chance; a hole is empty all round.
  const radii = Array.from(deepest.subarray(0, 100), (e) =>
    Math.min(deep[e], Math.SQRT2 * (neighbours?.clearance(seen.rows[e], seen.cols[e]) ?? 0)),
  );
  const width = 2 * Math.max(0, ...radii);
  return width >= Math.max(FEATURE_WIDTH, Math.min(shape[0], shape[1]) / 12) || width > 2 * SIGHT ? width : 0;
}

function judgeColumns(
  { setting, held }: Uncertainty,
  gaps: Positions,
  estimates: Estimates,
  exact?: Exact,
): ColumnTrust[] {
  const [height, width] = setting.problem.shape;
  const tally = (cols: Int32Array, errors: Float64Array): { count: number; error: number }[] => {
    const [counts, squares] = [new Float64Array(width), new Float64Array(width)];
    errors.forEach((error, e) => {
      counts[cols[e]]++;
      squares[cols[e]] += error * error;
    });
    return Array.from(counts, (count, col) => ({ count, error: Math.sqrt(squares[col] / count) }));
  };
  const [own, means, ahead] = [
    tally(held.cols, held.errors),
    tally(held.cols, held.meanErrors),
    tally(gaps.cols, estimates.errors),
  ];
  return own.map(({ count, error }, col) => {
    const [unit, known] = [setting.unit(col), setting.counts[1][col]];
    const isTested = count >= FEWEST_PER_COLUMN;
    const hasGaps = ahead[col].count > 0;
    const ratio = isTested ? error / Math.max(means[col].error, PERFECT) : undefined;
    const expected = hasGaps ? ahead[col].error : (ratio ?? 0);
    // A few held-out cells can look no better than the mean by chance.
    const worst = Math.max(expected, Math.min(ratio ?? 0, count < FEWEST_HELD ? NO_BETTER - 0.01 : Infinity));
    const level = known === 0 ? 'unreliable' : levelOf(unit === 0 ? 0 : worst);
    return {
      level: level === 'reliable' && !isTested && !exact ? 'doubtful' : level,
      missing: height - known,
      held: count,
      error: isTested ? error * unit : undefined,
      meanError: isTested ? means[col].error * unit : undefined,
      expectedError: hasGaps && known > 0 ? expected * unit : undefined,
    };
  });
}
