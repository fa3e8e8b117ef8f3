/** Other ways to write a result: the ends of its intervals, a plausible draw, or with its weak cells blank. */
import { around } from '../linalg/tensor';
import { type Entries, entryCount, matrixShape, placesWhere, type Positions } from '../problem/data';
import { limiter } from '../problem/finishing';
import { findPlaces } from '../problem/lookup';
import { predictAll, predictSome, type Result } from '../problem/result';
import { MAX_SEED, Random } from '../random';
import { baselineError } from './findings';
import { pick, positionsOf } from './gaps';
import { normalBelow } from './normal';
import { type Subject, unrounded } from './setting';
import type { Trust } from './trust';
import { type Estimates, Uncertainty } from './uncertainty';
import { levelOf, LEVELS, NO_BETTER } from './verdict';

export type Variant =
  { type: 'lower' | 'upper'; level: number } | { type: 'draw'; seed: number } | { type: 'blank' };

export const MOST_DRAWS = 1000;
const BATCH = 1 << 16;

/** The draws of a multiple imputation. No two seeds of a run share one. */
export function drawsOf(count: number, seed: number): Variant[] {
  return Array.from({ length: count }, (_, k) => ({
    type: 'draw',
    seed: (seed * MOST_DRAWS + k + 1) % MAX_SEED,
  }));
}

/** The uncertainty of a result's gaps. Each call takes the entries at `pairs`, or else all of them. */
export class Variants {
  readonly uncertainty: Uncertainty;
  /** Both ends of an interval come from one pass. */
  private widths?: { level: number; pairs?: Positions; values: Float32Array };

  constructor(
    readonly subject: Subject,
    private readonly trust: Trust,
  ) {
    this.uncertainty = new Uncertainty(subject, trust);
  }

  /** Known entries keep their values. */
  values(variant: Variant | undefined, pairs?: Positions): Float64Array {
    const { data, result } = this.subject;
    const values = this.filled(result, pairs);
    if (!variant) return values;
    if (variant.type === 'blank') {
      this.levels(pairs).forEach((level, at) => LEVELS[level] === 'unreliable' && (values[at] = NaN));
      return values;
    }
    const shifts =
      variant.type === 'draw' ? this.noise(variant.seed, pairs) : this.halfWidths(variant.level, pairs);
    const sign = variant.type === 'lower' ? -1 : 1;
    // An interval lies about the value before rounding; rounding its ends only lets it cover more.
    const centres =
      result.finishing.round || result.finishing.wholeCols?.includes(1)
        ? this.filled({ ...result, finishing: unrounded(result.finishing) }, pairs)
        : values;
    const limit = limiter(result.finishing);
    const [, width] = matrixShape(data.shape);
    for (let at = 0; at < values.length; at++) {
      if (shifts[at] === 0 || Number.isNaN(values[at])) continue;
      values[at] = limit(centres[at] + sign * shifts[at], pairs ? pairs.cols[at] : at % width);
    }
    return values;
  }

  /** In the data's units, and 0 at known entries. */
  halfWidths(level: number, pairs?: Positions): Float32Array {
    if (this.widths?.level === level && this.widths.pairs === pairs) return this.widths.values;
    const values = this.overGaps(pairs, (gaps, estimates) =>
      this.uncertainty.halfWidths(gaps, estimates, level),
    );
    this.widths = { level, pairs, values };
    return values;
  }

  /** Each entry's index into `LEVELS`. A gap is unreliable if it is no better than a mean, or has no support. */
  levels(pairs?: Positions): Float32Array {
    const { columns, heldOut, exact } = this.trust;
    const { setting } = this.uncertainty;
    const meanError = baselineError(this.uncertainty);
    const isWorthless = !exact && heldOut !== undefined && heldOut.error >= NO_BETTER * heldOut.meanError;
    return this.overGaps(pairs, ({ cols }, { errors, floors, plights }) =>
      errors.map((error, e) => {
        const column = columns?.[cols[e]];
        if (column && setting.unit(cols[e]) === 0) return LEVELS.indexOf(column.level);
        const isWeak = column
          ? column.level === 'unreliable' && (column.error ?? 0) >= NO_BETTER * (column.meanError ?? 1)
          : isWorthless;
        const isLost = plights[e] > 0 && floors[e] >= 0.7 * meanError;
        // With too few held-out entries the error is not known, which is doubt and not proof.
        const level = this.uncertainty.isUntested ? 'doubtful' : levelOf(error / meanError);
        return LEVELS.indexOf(isWeak || isLost ? 'unreliable' : level);
      }),
    );
  }

  private filled(result: Result, pairs?: Positions): Float64Array {
    const { data, hidden } = this.subject;
    return pairs
      ? predictSome(result, data, pairs, 'filled', hidden)
      : predictAll(result, data, 'filled', hidden);
  }

  /** Errors like the held-out ones, in shape, in size and in how they hang together. */
  private noise(seed: number, pairs?: Positions): Float32Array {
    const { setting, scores } = this.uncertainty;
    const random = new Random(seed, 'start');
    const { shape, layout } = setting.problem;
    const [, width] = matrixShape(shape);
    const field = layout === 'dense' ? this.normalField(random) : undefined;
    return this.overGaps(pairs, ({ rows, cols }, { scales, floors, errors }) =>
      scales.map((scale, e) => {
        const normal = field?.[rows[e] * width + cols[e]] ?? random.normal();
        const score = scores.at(Math.min(scores.length - 1, Math.floor(normalBelow(normal) * scores.length)));
        const isFloored = score === undefined || floors[e] >= Math.fround(errors[e]);
        return (isFloored ? normal * errors[e] : score * scale) * setting.unit(cols[e]);
      }),
    );
  }

  /** A standard normal for every entry, correlated as the errors are. */
  private normalField(random: Random): Float64Array {
    const { setting, held } = this.uncertainty;
    const { shape } = setting.problem;
    const field = new Float64Array(entryCount(shape)).map(() => random.normal());
    setting.predictors?.correlate(field);
    for (const axis of setting.predictors ? [] : shape.keys()) {
      const { length, inner } = around(shape, axis);
      const likeness = neighbourLikeness({ ...held, values: held.errors }, shape, inner);
      const fresh = Math.sqrt(1 - likeness ** 2);
      for (let place = inner; likeness > 0 && place < field.length; place++) {
        if (Math.floor(place / inner) % length > 0)
          field[place] = likeness * field[place - inner] + fresh * field[place];
      }
    }
    return field;
  }

  /** One number for each entry, 0 where it is known; the gaps are taken in batches. */
  overGaps(
    pairs: Positions | undefined,
    valuesOf: (gaps: Positions, estimates: Estimates) => ArrayLike<number>,
  ): Float32Array {
    const { problem } = this.uncertainty.setting;
    const values = new Float32Array(pairs?.rows.length ?? entryCount(problem.shape));
    const isKnown = new Uint8Array(values.length);
    if (pairs)
      findPlaces(problem, pairs).forEach(
        (place, e) => (isKnown[e] = +(place >= 0 && !Number.isNaN(problem.values[place]))),
      );
    else if (problem.layout === 'sparse')
      problem.rows.forEach((row, e) => (isKnown[row * problem.shape[1] + problem.cols[e]] = 1));
    else
      for (let place = 0; place < values.length; place++)
        isKnown[place] = +!Number.isNaN(problem.values[place]);
    for (let first = 0; first < values.length; first += BATCH) {
      const places = placesWhere(Math.min(BATCH, values.length - first), (k) => isKnown[first + k] === 0);
      for (let k = 0; k < places.length; k++) places[k] += first;
      const gaps = pairs ? pick(pairs, places) : positionsOf(problem.shape, places);
      const found = valuesOf(gaps, this.uncertainty.at(gaps));
      for (let k = 0; k < places.length; k++) values[places[k]] = found[k];
    }
    return values;
  }
}

/** The correlation of errors that lie `stride` apart, from how often their signs agree; 0 if that may be chance. */
function neighbourLikeness({ rows, cols, values }: Entries, shape: number[], stride: number): number {
  const [, width] = matrixShape(shape);
  const signs = new Map<number, number>();
  values.forEach((error, e) => signs.set(rows[e] * width + cols[e], Math.sign(error)));
  let [pairs, agreement] = [0, 0];
  for (const [place, sign] of signs) {
    const product = sign * (signs.get(place + stride) ?? 0);
    pairs += Math.abs(product);
    agreement += product;
  }
  return agreement > 3 * Math.sqrt(pairs) ? Math.sin(((Math.PI / 2) * agreement) / pairs) : 0;
}
