/** From what the array formats store to a dataset. */
import { type Data, type DenseData, entryCount, type SparseData } from '../../../solvers/problem/data';
import { findRepeat } from '../../../solvers/problem/lookup';
import type { Grid } from '../../../solvers/problem/result';
import { sharedArray } from '../../../solvers/shared-array';
import { counted } from '../../counted';
import { arrayLike, expectIntact, type Stored, toDoubles, toNumbers } from '../binary';
import { checkEntryCount, type Contents, FormatError } from '../dataset';
import type { Reading } from '../preview';

/** Each row and column of a sparse matrix costs memory, even one with no entry. */
const MAX_SPARSE_SIDE = 50_000_000;
export const MAX_VARIABLES = 10_000;

export const complexNumbers = (): FormatError =>
  new FormatError('holds complex numbers; save the real and imaginary parts as two arrays');

export function checkShape(shape: number[]): void {
  if (shape.length < 2 || shape.length > 5) {
    throw new FormatError(`has ${counted(shape.length, 'axis', 'axes')}, and Lacuna needs 2 to 5`);
  }
  checkEntryCount(entryCount(shape));
}

export function checkSparseShape(shape: number[], stored: number): void {
  expectIntact(shape.length === 2 && shape.every((length) => Number.isInteger(length) && length >= 0));
  if (Math.max(...shape) > MAX_SPARSE_SIDE) {
    throw new FormatError(
      `is ${shape.join(' × ')}, over the limit of ${MAX_SPARSE_SIDE.toLocaleString('en')} rows or columns`,
    );
  }
  checkEntryCount(Math.min(entryCount(shape), 1) * Math.max(stored, 1));
}

/** Reorders values whose first axis is fastest, as MATLAB and Fortran keep them, so that the last is. */
export function fromColumnMajor<T extends Stored>(stored: T, shape: number[]): T {
  const values = arrayLike(stored, stored.length);
  const [rows, cols] = [shape[0], stored.length / shape[0]];
  // Where each stored column belongs in a row.
  let places = Int32Array.of(0);
  for (const length of shape.slice(1)) {
    const before = places;
    places = new Int32Array(before.length * length).map(
      (_, col) => before[col % before.length] * length + Math.floor(col / before.length),
    );
  }
  // A band of rows at a time keeps the reads and the writes in the cache.
  for (let top = 0; top < rows; top += 32) {
    const bottom = Math.min(rows, top + 32);
    for (let col = 0; col < cols; col++) {
      for (let row = top; row < bottom; row++) values[row * cols + places[col]] = stored[col * rows + row];
    }
  }
  return values;
}

export function toColumnMajor<T extends Stored>({ shape, values }: Grid<T>): T {
  return fromColumnMajor(values, shape.toReversed());
}

export function denseData({ shape, values }: Grid<Stored>): DenseData {
  expectIntact(values.length === entryCount(shape));
  return { layout: 'dense', kind: 'tensor', shape, values: toNumbers(values) };
}

/** Arrays of the right type are kept, so should be shared. `describe` says where an entry is in the file, for a pair that is there twice. */
export function sparseData(
  shape: number[],
  indexes: [rows: ArrayLike<number | bigint>, cols: ArrayLike<number | bigint>],
  stored: Stored,
  describe = (entry: number): string => `entry ${entry + 1}`,
): SparseData {
  checkSparseShape(shape, stored.length);
  const [rows, cols] = indexes.map((list, axis) => {
    const checked =
      list instanceof Int32Array ? list.subarray(0, stored.length) : sharedArray(Int32Array, stored.length);
    expectIntact(list.length >= stored.length);
    for (let e = 0; e < checked.length; e++) {
      const index = Number(list[e]);
      checked[e] = index;
      expectIntact(index === checked[e] && index >= 0 && index < shape[axis]);
    }
    return checked;
  });
  const data: SparseData = {
    layout: 'sparse',
    kind: 'ratings',
    shape,
    rows,
    cols,
    values: toDoubles(stored),
  };
  const repeat = findRepeat(data);
  if (!repeat) return data;
  throw new FormatError(
    `gives row ${rows[repeat[0]] + 1}, column ${cols[repeat[0]] + 1} twice, at ${repeat.map(describe).join(' and ')}`,
  );
}

/** The row or column of each entry, from where each row or column starts. */
export function expandStarts(starts: Stored, most: number): Int32Array {
  const count = Number(starts[starts.length - 1]);
  expectIntact(Number(starts[0]) === 0 && count <= most);
  const indexes = sharedArray(Int32Array, count);
  for (let line = 1; line < starts.length; line++) {
    expectIntact(starts[line - 1] <= starts[line]);
    indexes.fill(line - 1, Number(starts[line - 1]), Number(starts[line]));
  }
  return indexes;
}

/** MATLAB's sparse matrices. They may keep room for more entries than they have. */
export function compressedColumns(shape: number[], starts: Stored, rows: Stored, values: Stored): SparseData {
  expectIntact(starts.length === shape[1] + 1);
  const cols = expandStarts(starts, values.length);
  return sparseData(shape, [rows, cols], values.subarray(0, cols.length));
}

export function arrayContents(data: Data): Contents {
  return { data, source: { type: 'array' }, notes: [] };
}

/** One array of a file that can hold several. Its values are unpacked only if it is chosen. */
export interface Variable {
  name: string;
  shape: number[];
  isSparse?: boolean;
  load: () => Data | Promise<Data>;
}

/** Reads the variable that the user named, or else the largest. Asks if two are equally large. */
export async function readVariable(variables: Variable[], reading: Reading): Promise<Contents> {
  if (variables.length > MAX_VARIABLES) {
    throw new FormatError(`has over the limit of ${MAX_VARIABLES.toLocaleString('en')} variables`);
  }
  const parts = variables
    .map((variable) => ({
      ...variable,
      size: entryCount(variable.shape),
      detail: variable.shape.join(' × ') + (variable.isSparse ? ', sparse' : ''),
    }))
    .filter(({ size, shape }) => size > 0 && shape.length >= 2)
    .sort((a, b) => b.size - a.size);
  if (parts.length === 0) throw new FormatError('holds no array of numbers with two or more axes');
  const chosen = reading.choosePart(
    'variable',
    parts,
    parts[0].size === parts.at(1)?.size ? undefined : parts[0],
  );
  if (!chosen.isSparse) checkShape(chosen.shape);
  const { notes } = reading.preview;
  if (parts.length > 1 && reading.options.part === undefined) {
    notes.push(`Read ${chosen.name}, the largest of ${parts.length} variables.`);
  }
  return { data: await chosen.load(), source: { type: 'array', variable: chosen.name }, notes };
}
