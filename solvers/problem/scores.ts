import type { Random } from '../random';
import {
  type Data,
  type Entries,
  entriesAt,
  type Hidden,
  type Kind,
  matrixShape,
  peakOf,
  placesWhere,
} from './data';
import { decibels, PictureComparison } from './picture-scores';
import { predictEntries, predictGrid, range, type Result } from './result';
import { moments } from './statistics';

/** Over the hidden entries whose true values are known, and that the result does not leave blank. */
export interface Scores {
  count: number;
  /** How many more entries would count if the result had a value for them. Absent if none. */
  blank?: number;
  /** Root mean square error. A table's errors, here and in `mae`, are in column deviations. */
  rmse: number;
  mae: number;
  /** ‖error‖ / ‖truth‖, in the data's units. Absent where the truth is all zeros. */
  relativeError?: number;
  /** In dB, over the whole filled picture. Absent where there is no error at all. */
  psnr?: number;
  /** Likewise, over the scored entries alone. */
  hiddenPsnr?: number;
  /** Of the whole filled picture. */
  ssim?: number;
}

export interface ScoreDefinition {
  key: Exclude<keyof Scores, 'count' | 'blank'>;
  label: string;
  definition: string;
  better: 'lower' | 'higher';
}

/** The scores that this kind of data gets, in words for the user. */
export function defineScores(kind: Kind): ScoreDefinition[] {
  const unit =
    kind === 'table'
      ? 'each error divided by the standard deviation of its column’s true values'
      : 'in the data’s units';
  const define = (
    key: ScoreDefinition['key'],
    label: string,
    better: ScoreDefinition['better'],
    definition: string,
  ): ScoreDefinition => ({ key, label, better, definition });
  const errors = [
    define('rmse', 'RMSE', 'lower', `Root mean square error over the hidden entries, ${unit}.`),
    define('mae', 'MAE', 'lower', `Mean absolute error over the hidden entries, ${unit}.`),
    define(
      'relativeError',
      'Relative',
      'lower',
      'Relative error, ‖guess − truth‖ / ‖truth‖ over the hidden entries, in the data’s units.',
    ),
  ];
  if (kind !== 'picture') return errors;
  return [
    define(
      'psnr',
      'PSNR',
      'higher',
      '10·log₁₀(peak² / mean square error) in dB, over the whole filled picture. The peak is 255, or 65,535 at 16 bits.',
    ),
    define(
      'hiddenPsnr',
      'PSNR hidden',
      'higher',
      'The same over the hidden entries alone, so known pixels do not flatter it.',
    ),
    define(
      'ssim',
      'SSIM',
      'higher',
      'Structural similarity of the whole filled picture, at most 1: the mean over all 7 × 7 windows, channels and frames.',
    ),
    ...errors,
  ];
}

/** What a run was given, and what it is measured against. */
export interface Test {
  data: Data;
  hidden?: Hidden;
  /** True values to score against, at the entries that `scored` marks, or else at all of them. */
  truth?: { data: Data; scored?: Hidden };
}

/** A table's values under repair are bad, so they must not count towards its columns' deviations. */
export function withoutRepairs(test: Test): Test {
  const { data, hidden, truth } = test;
  const tested = truth?.data === data ? truth.scored : undefined;
  if (data.kind !== 'table' || !hidden || tested === hidden) return test;
  const values = new Float64Array(data.values);
  for (let place = 0; place < values.length; place++)
    if (hidden[place] && !tested?.[place]) values[place] = NaN;
  const sound = { ...data, values };
  return { data: sound, hidden, truth: tested ? { data: sound, scored: tested } : truth };
}

/** Every score of a result. Absent if there is nothing to score it on. */
export function scoreResult(result: Result, test: Test): Scores | undefined {
  const { truth } = withoutRepairs(test);
  if (!truth) return undefined;
  if (truth.data.kind === 'picture') return scorePicture(result, { ...test, truth });
  const judge = new Judge(truth.data);
  return judge.score(result, judge.entries(truth.scored, truth.scored !== undefined));
}

class Tally {
  private count = 0;
  private blank = 0;
  private squares = 0;
  private magnitudes = 0;
  private rawSquares = 0;
  private truthSquares = 0;

  add(guess: number, truth: number, unit: number): void {
    const error = guess - truth;
    if (Number.isNaN(error)) {
      this.blank++;
      return;
    }
    const scaled = unit > 0 ? error / unit : 0;
    this.count++;
    this.squares += scaled * scaled;
    this.magnitudes += Math.abs(scaled);
    this.rawSquares += error * error;
    this.truthSquares += truth * truth;
  }

  get scores(): Scores | undefined {
    const { count, blank, squares, magnitudes, rawSquares, truthSquares } = this;
    if (count === 0) return undefined;
    const scores: Scores = { count, rmse: Math.sqrt(squares / count), mae: magnitudes / count };
    if (truthSquares > 0) scores.relativeError = Math.sqrt(rawSquares / truthSquares);
    if (blank > 0) scores.blank = blank;
    return scores;
  }
}

const BLOCK_ENTRIES = 1 << 18;

/** Over the whole picture, a pixel that lacks a true value or a guess, or is covered for repair, counts as exact. */
function scorePicture(
  result: Result,
  { data, hidden, truth }: Test & Required<Pick<Test, 'truth'>>,
): Scores | undefined {
  const [height, width] = matrixShape(data.shape);
  const [given, trueValues, scored] = [data.values, truth.data.values, truth.scored];
  const peak = peakOf(truth.data);
  const [tally, comparison] = [new Tally(), new PictureComparison(data.shape, peak)];
  const [rows, cols] = [range(height), range(width)];
  const blockRows = Math.ceil(BLOCK_ENTRIES / width);
  for (let top = 0; top < height; top += blockRows) {
    const filled = predictGrid(result, { rows: rows.subarray(top, top + blockRows), cols });
    const wanted = new Float64Array(filled.length);
    for (let at = 0, place = top * width; at < filled.length; at++, place++) {
      const isScored = !scored || scored[place] === 1;
      const isKnown = !isScored && !hidden?.[place] && !Number.isNaN(given[place]);
      if (isKnown) filled[at] = given[place];
      else if (isScored && !Number.isNaN(trueValues[place])) tally.add(filled[at], trueValues[place], 1);
      wanted[at] = isScored || isKnown ? trueValues[place] : NaN;
      if (Number.isNaN(filled[at] + wanted[at])) filled[at] = wanted[at] = filled[at] || wanted[at] || 0;
    }
    for (let at = 0; at < filled.length; at += width)
      comparison.addRows(filled.subarray(at, at + width), wanted.subarray(at, at + width));
  }
  const { scores } = tally;
  const { psnr, ssim } = comparison;
  return scores && { ...scores, psnr, hiddenPsnr: decibels(peak, scores.rmse ** 2), ssim };
}

/** Judges results against true values. It stands outside the method, which never sees it. */
export class Judge {
  /** What a table's errors are divided by, for each column. */
  private readonly units?: Float64Array;

  constructor(private readonly truth: Data) {
    if (truth.kind === 'table') this.units = moments(truth, 'column').deviations;
  }

  /** The true entries that `hidden` covers, or else leaves; at random if there are more than `most`. */
  entries(hidden: Hidden | undefined, covered: boolean, sample?: { most: number; random: Random }): Entries {
    const { values } = this.truth;
    const isWanted = (place: number): boolean =>
      Boolean(hidden?.[place]) === covered && !Number.isNaN(values[place]);
    if (!sample) return entriesAt(this.truth, placesWhere(values.length, isWanted));
    const { most, random } = sample;
    const spread = (count: number, total: number): Int32Array =>
      new Int32Array(count).map((_, k) => Math.floor(((k + random.uniform()) * total) / count));
    // A look at some of the entries usually finds enough, which spares a pass over all of them.
    let places: Int32Array =
      values.length > 32 * most ? spread(8 * most, values.length).filter(isWanted) : new Int32Array(0);
    if (places.length < most) places = placesWhere(values.length, isWanted);
    return entriesAt(
      this.truth,
      places.length > most ? spread(most, places.length).map((k) => places[k]) : places,
    );
  }

  score(result: Result, entries: Entries): Scores | undefined {
    const predicted = predictEntries(result, entries);
    const tally = new Tally();
    for (let e = 0; e < predicted.length; e++)
      tally.add(predicted[e], entries.values[e], this.units?.[entries.cols[e]] ?? 1);
    return tally.scores;
  }
}
