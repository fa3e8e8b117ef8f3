import type { Random } from '../random';
import { type Data, type Entries, entriesAt, entryCount, type Hidden, peakOf, placesWhere } from './data';
import { predictEntries, type Result } from './result';
import { moments } from './statistics';

/** Over the hidden entries whose true values are known, and that the result does not leave blank. */
export interface Scores {
  count: number;
  /** Root mean square error. A table's errors, here and in `mae`, are in column deviations. */
  rmse: number;
  mae: number;
  /** ‖error‖ / ‖truth‖, in the data's units. Absent where the truth is all zeros. */
  relativeError?: number;
  /** In dB, over the whole filled picture. Absent where there is no error at all. */
  psnr?: number;
}

/** Judges results against true values. It stands outside the method, which never sees it. */
export class Judge {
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
    let [count, squares, magnitudes, rawSquares, truthSquares] = [0, 0, 0, 0, 0];
    for (let e = 0; e < predicted.length; e++) {
      const error = predicted[e] - entries.values[e];
      if (Number.isNaN(error)) continue;
      const unit = this.units?.[entries.cols[e]] ?? 1;
      const scaled = unit > 0 ? error / unit : 0;
      count++;
      squares += scaled * scaled;
      magnitudes += Math.abs(scaled);
      rawSquares += error * error;
      truthSquares += entries.values[e] ** 2;
    }
    if (count === 0) return undefined;
    const scores: Scores = { count, rmse: Math.sqrt(squares / count), mae: magnitudes / count };
    if (truthSquares > 0) scores.relativeError = Math.sqrt(rawSquares / truthSquares);
    if (this.truth.kind === 'picture' && squares > 0) {
      scores.psnr = 10 * Math.log10((peakOf(this.truth) ** 2 * entryCount(this.truth.shape)) / squares);
    }
    return scores;
  }
}
