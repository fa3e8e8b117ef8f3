import { matrixShape } from '../../solvers/problem/data';
import type { Dataset } from './dataset';
import { numberColumnNames } from './tables/source';

export interface Labels {
  rowIds: string[];
  colIds: string[];
}

/** The ids that a file gave to each axis, if it gave any that tell its rows or columns apart. */
export function ownIds({ source }: Dataset): (string[] | undefined)[] {
  if (source.type === 'triplets') return [source.rowIds, source.colIds];
  if (source.type !== 'table') return [undefined, undefined];
  const areIds = (texts: string[] | null | undefined): texts is string[] =>
    texts !== null && texts !== undefined && new Set(texts).size === texts.length;
  const names = source.header && numberColumnNames(source);
  return [source.columns.find(areIds), areIds(names) ? names : undefined];
}

/** Its own ids, or else positions from 1. */
export function labelsOf(dataset: Dataset): Labels {
  const own = ownIds(dataset);
  const [rowIds, colIds] = matrixShape(dataset.data.shape).map(
    (length, axis) => own[axis] ?? Array.from({ length }, (_, k) => String(k + 1)),
  );
  return { rowIds, colIds };
}
