/** Estimates of the heap that methods need, so that a run that cannot fit is refused before it starts. */
import { shrinkCost } from '../linalg/shrink-all';
import { entryCount, matrixShape } from '../problem/data';

export interface Size {
  shape: number[];
  known: number;
}

/** Assumed where the method will find the rank itself. */
const TYPICAL_RANK = 20;

/** The known entries by row and by column, `copies` more values for each, and work on the factors. */
export function sparseBytes({ shape, known }: Size, copies: number, rank: number | null = null): number {
  const [rows, cols] = matrixShape(shape);
  return known * (20 + 8 * copies) + 80 * (rows + cols) * Math.min(rows, cols, rank ?? TYPICAL_RANK);
}

/** Whole arrays of float64, and the decomposition of the largest unfolding. */
export function denseBytes(shape: number[], copies: number): number {
  return (
    8 * copies * entryCount(shape) + Math.max(...shape.map((_, axis) => shrinkCost(shape, axis, 8).bytes))
  );
}
