import { matrixShape } from '../../solvers/problem/data';
import type { Dataset } from './dataset';
import { ownIds } from './labels';
import { IdIndex } from './tables/id-index';

/** Finds the rows (axis 0) and columns (axis 1) of a dataset that another file names. */
export class Locator {
  private readonly indexes: (IdIndex | undefined)[];

  constructor(private readonly original: Dataset) {
    this.indexes = ownIds(original).map((ids) => ids && new IdIndex(ids.map((id) => id.trim())));
  }

  /** With the ids that triplets have gained, as rows and columns with no known entry. */
  get dataset(): Dataset {
    const { original, indexes } = this;
    const { data, source } = original;
    if (source.type !== 'triplets') return original;
    const [rowIds, colIds] = indexes.map((index) => index?.ids ?? []);
    return {
      ...original,
      data: { ...data, shape: [rowIds.length, colIds.length] },
      source: { ...source, rowIds, colIds },
    };
  }

  knows(axis: number, id: string): boolean {
    return (this.indexes[axis]?.find(id) ?? -1) >= 0;
  }

  /** By id, or else by position from 1; −1 if there is no such thing. */
  find(axis: number, id: string): number {
    const index = this.indexes[axis];
    if (index && (this.original.source.type === 'triplets' || this.knows(axis, id))) return index.indexOf(id);
    return Number.isInteger(+id) && +id >= 1 && +id <= matrixShape(this.original.data.shape)[axis]
      ? +id - 1
      : -1;
  }
}
