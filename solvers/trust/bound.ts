/**
 * How far the mean absolute error over all entries can lie from that over the known ones, for every matrix in a
 * nuclear-norm ball with bounded entries (Srebro and Shraibman 2005; Bartlett and Mendelson 2002).
 */
import { allocate, scoped, widthOf } from '../engine/engine';
import { matrix } from '../linalg/matrix';
import { partialSvd, startingGuess } from '../linalg/partial-svd';
import { type Pattern, type SparseMatrix, sparseOperator } from '../linalg/sparse';
import type { Random } from '../random';

export interface BoundSetting {
  rows: number;
  cols: number;
  known: number;
  /** The largest nuclear norm that a fit may have. */
  radius: number;
  /** The largest magnitude of an entry of a fit, and of the data. */
  maxFit: number;
  maxValue: number;
  /** The chance that the bound fails; 0.05 by default. */
  delta?: number;
  /** How many pairs of `radius` and `maxFit` this one was picked from. */
  candidates?: number;
}

/** A trivial bound promises no more than predicting 0 does, and a vacuous one nothing at all. */
export type BoundWorth = 'vacuous' | 'trivial' | 'informative';

/** For positions drawn uniformly, by the matrix Bernstein inequality (Tropp 2015). */
export function uniformBound(setting: BoundSetting): number {
  const { rows, cols, known } = setting;
  const log = Math.log(rows + cols);
  const signNorm = Math.sqrt((2 * known * log) / Math.min(rows, cols)) + log / 3;
  return complexity(setting, signNorm) + deviation(setting, 2);
}

/** For positions drawn independently from any distribution, given the mean norm of random signs on them. */
export function sampleBound(setting: BoundSetting, signNorm: number): number {
  return complexity(setting, signNorm) + 3 * deviation(setting, 4);
}

function complexity({ known, radius, maxFit }: BoundSetting, signNorm: number): number {
  return 2 * Math.min(maxFit, (radius * signNorm) / known);
}

function deviation(setting: BoundSetting, events: number): number {
  const { known, maxFit, maxValue, delta = 0.05, candidates = 1 } = setting;
  return (maxFit + maxValue) * Math.sqrt(Math.log((events * candidates) / delta) / (2 * known));
}

export function boundWorth({ maxFit, maxValue }: BoundSetting, train: number, bound: number): BoundWorth {
  if (train + bound >= maxFit + maxValue) return 'vacuous';
  return train + bound >= maxValue ? 'trivial' : 'informative';
}

/** A proven upper limit on the mean spectral norm of random signs at the known positions. */
export function signNormLimit({ byRow, byColumn }: SparseMatrix): number {
  const fullest = ({ starts, rows }: Pattern): number =>
    starts.subarray(0, rows).reduce((most, start, line) => Math.max(most, starts[line + 1] - start), 0);
  return Math.sqrt(2 * Math.log(byRow.rows + byRow.cols) * Math.max(fullest(byRow), fullest(byColumn)));
}

/** That mean over some draws: about half the limit, but only an estimate. */
export function estimateSignNorm(known: SparseMatrix, random: Random, draws = 20): number {
  return scoped(() => {
    const values = allocate(widthOf(known.values), known.values.length).fill(1);
    let total = 0;
    for (let draw = 0; draw < draws; draw++) total += normWithRandomSigns({ ...known, values }, random);
    return total / draws;
  });
}

/** The spectral norm once each entry has been given a random sign. */
export function normWithRandomSigns(a: SparseMatrix, random: Random): number {
  return scoped(() => {
    const width = widthOf(a.values);
    const values = allocate(width, a.values.length);
    for (let e = 0; e < values.length; e++) values[e] = random.uniform() < 0.5 ? a.values[e] : -a.values[e];
    const { cols } = a.byRow;
    const start = startingGuess(cols, 4, random, matrix(cols, 0, width));
    return partialSvd(sparseOperator({ ...a, values }), start, { tol: 1e-3, wanted: 1 }).values[0];
  });
}
