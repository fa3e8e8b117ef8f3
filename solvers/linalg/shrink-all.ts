import { allocateZeros, type Reals, scoped } from '../engine/engine';
import { defineTask, type TaskCost } from '../engine/tasks';
import { asMatrix } from './matrix';
import { type Shrinkage, shrinkComplexInto, shrinkUnfolding } from './shrink';
import { entryCount, rankLimit } from './tensor';

/** The unfolding of a real tensor, or a complex matrix of this shape, stacked. */
export interface Piece {
  target: Reals;
  source: Reals;
  shape: number[];
  axis: number;
  complex?: boolean;
  shrinkage: Shrinkage;
}

export function shrinkCost(
  shape: readonly number[],
  axis: number,
  elementBytes: number,
  complex = false,
): TaskCost {
  const size = rankLimit(shape, axis);
  const count = entryCount(shape);
  return {
    work: (complex ? 3 : 1) * (1.5 * count * size + 5 * size ** 3 + 10 * count),
    bytes: elementBytes * (complex ? 3 : 1) * (3 * count + 14 * (size + 32) ** 2) + (12 << 20),
  };
}

const shrinkEach = defineTask(
  'shrink',
  ({ target, source, shape, axis, complex, shrinkage, kept }: Piece & { kept: Float64Array }) => {
    const [to, from] = [target, source].map((data) => asMatrix(data, 2 * shape[0], shape[1]));
    kept.set(
      complex
        ? shrinkComplexInto(to, from, shrinkage)
        : shrinkUnfolding(target, source, shape, axis, shrinkage),
    );
  },
  ({ source, shape, axis, complex }) => shrinkCost(shape, axis, source.BYTES_PER_ELEMENT, complex),
);

/** Shrinks the pieces side by side, and returns the singular values of each. */
export function shrinkAll(pieces: Piece[]): Float64Array[] {
  return scoped(() => {
    const calls = pieces.map((piece) => ({
      ...piece,
      kept: allocateZeros(Float64Array, rankLimit(piece.shape, piece.axis)),
    }));
    shrinkEach(calls);
    return calls.map(({ kept }) => kept.slice());
  });
}
