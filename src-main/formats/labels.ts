import { matrixShape } from '../../solvers/problem/data';
import type { Dataset } from './dataset';
import { numberColumnNames } from './tables/source';

export interface Labels {
  header?: string[];
  rowIds: string[];
  colIds: string[];
}

/** The ids of a matrix: those of its triplets, or else positions from 1 and a table's column names. */
export function labelsOf({ data, source }: Dataset): Labels {
  if (source.type === 'triplets') return source;
  const [rowIds, positions] = matrixShape(data.shape).map((length) =>
    Array.from({ length }, (_, k) => String(k + 1)),
  );
  return { rowIds, colIds: source.type === 'table' ? numberColumnNames(source) : positions };
}
