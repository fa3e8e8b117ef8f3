/** What it takes to repeat a run, and how the repeat compares with it. */
import { matrixShape, type Positions } from '../../solvers/problem/data';
import { predictEntries, type Result } from '../../solvers/problem/result';
import { Random } from '../../solvers/random';
import type { Outcome, RunSettings } from '../../solvers/run';
import type { Run } from '../project/run';

/** Factors that stand for more entries than this are compared on a sample. */
const MOST_COMPARED_FACTORS = 4_000_000;
const BLOCK = 1 << 16;

const wasCutShort = (outcome?: Outcome): outcome is Outcome =>
  outcome?.stop === 'cancelled' || outcome?.stop === 'time-limit';

/** The end of a sentence that starts with the run's name. */
export function whyUnrepeatable({ imported, outcome }: Run): string | undefined {
  if (imported) return 'was made by another tool';
  if (wasCutShort(outcome) && outcome.iterations === 0)
    return 'was stopped while its parameters were being chosen';
  return undefined;
}

/** A run that the clock or the user stopped is repeated up to the same iteration, however long that takes. */
export function repeatableSettings({ settings, outcome }: Run): RunSettings {
  if (!wasCutShort(outcome) || outcome.iterations === 0) return settings;
  return {
    ...settings,
    timeLimit: undefined,
    until: { ...settings.until, maxIterations: outcome.iterations },
  };
}

export interface Distance {
  /** The largest difference of any entry, in the data's units, before rounding. */
  largest: number;
  /** The root mean square difference over the saved result's standard deviation; of the worst column, if `byColumn`. */
  relative: number;
}

function* blocksOf(shape: number[], sampled: boolean): Generator<Positions> {
  const [height, width] = matrixShape(shape);
  const random = new Random(0, 'sample');
  const count = sampled ? MOST_COMPARED_FACTORS : height * width;
  for (let start = 0; start < count; start += BLOCK) {
    const block = new Int32Array(Math.min(BLOCK, count - start));
    yield {
      rows: block.map((_, k) => (sampled ? random.uniform() * height : (start + k) / width)),
      cols: block.map((_, k) => (sampled ? random.uniform() * width : (start + k) % width)),
    };
  }
}

export function distanceBetween(saved: Result, again: Result, shape: number[], byColumn: boolean): Distance {
  const [height, width] = matrixShape(shape);
  const sampled = saved.model.type !== 'dense' && height * width > MOST_COMPARED_FACTORS;
  const unrounded = [saved, again].map((one) => ({
    ...one,
    finishing: { ...one.finishing, round: false, wholeCols: undefined },
  }));
  const [counts, means, spreads, errors] = [0, 1, 2, 3].map(() => new Float64Array(byColumn ? width : 1));
  let largest = 0;
  for (const positions of blocksOf(shape, sampled)) {
    const [before, after] = unrounded.map((result) => predictEntries(result, positions));
    for (let e = 0; e < before.length; e++) {
      if (!Number.isFinite(before[e]) || !Number.isFinite(after[e])) {
        if (Object.is(before[e], after[e])) continue;
        return { largest: Infinity, relative: Infinity };
      }
      const group = byColumn ? positions.cols[e] : 0;
      const step = before[e] - means[group];
      means[group] += step / ++counts[group];
      spreads[group] += step * (before[e] - means[group]);
      errors[group] += (after[e] - before[e]) ** 2;
      largest = Math.max(largest, Math.abs(after[e] - before[e]));
    }
  }
  // A constant column has no spread, so its size stands in.
  const shares = errors.map((error, k) => error && error / (spreads[k] || counts[k] * means[k] ** 2));
  return { largest, relative: Math.sqrt(shares.reduce((most, share) => Math.max(most, share), 0)) };
}

/** What else has changed, as phrases. Times always do, and are not compared. */
export function changesBetween(saved: Outcome, again: Outcome, tolerance: number): string[] {
  const change = (name: string, read: (outcome: Outcome) => string | number | undefined): string[] => {
    const [before, after] = [saved, again].map(read);
    const isClose =
      typeof before === 'number' &&
      typeof after === 'number' &&
      Math.abs(after - before) <= tolerance * Math.abs(before);
    const same = before === undefined || Object.is(before, after) || isClose;
    return same ? [] : [`${name} ${before} became ${after ?? 'none'}`];
  };
  return [
    ...change('method', ({ chosen }) => chosen?.method),
    ...(saved.result.levels?.join() === again.result.levels?.join()
      ? []
      : ['other categories were filled in']),
    ...change('iterations', ({ iterations }) => iterations),
    ...change('rank', ({ rank }) => rank),
    ...change('RMSE', ({ scores }) => scores?.rmse),
    ...change('MAE', ({ scores }) => scores?.mae),
    ...change('PSNR', ({ scores }) => scores?.psnr),
    ...change('SSIM', ({ scores }) => scores?.ssim),
    ...(wasCutShort(saved)
      ? []
      : [...change('stop', ({ stop }) => stop), ...change('verdict', ({ trust }) => trust?.verdict.level)]),
  ];
}
