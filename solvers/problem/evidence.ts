import type { Entries } from './data';

/** What Auto learns while choosing, and a verdict rests on. Values are in the units that the method saw. */
export interface Evidence {
  /** Known entries that the fits behind `predicted` and `baseline` did not see, row by row. Empty if none could be spared. */
  held: Entries;
  /** For each of them, which hold-out it was in. */
  folds?: Uint8Array;
  /** By the winning method or blend. */
  predicted: Float64Array;
  baseline: { method: string; predicted: Float64Array };
  /** Set where one low-rank matrix reproduces every known entry. */
  exact?: { rank: number; known: number; degreesOfFreedom: number };
}
