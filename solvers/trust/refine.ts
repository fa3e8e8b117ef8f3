/** Fits factors to the known entries with no ridge, which would hide their freedom, by Levenberg-Marquardt. */
import { allocate, scoped } from '../engine/engine';
import { columns, copyOf, scaleColumns } from '../linalg/matrix';
import { factoredSvd } from '../linalg/partial-svd';
import { sampleProduct, type SparseMatrix } from '../linalg/sparse';
import { combine, squaredLength } from '../linalg/vectors';
import { factorModel, keepModel, type Model } from '../problem/result';
import type { Random } from '../random';
import { randomFactors } from './freedom';
import { type Factors, Tangent } from './tangent';

export interface Fit {
  model: Model;
  /** The length of the residual, as a share of that of the known entries. */
  residual: number;
}

/** A residual below this is an exact fit. */
export const EXACT = 1e-8;

/** Steps, and the most conjugate-gradient steps in each, from the most thorough. */
const EFFORTS = [
  [150, 100],
  [80, 40],
  [50, 20],
  [30, 10],
  [20, 5],
  [12, 3],
];
/** For one fit, in multiply-adds, about. */
const BUDGET = 1e10;

/** The work in one conjugate-gradient step. */
export function stepWork({ byRow, values }: SparseMatrix, rank: number): number {
  return 4 * values.length * (rank + 24) + 10 * (byRow.rows + byRow.cols) * rank ** 2;
}

/** Few known entries can afford many steps, and are the ones that need them. */
export function effortFor(
  known: SparseMatrix,
  rank: number,
): { steps: number; innerSteps: number; work: number } {
  const blocks = (known.values.length + (known.byRow.rows + known.byRow.cols) * rank) * rank ** 2;
  const efforts = EFFORTS.map(([steps, innerSteps]) => ({
    steps,
    innerSteps,
    work: steps * (innerSteps * stepWork(known, rank) + blocks),
  }));
  return efforts.find(({ work }) => work <= BUDGET) ?? efforts[efforts.length - 1];
}

/** Overwrites `at`. */
export function refine(known: SparseMatrix, at: Factors): Fit {
  const { steps, innerSteps } = effortFor(known, at.left.cols);
  return scoped(() => {
    const whole = squaredLength(known.values) || 1;
    const rest = allocate(Float64Array, known.values.length);
    const misfit = ({ left, right }: Factors): number => {
      sampleProduct(rest, known.byRow, left, right);
      return combine(rest, [1, known.values], [-1, rest]).squares;
    };
    let squares = misfit(at);
    // As a share of the curvature.
    let damping = Math.min(1, Math.sqrt(squares / whole));
    for (let step = 0, stalls = 0; step < steps && stalls < 3 && squares > 1e-26 * whole; step++) {
      const before = squares;
      scoped(() => {
        const tangent = new Tangent(known, at);
        const isDone = (inner: number, _: number, gradient: number): boolean =>
          gradient < 1e-3 || inner >= innerSteps;
        const moved = tangent.split(tangent.solve(rest, damping * tangent.curvature, isDone));
        for (const side of ['left', 'right'] as const)
          combine(moved[side].data, [1, moved[side].data], [1, at[side].data]);
        const tried = misfit(moved);
        if (tried < squares) {
          at.left.data.set(moved.left.data);
          at.right.data.set(moved.right.data);
          squares = tried;
          damping = Math.max(1e-12, damping / 3);
        } else {
          misfit(at);
          damping *= 6;
        }
      });
      const isStalled = squares < before ? squares > (1 - 3e-4) * before && damping < 1e-3 : damping > 1e3;
      stalls = isStalled ? stalls + 1 : squares < before ? 0 : stalls;
    }
    return { model: keepModel(factorModel(at.left, at.right)), residual: Math.sqrt(squares / whole) };
  });
}

export function refineFromRandom(known: SparseMatrix, rank: number, random: Random): Fit {
  const { rows, cols } = known.byRow;
  const size = (squaredLength(known.values) / known.values.length / rank) ** (1 / 4) || 1;
  return scoped(() => refine(known, randomFactors(rows, cols, rank, random, size / 2)));
}

/** The best approximation of at most this rank, with its weight shared equally between the factors. */
export function balanced({ left, right }: Factors, rank = Infinity): Factors {
  const { u, values, v } = factoredSvd(left, right);
  const kept = Math.max(1, Math.min(rank, values.filter((value) => value > EXACT * values[0]).length));
  const [a, b] = [u, v].map((vectors) =>
    scaleColumns(copyOf(columns(vectors, 0, kept)), values.map(Math.sqrt)),
  );
  return { left: a, right: b };
}
