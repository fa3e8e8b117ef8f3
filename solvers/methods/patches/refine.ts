/** One pass: every gap becomes the average of what the groups of patches that cover it expect there. */
import { allocate, runKernel, scoped } from '../../engine/engine';
import type { Canvas } from './canvas';
import {
  findGroups,
  fitted,
  type Grouping,
  GROUPS_PER_CHUNK,
  patchOffsets,
  pointOf,
  referencesOver,
} from './groups';

export interface Pass extends Grouping {
  gaps: Int32Array;
  /** How many of a group's nearest members are estimated. */
  targets: number;
  /** Of the smooth prior that is added to each group's covariance. */
  strength: number;
  /** A patch is in its own group and so holds on to its present fill, which a step past the average makes up for. */
  stretch: number;
  turn: number;
}

/** The prior's correlation falls by e over this many pixels, or this many frames, on top of some noise. */
const PRIOR_REACH = 2;
const PRIOR_FRAMES = 10;
const PRIOR_NOISE = 0.1;
/** Multiply-adds between two chances to stop. */
const BATCH_WORK = 5e8;

/** Yields now and then, and returns the sum of the squared changes. Run it in a scope. */
export function* refine(canvas: Canvas, pass: Pass): Generator<undefined, number> {
  const { extent, planes, x, trust } = canvas;
  const { gaps } = pass;
  const area = trust.length;
  const grouping = fitted(pass, extent);
  const { members } = grouping;
  const targets = Math.min(members, pass.targets);
  const offsets = patchOffsets(extent, grouping.patch);
  const size = offsets.length;
  const prior = smoothPrior(grouping.patch, size, pass.strength);
  // Only the gaps are ever read, so the work does not grow with the undamaged area.
  const sums = allocate(Float32Array, (planes + 1) * area);
  const totals = sums.subarray(planes * area);
  for (let plane = 0; plane <= planes; plane++) for (const gap of gaps) sums[plane * area + gap] = 0;
  const references = referencesOver(gaps, extent, grouping, pass.turn);
  const perGroup = size * size * (planes * members + (targets * size) / 6);
  const batch = Math.max(8 * GROUPS_PER_CHUNK, Math.min(2000, Math.floor(BATCH_WORK / perGroup)));
  for (let first = 0; first < references.length; first += batch) {
    scoped(() => {
      const count = Math.min(batch, references.length - first);
      const { places, distances } = findGroups(
        canvas,
        references.slice(first, first + count),
        grouping,
        offsets,
      );
      const estimates = allocate(Float32Array, count * targets * planes * size);
      const weights = allocate(Float32Array, count * targets);
      const layout = [planes, area, offsets, size, members, targets, places];
      // prettier-ignore
      runKernel('fillPatches', Float32Array, Math.ceil(count / GROUPS_PER_CHUNK), GROUPS_PER_CHUNK, count, x, trust,
        ...layout, distances, prior, estimates, weights);
      runKernel('addPatches', Float32Array, planes + 1, count, ...layout, estimates, weights, sums);
    });
    yield;
  }
  let squares = 0;
  for (let first = 0; first < x.length; first += area) {
    for (const gap of gaps) {
      const change = sums[first + gap] / totals[gap] - x[first + gap];
      x[first + gap] += pass.stretch * change;
      squares += change * change;
    }
  }
  return squares;
}

function smoothPrior(patch: number[], size: number, strength: number): Float32Array {
  const byOffset = Array.from({ length: size }, (_, k) => {
    const [frame, row, col] = pointOf(patch, k);
    return (
      Math.exp(-Math.hypot(frame / PRIOR_FRAMES, row / PRIOR_REACH, col / PRIOR_REACH)) +
      (k === 0 ? PRIOR_NOISE : 0)
    );
  });
  const points = byOffset.map((_, k) => pointOf(patch, k));
  const prior = allocate(Float32Array, size * size);
  points.forEach(([frame, row, col], a) => {
    points.forEach((other, b) => {
      const apart =
        (Math.abs(frame - other[0]) * patch[1] + Math.abs(row - other[1])) * patch[2] +
        Math.abs(col - other[2]);
      prior[a * size + b] = strength * byOffset[apart];
    });
  });
  return prior;
}
