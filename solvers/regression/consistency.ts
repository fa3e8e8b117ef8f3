import { scoped } from '../engine/engine';
import { solvePositiveDefinite } from '../linalg/cholesky';
import { asMatrix, columns, kronecker, type Matrix, transposed } from '../linalg/matrix';
import { multiply } from '../linalg/multiply';
import { thinSpectralNorm } from '../linalg/spectral-norm';
import { fullSvd } from '../linalg/svd';
import { SINGULAR } from './adaptive';

/** Bach's matrix Λ. The plain penalty can find the right rank if its norm is below 1, and not if above. */
export interface Consistency {
  norm: number;
  /** U⊥·Λ·V⊥ᵀ, laid out as W is. Unlike Λ, it does not depend on a choice of bases. */
  embedded: Float64Array;
}

/** Undefined unless the covariance of vec M is invertible, and W's rank is neither 0 nor full. */
export function consistencyOf(covariance: Matrix, w: Matrix, rank: number): Consistency | undefined {
  const { rows, cols } = w;
  if (rank === 0 || rank >= Math.min(rows, cols) || covariance.rows !== rows * cols) return undefined;
  return scoped(() => {
    const { u, v } = fullSvd(w);
    const signs = multiply(columns(u, 0, rank), transposed(columns(v, 0, rank)));
    const complement = kronecker(columns(u, rank, rows), columns(v, rank, cols));
    const whitened = solvePositiveDefinite(covariance, complement, SINGULAR);
    if (!whitened) return undefined;
    const target = multiply(transposed(whitened), asMatrix(signs.data, rows * cols, 1));
    const lambda = solvePositiveDefinite(multiply(transposed(whitened), complement), target);
    return (
      lambda && {
        norm: thinSpectralNorm(asMatrix(lambda.data, rows - rank, cols - rank)),
        embedded: Float64Array.from(multiply(complement, lambda).data),
      }
    );
  });
}
