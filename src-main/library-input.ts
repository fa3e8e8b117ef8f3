/** The shapes of data that the library takes. */
import { InputError } from '../solvers/errors';
import { type Data, entryCount, MAX_ENTRIES, type Positions, type SparseData } from '../solvers/problem/data';
import { findRepeat } from '../solvers/problem/lookup';
import type { Measurements } from '../solvers/regression/design';
import { sharedArray } from '../solvers/shared-array';

/** Null, undefined and NaN are gaps. */
export type Cell = number | null | undefined;
export type Nested = readonly Cell[] | readonly Nested[];

/** Values in a flat array, last axis fastest. */
export interface Shaped {
  values: ArrayLike<Cell>;
  shape: readonly number[];
}

/** The known entries of a sparse matrix, counted from 0. */
export interface Triplets {
  rows: ArrayLike<number>;
  cols: ArrayLike<number>;
  values: ArrayLike<number>;
}

/** An ml-matrix `Matrix`. */
export interface MatrixLike {
  rows: number;
  columns: number;
  to1DArray(): number[];
}

/** Rows of cells and an ml-matrix `Matrix` are tables, whose columns are scaled one by one. */
export type Input = readonly Nested[] | Shaped | Triplets | MatrixLike;

type Dense = Exclude<Input, Triplets>;

export type Weights = Dense | ArrayLike<number>;

/**
 * A row for each measurement: `matrices` and z; x, y and z; x and z for the Lasso, with `groups` for the
 * group Lasso; or x and a matrix `outputs`.
 */
export type RegressionInput =
  | { matrices: Dense; z: ArrayLike<Cell> }
  | { x: Dense; y?: Dense; groups?: number[]; z: ArrayLike<Cell> }
  | { x: Dense; outputs: Dense };

const MAX_INDEX = MAX_ENTRIES - 1;

export function toData(
  input: Input,
  predict?: readonly (readonly [number, number])[],
): { data: Data; pairs?: Positions } {
  if (Object(input) !== input) throw unknownInput();
  const pairs = predict && {
    rows: indexes(
      predict.map(([row]) => row),
      'predict',
    ),
    cols: indexes(
      predict.map(([, col]) => col),
      'predict',
    ),
  };
  if ('cols' in input) {
    if (!pairs) throw new InputError('Triplets need the option predict: the [row, column] pairs to return.');
    return { data: sparse(input, pairs), pairs };
  }
  const data = dense(input);
  const [height, width] = data.shape;
  if (pairs && (data.shape.length > 2 || lengthOf(pairs.rows) > height || lengthOf(pairs.cols) > width)) {
    throw new InputError(
      `The option predict must name rows and columns of the ${data.shape.join(' × ')} data.`,
    );
  }
  return { data, pairs };
}

export function toWeights(given: Weights, data: Data): Float64Array {
  const isFlat = 'length' in given && !Array.isArray(given[0]);
  const { shape, values } = isFlat
    ? { shape: data.shape, values: numbers(given, true) }
    : dense(given as Dense);
  if (values.length === data.values.length && shape.join() === data.shape.join())
    return values as Float64Array;
  throw new InputError('The option weights must have one number for each value of the data.');
}

export function toMeasurements(input: RegressionInput): Measurements {
  if ('outputs' in input) return { form: 'multi-output', x: dense(input.x), z: dense(input.outputs).values };
  const z = numbers(input.z, true);
  if ('matrices' in input) return { form: 'general', matrices: dense(input.matrices), z };
  const { x, y, groups } = input;
  return y ? { form: 'bilinear', x: dense(x), y: dense(y), z } : { form: 'grouped', x: dense(x), groups, z };
}

function unknownInput(): InputError {
  return new InputError(
    'The data must be nested arrays, { values, shape }, { rows, cols, values } or a Matrix.',
  );
}

function dense(input: Dense): Data {
  if ('to1DArray' in input)
    return shaped({ values: input.to1DArray(), shape: [input.rows, input.columns] }, 'table');
  if ('shape' in input) return shaped(input, 'tensor');
  if (!Array.isArray(input)) throw unknownInput();
  const shape: number[] = [];
  let level: unknown[] = [input];
  while (Array.isArray(level[0])) {
    const { length } = level[0];
    if (!level.every((part) => Array.isArray(part) && part.length === length)) {
      throw new InputError(`The nested arrays differ in length along axis ${shape.length}.`);
    }
    shape.push(length);
    level = level.flatMap((part) => Array.from(part as unknown[]));
  }
  return shaped({ values: level as Cell[], shape }, shape.length === 2 ? 'table' : 'tensor');
}

function shaped({ values, shape }: Shaped, kind: Data['kind']): Data {
  if (
    shape.length < 2 ||
    shape.length > 5 ||
    !shape.every((length) => Number.isInteger(length) && length > 0)
  ) {
    throw new InputError(
      `The data must have 2 to 5 axes, none of them empty, but its shape is [${shape.join(', ')}].`,
    );
  }
  if (entryCount(shape) !== values.length) {
    throw new InputError(`The shape ${shape.join(' × ')} does not fit ${values.length} values.`);
  }
  return { layout: 'dense', kind, shape: [...shape], values: numbers(values, true) };
}

function sparse(input: Triplets, pairs: Positions): SparseData {
  const [rows, cols] = [indexes(input.rows, 'rows'), indexes(input.cols, 'cols')];
  const values = numbers(input.values, false);
  if (rows.length !== values.length || cols.length !== values.length) {
    throw new InputError('The arrays rows, cols and values must have one length.');
  }
  const shape = [
    Math.max(lengthOf(rows), lengthOf(pairs.rows)),
    Math.max(lengthOf(cols), lengthOf(pairs.cols)),
  ];
  const data: SparseData = { layout: 'sparse', kind: 'ratings', shape, rows, cols, values };
  const repeat = findRepeat(data);
  if (repeat) throw new InputError(`The triplets at ${repeat[0]} and ${repeat[1]} name the same entry.`);
  return data;
}

function numbers(cells: ArrayLike<unknown>, gapsAllowed: boolean): Float64Array {
  const values = sharedArray(Float64Array, cells.length);
  for (let place = 0; place < values.length; place++) {
    const cell = cells[place] ?? NaN;
    if (typeof cell !== 'number' || !(Number.isFinite(cell) || (gapsAllowed && Number.isNaN(cell)))) {
      throw new InputError(`The value at ${place} is not a finite number${gapsAllowed ? ' or a gap' : ''}.`);
    }
    values[place] = cell;
  }
  return values;
}

function indexes(given: ArrayLike<number>, name: string): Int32Array {
  return new Int32Array(given.length).map((_, e) => {
    if (Number.isInteger(given[e]) && given[e] >= 0 && given[e] <= MAX_INDEX) return given[e];
    throw new InputError(
      `Every index in ${name} must be a whole number from 0 to ${MAX_INDEX}, unlike ${given[e]}.`,
    );
  });
}

function lengthOf(axis: Int32Array): number {
  return axis.reduce((length, index) => Math.max(length, index + 1), 0);
}
