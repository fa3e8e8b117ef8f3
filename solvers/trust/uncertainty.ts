/**
 * How far off each entry may be. A model of the errors' size is learnt from the held-out entries, and calibrated
 * on entries that it did not learn from, as in split conformal prediction (Gui, Barber and Ma 2023).
 */
import { around } from '../linalg/tensor';
import { sum } from '../linalg/vectors';
import { type Entries, matrixShape, placesWhere, type Positions } from '../problem/data';
import { findPlaces } from '../problem/lookup';
import { range } from '../problem/result';
import { Random } from '../random';
import { pick } from './gaps';
import { normalBelow, normalReach } from './normal';
import { learnScale, type ScaleModel } from './scale-model';
import { Setting, type Sightings, type Subject } from './setting';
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
const FOLDS = 4;
/** Above this share of the known entries, the held-out ones must have been hidden in turns. */
const CROSS_VALIDATED = 0.35;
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
  private readonly scaleOf: (seen: Sightings) => Float64Array;

  constructor(subject: Subject, { predictions, exact }: Grounds, mostLearnt = MOST_LEARNT) {
    const setting = (this.setting = new Setting(subject));
    const { problem, neighbours } = setting;
    const { rows, cols } = predictions;
    const values = Float64Array.from(findPlaces(problem, predictions), (place) => problem.values[place]);
    const predicted = predictions.values.map((value, e) => setting.standard(value, cols[e]));
    const errors = values.map((value, e) => value - predicted[e]);
    const meanErrors = values.map((value, e) => value - setting.baseline(cols[e], value));
    this.held = { rows, cols, values, errors, meanErrors };

    const random = new Random(0, 'hold-out');
    const inTurns = rows.length > CROSS_VALIDATED * setting.known;
    const canClump = neighbours !== undefined && problem.kind !== 'table' && !inTurns;
    const { folds, clump } = dealFolds(problem.shape, predictions, canClump, random);
    this.clump = clump;
    const share = mostLearnt / rows.length;
    const chosen = range(rows.length).filter(() => share >= 1 || random.uniform() < share);
    const among = (list: Float64Array): Float64Array => Float64Array.from(chosen, (e) => list[e]);
    const look = (): Sightings => setting.sight(pick(predictions, chosen), among(predicted), among(values));
    const seen = neighbours && !inTurns ? neighbours.without(predictions, predicted, look) : look();
    this.support = new Support(setting, seen, exact);

    const learnt = among(errors).map((error) => (Math.abs(error) < ROUNDING ? ROUNDING : error));
    const typical = sum(learnt.map(Math.abs)) / learnt.length;
    let expected = learnt.map(() => typical);
    this.scaleOf = ({ predicted }) => predicted.map(() => typical || ROUNDING);
    if (chosen.length >= FEWEST_TO_LEARN && !exact) {
      // Errors in one clump say little about the rest of its row or column.
      const cluesOf = (sighted: Sightings): Parameters<ScaleModel>[0] =>
        setting.clues(sighted, typical / 4, clump < 4);
      const clues = cluesOf(seen);
      expected = new Float64Array(chosen.length);
      for (let fold = 0; fold < FOLDS; fold++) {
        const others = placesWhere(chosen.length, (k) => folds[chosen[k]] !== fold);
        const scales = learnScale(clues, learnt, others.length > 0 ? others : range(chosen.length))(clues);
        for (let k = 0; k < chosen.length; k++) if (folds[chosen[k]] === fold) expected[k] = scales[k];
      }
      const model = learnScale(clues, learnt, range(chosen.length));
      this.scaleOf = (sighted) => model(cluesOf(sighted));
    }
    this.scores = learnt.map((error, k) => error / expected[k]).sort();
    this.magnitudes = this.scores.map(Math.abs).sort();
    const squares = (list: Float64Array): number => sum(list.map((value) => value * value));
    this.gain = Math.sqrt(squares(learnt) / squares(this.scaleOf(seen))) || 1;
    this.isUntested = rows.length < FEWEST_HELD && !exact;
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

  /** Half the width of each interval, in the data's units. NaN where a whole column is unknown. */
  halfWidths({ cols }: Positions, { scales, floors }: Estimates, level: number): Float64Array {
    const { magnitudes, setting } = this;
    const rank = Math.ceil((magnitudes.length + 1) * level);
    const normal = normalReach(level);
    // A level beyond what so few entries can certify falls back on normal errors.
    const reach = magnitudes.at(rank - 1) ?? Math.max(magnitudes.at(-1) ?? 0, normal * this.gain);
    return scales.map((scale, e) => Math.max(reach * scale, normal * floors[e]) * setting.unit(cols[e]));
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
