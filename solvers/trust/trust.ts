/** What a run keeps of its trial: plain data, from which the error of any entry can be estimated again. */
import type { Entries } from '../problem/data';
import type { Model } from '../problem/result';
import type { Level, Verdict } from './verdict';

/** The share of true values that an interval is to hold. */
export const DEFAULT_LEVEL = 0.9;
export const [LOWEST_LEVEL, HIGHEST_LEVEL] = [0.5, 0.999];

export const MOST_SUGGESTED = 1000;

export interface Trust extends Grounds {
  verdict: Verdict;
  /** Errors are root mean squares, in a table's column deviations and otherwise in the data's units. */
  heldOut?: HeldOut;
  /** The error to expect over all the gaps. */
  expectedError: number;
  /** For a table. */
  columns?: ColumnTrust[];
  /** The first few rows and columns that have no entries, or too few. */
  sparseLines: { rows: number[]; cols: number[] };
}

export interface Grounds {
  /** Known entries, each with the value that a fit without it predicted, in the data's units. */
  predictions: Entries;
  /** If they were held out in several turns, that of each. */
  turns?: Uint8Array;
  exact?: Exact;
}

/** One low-rank matrix reproduces every known entry. */
export interface Exact {
  rank: number;
  known: number;
  degreesOfFreedom: number;
  /** As in `Freedom`; none if every gap that was tried is pinned down. */
  probes: Model[];
}

export interface HeldOut {
  count: number;
  error: number;
  /** Of column means, or of a picture's mean colour. */
  meanError: number;
  /** Of the simple method that Auto measures itself against. */
  rival?: { method: string; error: number };
}

/** Errors are in the column's own units, and absent if too few of its cells were held out. */
export interface ColumnTrust {
  level: Level;
  missing: number;
  held: number;
  error?: number;
  meanError?: number;
  /** Over its gaps; absent if it has none. */
  expectedError?: number;
}
