/** The analyses behind a verdict as small, named figures and sentences, for the window and the command alike. */
import type { Table } from '../solvers/figure';
import { around } from '../solvers/linalg/tensor';
import type { Entries } from '../solvers/problem/data';
import type { Coherence } from '../solvers/trust/coherence';
import type { LowRank } from '../solvers/trust/low-rank';
import type { Structure } from '../solvers/trust/structure';
import type { TieBreak } from '../solvers/trust/tie-break';
import type { ColumnTrust, Trust } from '../solvers/trust/trust';
import type { Uniqueness } from '../solvers/trust/uniqueness';
import { lineName, number, percent } from '../solvers/trust/words';
import type { Dataset } from './formats/dataset';
import { ownIds } from './formats/labels';

interface Noted {
  /** What the figures mean, in sentences. */
  notes: string[];
}

/** A figure for each row or column, thinned out for a chart; `sorted` ones have lost their order. */
export interface Profile {
  name: string;
  sorted: boolean;
  points: { x: number; y: number }[];
}

export interface GapsReport extends Omit<Structure, 'axes'>, Noted {
  axes: (Omit<Structure['axes'][number], 'counts'> & Profile)[];
}

export interface RankReport extends Omit<LowRank, 'thin' | 'coherence' | 'fit'>, Noted {
  coherence: Omit<Coherence, 'rowLeverage' | 'columnLeverage'>;
  /** Over the mean leverage. */
  leverage: Profile[];
  boundNote: string;
}

export interface UniquenessReport
  extends Pick<Uniqueness, 'rank' | 'starts' | 'kept' | 'shares' | 'ties'>, Noted {
  /** Ways to change the matrix and no known entry, at a generic point and at the fit. For small problems. */
  freeDirections: { generic?: number; atFit?: number };
  /** A lower bound on the number of solutions. */
  distinct: number;
}

export interface NamedEntry {
  /** Its index on each axis, from 0; and those as the file names them, or from 1. */
  indexes: number[];
  names: string[];
  value: number;
}

export interface TieBreakReport extends Noted {
  byConvention: NamedEntry[];
}

export interface DetailsReport extends Pick<Trust, 'heldOut' | 'expectedError'>, Noted {
  columns?: (ColumnTrust & { name: string })[];
}

const MOST_POINTS = 600;
const MOST_NAMED = 12;

const figure = (value: number): string => String(Number(value.toPrecision(3)));
const some = (count: number, one: string, many = `${one}s`): string =>
  `${number(count)} ${count === 1 ? one : many}`;

function namer(dataset: Dataset): (axis: number, index: number) => string {
  const ids = ownIds(dataset);
  return (axis, index) => ids.at(axis)?.[index] ?? String(index + 1);
}

function listed(dataset: Dataset, axis: number, indexes: ArrayLike<number>): string {
  const name = namer(dataset);
  const names = Array.from({ length: Math.min(MOST_NAMED, indexes.length) }, (_, k) =>
    name(axis, indexes[k])
      .replace(/\p{Cc}/gu, ' ')
      .slice(0, 40),
  );
  return names.join(', ') + (indexes.length > MOST_NAMED ? ', …' : '');
}

function profileOf({ data }: Dataset, name: string, values: Int32Array | Float64Array): Profile {
  const sorted = data.kind === 'ratings' || values.length > 4 * MOST_POINTS;
  const ordered = sorted ? values.slice().sort() : values;
  const count = sorted ? Math.min(MOST_POINTS, values.length) : values.length;
  const points = Array.from({ length: count }, (_, k) => {
    const index = Math.round((k * (values.length - 1)) / (count - 1 || 1));
    return { x: index + 1, y: ordered[index] };
  });
  return { name, sorted, points };
}

export function detailsReport(
  dataset: Dataset,
  { heldOut, expectedError, columns, sparseLines }: Trust,
): DetailsReport {
  const { kind, shape } = dataset.data;
  const name = namer(dataset);
  const notes = [sparseLines.rows, sparseLines.cols].flatMap((indexes, axis) =>
    indexes.length > 0
      ? `The ${lineName(kind, shape.length, axis, indexes.length)} with too few entries, or none: ${listed(dataset, axis, indexes)}`
      : [],
  );
  return {
    heldOut,
    expectedError,
    notes,
    columns: columns?.map((column, col) => ({ name: name(1, col), ...column })),
  };
}

export function gapsReport(dataset: Dataset, structure: Structure): GapsReport {
  const { kind, shape } = dataset.data;
  const { missing, signs, highestRank } = structure;
  const axes = structure.axes.map(({ counts, ...summary }, axis) => ({
    ...summary,
    ...profileOf(dataset, lineName(kind, shape.length, axis, 2), counts),
  }));
  const notes = [
    missing === 0
      ? 'Nothing is missing.'
      : signs.length === 0
        ? 'The gaps look random.'
        : 'The gaps look structured.',
    ...signs,
    ...axes.flatMap(({ empty }, axis) =>
      empty > 0
        ? `${number(empty)} ${lineName(kind, shape.length, axis, empty)} ${empty === 1 ? 'has' : 'have'} no known entry.`
        : [],
    ),
    highestRank === 0
      ? 'There are fewer known entries than a matrix of rank 1 has degrees of freedom.'
      : `By count alone, the known entries could settle a rank of up to ${number(highestRank)}.`,
  ];
  return { ...structure, axes, notes };
}

export function rankReport(
  dataset: Dataset,
  { thin, coherence, fit: { isCentred }, ...study }: LowRank,
): RankReport {
  const { rank, isExact, isCut, error, meanError, spectrum, noiseFloor, bound } = study;
  const { rowLeverage, columnLeverage, ...measures } = coherence;
  const { shape } = dataset.data;
  const ratio = error / meanError;
  const above = spectrum.filter((value) => value > noiseFloor).length;
  const fit = `On held-out entries, rank ${rank} has ${percent(ratio)} of the error of column means`;
  const notes = [
    isExact
      ? `Yes: rank ${rank} fits every known entry exactly.`
      : !(ratio < 0.95)
        ? 'No: no rank predicts held-out entries better than column means do.'
        : `${ratio <= 0.5 && !isCut ? 'Nearly' : 'Only in part'}. ${fit}${isCut ? ', and higher ranks were not tried' : ''}.`,
    `${above === spectrum.length && above < Math.min(shape[0], columnLeverage.length) ? 'At least ' : ''}${some(above, 'singular value stands', 'singular values stand')} above the noise floor.`,
  ];
  [thin.rows, thin.cols].forEach((indexes, axis) => {
    if (indexes.length === 0) return;
    const lines = axis
      ? some(indexes.length, 'column has', 'columns have')
      : some(indexes.length, 'row has', 'rows have');
    const names = axis === 0 || shape.length === 2 ? `: ${listed(dataset, axis, indexes)}` : '.';
    notes.push(`${lines} too few entries for rank ${rank}${names}`);
  });
  if (measures.mu0 > 10) {
    notes.push(
      `The fit leans on a few rows or columns (μ₀ = ${figure(measures.mu0)}), so it needs more entries than its rank suggests.`,
    );
  }
  if (isCentred) notes.push('Each column’s mean was taken off first.');
  if (shape.length > 2) {
    notes.push(
      `This is about the ${number(shape[0])} × ${number(columnLeverage.length)} matrix that has the first axis as its rows.`,
    );
  }
  const { value, worth } = bound.limits.uniform;
  const promise = {
    vacuous: 'which is vacuous: no error could exceed it',
    trivial: 'which promises no more than predicting 0 does',
    informative: 'an indication only, since the ball was read off the fit',
  }[worth];
  return {
    ...study,
    notes,
    coherence: measures,
    leverage: [rowLeverage, columnLeverage].map((leverage, axis) =>
      profileOf(
        dataset,
        axis ? 'columns' : 'rows',
        leverage.map((share) => (share * leverage.length) / rank),
      ),
    ),
    boundNote: `The mean absolute error is ${figure(bound.train)} on known entries and ${figure(bound.heldOut)} on held-out ones, a gap of ${figure(Math.abs(bound.heldOut - bound.train))}. Theory bounds the gap by ${figure(value)}, ${promise}.`,
  };
}

export function uniquenessReport({
  rank,
  starts,
  kept,
  shares,
  ties,
  generic,
  atFit,
  fits,
}: Uniqueness): UniquenessReport {
  const open = shares.pattern + shares.data + shares.ambiguous;
  const notes = [
    open === 0
      ? `Yes: if the rank is ${rank}, the known entries determine every gap.`
      : `No: at rank ${rank}, ${percent(open)} of the gaps are left open.`,
    shares.pattern > 0 &&
      `The pattern of the gaps leaves ${percent(shares.pattern)} free, whatever the values.`,
    shares.data > 0 &&
      `These particular values leave ${percent(shares.data)} free that the pattern would not.`,
    shares.ambiguous > 0 &&
      `Equally good fits disagree on ${percent(shares.ambiguous)} that pass the per-entry test.`,
    `Of ${some(starts, 'start')}, ${number(kept)} fitted about as well as the best, with ${some(fits.length, 'distinct answer')}${shares.pattern + shares.data > 0 ? ' out of infinitely many' : ''}.`,
    !(generic.settled && atFit.settled) &&
      'The test did not fully settle, so barely determined entries may show as free.',
    ties && `The least nuclear norm has ${ties.isTied ? 'many minimisers' : 'one minimiser'}.`,
  ].filter((note) => typeof note === 'string');
  const freeDirections = { generic: generic.directions, atFit: atFit.directions };
  return { rank, starts, kept, shares, ties, freeDirections, distinct: fits.length, notes };
}

export function namedEntries(dataset: Dataset, { rows, cols, values }: Entries): NamedEntry[] {
  const { shape } = dataset.data;
  const name = namer(dataset);
  return Array.from(values, (value, e) => {
    const indexes = shape.map((length, axis) =>
      axis ? Math.floor(cols[e] / around(shape, axis).inner) % length : rows[e],
    );
    return { indexes, names: indexes.map((index, axis) => name(axis, index)), value };
  });
}

/** A picture's entries stand for whole pixels. */
export function entryTable(
  { data: { kind, shape } }: Dataset,
  entries: NamedEntry[],
  valueName: string,
): Table {
  const axes = kind === 'picture' ? 2 : shape.length;
  const columns = axes === 2 ? ['row', 'column'] : shape.map((_, axis) => `axis ${axis + 1}`);
  return {
    columns: [...columns, valueName],
    rows: entries.map(({ names, value }) => [...names.slice(0, axes), value]),
  };
}

export function tieBreakReport(dataset: Dataset, { chosen, open, tried }: TieBreak): TieBreakReport {
  const count = chosen.values.length;
  const note =
    open === 0
      ? 'No entry is left open, so there is no tie to break.'
      : tried === 0
        ? `None of the ${some(open, 'open entry', 'open entries')} has a clear most frequent value in its column.`
        : `Of ${some(open, 'open entry', 'open entries')}, ${number(count)} took the most frequent value of ${count === 1 ? 'its column' : 'their columns'}: chosen by convention, not inferred.`;
  return { byConvention: namedEntries(dataset, chosen), notes: [note] };
}
