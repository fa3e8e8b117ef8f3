import type { Params } from './methods/parameters';

export const MEASURES = [
  'seconds',
  'residual',
  'objective',
  'rank',
  'knownError',
  'hiddenError',
  'gap',
] as const;
export type Measure = (typeof MEASURES)[number];

/**
 * One number for each iteration, NaN where a measure does not apply. The two errors are RMSEs as in
 * `Scores`, but on a sample of the entries; `seconds` counts from the start of the run; `gap` is the
 * duality gap.
 */
export type History = Record<Measure, Float64Array>;

export function makeHistory(curve: (measure: Measure) => Float64Array): History {
  return Object.fromEntries(MEASURES.map((measure) => [measure, curve(measure)])) as History;
}

const FEWEST_TO_EXTRAPOLATE = 3;

export class HistoryRecorder {
  private readonly points: Partial<Record<Measure, number>>[] = [];

  add(point: Partial<Record<Measure, number>>): void {
    this.points.push(point);
  }

  /** The latest. */
  get residual(): number | undefined {
    return this.points.at(-1)?.residual;
  }

  snapshot(): History {
    return makeHistory((measure) => Float64Array.from(this.points, (point) => point[measure] ?? NaN));
  }

  /** Until the first limit is met, if the last third of the run's pace and rate of convergence hold. */
  secondsLeft({ tol, maxIterations }: Params, timeLimit = Infinity): number | undefined {
    const { length } = this.points;
    if (length < FEWEST_TO_EXTRAPOLATE) return undefined;
    const span = Math.ceil(length / 3);
    const { seconds = 0, residual = 0 } = this.points[length - 1];
    const { seconds: began = 0, residual: earlier = 0 } = this.points[length - 1 - span];
    const toTolerance =
      residual < earlier
        ? (span * Math.log(residual / Number(tol))) / Math.log(earlier / residual)
        : Infinity;
    const steps = Math.min(toTolerance, Number(maxIterations ?? Infinity) - length);
    const left = Math.min((steps * (seconds - began)) / span, timeLimit - seconds);
    return Number.isFinite(left) ? Math.max(0, left) : undefined;
  }
}
