import { scoped } from '../engine/engine';
import { fromValues, scaleColumns, transposed } from '../linalg/matrix';
import { multiply } from '../linalg/multiply';
import { svd } from '../linalg/svd';
import { dot } from '../linalg/vectors';
import type { Loss } from './loss';

export interface Solution {
  /** Row by row. */
  w: Float64Array;
  /** The norm that λ multiplies. */
  penalty: number;
  converged: boolean;
}

const TOL = 1e-10;
const MAX_STEPS = 20_000;

/**
 * Minimises loss + λ‖W‖_* by accelerated proximal gradient with restarts (Ji and Ye 2009). The step
 * is found by backtracking, which is exact for a quadratic: gradients at two points give the curvature.
 */
export function solvePlain(
  loss: Loss,
  lambda: number,
  start: Float64Array,
  cancelled?: () => boolean,
): Solution {
  const { rows, cols } = loss.design;
  let w = start;
  let ahead = start;
  let penalty = 0;
  let momentum = 1;
  let curvature = loss.covariance.data[0] || 1e-100;
  for (let step = 0; step < MAX_STEPS && !cancelled?.(); step++) {
    const gradient = loss.gradientAt(ahead);
    const shrunk = shrink(
      ahead.map((value, k) => value - gradient[k] / curvature),
      rows,
      cols,
      lambda / curvature,
    );
    const move = shrunk.w.map((value, k) => value - ahead[k]);
    const squaredMove = dot(move, move);
    if (squaredMove <= TOL ** 2 * dot(shrunk.w, shrunk.w)) return { ...shrunk, converged: true };
    if (dot(move, loss.gradientAt(shrunk.w)) - dot(move, gradient) > 1.001 * curvature * squaredMove) {
      curvature *= 2;
      continue;
    }
    const before = w;
    ({ w, penalty } = shrunk);
    const progress = w.map((value, k) => value - before[k]);
    if (dot(move, progress) < 0) momentum = 1;
    const next = (1 + Math.sqrt(1 + 4 * momentum * momentum)) / 2;
    const weight = (momentum - 1) / next;
    ahead = w.map((value, k) => value + weight * progress[k]);
    momentum = next;
  }
  return { w, penalty, converged: false };
}

function shrink(w: Float64Array, rows: number, cols: number, threshold: number): Omit<Solution, 'converged'> {
  return scoped(() => {
    const { u, values, v } = svd(fromValues(w, rows, cols));
    const kept = values.map((value) => Math.max(0, value - threshold));
    const product = multiply(scaleColumns(u, kept), transposed(v));
    return { w: Float64Array.from(product.data), penalty: kept.reduce((total, value) => total + value) };
  });
}
