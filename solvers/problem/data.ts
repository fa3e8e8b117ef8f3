import type { Reals, Width } from '../engine/engine';
import { entryCount } from '../linalg/tensor';

/** What the numbers stand for. It decides how they are scaled, drawn and scored. */
export const KINDS = ['picture', 'table', 'ratings', 'tensor'] as const;
export type Kind = (typeof KINDS)[number];

export type Numbers = Float64Array | Float32Array | Uint16Array | Uint8Array;

/** Every entry, last axis fastest. NaN marks one that is absent. */
export interface DenseData<Values = Numbers> {
  layout: 'dense';
  kind: Kind;
  shape: number[];
  values: Values;
  /** A table's columns of text with few different values. They stand beside its columns of numbers. */
  categories?: Category[];
}

export interface Category {
  levels: number;
  /** For each row, a level from 0, or −1 where it is missing. */
  codes: Int32Array;
}

/**
 * Positions in the matrix view: a row is an index along the first axis, and a column is an index into
 * all the other axes together.
 */
export interface Positions {
  rows: Int32Array;
  cols: Int32Array;
}

export interface Entries extends Positions {
  values: Float64Array;
}

/** Only the entries that are present, each once. */
export interface SparseData extends Positions {
  layout: 'sparse';
  kind: Kind;
  shape: number[];
  values: Reals;
}

export type Data = DenseData | SparseData;

/** One byte for each stored value of some data: 1 hides it. */
export type Hidden = Uint8Array;

/** Enough for a colour picture of 130 megapixels. Each method has its own, lower limit. */
export const MAX_ENTRIES = 400_000_000;

export { entryCount };

/** With this many values, memory matters more than the eighth digit. */
export function isHuge(count: number): boolean {
  return count > 4_000_000;
}

/** For values that have been worked out. */
export function storageFor(count: number): Width {
  return isHuge(count) ? Float32Array : Float64Array;
}

/** For values that must stay exactly as they are, apart from any that are left out. */
export function exactStorageFor(values: Numbers, isLeftOut?: (place: number) => boolean): Width {
  if (!isHuge(values.length)) return Float64Array;
  for (let place = 0; values instanceof Float64Array && place < values.length; place++) {
    const loses = Math.abs(Math.fround(values[place]) - values[place]) > 0;
    if (loses && !isLeftOut?.(place)) return Float64Array;
  }
  return Float32Array;
}

export function matrixShape(shape: readonly number[]): [rows: number, cols: number] {
  return [shape[0], entryCount(shape.slice(1))];
}

/** The brightest value that a picture's samples can hold. */
export function peakOf(data: Data): number {
  return data.values instanceof Uint16Array ? 65535 : 255;
}

/** The stored values at these places in `data.values`, with their positions. */
export function entriesAt(data: Data, places: Int32Array): Entries {
  const [, width] = matrixShape(data.shape);
  const values = new Float64Array(places.length);
  for (let e = 0; e < places.length; e++) values[e] = data.values[places[e]];
  return data.layout === 'sparse'
    ? { rows: places.map((p) => data.rows[p]), cols: places.map((p) => data.cols[p]), values }
    : { rows: places.map((p) => p / width), cols: places.map((p) => p % width), values };
}

/** The numbers below `length` that pass the test, in order. */
export function placesWhere(length: number, test: (place: number) => boolean): Int32Array {
  let count = 0;
  for (let place = 0; place < length; place++) if (test(place)) count++;
  const places = new Int32Array(count);
  for (let place = 0, next = 0; next < count; place++) if (test(place)) places[next++] = place;
  return places;
}

const BLOCK = 4096;

/**
 * Hands over the values a block at a time, always as float64. V8 compiles a function that is called often with one
 * type of array far better than a single long loop.
 */
export function eachBlock(values: Numbers, visit: (block: Float64Array, first: number) => void): void {
  const buffer = new Float64Array(values instanceof Float64Array ? 0 : Math.min(BLOCK, values.length));
  for (let first = 0; first < values.length; first += BLOCK) {
    const own = values.subarray(first, first + BLOCK);
    if (own instanceof Float64Array) visit(own, first);
    else {
      buffer.set(own);
      visit(buffer.subarray(0, own.length), first);
    }
  }
}

export function countPresent({ values }: Pick<Data, 'values'>): number {
  let total = 0;
  eachBlock(values, (block) => {
    let count = 0;
    for (let k = 0; k < block.length; k++) if (!Number.isNaN(block[k])) count++;
    total += count;
  });
  return total;
}

/** Visits the places of the absent values, in order. */
export function eachGap(values: Numbers, visit: (place: number) => void): void {
  eachBlock(values, (block, first) => {
    for (let k = 0; k < block.length; k++) if (Number.isNaN(block[k])) visit(first + k);
  });
}

export function gapsIn(values: Numbers): Int32Array {
  const places = new Int32Array(values.length - countPresent({ values }));
  let count = 0;
  eachGap(values, (place) => (places[count++] = place));
  return places;
}

export function hasGaps(data: Data, hidden?: Hidden): boolean {
  return hidden !== undefined || countPresent(data) < entryCount(data.shape);
}

/** Visits every entry that is present. */
export function eachPresent(
  data: Data,
  visit: (value: number, row: number, col: number, place: number) => void,
): void {
  const { values } = data;
  if (data.layout === 'sparse') {
    for (let e = 0; e < values.length; e++) visit(values[e], data.rows[e], data.cols[e], e);
    return;
  }
  const [rows, cols] = matrixShape(data.shape);
  for (let row = 0, place = 0; row < rows; row++) {
    for (let col = 0; col < cols; col++, place++) {
      if (!Number.isNaN(values[place])) visit(values[place], row, col, place);
    }
  }
}
