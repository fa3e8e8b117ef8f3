/**
 * Which entries the known ones pin down at a given rank: those that no move of the factors can change while it
 * leaves every known entry alone (Singer and Cucuringu 2010; Király, Theran and Tomioka 2015).
 */
import { allocate, type Reals, scoped } from '../engine/engine';
import { columns, copyInto, copyOf, entry, type Matrix, matrix, tabulate, zeros } from '../linalg/matrix';
import { multiply } from '../linalg/multiply';
import { factoredSvd } from '../linalg/partial-svd';
import type { SparseMatrix } from '../linalg/sparse';
import { svd } from '../linalg/svd';
import { combine } from '../linalg/vectors';
import type { Positions } from '../problem/data';
import { evaluate, factorModel, keepModel, type Model } from '../problem/result';
import type { Random } from '../random';
import { largestOfProduct } from './coherence';
import { factorsOf } from './matrix-view';
import { type Factors, Tangent } from './tangent';

export interface Freedom {
  /** What some random such moves do to every entry, scaled so that more than 1 is a real change. */
  probes: Model[];
  /** How many independent ways there are to change the matrix. Counted for small problems only. */
  directions?: number;
  /** False if the search for moves ran out of steps, so that barely determined entries may show as free. */
  settled: boolean;
}

/** Up to these sizes the Jacobian is written out and decomposed. */
const [MOST_UNKNOWNS, MOST_CELLS] = [300, 300_000];
/** The iteration leaves the known entries alone to this share, and an entry must move by far more. */
const [ITERATIVE_TOL, ITERATIVE_CHANGE] = [1e-8, 1e-4];
const [NULL_VALUE, EXACT_CHANGE] = [1e-9, 1e-7];

export function degreesOfFreedom(rows: number, cols: number, rank: number): number {
  return rank * (rows + cols - rank);
}

export function randomFactors(rows: number, cols: number, rank: number, random: Random, size = 1): Factors {
  const [left, right] = [rows, cols].map((length) => tabulate(length, rank, () => size * random.normal()));
  return { left, right };
}

/** At random factors this judges the pattern of the gaps; at fitted ones, these data. */
export function findFreedom(
  known: SparseMatrix,
  factors: Factors,
  random: Random,
  { probes = 3, maxSteps = 2000 } = {},
): Freedom {
  return scoped(() => {
    // Singular vectors span the same moves as any factors, and are well conditioned.
    const { u, values, v } = factoredSvd(factors.left, factors.right);
    const rank = values.filter((value) => value > NULL_VALUE * values[0]).length;
    if (rank === 0) return { probes: [], directions: 0, settled: true };
    const at = { left: copyOf(columns(u, 0, rank)), right: copyOf(columns(v, 0, rank)) };
    const tangent = new Tangent(known, at);
    const gradient = Math.sqrt(rank / u.rows + rank / v.rows);
    const probe = (move: Reals, change: number): Model => effect(at, tangent.split(move), change * gradient);

    if (tangent.size <= MOST_UNKNOWNS && tangent.size * known.values.length <= MOST_CELLS) {
      const { values: strengths, v: moves } = svd(jacobian(known, at));
      const jacobianRank = strengths.filter((value) => value > NULL_VALUE * strengths[0]).length;
      const basis = columns(moves, jacobianRank, tangent.size);
      const mixture = (): Reals =>
        multiply(
          basis,
          tabulate(basis.cols, 1, () => random.normal()),
        ).data;
      return {
        probes: Array.from({ length: probes }, () => probe(mixture(), EXACT_CHANGE)),
        directions: degreesOfFreedom(u.rows, v.rows, rank) - jacobianRank,
        settled: true,
      };
    }

    let settled = true;
    const found = Array.from({ length: probes }, () =>
      scoped(() => {
        const move = tabulate(tangent.size, 1, () => random.normal()).data;
        const changes = allocate(Float64Array, known.values.length);
        tangent.apply(changes, move);
        let left = 0;
        const undo = tangent.solve(
          changes,
          0,
          (step, rest) => (left = rest) <= ITERATIVE_TOL || step >= maxSteps,
        );
        combine(move, [1, move], [-1, undo]);
        settled &&= left <= 10 * ITERATIVE_TOL;
        return probe(move, Math.min(0.1, Math.max(ITERATIVE_CHANGE, 100 * left)));
      }),
    );
    return { probes: found.filter(movesAnything), settled };
  });
}

/** Dropping an idle probe saves evaluating it later. */
function movesAnything(probe: Model): boolean {
  if (probe.type !== 'factors') return true;
  const [rows, cols] = [probe.left.shape[0], probe.right.shape[0]];
  if (rows * cols * probe.left.shape[1] > 2e9) return true;
  return scoped(() => {
    const { left, right } = factorsOf(probe);
    return largestOfProduct(left, right) > 1;
  });
}

/** 1 for each position that is not pinned down. */
export function freeAt({ probes }: Pick<Freedom, 'probes'>, positions: Positions): Uint8Array {
  const free = new Uint8Array(positions.rows.length);
  for (const probe of probes) {
    const changes = evaluate(probe, positions);
    for (let e = 0; e < free.length; e++) if (Math.abs(changes[e]) > 1) free[e] = 1;
  }
  return free;
}

/** (dA·Bᵀ + A·dBᵀ) / unit */
function effect(at: Factors, move: Factors, unit: number): Model {
  const rank = at.left.cols;
  const [left, right] = [
    [move.left, at.left],
    [at.right, move.right],
  ].map((parts) => {
    const joined = matrix(parts[0].rows, 2 * rank);
    parts.forEach((part, k) => copyInto(columns(joined, k * rank, (k + 1) * rank), part));
    return joined;
  });
  combine(left.data, [1 / unit, left.data]);
  return keepModel(factorModel(left, right));
}

/** With rows of zeros added until it is square, so that its SVD has every null vector. */
function jacobian({ byRow, values }: SparseMatrix, { left, right }: Factors): Matrix {
  const rank = left.cols;
  const size = (left.rows + right.rows) * rank;
  const written = zeros(Math.max(size, values.length), size);
  for (let i = 0; i < byRow.rows; i++) {
    for (let e = byRow.starts[i]; e < byRow.starts[i + 1]; e++) {
      const j = byRow.indexes[e];
      for (let k = 0; k < rank; k++) {
        written.data[e * size + i * rank + k] = entry(right, j, k);
        written.data[e * size + (left.rows + j) * rank + k] = entry(left, i, k);
      }
    }
  }
  return written;
}
