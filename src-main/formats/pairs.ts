/** Files that name entries of a dataset: the pairs to predict, and true values to score against. */
import { InputError } from '../../solvers/errors';
import { type Data, entryCount, type Hidden, type Positions } from '../../solvers/problem/data';
import { findPlaces } from '../../solvers/problem/lookup';
import { isBlank, quoteCell } from './tables/cells';
import { type Dataset, FormatError, type ReadOptions } from './dataset';
import { openSheet } from './tables/delimited';
import { decodeFile } from './files';
import { NumberList } from './tables/number-list';
import { labelsOf } from './labels';
import { readDataset } from './read';
import { IdIndex, namesIds } from './tables/triplets';

/** Looks ids up in triplets. One never seen becomes a new row or column, with no known entry. */
function extend(dataset: Dataset): { rows: IdIndex; cols: IdIndex; extended: () => Dataset } {
  const { rowIds, colIds } = labelsOf(dataset);
  const [rows, cols] = [new IdIndex([...rowIds]), new IdIndex([...colIds])];
  const extended = (): Dataset => ({
    ...dataset,
    data: { ...dataset.data, shape: [rows.ids.length, cols.ids.length] },
    source: { ...dataset.source, rowIds: rows.ids, colIds: cols.ids } as Dataset['source'],
  });
  return { rows, cols, extended };
}

export function readPairs(path: string, dataset: Dataset): Promise<{ dataset: Dataset; pairs: Positions }> {
  const { data, source } = dataset;
  if (data.shape.length > 2) throw new InputError('Pairs can only be predicted for data with two axes.');
  return decodeFile(path, (bytes) => {
    const sheet = openSheet(bytes, { decimal: '.' });
    const index = extend(dataset);
    const [rows, cols] = [new NumberList(Int32Array), new NumberList(Int32Array)];
    const numbered = index.rows.ids.every((id) => /^\d+$/.test(id));
    const ownHeader = source.type === 'triplets' ? source.header : undefined;
    const isHeader = (cells: string[]): boolean =>
      namesIds(cells) ||
      (numbered && !/^\s*[\d.]+\s*$/.test(cells[0])) ||
      (cells[0] === ownHeader?.[0] && cells[1] === ownHeader[1]);
    const position = (ids: IdIndex, cell: string, axis: number, line: number): number => {
      const found = ids.indexOf(cell);
      if (source.type === 'triplets' || found < data.shape[axis]) return found;
      if (Number.isInteger(+cell) && +cell >= 1 && +cell <= data.shape[axis]) return +cell - 1;
      const what = axis === 0 ? 'row' : 'column';
      throw new FormatError(
        `names the ${what} ${quoteCell(cell)} on line ${line}, but the ${what}s run from 1 to ${data.shape[axis]}`,
      );
    };
    sheet.eachRow((cells, line) => {
      if (cells.every(isBlank) || (rows.length === 0 && isHeader(cells))) return;
      if (cells.length < 2 || isBlank(cells[0]) || isBlank(cells[1])) {
        throw new FormatError(`needs a row and a column on line ${line}`);
      }
      rows.push(position(index.rows, cells[0], 0, line));
      cols.push(position(index.cols, cells[1], 1, line));
    });
    if (rows.length === 0) throw new FormatError('names no pairs');
    const pairs = { rows: rows.toShared(), cols: cols.toShared() };
    return { dataset: source.type === 'triplets' ? index.extended() : dataset, pairs };
  });
}

export interface Truth {
  data: Data;
  /** The true values that the run was not shown. */
  scored: Hidden;
}

export async function readTruth(
  path: string,
  dataset: Dataset,
  hidden: Hidden | undefined,
  options: ReadOptions,
): Promise<{ dataset: Dataset; truth: Truth }> {
  const { data } = dataset;
  const file = await readDataset(path, {
    ...options,
    layout: data.layout === 'sparse' ? 'triplets' : 'table',
  });
  if (data.layout === 'sparse' && file.data.layout === 'sparse') {
    const index = extend(dataset);
    const { rowIds, colIds } = labelsOf(file);
    const rows = file.data.rows.map((row) => index.rows.indexOf(rowIds[row]));
    const cols = file.data.cols.map((col) => index.cols.indexOf(colIds[col]));
    const extended = index.extended();
    const scored = Uint8Array.from(findPlaces(extended.data, { rows, cols }), (place) =>
      Number(place < 0 || hidden?.[place] === 1),
    );
    return {
      dataset: extended,
      truth: { data: { ...file.data, shape: extended.data.shape, rows, cols }, scored },
    };
  }
  if (file.data.layout !== data.layout || file.data.shape.join() !== data.shape.join()) {
    throw new InputError(
      `The truth ${file.name} is ${file.data.shape.join(' × ')}, but the data is ${data.shape.join(' × ')}.`,
    );
  }
  const scored = new Uint8Array(entryCount(data.shape)).map((_, place) =>
    Number(hidden?.[place] === 1 || Number.isNaN(data.values[place])),
  );
  return { dataset, truth: { data: { ...file.data, kind: data.kind }, scored } };
}
