/** A result as columns, ready for any format of rows and columns. */
import type { Positions } from '../../../solvers/problem/data';
import { findPlaces } from '../../../solvers/problem/lookup';
import type { Finished } from '../format';
import { labelsOf } from '../labels';
import { rowsShown } from './categories';
import type { Unit } from './source';

export type OutColumn =
  /** Where a category `fills` its gaps, they show the text of another row. */
  | { texts: string[]; indexAt: (row: number) => number; fills?: boolean }
  | { valueAt: (row: number) => number; isFilled: (row: number) => boolean; unit?: Unit | null };

export interface OutTable {
  header?: string[];
  length: number;
  columns: OutColumn[];
}

export function outTable(content: Finished): OutTable {
  const { dataset, pairs, hidden } = content;
  const { data, source } = dataset;
  if (pairs) return pairsTable(content, pairs);
  const { values } = content;
  const [height, width] = data.shape;
  let known: Uint8Array | undefined;
  const isFilled = (cell: number): boolean => {
    if (data.layout === 'dense') return hidden?.[cell] === 1 || Number.isNaN(data.values[cell]);
    if (!known) {
      known = new Uint8Array(values.length);
      for (let e = 0; e < data.values.length; e++)
        known[data.rows[e] * width + data.cols[e]] = Number(!hidden?.[e]);
    }
    return known[cell] === 0;
  };
  if (source.type === 'triplets') {
    const columns: OutColumn[] = [
      { texts: source.rowIds, indexAt: (cell) => Math.floor(cell / width) },
      { texts: source.colIds, indexAt: (cell) => cell % width },
      { valueAt: (cell) => values[cell], isFilled },
    ];
    return { header: source.header, length: values.length, columns };
  }
  const table = source.type === 'table' ? source : undefined;
  let next = 0;
  const columns = (table?.columns ?? new Array<null>(width).fill(null)).map((texts, index): OutColumn => {
    if (texts) {
      const k = table?.categoryColumns?.indexOf(index) ?? -1;
      const filled = content.result?.levels?.[k];
      const shown =
        filled && data.layout === 'dense' && data.categories && rowsShown(data.categories[k], filled);
      return { texts, indexAt: (row) => (shown ? shown[row] : row), fills: Boolean(shown) };
    }
    const col = next++;
    return {
      valueAt: (row) => values[row * width + col],
      isFilled: (row) => isFilled(row * width + col),
      unit: table?.units?.[col],
    };
  });
  return { header: table?.header, length: height, columns };
}

function pairsTable(content: Finished, pairs: Positions): OutTable {
  const { dataset, hidden } = content;
  const { rowIds, colIds } = labelsOf(dataset);
  const { values } = content;
  let places: Int32Array | undefined;
  const isFilled = (e: number): boolean => {
    const place = (places ??= findPlaces(dataset.data, pairs))[e];
    return place < 0 || hidden?.[place] === 1 || Number.isNaN(dataset.data.values[place]);
  };
  const columns: OutColumn[] = [
    { texts: rowIds, indexAt: (e) => pairs.rows[e] },
    { texts: colIds, indexAt: (e) => pairs.cols[e] },
    { valueAt: (e) => values[e], isFilled },
  ];
  return { header: ['row', 'col', 'value'], length: values.length, columns };
}
