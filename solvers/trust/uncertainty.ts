/**
 * How far off each entry may be. A model of the errors' size is learnt from the held-out entries, and calibrated
 * on entries that it did not learn from, as in split conformal prediction (Gui, Barber and Ma 2023).
 */
import { around } from '../linalg/tensor';
import { sum } from '../linalg/vectors';
import { type Entries, entriesAt, matrixShape, placesWhere, type Positions } from '../problem/data';
import { findPlaces } from '../problem/lookup';
import { range } from '../problem/result';
import { Random } from '../random';
import { pick } from './gaps';
import { normalBelow, normalReach } from './normal';
import { type Clues, learnScale } from './scale-model';
import { joinSightings, Setting, type Sightings, type Subject } from './setting';
import { type Floors, Support } from './support';
import { DEFAULT_LEVEL, type Grounds } from './trust';

/** In standard units. */
export interface Estimates extends Floors {
  seen: Sightings;
  /** The mean absolute error that the held-out entries suggest. */
  scales: Float64Array;
  /** The root mean square error to expect, floors included. */
  errors: Float64Array;
}

interface Calibration {
  /** An interval's width follows this power of the scale. */
  power: number;
  /** Errors over that, ascending. */
  magnitudes: Float64Array;
}

/** With fewer held-out entries, nothing is concluded from them. */
export const FEWEST_HELD = 20;
/** With fewer, every entry gets the same scale. */
const FEWEST_TO_LEARN = 60;
const MOST_LEARNT = 30_000;
const FOLDS = 4;
const POWERS = [1, 0.85, 0.7, 0.55, 0.4];
/** The share of a constant width that intervals should come under. */
const NARROWER = 0.96;
/** Errors below this, in standard units, are rounding. */
const ROUNDING = 1e-12;

export class Uncertainty {
  readonly setting: Setting;
  readonly support: Support;
  /** The held-out entries with their errors, truth minus prediction, and those of the baseline. */
  readonly held: Entries & { errors: Float64Array; meanErrors: Float64Array };
  /** About how many held-out entries lie together in one gap, and so err together. */
  readonly clump: number;
  /** Errors over the scales that were expected of them, signed and as magnitudes; both ascending. */
  readonly scores: Float64Array;
  private readonly magnitudes: Float64Array;
  /** Too few entries could be held out to learn anything, so every gap may be as far off as a mean. */
  readonly isUntested: boolean;
  /** The root mean square error for a scale of 1. */
  private readonly gain: number;
  /** Only intervals need it, and a verdict should not wait for it. */
  private readonly calibrate: () => Calibration;
  private calibration?: Calibration;
  private readonly scaleOf: (seen: Sightings) => Float64Array;

  constructor(subject: Subject, { predictions, turns, exact }: Grounds, mostLearnt = MOST_LEARNT) {
    const setting = (this.setting = new Setting(subject));
    const { problem, neighbours } = setting;
    const { rows, cols } = predictions;
    const values = Float64Array.from(findPlaces(problem, predictions), (place) => problem.values[place]);
    const predicted = predictions.values.map((value, e) => setting.standard(value, cols[e]));
    const errors = values.map((value, e) => value - predicted[e]);
    const meanErrors = values.map((value, e) => value - setting.baseline(cols[e], value));
    this.held = { rows, cols, values, errors, meanErrors };
    this.isUntested = rows.length < FEWEST_HELD && !exact;

    const random = new Random(0, 'hold-out');
    const { folds, clump } = dealFolds(
      problem.shape,
      predictions,
      neighbours !== undefined && problem.kind !== 'table' && !turns,
      random,
    );
    this.clump = clump;
    const share = mostLearnt / rows.length;
    const order: number[] = [];
    const seen = joinSightings(
      (turns && rows.length > 0 ? [...new Set(turns)] : [0]).map((turn) => {
        const members = placesWhere(rows.length, (e) => (turns?.[e] ?? 0) === turn);
        const chosen = range(members.length).filter(() => share >= 1 || random.uniform() < share);
        for (const k of chosen) order.push(members[k]);
        const among = (list: Float64Array): Float64Array => Float64Array.from(members, (e) => list[e]);
        return setting.sightHeld(
          { ...pick(predictions, members), values: among(values) },
          among(predicted),
          chosen,
        );
      }),
    );
    const learnt = Float64Array.from(order, (e) => (Math.abs(errors[e]) < ROUNDING ? ROUNDING : errors[e]));
    this.support = new Support(setting, seen, learnt, exact);
    const typical =
      order.length > 0 ? sum(learnt.map(Math.abs)) / order.length : exact ? exactError(setting) : ROUNDING;
    let [expected, fitted] = [0, 1].map((): Float64Array => learnt.map(() => typical));
    this.scaleOf = (sighted) => sighted.predicted.map(() => typical);
    if (order.length >= FEWEST_TO_LEARN && !exact) {
      // Errors in one clump say little about the rest of its row or column.
      const cluesOf = (sighted: Sightings): Clues => setting.clues(sighted, typical / 4, clump < 4);
      const clues = cluesOf(seen);
      const model = learnScale(clues, learnt, range(order.length));
      this.scaleOf = (sighted) => model(cluesOf(sighted));
      fitted = model(clues);
      expected = crossFit(
        clues,
        learnt,
        Uint8Array.from(order, (e) => folds[e]),
      );
    }
    this.scores = learnt.map((error, k) => error / expected[k]).sort();
    this.magnitudes = this.scores.map(Math.abs).sort();
    const squares = (list: Float64Array): number => sum(list.map((value) => value * value));
    this.gain = Math.sqrt(squares(learnt) / squares(fitted)) || 1;
    this.calibrate = () => calibrate(learnt, expected);
  }

  /** For positions that are gaps. */
  at(positions: Positions): Estimates {
    const seen = this.setting.sight(positions, this.setting.predict(positions));
    const { plights, floors } = this.support.at(seen);
    const scales = this.scaleOf(seen);
    const errors = new Float64Array(scales.length);
    for (let e = 0; e < scales.length; e++) {
      if (this.isUntested) floors[e] = Math.max(floors[e], 1);
      errors[e] = Math.max(this.gain * scales[e], floors[e]);
    }
    return { seen, plights, floors, scales, errors };
  }

  /** Half the width of each interval, in the data's units. */
  halfWidths({ cols }: Positions, { scales, floors }: Estimates, level: number): Float64Array {
    const { power, magnitudes } = (this.calibration ??= this.calibrate());
    const normal = normalReach(level);
    // A level beyond what so few entries can certify falls back on normal errors.
    const reach = magnitudes.at(Math.ceil((magnitudes.length + 1) * level) - 1);
    const beyond = Math.max(this.magnitudes.at(-1) ?? 0, normal * this.gain);
    return scales.map((scale, e) => {
      const width = reach === undefined ? beyond * scale : reach * scale ** power;
      return Math.max(width, normal * floors[e]) * this.setting.unit(cols[e]);
    });
  }

  /** The share of these entries that should be off by more than `limit`, in standard units. */
  shareBeyond({ scales, floors }: Estimates, limit: number): number {
    const { magnitudes } = this;
    let total = 0;
    scales.forEach((scale, e) => {
      let [low, high] = [0, magnitudes.length];
      while (low < high) {
        const middle = (low + high) >> 1;
        if (magnitudes[middle] * scale > limit) high = middle;
        else low = middle + 1;
      }

      const ofFloor = floors[e] > 0 ? 2 * normalBelow(-limit / floors[e]) : 0;
      total += Math.max(1 - low / magnitudes.length || 0, ofFloor);
    });
    return total / scales.length || 0;
  }
}

/** Each entry's scale by a model that did not learn from its fold. */
function crossFit(clues: Clues, errors: Float64Array, folds: Uint8Array): Float64Array {
  const expected = new Float64Array(errors.length);
  for (let fold = 0; fold < FOLDS; fold++) {
    const others = placesWhere(errors.length, (k) => folds[k] !== fold);
    const scales = learnScale(clues, errors, others.length > 0 ? others : range(errors.length))(clues);
    for (let k = 0; k < errors.length; k++) if (folds[k] === fold) expected[k] = scales[k];
  }
  return expected;
}

/**
 * Widths in proportion to the scales cover every entry alike, but a lower power of them is narrower on average,
 * the more so the less the scales know. This takes the highest power that clearly beats a constant width.
 */
function calibrate(errors: Float64Array, scales: Float64Array): Calibration {
  const tried = (power: number): Calibration & { width: number } => {
    const widths = scales.map((scale) => scale ** power);
    const magnitudes = errors.map((error, k) => Math.abs(error) / widths[k]).sort();
    return { power, magnitudes, width: sum(widths) * magnitudes[Math.floor(DEFAULT_LEVEL * errors.length)] };
  };
  const goal = NARROWER * tried(0).width;
  let best = tried(1);
  for (const power of POWERS.slice(1)) {
    if (!(best.width > goal)) break;
    const next = tried(power);
    if (next.width < best.width) best = next;
  }
  return best;
}

/** With nothing held out, a generous multiple of the misfit on some known entries. */
function exactError(setting: Setting): number {
  const { problem } = setting;
  const step = Math.ceil(problem.values.length / 20_000) | 1;
  const known = entriesAt(
    problem,
    placesWhere(problem.values.length, (place) => place % step === 0 && !Number.isNaN(problem.values[place])),
  );
  const misfits = setting.predict(known).map((value, e) => Math.abs(value - known.values[e]));
  return Math.max(ROUNDING, (10 * sum(misfits)) / misfits.length || 0);
}

/** Held-out entries that touch go to one fold, since a neighbour's error gives an entry's own away. */
function dealFolds(
  shape: number[],
  { rows, cols }: Positions,
  canClump: boolean,
  random: Random,
): { folds: Uint8Array; clump: number } {
  const folds = new Uint8Array(rows.length);
  const [height, width] = matrixShape(shape);
  const strides = canClump ? shape.map((_, axis) => around(shape, axis).inner) : [];
  const dealt = new Uint8Array(canClump ? height * width : 0);
  let clumps = 0;
  for (let e = 0; e < rows.length; e++) {
    const place = rows[e] * width + cols[e];
    const touched = strides.find((stride) => place >= stride && dealt[place - stride] > 0);
    if (touched === undefined) clumps++;
    folds[e] = touched === undefined ? Math.floor(FOLDS * random.uniform()) : dealt[place - touched] - 1;
    if (canClump) dealt[place] = folds[e] + 1;
  }
  return { folds, clump: rows.length / clumps || 1 };
}
