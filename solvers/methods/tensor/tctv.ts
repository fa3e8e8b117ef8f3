/**
 * TCTV (Wang, Peng, Qin, Wang and Meng 2023): minimises the mean of the tubal nuclear norms of the
 * vertical and the horizontal differences, which wrap around, with the known entries fixed. The transform
 * across the further axes is a DCT. ADMM with a growing penalty; its linear step is solved by frequency.
 */
import { allocate, allocateZeros, type Reals, scoped, type Width, widthOf } from '../../engine/engine';
import { asMatrix, type Matrix, transposed } from '../../linalg/matrix';
import { multiply, multiplyInto } from '../../linalg/multiply';
import { shrinkAll } from '../../linalg/shrink-all';
import { cosineBasis, inWidth, realFourier } from '../../linalg/transforms';
import { combine, numericalRank, squaredLength, sum } from '../../linalg/vectors';
import { asDense } from '../../problem/problem';
import { Consensus } from '../consensus';
import { defineMethod } from '../method';
import { iterationLimit, tolerance } from '../parameters';
import { sliceBytes } from './tsvd';

const GROWTH = 1.1;

export const tctv = defineMethod({
  id: 'tctv',
  name: 'TCTV',
  family: 'For tensors and pictures',
  summary: 'Low rank and smoothness in one penalty. On pictures, far better than low rank alone.',
  citation: 'Wang, Peng, Qin, Wang and Meng 2023',
  accepts: ['picture', 'tensor'],
  parameters: {
    tol: tolerance(1e-3, 'Stop when the copies agree, and move, within this share.'),
    maxIterations: iterationLimit(500),
  },
  memory: (size) => sliceBytes(size, 13),
  tune: (_problem, params) => params,

  *solve(problem, { tol }) {
    const [rows, cols, ...tube] = problem.shape;
    // The consensus holds the copy of X that matches the known entries.
    const consensus = new Consensus(asDense(problem), [1], { precise: tol < 5e-4 });
    const width = widthOf(consensus.x);
    const cosines = inWidth(cosineBasis(tube), width);
    const [depth, area] = [cosines.rows, rows * cols];
    const planes = new Planes(rows, cols, depth, width);
    const [x, work] = [0, 1].map(() => allocate(width, depth * area));
    const directions = [0, 1].map((axis) => ({
      axis,
      g: allocate(width, x.length),
      dual: allocateZeros(width, x.length),
    }));
    const transform = (source: Reals): Matrix =>
      multiplyInto(asMatrix(x, depth, area), cosines, transposed(asMatrix(source, area, depth)));
    transform(consensus.x);
    planes.difference(work, x, 0);

    for (let threshold = Math.sqrt(squaredLength(work)) / 2; ; threshold /= GROWTH) {
      const spectra = directions.flatMap(({ axis, g, dual }) => {
        planes.difference(work, x, axis);
        combine(work, [1, work], [1, dual]);
        const slices = Array.from({ length: depth }, (_, k) => ({
          target: g.subarray(k * area),
          source: work.subarray(k * area),
        }));
        return shrinkAll(
          slices.map((slice) => ({ ...slice, shape: [rows, cols], axis: 0, shrinkage: { threshold } })),
        );
      });
      transform(consensus.input(0));
      for (const { axis, g, dual } of directions) {
        combine(work, [1, g], [-1, dual]);
        planes.addAdjointDifference(x, work, axis);
      }
      planes.solve(x);
      multiplyInto(asMatrix(consensus.output(0), area, depth), transposed(asMatrix(x, depth, area)), cosines);
      const { change, gaps } = consensus.update(1 / GROWTH);
      for (const { axis, g, dual } of directions) {
        planes.difference(work, x, axis);
        gaps.push(Math.sqrt(combine(work, [1, work], [-1, g]).squares));
        combine(dual, [1 / GROWTH, dual], [1 / GROWTH, work]);
      }
      yield {
        residual: Math.max(change, ...gaps) / consensus.wholeNorm,
        objective: (consensus.unit * sum(spectra.map(sum))) / 2,
        rank: Math.max(...spectra.map(numericalRank)),
        model: () => consensus.model(),
      };
    }
  },
});

/** Differences ∇ within each of a stack of planes. */
class Planes {
  /** For each axis, the Fourier basis and the eigenvalue of ∇ᵀ∇ that goes with each of its rows. */
  private readonly spectra: { basis: Matrix; values: number[] }[];

  constructor(
    private readonly rows: number,
    private readonly cols: number,
    private readonly depth: number,
    width: Width,
  ) {
    this.spectra = [rows, cols].map((size) => {
      const { basis, waves } = realFourier([size]);
      const values = waves.flatMap(({ frequency, complex }) =>
        new Array<number>(complex ? 2 : 1).fill(2 - 2 * Math.cos((2 * Math.PI * frequency) / size)),
      );
      return { basis: inWidth(basis, width), values };
    });
  }

  difference(target: Reals, x: Reals, axis: number): void {
    this.eachPair(axis, (from, next, count) => {
      for (let k = 0; k < count; k++) target[from + k] = x[next + k] - x[from + k];
    });
  }

  addAdjointDifference(target: Reals, g: Reals, axis: number): void {
    this.eachPair(axis, (from, next, count) => {
      for (let k = 0; k < count; k++) target[next + k] += g[from + k] - g[next + k];
    });
  }

  /** Replaces B by the solution of (I + Σ∇ᵀ∇)·X = B. */
  solve(b: Reals): void {
    const { rows, cols, depth } = this;
    const [down, across] = this.spectra;
    for (let k = 0; k < depth; k++) {
      scoped(() => {
        const plane = asMatrix(b.subarray(k * rows * cols), rows, cols);
        const waves = multiply(multiply(down.basis, plane), transposed(across.basis));
        for (let i = 0; i < rows; i++) {
          for (let j = 0; j < cols; j++) waves.data[i * cols + j] /= 1 + down.values[i] + across.values[j];
        }
        multiplyInto(plane, multiply(transposed(down.basis), waves), across.basis);
      });
    }
  }

  /** Visits runs of entries, each with the run of their next neighbours along an axis. */
  private eachPair(axis: number, visit: (from: number, next: number, count: number) => void): void {
    const { rows, cols, depth } = this;
    const [stride, loop] = axis === 0 ? [cols, rows * cols] : [1, cols];
    for (let start = 0; start < depth * rows * cols; start += loop) {
      visit(start, start + stride, loop - stride);
      visit(start + loop - stride, start, stride);
    }
  }
}
