/** What the methods on Σ αₖ‖X₍ₖ₎‖_*, the sum of the nuclear norms of the unfoldings, share. */
import { InputError } from '../../errors';
import { shrinkAll } from '../../linalg/shrink-all';
import { numericalRank, sum } from '../../linalg/vectors';
import type { Problem } from '../../problem/problem';
import type { Consensus } from '../consensus';
import { denseBytes, type Size } from '../memory';
import type { ListParameter } from '../parameters';

export const DENSE_KINDS = ['picture', 'table', 'tensor'] as const;

export const WEIGHTS = {
  type: 'list',
  label: 'Axis weights',
  options: ['auto', 'equal'],
  default: 'auto',
  help: 'How much each axis counts. Auto is equal, except 1, 1, 0.001 for a colour picture.',
} as const satisfies ListParameter;

export interface Axis {
  axis: number;
  weight: number;
}

export function axisWeights({ kind, shape }: Problem, given: string | number[]): number[] {
  const colour = given === 'auto' && kind === 'picture';
  const weights = Array.isArray(given) ? given : shape.map((_, axis) => (colour && axis === 2 ? 0.001 : 1));
  if (weights.length !== shape.length || sum(weights) === 0) {
    throw new InputError(
      `The parameter weights needs ${shape.length} numbers, one for each axis, not all 0.`,
    );
  }
  return weights.map((weight) => weight / sum(weights));
}

/** A matrix has the same singular values along both axes, so one copy serves for both. */
export function countedAxes(weights: number[]): Axis[] {
  return (weights.length === 2 ? [1] : weights)
    .map((weight, axis) => ({ axis, weight }))
    .filter(({ weight }) => weight > 0);
}

/** Two arrays for each axis and a few more, first in float32 and then in float64. */
export function axesBytes({ shape }: Size): number {
  return denseBytes(shape, 3 * shape.length + 5);
}

/** Shrinks each copy along its axis. Returns their weighted norm, less what is spared, and their highest rank. */
export function shrinkAxes(
  consensus: Consensus,
  shape: number[],
  axes: Axis[],
  shrinkageOf: (axis: Axis, copy: number) => { threshold: number; spared?: number },
): { norm: number; rank: number } {
  const shrinkages = axes.map(shrinkageOf);
  const spectra = shrinkAll(
    axes.map(({ axis }, k) => ({
      target: consensus.output(k),
      source: consensus.input(k),
      shape,
      axis,
      shrinkage: shrinkages[k],
    })),
  );
  return {
    norm: sum(axes.map(({ weight }, k) => weight * sum(spectra[k].subarray(shrinkages[k].spared)))),
    rank: Math.max(...spectra.map(numericalRank)),
  };
}
