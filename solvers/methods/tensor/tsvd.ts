/**
 * The tubal nuclear norm (Zhang and Aeron 2017): the mean nuclear norm of the slices of the DFT along
 * the third axis, and any further ones. ADMM minimises it with the known entries fixed.
 */
import { scoped, widthOf } from '../../engine/engine';
import { asMatrix, matrix, rowRange, transposed } from '../../linalg/matrix';
import { multiply, multiplyInto } from '../../linalg/multiply';
import { shrinkAll } from '../../linalg/shrink-all';
import { inWidth, realFourier } from '../../linalg/transforms';
import { numericalRank, sum } from '../../linalg/vectors';
import { entryCount } from '../../problem/data';
import { asDense } from '../../problem/problem';
import { admm, ADMM_TOL, admmTol, penaltyFor, RELAXATION } from '../admm';
import { Consensus } from '../consensus';
import { denseBytes, type Size } from '../memory';
import { defineMethod } from '../method';
import { iterationLimit } from '../parameters';
import { DENSE_KINDS } from './axes';

/** For a method that keeps `copies` arrays, and decomposes the slices of a transform. */
export function sliceBytes({ shape }: Size, copies: number): number {
  return (
    8 * copies * entryCount(shape) +
    3 * denseBytes(shape.slice(0, 2), 0) +
    20 * entryCount(shape.slice(2)) ** 2
  );
}

export const tsvd = defineMethod({
  id: 'tsvd',
  name: 't-SVD',
  family: 'For tensors and pictures',
  summary: 'Low rank in each frequency of the third axis, keeping the known entries. Suits video and colour.',
  citation: 'Zhang and Aeron 2017',
  accepts: DENSE_KINDS,
  parameters: { tol: ADMM_TOL, maxIterations: iterationLimit(20_000) },
  memory: (size) => sliceBytes(size, 9),
  tune: (problem, params) => ({ ...params, tol: params.tol ?? admmTol(problem) }),

  solve(problem) {
    const [rows, cols, ...tube] = problem.shape;
    const { basis: fourier, waves } = realFourier(tube);
    const depth = fourier.rows;
    const penalty = penaltyFor(1, Math.min(rows, cols));
    const consensus = new Consensus(asDense(problem), [penalty], { relaxation: RELAXATION });

    return admm(consensus, (stiffness) =>
      scoped(() => {
        const [target, source] = [consensus.output(0), consensus.input(0)].map((data) =>
          asMatrix(data, rows * cols, depth),
        );
        const basis = inWidth(fourier, widthOf(source.data));
        const planes = multiply(basis, transposed(source));
        const shrunk = matrix(depth, rows * cols, widthOf(source.data));
        // The basis is orthonormal, so its planes are smaller than the DFT's slices by this.
        const gains = waves.map(({ complex }) => Math.sqrt(complex ? depth / 2 : depth));
        const spectra = shrinkAll(
          waves.map(({ row, complex }, k) => ({
            target: rowRange(shrunk, row, depth).data,
            source: rowRange(planes, row, depth).data,
            shape: [rows, cols],
            axis: 0,
            complex,
            shrinkage: { threshold: 1 / (penalty * stiffness * gains[k]) },
          })),
        );
        multiplyInto(target, transposed(shrunk), basis);
        // A complex slice stands for its conjugate too, so its weight 2·gain/depth is 1/gain as well.
        return {
          norm: sum(spectra.map((values, k) => sum(values) / gains[k])),
          rank: Math.max(...spectra.map(numericalRank)),
        };
      }),
    );
  },
});
