import { type Reals, scoped } from '../engine/engine';
import { type Matrix, matrix, transposed } from '../linalg/matrix';
import { multiply } from '../linalg/multiply';
import { sharedCopy } from '../shared-array';
import { type Data, type Hidden, matrixShape, type Positions } from './data';
import { type Finishing, limiter, NO_FINISHING } from './finishing';
import { findPlaces } from './lookup';
import { converter, noScaling, type Scaling } from './scaling';

/** A plain array, last axis fastest. */
export interface Grid<Values = Float64Array> {
  shape: number[];
  values: Values;
}

/** What a method fits: every entry, or the matrix view as left·rightᵀ. */
export type Fitted =
  ({ type: 'dense' } & Grid<Reals>) | { type: 'factors'; left: Grid<Reals>; right: Grid<Reals> };

/** Another tool may predict only some entries. The rest are NaN. */
export type Model = Fitted | ({ type: 'entries' } & Grid<Reals> & Positions);

/** A predictor in the data's own units. It is plain data, so it can be saved and sent to threads. */
export interface Result {
  model: Model;
  scaling: Scaling;
  finishing: Finishing;
  /** For each of a table's categories, its codes with the gaps filled. */
  levels?: Int32Array[];
}

export const OUTPUTS = ['filled', 'estimate'] as const;
/** `filled` keeps the known entries; `estimate` is the model everywhere. */
export type Output = (typeof OUTPUTS)[number];

/** The matrices must be contiguous. */
export function factorModel(left: Matrix, right: Matrix): Fitted {
  const grid = ({ rows, cols, data }: Matrix): Grid<Reals> => ({
    shape: [rows, cols],
    values: data.subarray(0, rows * cols),
  });
  return { type: 'factors', left: grid(left), right: grid(right) };
}

/** Copies a model off the heap, into the arrays of `recycled` where they fit. */
export function keepModel(model: Model, recycled?: Model): Model {
  const keep = ({ shape, values }: Grid<Reals>, old?: Grid<Reals>): Grid<Reals> => {
    if (old?.values.length !== values.length || old.values.constructor !== values.constructor) {
      return { shape, values: sharedCopy(values) };
    }
    old.values.set(values);
    return { shape, values: old.values };
  };
  if (model.type === 'entries') return model;
  if (model.type === 'dense') {
    return { type: 'dense', ...keep(model, recycled?.type === 'dense' ? recycled : undefined) };
  }
  const old = recycled?.type === 'factors' ? recycled : undefined;
  return { type: 'factors', left: keep(model.left, old?.left), right: keep(model.right, old?.right) };
}

/** The model at scattered positions, in the units that the method saw. */
export function evaluate(model: Model, { rows, cols }: Positions): Float64Array {
  const values = new Float64Array(rows.length);
  if (model.type === 'dense') {
    const [, width] = matrixShape(model.shape);
    for (let e = 0; e < rows.length; e++) values[e] = model.values[rows[e] * width + cols[e]];
    return values;
  }
  if (model.type === 'entries') {
    const places = findPlaces({ ...model, layout: 'sparse', kind: 'ratings' }, { rows, cols });
    return values.map((_, e) => (places[e] < 0 ? NaN : model.values[places[e]]));
  }
  const rank = model.left.shape[1];
  const left = model.left.values;
  const right = model.right.values;
  for (let e = 0; e < rows.length; e++) {
    let sum = 0;
    for (let k = 0, i = rows[e] * rank, j = cols[e] * rank; k < rank; k++) sum += left[i + k] * right[j + k];
    values[e] = sum;
  }
  return values;
}

/** Every entry of the model, in the units that the method saw. It may be the model's own array. */
export function everyEntry(model: Model, shape: readonly number[]): Reals {
  if (model.type === 'dense') return model.values;
  const [rows, cols] = matrixShape(shape).map(range);
  return predictGrid({ model, scaling: noScaling(), finishing: NO_FINISHING }, { rows, cols });
}

export function predictEntries(result: Result, positions: Positions): Float64Array {
  const finish = finisher(result);
  const values = evaluate(result.model, positions);
  for (let e = 0; e < values.length; e++) values[e] = finish(values[e], positions.rows[e], positions.cols[e]);
  return values;
}

const BLOCK_ENTRIES = 1 << 20;

/** Every pairing of the given rows and columns, row by row. */
export function predictGrid(result: Result, { rows, cols }: Positions): Float64Array {
  const { model } = result;
  const values = new Float64Array(rows.length * cols.length);
  if (model.type === 'dense') {
    const [, width] = matrixShape(model.shape);
    for (let i = 0, at = 0; i < rows.length; i++) {
      for (let j = 0; j < cols.length; j++) values[at++] = model.values[rows[i] * width + cols[j]];
    }
  } else if (model.type === 'entries') {
    const pairs = range(values.length);
    const across = cols.length;
    values.set(
      evaluate(model, {
        rows: pairs.map((k) => rows[Math.floor(k / across)]),
        cols: pairs.map((k) => cols[k % across]),
      }),
    );
  } else {
    scoped(() => {
      const right = transposed(gatherRows(model.right, cols));
      const blockRows = Math.ceil(BLOCK_ENTRIES / cols.length);
      for (let top = 0; top < rows.length; top += blockRows) {
        scoped(() => {
          const left = gatherRows(model.left, rows.subarray(top, top + blockRows));
          values.set(multiply(left, right).data, top * cols.length);
        });
      }
    });
  }
  if (isRaw(result)) return values;
  const finish = finisher(result);
  for (let i = 0, at = 0; i < rows.length; i++) {
    for (let j = 0; j < cols.length; j++, at++) values[at] = finish(values[at], rows[i], cols[j]);
  }
  return values;
}

export function range(length: number): Int32Array {
  return new Int32Array(length).map((_, index) => index);
}

/** The whole array, even of sparse data. */
export function predictAll(result: Result, data: Data, output: Output, hidden?: Hidden): Float64Array {
  const [rows, cols] = matrixShape(data.shape);
  if (output === 'filled' && data.layout === 'dense' && result.model.type === 'dense') {
    const [filled, fitted, finish] = [new Float64Array(data.values), result.model.values, finisher(result)];
    for (let place = 0; place < filled.length; place++) {
      if (hidden?.[place] || Number.isNaN(filled[place]))
        filled[place] = finish(fitted[place], Math.floor(place / cols), place % cols);
    }
    return filled;
  }
  const values = predictGrid(result, { rows: range(rows), cols: range(cols) });
  if (output === 'estimate') return values;
  const known = data.values;
  for (let place = 0; place < known.length; place++) {
    if (hidden?.[place] || Number.isNaN(known[place])) continue;
    values[data.layout === 'sparse' ? data.rows[place] * cols + data.cols[place] : place] = known[place];
  }
  return values;
}

/** `predictAll` for some positions only. */
export function predictSome(
  result: Result,
  data: Data,
  positions: Positions,
  output: Output,
  hidden?: Hidden,
): Float64Array {
  const values = predictEntries(result, positions);
  if (output === 'estimate') return values;
  findPlaces(data, positions).forEach((place, e) => {
    if (place >= 0 && !hidden?.[place] && !Number.isNaN(data.values[place])) values[e] = data.values[place];
  });
  return values;
}

function gatherRows({ shape, values }: Grid<Reals>, rows: Int32Array): Matrix {
  const rank = shape[1];
  const gathered = matrix(rows.length, rank);
  rows.forEach((row, i) => {
    gathered.data.set(values.subarray(row * rank, (row + 1) * rank), i * rank);
  });
  return gathered;
}

function isRaw({ scaling: { offsets, scales }, finishing: { round, ...limits } }: Result): boolean {
  const isUnscaled = offsets.length === 1 && offsets[0] === 0 && scales[0] === 1;
  return isUnscaled && !round && Object.keys(limits).length === 0;
}

function finisher({ scaling, finishing }: Result): (value: number, row: number, col: number) => number {
  const { toData } = converter(scaling);
  const limit = limiter(finishing);
  const { blankRows, blankCols } = finishing;
  return (value, row, col) => (blankRows?.[row] || blankCols?.[col] ? NaN : limit(toData(value, col), col));
}
