/**
 * A finished run in standard units, which are a table's column deviations and otherwise the deviation of all
 * known entries, with all that can be said about an entry without knowing its value.
 */
import { sum } from '../linalg/vectors';
import {
  type Data,
  eachPresent,
  type Entries,
  type Hidden,
  matrixShape,
  type Positions,
} from '../problem/data';
import type { Finishing } from '../problem/finishing';
import { makeProblem, type Problem } from '../problem/problem';
import { predictEntries, range, type Result } from '../problem/result';
import { type Scaling, standardise } from '../problem/scaling';
import { Random } from '../random';
import { countsByAxis, indexesAlong, pick, positionsOf } from './gaps';
import { type Links, linksOf } from './links';
import { type Line, Neighbours } from './neighbours';
import { MOST_COLUMNS, Predictors } from './predictors';

export interface Subject {
  data: Data;
  hidden?: Hidden;
  result: Result;
  /** The known entries in standard units, if they are at hand. */
  standardised?: Problem;
}

/** What is seen of some entries. */
export interface Sightings extends Positions {
  predicted: Float64Array;
  /** For each axis, each entry's index, and how many entries are known there. */
  indexes: Int32Array[];
  counts: Float32Array[];
  /** For each of the neighbours' axes. */
  lines: Line[];
  roughness?: Float32Array;
  /** What the other cells of a table's row leave open. */
  unexplained?: Float32Array;
  /** How much the other known entries of the row, and of the column, stray from their column means. */
  unrest: Float32Array[];
}

const BLOCK_ENTRIES = 1 << 20;
/** A line's unrest is drawn towards the usual as though it had this many more entries. */
const UNREST_PRIOR = 2;

export class Setting {
  readonly problem: Problem;
  readonly scaling: Scaling;
  readonly counts: Int32Array[];
  readonly known: number;
  readonly links: Links[] = [];
  readonly neighbours?: Neighbours;
  readonly predictors?: Predictors;
  /** The rows that the result leaves blank. */
  readonly blankRows?: Uint8Array;
  /** The root mean square distance of a known entry from its baseline, and how many entries carry most of it. */
  readonly spread: number;
  readonly carriers: number;
  /** The baseline is the mean of a group: a column of the matrix view, or a picture's channel. */
  private readonly groups: { counts: Float64Array; sums: Float64Array; groupOf: Int32Array };
  private readonly strays: Float64Array[];
  private readonly result: Result;

  constructor({ data, hidden, result, standardised }: Subject) {
    const problem = (this.problem = standardised ?? makeProblem(data, hidden));
    const { shape, kind } = problem;
    const random = new Random(0, 'sample');
    this.result = { ...result, finishing: unrounded(result.finishing) };
    this.blankRows = result.finishing.blankRows;
    this.scaling = standardised?.scaling ?? standardise(problem);
    this.counts = countsByAxis(problem);
    this.known = sum(this.counts[0]);

    const groups = kind === 'picture' ? (shape[2] ?? 1) : matrixShape(shape)[1];
    const [counts, sums] = [new Float64Array(groups), new Float64Array(groups)];
    const groupOf = range(matrixShape(shape)[1]).map((col) => col % groups);
    eachPresent(problem, (value, _row, col) => {
      counts[groupOf[col]]++;
      sums[groupOf[col]] += value;
    });
    this.groups = { counts, sums, groupOf };
    const [byRow, byColumn] = (this.strays = matrixShape(shape).map((length) => new Float64Array(length)));
    // Sums kept in an array, unlike variables that a closure changes, are not boxed at every step.
    const powers = new Float64Array(2);
    eachPresent(problem, (value, row, col) => {
      const stray = Math.abs(value - this.baseline(col, value));
      byRow[row] += stray;
      byColumn[col] += stray;
      powers[0] += stray * stray;
      powers[1] += stray * stray * stray * stray;
    });
    const [squares, fourths] = powers;
    this.spread = Math.sqrt(squares / this.known);
    this.carriers = (squares * squares) / fourths || 0;

    for (let second = 1; second < shape.length && kind !== 'picture'; second++) {
      for (let first = 0; first < second; first++) this.links.push(linksOf(problem, [first, second], random));
    }
    if (problem.layout === 'sparse' || kind === 'ratings') return;
    const fill = this.filled();
    const axes = kind === 'picture' ? [0, 1] : [...shape.keys()];
    this.neighbours = new Neighbours(problem, fill, axes, random);
    if (kind === 'table' && shape[1] <= MOST_COLUMNS) this.predictors = new Predictors(problem, fill);
  }

  /** Whether gaps are filled from what surrounds them, as in a picture or a video. */
  get isSpatial(): boolean {
    const { kind } = this.problem;
    return kind === 'picture' || (kind === 'tensor' && (this.neighbours?.smoothAxes ?? 0) > 1);
  }

  /** One standard unit of a column, in the data's units. It is 0 where all known values are the same. */
  unit(col: number): number {
    const { scales } = this.scaling;
    return scales[scales.length > 1 ? col : 0];
  }

  standard(value: number, col: number): number {
    const { offsets } = this.scaling;
    return (value - offsets[offsets.length > 1 ? col : 0]) / (this.unit(col) || 1);
  }

  /** The mean of the column's group, leaving out the entry's `own` value if that is known. */
  baseline(col: number, own?: number): number {
    const { counts, sums, groupOf } = this.groups;
    const group = groupOf[col];
    const others = own === undefined ? counts[group] : counts[group] - 1;
    return others > 0 ? (sums[group] - (own ?? 0)) / others : 0;
  }

  predict(positions: Positions): Float64Array {
    const values = predictEntries(this.result, positions);
    for (let e = 0; e < values.length; e++) values[e] = this.standard(values[e], positions.cols[e]);
    return values;
  }

  /** What was seen of known entries while they were held out together, and filled with `predicted`. */
  sightHeld(held: Entries, predicted: Float64Array, chosen: Int32Array): Sightings {
    const { problem, neighbours, predictors } = this;
    const { rows, cols, values } = held;
    const indexes = problem.shape.map((_, axis) => indexesAlong(problem.shape, axis, held));
    const tally = (change: number): void => {
      for (let e = 0; e < values.length; e++) {
        const stray = Math.abs(values[e] - this.baseline(cols[e], values[e]));
        this.strays[0][rows[e]] += change * stray;
        this.strays[1][cols[e]] += change * stray;
        for (let axis = 0; axis < indexes.length; axis++) this.counts[axis][indexes[axis][e]] += change;
      }
      predictors?.mark(held, change < 0);
    };
    const look = (): Sightings =>
      this.sight(
        pick(held, chosen),
        Float64Array.from(chosen, (e) => predicted[e]),
      );
    tally(-1);
    const seen = neighbours ? neighbours.without(held, predicted, look) : look();
    tally(1);
    return seen;
  }

  sight(positions: Positions, predicted: Float64Array): Sightings {
    const { neighbours, problem } = this;
    const { rows, cols } = positions;
    const indexes = problem.shape.map((_, axis) => indexesAlong(problem.shape, axis, positions));
    const counts = indexes.map((along, axis) => {
      const others = new Float32Array(along.length);
      for (let e = 0; e < along.length; e++) others[e] = this.counts[axis][along[e]];
      return others;
    });
    const isMatrix = problem.shape.length === 2 && problem.kind !== 'picture';
    const unrest = (isMatrix ? this.strays : []).map((strays, axis) => {
      const prior = (UNREST_PRIOR * sum(strays)) / this.known;
      const sizes = new Float32Array(rows.length);
      for (let e = 0; e < rows.length; e++) {
        sizes[e] = (strays[indexes[axis][e]] + prior) / (counts[axis][e] + UNREST_PRIOR);
      }
      return sizes;
    });
    return {
      ...{ rows, cols, predicted, indexes, counts, unrest },
      lines: neighbours?.axes.map((axis) => neighbours.along(axis, positions, predicted)) ?? [],
      roughness: problem.kind === 'table' ? undefined : neighbours?.roughness(positions),
      unexplained: this.predictors?.deviations(positions),
    };
  }

  private filled(): Float32Array {
    const { values, shape } = this.problem;
    const fill = new Float32Array(values);
    const gaps = new Int32Array(Math.min(BLOCK_ENTRIES, values.length));
    for (let place = 0; place < fill.length;) {
      let count = 0;
      for (; place < fill.length && count < gaps.length; place++)
        if (Number.isNaN(fill[place])) gaps[count++] = place;
      const predicted = this.predict(positionsOf(shape, gaps.subarray(0, count)));
      for (let e = 0; e < count; e++) fill[gaps[e]] = predicted[e];
    }
    return fill;
  }
}

/** Clipping alone: errors are measured before any rounding or blanking. */
export function unrounded({ low, high, nonNegativeCols }: Finishing): Finishing {
  return { round: false, low, high, nonNegativeCols };
}

/** The parts' entries, one after another. */
export function joinSightings<Part>(parts: Part[]): Part {
  const [first] = parts;
  if (first === undefined || parts.length === 1) return first;
  if (ArrayBuffer.isView(first)) {
    const lists = parts as Float64Array[];
    const joined = new (first.constructor as typeof Float64Array)(sum(lists.map(({ length }) => length)));
    lists.reduce((at, list) => (joined.set(list, at), at + list.length), 0);
    return joined as Part;
  }
  const fields = Object.keys(first as object).map(
    (key) => [key, joinSightings(parts.map((part) => part[key as keyof Part]))] as const,
  );
  return (Array.isArray(first) ? fields.map(([, field]) => field) : Object.fromEntries(fields)) as Part;
}

/** The distance to the nearest known entry along any axis. */
export function depths({ lines: [first, ...others] }: Sightings): Float32Array {
  const nearest = first.distance.slice();
  for (const { distance } of others) {
    for (let e = 0; e < nearest.length; e++) if (distance[e] < nearest[e]) nearest[e] = distance[e];
  }
  return nearest;
}
