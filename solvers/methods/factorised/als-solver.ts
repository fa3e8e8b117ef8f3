import { allocate, type Reals, scoped, type Width, widthOf } from '../../engine/engine';
import {
  columns,
  copyInto,
  copyOf,
  innerProduct,
  type Matrix,
  matrix,
  scaleColumns,
  zeros,
} from '../../linalg/matrix';
import { gram } from '../../linalg/multiply';
import { factoredSvd, partialSvd, startingGuess } from '../../linalg/partial-svd';
import { type Lines, linesOperator, solveRows, squaredMisfit, transposed } from '../../linalg/sparse';
import { combine, numericalRank, squaredLength, sum } from '../../linalg/vectors';
import { knownRows, type Problem } from '../../problem/problem';
import { factorModel } from '../../problem/result';
import { Random } from '../../random';
import type { Steps } from '../method';

/** A bias is shrunk as though its row or column had this many more entries, all of them 0. */
const BIAS_RIDGE = 5;

/**
 * After every sweep the factors are rebalanced through their SVD, which leaves ABᵀ as it is and makes
 * the penalty as small as it can be. The penalty starts high and falls to λ, so that early sweeps
 * cannot overfit their way into a poor local minimum.
 */
export class AlsSolver {
  /** About ‖D‖₂, the penalty from which the solution is 0. */
  readonly largestPenalty: number;
  /** The latest error on the known entries, as a share of their size. */
  misfit = 1;
  private readonly known: Lines;
  private readonly byColumn: Lines;
  /** A and B; with biases a and b, [a A 1] and [1 B b], so that the estimate is still left·rightᵀ. */
  private readonly left: Matrix;
  private readonly right: Matrix;
  /** How many bias columns stand on either side: 0 or 1. */
  private readonly margin: number;
  /** The penalty in force. */
  private level: number;
  private hasStarted = false;

  constructor(
    problem: Problem,
    private readonly rank: number,
    biases: boolean,
    seed: number,
    width: Width,
  ) {
    const known = (this.known = knownRows(problem, width));
    this.byColumn = transposed(known);
    const { rows, cols } = known.pattern;
    const across = rank + 2 * (this.margin = Number(biases));
    this.left = zeros(rows, across, width);
    this.right = zeros(cols, across, width);
    if (biases) {
      for (let i = 1; i <= rows; i++) this.left.data[i * across - 1] = 1;
      for (let j = 0; j < cols; j++) this.right.data[j * across] = 1;
    }
    this.largestPenalty = scoped(() => {
      const start = startingGuess(cols, rank, new Random(seed, 'start'), matrix(cols, 0, width));
      const { values, v } = partialSvd(linesOperator(known, this.byColumn), start, { maxSweeps: 2 });
      const density = known.values.length / (rows * cols) || 1;
      copyInto(
        this.factor(this.right),
        scaleColumns(
          v,
          values.map((value) => Math.sqrt(value / density)),
        ),
      );
      return values[0];
    });
    this.level = this.largestPenalty / 10;
  }

  /** Carries on from wherever an earlier call stopped. */
  *steps(lambda: number): Steps {
    const { known, byColumn, left, right, rank, margin } = this;
    const { rows, cols } = known.pattern;
    const squares = squaredLength(known.values);
    const wholeSize = Math.sqrt((squares * rows * cols) / known.values.length) || 1;
    // Components that died under a higher penalty get a fresh start.
    if (this.hasStarted) this.rebalance(3 * lambda);
    this.hasStarted = true;
    for (;;) {
      const level = (this.level = Math.max(this.level, lambda));
      const moved = this.refit(left, right, known, 0) + this.refit(right, left, byColumn, margin);
      const singularValues = this.rebalance(
        (level - lambda) / 10 + 1e-4 * lambda * Math.min(1, moved / wholeSize),
      );
      const squaredError = squaredMisfit(known, left, right);
      this.misfit = Math.sqrt(squaredError / squares) || 0;
      // Half the spectral norm that the residual would have if it were noise.
      const noise = (Math.sqrt(squaredError / rows) + Math.sqrt(squaredError / cols)) / 2;
      this.level = Math.min(0.7 * level, noise);
      yield {
        residual: Math.max(moved / wholeSize, (level - lambda) / (this.largestPenalty || 1)),
        objective: squaredError / 2 + lambda * sum(singularValues) + this.biasPenalty(),
        rank: numericalRank(singularValues.subarray(0, rank)),
        model: () => factorModel(left, right),
      };
    }
  }

  private factor(side: Matrix): Matrix {
    return columns(side, this.margin, this.margin + this.rank);
  }

  /** Solves for one side, from its column `first` on, and returns how far the estimate moved. */
  private refit(side: Matrix, other: Matrix, { pattern, values }: Lines, first: number): number {
    const { rank, margin } = this;
    return scoped(() => {
      const unknowns = columns(side, first, first + rank + margin);
      const design = columns(other, first, first + rank + margin);
      const ridges = allocate(widthOf(side.data), rank + margin).fill(this.level);
      let offsets: Reals | undefined;
      if (margin) {
        const [ownBias, otherBias] = first === 0 ? [0, rank + 1] : [rank, 0];
        ridges[ownBias] = BIAS_RIDGE;
        offsets = copyOf(columns(other, otherBias, otherBias + 1)).data;
      }
      const change = copyOf(unknowns);
      solveRows(unknowns, pattern, values, design, ridges, { offsets });
      combine(change.data, [1, change.data], [-1, copyOf(unknowns).data]);
      return Math.sqrt(Math.max(0, innerProduct(gram(change), gram(design))));
    });
  }

  /** Keeps every component at least `floor` strong: one that reached 0 could never come back. */
  private rebalance(floor: number): Float64Array {
    return scoped(() => {
      const [a, b] = [this.factor(this.left), this.factor(this.right)];
      const { u, values, v } = factoredSvd(a, b);
      copyInto(
        a,
        scaleColumns(
          u,
          values.map((value) => value / Math.sqrt(Math.max(value, floor)) || 0),
        ),
      );
      copyInto(
        b,
        scaleColumns(
          v,
          values.map((value) => Math.sqrt(Math.max(value, floor))),
        ),
      );
      return values;
    });
  }

  private biasPenalty(): number {
    if (!this.margin) return 0;
    const biases = [columns(this.left, 0, 1), columns(this.right, this.rank + 1, this.rank + 2)];
    return (BIAS_RIDGE / 2) * sum(biases.map((bias) => innerProduct(bias, bias)));
  }
}
