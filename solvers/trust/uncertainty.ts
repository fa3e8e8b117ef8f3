/**
 * How far off each entry may be. A model of the errors' size is learnt from the held-out entries, and calibrated
 * on entries that it did not learn from, as in split conformal prediction (Gui, Barber and Ma 2023).
 */
import { sum } from '../linalg/vectors';
import { type Entries, entriesAt, placesWhere, type Positions } from '../problem/data';
import { limiter } from '../problem/finishing';
import { findPlaces } from '../problem/lookup';
import { range } from '../problem/result';
import { Random } from '../random';
import { calibrate, type Calibration, crossFit, dealFolds } from './calibration';
import { cluesFrom } from './clues';
import { pick } from './gaps';
import { normalBelow, normalReach } from './normal';
import { type Clues, learnScale } from './scale-model';
import { joinSightings, Setting, type Sightings, type Subject, unrounded } from './setting';
import { type Floors, Support } from './support';
import type { Grounds } from './trust';

/** In standard units. */
export interface Estimates extends Floors {
  seen: Sightings;
  /** The mean absolute error that the held-out entries suggest. */
  scales: Float64Array;
  /** The root mean square error to expect, floors included. */
  errors: Float64Array;
}

/** With fewer held-out entries, nothing is concluded from them. */
export const FEWEST_HELD = 20;
/** With fewer, every entry gets the same scale. */
const FEWEST_TO_LEARN = 60;
const MOST_LEARNT = 30_000;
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

  constructor(subject: Subject, grounds: Grounds, mostLearnt = MOST_LEARNT) {
    const { predictions, turns, exact } = grounds;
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
      grounds,
      neighbours !== undefined && problem.kind !== 'table',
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
      const cluesOf = (sighted: Sightings): Clues => cluesFrom(setting, sighted, typical / 4, clump < 4);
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
    const limit = limiter(unrounded(subject.result.finishing));
    const roomTo = (end: number): Float64Array =>
      seen.predicted.map((value, k) =>
        Math.abs(setting.standard(limit(end, seen.cols[k]), seen.cols[k]) - value),
      );
    this.calibrate = () => calibrate(learnt, expected, [-Infinity, Infinity].map(roomTo));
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
