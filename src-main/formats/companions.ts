/** Files with a value for each entry of a dataset: the truth to score against, and weights. */
import { InputError } from '../../solvers/errors';
import {
  countPresent,
  type Data,
  eachPresent,
  entryCount,
  type Hidden,
  matrixShape,
} from '../../solvers/problem/data';
import { findPlaces } from '../../solvers/problem/lookup';
import { range } from '../../solvers/problem/result';
import { sharedArray } from '../../solvers/shared-array';
import type { Dataset } from './dataset';
import { labelsOf, ownIds } from './labels';
import { Locator } from './locator';
import { datasetOf, inspect, type Inspection } from './read';
import { type ReadOptions, withChange } from './read-options';

export interface Truth {
  data: Data;
  scored?: Hidden;
}

/** `options` are those of the data. The ones about its columns and codes hold for the truth too, unless it has its `own`. */
export async function readTruth(
  path: string,
  original: Dataset,
  hidden: Hidden | undefined,
  { missing, columnMissing, keep, roles, header, decimal, duplicates, fourth }: ReadOptions,
  own: ReadOptions = {},
): Promise<{ dataset: Dataset; truth: Truth }> {
  const options = {
    missing,
    columnMissing,
    keep,
    roles,
    header,
    decimal,
    duplicates,
    fourth: fourth && ('ignored' as const),
  };
  const { dataset, data } = align(await readLike(path, original, { ...options, ...own }), original, 'truth');
  return { dataset, truth: { data, scored: unseenIn(data, dataset.data, hidden) } };
}

/** The true entries that a run is not shown. Absent if there are none: it is then scored on all, as a denoiser. */
export function unseenIn(truth: Data, data: Data, hidden?: Hidden): Hidden | undefined {
  const places = truth.layout === 'sparse' ? findPlaces(data, truth) : undefined;
  const unseen = sharedArray(Uint8Array, truth.values.length);
  for (let e = 0; e < unseen.length; e++) {
    const place = places?.[e] ?? e;
    unseen[e] = Number(place < 0 || hidden?.[place] === 1 || Number.isNaN(data.values[place]));
  }
  return unseen.includes(1) ? unseen : undefined;
}

/** One weight for each stored value. */
export async function readWeights(
  path: string,
  original: Dataset,
  own: ReadOptions = {},
): Promise<Float64Array> {
  const file = await readLike(path, original, withChange({ missing: ['none', 'NA'] }, own));
  const { data } = original;
  // One plane of weights serves every channel or slice.
  const isPlane = data.shape.length > 2 && file.data.shape.join() === data.shape.slice(0, 2).join();
  const depth = isPlane ? entryCount(data.shape.slice(2)) : 1;
  const given = isPlane ? file.data : align(file, original, 'matrix of weights').data;
  const places = data.layout === 'sparse' ? findPlaces(given, data) : undefined;
  const weights = sharedArray(Float64Array, data.values.length);
  eachPresent(data, (_value, row, col, place) => {
    weights[place] = given.values[places?.[place] ?? Math.floor(place / depth)];
    if (weights[place] >= 0) return;
    const { rowIds, colIds } = labelsOf(original);
    throw new InputError(
      `${file.name} needs a weight of 0 or more for row ${rowIds[row]}, column ${colIds[col]}.`,
    );
  });
  return weights;
}

/** A narrow file with no gaps can look like either layout, so the data's own is tried too. */
async function readLike(path: string, { data }: Dataset, options: ReadOptions): Promise<Dataset> {
  const first = await inspect(path, options);
  const { chosen, columns } = first.preview;
  const layout = data.layout === 'sparse' ? 'triplets' : 'table';
  const isAsWide = ({ preview }: Inspection): boolean => preview.summary?.shape[1] === data.shape[1];
  if (options.layout || !chosen.layout || chosen.layout === layout || columns.length > 4)
    return datasetOf(first);
  const second = await inspect(path, { ...options, layout });
  return datasetOf((layout === 'table' ? isAsWide(second) : !isAsWide(first)) ? second : first);
}

/** The file's values in the layout and order of the dataset, which gains the ids of triplets that it lacked. */
function align(file: Dataset, original: Dataset, what: string): { dataset: Dataset; data: Data } {
  const { kind, layout, shape } = original.data;
  const locator = new Locator(original);
  const mismatch = new InputError(
    `The ${what} ${file.name} is ${file.data.shape.join(' × ')}, but the data is ${shape.join(' × ')}.`,
  );
  if (file.data.shape.slice(2).join() !== shape.slice(2).join()) throw mismatch;
  const fileIds = ownIds(file);
  const [rowMap, colMap] = matrixShape(file.data.shape).map((length, axis) => {
    const ids = fileIds[axis];
    const isListed = file.source.type === 'triplets';
    if (ids && (isListed || ids.some((id) => locator.knows(axis, id)))) {
      return Int32Array.from(ids, (id) =>
        isListed || locator.knows(axis, id) ? locator.find(axis, id) : -1,
      );
    }
    if (file.data.shape[axis] !== shape[axis]) throw mismatch;
    return range(length);
  });
  const { dataset } = locator;
  const [height, width] = matrixShape(shape);
  if (layout === 'dense') {
    const isInOrder = (map: Int32Array, length: number): boolean =>
      map.length === length && map.every((to, from) => to === from);
    if (file.data.layout === 'dense' && isInOrder(rowMap, height) && isInOrder(colMap, width)) {
      return { dataset, data: { ...file.data, kind } };
    }
    const values = sharedArray(Float64Array, height * width).fill(NaN);
    eachPresent(file.data, (value, row, col) => {
      if (rowMap[row] >= 0 && colMap[col] >= 0) values[rowMap[row] * width + colMap[col]] = value;
    });
    return { dataset, data: { layout, kind, shape, values } };
  }
  const most = countPresent(file.data);
  const [rows, cols, values] = [
    sharedArray(Int32Array, most),
    sharedArray(Int32Array, most),
    sharedArray(Float64Array, most),
  ];
  let count = 0;
  eachPresent(file.data, (value, row, col) => {
    if (rowMap[row] < 0 || colMap[col] < 0) return;
    rows[count] = rowMap[row];
    cols[count] = colMap[col];
    values[count++] = value;
  });
  const entries = {
    rows: rows.subarray(0, count),
    cols: cols.subarray(0, count),
    values: values.subarray(0, count),
  };
  return { dataset, data: { layout, kind, shape: dataset.data.shape, ...entries } };
}
