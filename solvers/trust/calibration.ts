/** Testing a model of the errors on entries that it did not learn from. */
import { around } from '../linalg/tensor';
import { sum } from '../linalg/vectors';
import { matrixShape, placesWhere } from '../problem/data';
import { range } from '../problem/result';
import type { Random } from '../random';
import { type Clues, learnScale } from './scale-model';
import { DEFAULT_LEVEL, type Grounds } from './trust';

export interface Calibration {
  /** An interval's width follows this power of the scale. */
  power: number;
  /** Errors over that, ascending. */
  magnitudes: Float64Array;
}

const FOLDS = 4;
const POWERS = [1, 0.85, 0.7, 0.55, 0.4];
/** The share of a constant width that intervals should come under. */
const NARROWER = 0.95;

/**
 * Entries that were held out side by side go to one fold, since a neighbour's error gives an entry's own away.
 * `clump` is how many lie together, on average.
 */
export function dealFolds(
  shape: number[],
  { predictions: { rows, cols }, turns }: Grounds,
  canClump: boolean,
  random: Random,
): { folds: Uint8Array; clump: number } {
  const folds = new Uint8Array(rows.length);
  const [, width] = matrixShape(shape);
  const strides = canClump ? shape.map((_, axis) => around(shape, axis).inner) : [];
  // Each place's entry, counted from 1.
  const dealt = new Int32Array(canClump ? shape[0] * width : 0);
  let clumps = 0;
  for (let e = 0; e < rows.length; e++) {
    const place = rows[e] * width + cols[e];
    let touched = -1;
    for (const stride of strides) {
      const other = place >= stride ? dealt[place - stride] - 1 : -1;
      if (other >= 0 && turns?.[other] === turns?.[e]) touched = other;
    }
    if (touched < 0) clumps++;
    folds[e] = touched < 0 ? Math.floor(FOLDS * random.uniform()) : folds[touched];
    if (canClump) dealt[place] = e + 1;
  }
  return { folds, clump: rows.length / clumps || 1 };
}

/** Each entry's scale by a model that did not learn from its fold. */
export function crossFit(clues: Clues, errors: Float64Array, folds: Uint8Array): Float64Array {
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
 * The last argument says how far each value lies from the two ends at which intervals are clipped.
 */
export function calibrate(
  errors: Float64Array,
  scales: Float64Array,
  [below, above]: Float64Array[],
): Calibration {
  const tried = (power: number): Calibration & { width: number } => {
    const widths = scales.map((scale) => scale ** power);
    const magnitudes = errors.map((error, k) => Math.abs(error) / widths[k]).sort();
    const reach = magnitudes[Math.floor(DEFAULT_LEVEL * errors.length)];
    const clipped = widths.map(
      (width, k) => Math.min(reach * width, below[k]) + Math.min(reach * width, above[k]),
    );
    return { power, magnitudes, width: sum(clipped) };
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
