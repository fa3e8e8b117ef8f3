export const MEASURES = ['seconds', 'residual', 'objective', 'rank', 'knownError', 'hiddenError'] as const;
export type Measure = (typeof MEASURES)[number];

/**
 * One number for each iteration, NaN where a measure does not apply. The two errors are RMSEs as in
 * `Scores`, but on a sample of the entries; `seconds` counts from the start of the run.
 */
export type History = Record<Measure, Float64Array>;

export function makeHistory(curve: (measure: Measure) => Float64Array): History {
  return Object.fromEntries(MEASURES.map((measure) => [measure, curve(measure)])) as History;
}

export class HistoryRecorder {
  private readonly points: Partial<Record<Measure, number>>[] = [];

  add(point: Partial<Record<Measure, number>>): void {
    this.points.push(point);
  }

  snapshot(): History {
    return makeHistory((measure) => Float64Array.from(this.points, (point) => point[measure] ?? NaN));
  }
}
