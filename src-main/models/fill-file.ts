/** Filling a file of new rows from a saved model. Columns are matched by name, so their order does not matter. */
import { InputError } from '../../solvers/errors';
import { applyModel } from '../../solvers/fitted-model';
import {
  type Category,
  type DenseData,
  entriesAt,
  placesWhere,
  type SparseData,
} from '../../solvers/problem/data';
import { predictAll, type Result } from '../../solvers/problem/result';
import { noScaling } from '../../solvers/problem/scaling';
import { counted } from '../counted';
import type { Dataset } from '../formats/dataset';
import { ownIds } from '../formats/labels';
import { readDataset } from '../formats/read';
import type { ReadOptions, Role } from '../formats/read-options';
import { gapTestFor, levelKey } from '../formats/tables/categories';
import { gapsOf, quoteCell } from '../formats/tables/cells';
import type { TableSource, TripletSource } from '../formats/tables/source';
import { writeResult } from '../formats/write';
import { type NamedModel, openModel } from './model-file';

interface Filled {
  dataset: Dataset;
  result: Result;
  notes: string[];
}

/** Returns sentences on what to know. */
export async function fillFile(
  modelPath: string,
  input: string,
  output: string,
  options: ReadOptions,
): Promise<string[]> {
  const named = await openModel(modelPath);
  // A few rows say little about what a column is, so the model does.
  const roles = Object.fromEntries<Role>([
    ...(named.layout === 'table' ? (named.columns ?? []) : []).map(
      (name) => [name.trim(), 'number'] as const,
    ),
    ...named.categories.map(({ name }) => [name.trim(), 'label'] as const),
  ]);
  const read = await readDataset(input, {
    layout: named.layout,
    ...options,
    roles: { ...roles, ...options.roles },
  });
  const { data, source } = read;
  const { dataset, result, notes } =
    data.layout === 'sparse' && source.type === 'triplets'
      ? fillTriplets(named, read, data, source)
      : data.layout === 'dense' && source.type === 'table'
        ? fillTable(named, read, data, source, options)
        : { dataset: read, result: applyModel(named.model, data), notes: [] };
  await writeResult(output, { dataset, result, output: 'filled' });
  const blank = result.finishing.blankRows?.filter(Boolean).length ?? 0;
  return [
    ...notes,
    ...(blank > 0 ? [`Left blank, for having no known number: ${counted(blank, 'row')}.`] : []),
  ];
}

function fillTriplets(
  { model, columns }: NamedModel,
  read: Dataset,
  data: SparseData,
  source: TripletSource,
): Filled {
  if (!columns)
    throw new InputError('The model’s columns have no names, so triplets cannot be matched to them.');
  const indexes = new Map(columns.map((id, col) => [id.trim(), col]));
  const matches = source.colIds.map((id) => indexes.get(id.trim()) ?? -1);
  const kept = entriesAt(
    data,
    placesWhere(data.values.length, (e) => matches[data.cols[e]] >= 0),
  );
  const matched = {
    ...data,
    ...kept,
    shape: [data.shape[0], model.width],
    cols: kept.cols.map((col) => matches[col]),
  };
  const dropped = data.values.length - kept.values.length;
  return {
    dataset: { ...read, data: matched, source: { ...source, colIds: columns } },
    result: applyModel(model, matched),
    notes:
      dropped > 0
        ? [`Left out, for naming a column that the model has never seen: ${counted(dropped, 'value')}.`]
        : [],
  };
}

function fillTable(
  named: NamedModel,
  read: Dataset,
  data: DenseData,
  source: TableSource,
  { missing }: ReadOptions,
): Filled {
  const { model } = named;
  const [height, width] = data.shape;
  const own = ownIds(read)[1];
  if (!(named.columns && own) && width !== model.width)
    throw new InputError(
      `The model is for ${counted(model.width, 'column')} of numbers, and this table has ${width}.`,
    );
  const order = Array.from({ length: model.width }, (_, col) =>
    named.columns && own ? indexOf(own, named.columns[col]) : col,
  );
  const header = source.header ?? source.columns.map((_, index) => String(index + 1));
  const columns = source.columns.slice();
  const categories = named.categories.map(({ name, levels }): Category & { index: number } => {
    const index = indexOf(header, name);
    const keys = levels.map(levelKey);
    return {
      index,
      levels: keys.length,
      codes: Int32Array.from(columns[index] ?? [], (text) => keys.indexOf(levelKey(text))),
    };
  });
  const placeOf = (k: number): number => Math.floor(k / model.width) * width + order[k % model.width];
  const values = new Float64Array(height * model.width).map((_, k) => data.values[placeOf(k)]);
  const matched: DenseData = { ...data, shape: [height, model.width], values, categories };
  const result = applyModel(model, matched);

  categories.forEach(({ index, codes }, k) => {
    const { levels } = named.categories[k];
    const isGap = gapTestFor(levels, gapsOf(missing), missing);
    // A level that the model has never seen tells it nothing, but is no gap.
    columns[index] = (columns[index] ?? []).map((text, row) =>
      codes[row] < 0 && isGap(text) ? (levels[result.levels?.[k][row] ?? -1] ?? text) : text,
    );
  });
  const filled = Float64Array.from(data.values);
  predictAll(result, matched, 'filled').forEach((value, k) => (filled[placeOf(k)] = value));
  const others = width - model.width;
  return {
    dataset: { ...read, source: { ...source, columns } },
    result: {
      model: { type: 'dense', shape: data.shape, values: filled },
      scaling: noScaling(),
      finishing: { round: false, blankRows: result.finishing.blankRows },
    },
    notes:
      others > 0
        ? [`Left as found, for not being in the model: ${counted(others, 'column')} of numbers.`]
        : [],
  };
}

function indexOf(names: string[], wanted: string): number {
  const index = names.includes(wanted)
    ? names.indexOf(wanted)
    : names.map(levelKey).indexOf(levelKey(wanted));
  if (index < 0)
    throw new InputError(`The model needs a column ${quoteCell(wanted)}, which this table lacks.`);
  return index;
}
