/** What a fit has learnt about rows in general, as plain data, from which new rows can be filled without refitting. */
import type { Grid } from './result';
import type { Scaling } from './scaling';

/** From the data's own values to standardised roots. Its lists have one entry for each column of a table, or else one. */
export interface Reshaping {
  powers: Float64Array;
  scaling: Scaling;
}

/** A column that is high where a category has this level, with mean 0 and variance 1. */
export interface Indicator {
  category: number;
  level: number;
  share: number;
}

export interface Cluster {
  share: number;
  mean: Float64Array;
  precision: Float64Array;
  /** Of the covariance. */
  logDeterminant: number;
}

/** A row is `centre`, plus `loadings` times standard normal numbers, plus noise of this variance. */
interface Factors {
  type: 'factors';
  centre: Float64Array;
  loadings: Grid;
  noise: number;
}

/** One method's part in a blend. */
export type RowPart = { weight: number; reshaping: Reshaping } & (
  | { type: 'mixture'; indicators: Indicator[]; clusters: Cluster[] }
  | { type: 'neighbours'; indicators: Indicator[]; rows: Grid; count: number }
  | Factors
);

/** Scores each level of a category, linearly in the standardised numbers, the indicators and a constant. */
export interface Classifier {
  means: Float64Array;
  deviations: Float64Array;
  indicators: Indicator[];
  weights: Grid;
}
