/**
 * Gibbs sampling of biased factors, with the prediction averaged over the draws. What a row is expected to be like
 * depends on which columns it has entries in, and the other way round; each also has a noise level of its own.
 */
import { allocate, scoped } from '../../engine/engine';
import {
  columns,
  copyInto,
  copyOf,
  type Matrix,
  matrix,
  scaleColumns,
  transposed,
} from '../../linalg/matrix';
import { multiply, multiplyInto } from '../../linalg/multiply';
import { partialSvd, startingGuess } from '../../linalg/partial-svd';
import {
  type Pattern,
  sampleProduct,
  solveRows,
  type SparseMatrix,
  sparseMultiplyInto,
  sparseOperator,
} from '../../linalg/sparse';
import { combine, multiplyEntries } from '../../linalg/vectors';
import { countPresent, KINDS, matrixShape } from '../../problem/data';
import { knownMatrix, type Problem, typicalSize } from '../../problem/problem';
import { factorModel, type Model } from '../../problem/result';
import { Random } from '../../random';
import { sparseBytes } from '../memory';
import { defineMethod, type Steps } from '../method';
import { choice, RANK } from '../parameters';
import { RunningMean } from './running-mean';
import { Side } from './side';

/** How many directions of the pattern of known entries describe a row or column. */
const HABITS = 64;
/** The share of the draws that is left out of the average, which keeps this many times the rank of one. */
const BURN_IN = 0.15;
const KEPT_RANKS = 3;
/** Normal numbers are costly, so each sweep reads a stock of them from a new place. */
const SPARE_NORMALS = 1 << 18;
/** In float32, a line's equations lose their ridge if its entries weigh much more than this together. */
const MOST_WEIGHT = 1e6;
/** A noise of this share of the data's mean square is always believed. */
const PLAUSIBLE_NOISE = 1e-2;

export const bayesianFactors = defineMethod({
  id: 'bayesian-factors',
  name: 'Bayesian factors',
  family: 'Factorised',
  summary:
    'Averages many plausible factorisations, and learns from who rated what. The most accurate for ratings.',
  citation: 'Salakhutdinov and Mnih 2008',
  accepts: KINDS,
  parameters: {
    rank: {
      ...RANK,
      max: 100,
      help: 'Of each draw. Too high costs only time. By default it grows with the entries per row and column.',
    },
    draws: {
      type: 'integer',
      label: 'Draws',
      min: 1,
      max: 100_000,
      default: 200,
      help: 'More are slower and a little more accurate.',
    },
    implicit: choice('Implicit feedback', ['on', 'off'], 'Also learn from which entries are known.'),
  },
  memory: (size, { rank }) => sparseBytes(size, 2, 2 * (rank ?? 32)),
  tune: (problem, params) => ({
    ...params,
    rank: Math.min(params.rank ?? usualRank(problem), ...matrixShape(problem.shape)),
  }),

  *solve(problem, { rank, draws, implicit }, seed): Steps {
    const sampler = new Sampler(problem, rank, implicit === 'on' ? HABITS : 0, new Random(seed, 'start'));
    const { rows, cols } = sampler.known.byRow;
    const mean = new RunningMean(rows, cols, KEPT_RANKS * (rank + 2));
    const model = (): Model => (mean.count > 0 ? mean.model() : factorModel(...sampler.estimate()));
    for (let sweep = 1; sweep <= draws; sweep++) {
      const objective = sampler.sweep();
      if (sweep > BURN_IN * draws && (draws - sweep) % 2 === 0) scoped(() => mean.add(...sampler.estimate()));
      if (sweep === draws) mean.compress();
      yield { residual: 1 / sweep, objective, rank, model };
    }
  },
});

export function usualRank(problem: Problem): number {
  const [rows, cols] = matrixShape(problem.shape);
  return Math.round(Math.max(4, Math.min(32, 3 * Math.sqrt(countPresent(problem) / (rows + cols)))));
}

class Sampler {
  readonly known: SparseMatrix;
  /** The rows, whose bias comes first, and the columns, whose bias comes last. */
  private readonly sides: [Side, Side];
  private readonly unit: number;
  private readonly stock: Float32Array;
  private readonly targets: Float32Array;
  private readonly weights: Float32Array;
  /** The side with more lines, which is drawn last. */
  private readonly larger: number;
  private readonly leastNoise: number;
  private noise = 0.5;

  constructor(
    problem: Problem,
    private readonly rank: number,
    habits: number,
    private readonly random: Random,
  ) {
    this.unit = typicalSize(problem) || 1;
    const known = (this.known = knownMatrix(
      { ...problem, values: problem.values.map((value) => value / this.unit) },
      Float32Array,
    ));
    const { byRow, byColumn, values } = known;
    this.targets = allocate(Float32Array, values.length);
    this.weights = allocate(Float32Array, values.length).fill(1);
    const [ofRows, ofColumns] = habitsOf({ ...known, values: this.weights }, this.targets, habits, random);
    this.sides = [new Side(byRow, rank + 1, ofRows), new Side(byColumn, rank + 1, ofColumns)];
    const longest = Math.max(longestLine(byRow), longestLine(byColumn));
    this.leastNoise = Math.min(PLAUSIBLE_NOISE, longest / MOST_WEIGHT);
    this.larger = Number(byColumn.rows > byRow.rows);
    const most = (Math.max(byRow.rows, byRow.cols) + habits + 2) * (rank + 1);
    this.stock = allocate(Float32Array, most + Math.min(SPARE_NORMALS, 50 * most));
    random.fillNormal(this.stock);
    for (const { draw } of this.sides) combine(draw.data, [0.3, this.normals(draw.data.length)]);
  }

  /** Returns half the squared error of the new draw. */
  sweep(): number {
    const { known, sides, targets, weights, leastNoise } = this;
    const { starts, indexes, rows } = known.byRow;
    for (const side of [1 - this.larger, this.larger]) {
      sides[side].samplePrior((count) => this.normals(count));
      scoped(() => this.sample(side));
    }
    const squares = scoped(() => this.leftOver(this.padded(sides[0].draw, 0), this.padded(sides[1].draw, 1)));
    multiplyEntries(targets, targets, targets);
    const weighted = combine(undefined, [0, targets], [1, weights]).overlap * this.noise;
    this.noise = Math.max(leastNoise, (weighted + this.noise) / (targets.length + 1));
    combine(targets, [1 / this.noise, targets]);
    sides[0].updateNoise(targets, sides[1]);
    sides[1].updateNoise(targets, sides[0]);
    const [ofRows, ofColumns] = sides.map(({ precisions }) => precisions);
    for (let i = 0, e = 0; i < rows; i++) {
      for (const [end, own] = [starts[i + 1], ofRows[i] / this.noise]; e < end; e++)
        weights[e] = Math.min(1 / leastNoise, own * ofColumns[indexes[e]]);
    }
    return (squares * this.unit ** 2) / 2;
  }

  /** The last side's mean stands in for its draw, which takes much of the noise out of the average. */
  estimate(): [Matrix, Matrix] {
    const [left, right] = this.sides.map((side, k) =>
      this.padded(k === this.larger ? side.mean : side.draw, k),
    );
    combine(right.data, [this.unit, right.data]);
    return [left, right];
  }

  private normals(count: number): Float32Array {
    const first = Math.floor(this.random.uniform() * (this.stock.length - count));
    return this.stock.subarray(first, first + count);
  }

  /** [bias, factors, 1] or [1, factors, bias], so that the estimate is left·rightᵀ. */
  private padded(own: Matrix, side: number): Matrix {
    const result = matrix(own.rows, own.cols + 1, Float32Array);
    copyInto(columns(result, side, side + own.cols), own);
    for (let at = side ? 0 : own.cols; at < result.data.length; at += result.cols) result.data[at] = 1;
    return result;
  }

  /** Writes the known values less the product to `targets`, and returns their sum of squares. */
  private leftOver(left: Matrix, right: Matrix): number {
    sampleProduct(this.targets, this.known.byRow, left, right);
    return combine(this.targets, [1, this.known.values], [-1, this.targets]).squares;
  }

  /** In the coordinates in which its prior is standard, each line is a ridge regression. */
  private sample(side: number): void {
    const { pattern, expected, root, mean, draw } = this.sides[side];
    const size = this.rank + 1;
    const own = this.padded(expected, side);
    const other = this.padded(this.sides[1 - side].draw, 1 - side);
    if (side) this.leftOver(other, own);
    else this.leftOver(own, other);
    const design = multiply(columns(other, side, side + size), root);
    const centres = matrix(pattern.rows, size, Float32Array);
    const draws = copyOf({ ...centres, data: this.normals(centres.data.length) });
    const ridges = allocate(Float32Array, size).fill(1);
    solveRows(centres, pattern, this.targets, design, ridges, { weights: this.weights, draws: draws.data });
    multiplyInto(copyInto(mean, expected), centres, transposed(root), { beta: 1 });
    multiplyInto(copyInto(draw, expected), draws, transposed(root), { beta: 1 });
  }
}

function longestLine({ starts }: Pattern): number {
  return starts.reduce((most, start, i) => Math.max(most, start - (starts[i - 1] ?? 0)), 1);
}

/** For rows and for columns, their coordinates along the main directions of the pattern, with busy lines scaled down. */
function habitsOf(ones: SparseMatrix, spare: Float32Array, wanted: number, random: Random): Matrix[] {
  const { byRow, byColumn } = ones;
  const { rows, cols, starts, indexes } = byRow;
  // Too many features for the lines that they describe would fit anything.
  const counts = [rows, cols].map((lines) => Math.min(wanted, rows, cols, Math.floor(lines / 8)));
  const count = Math.max(...counts);
  if (count === 0) return [rows, cols].map((lines) => matrix(lines, 0, Float32Array));
  const scaleOf = ({ starts: bounds }: Pattern, line: number): number =>
    (bounds[line + 1] - bounds[line]) ** -0.5;
  const ofColumns = new Float64Array(cols).map((_, j) => scaleOf(byColumn, j) ** 0.5);
  for (let i = 0, e = 0; i < rows; i++)
    for (const own = scaleOf(byRow, i) ** 0.5; e < starts[i + 1]; e++) spare[e] = own * ofColumns[indexes[e]];
  const start = startingGuess(cols, count, random, matrix(cols, 0, Float32Array));
  const { u, v } = partialSvd(sparseOperator({ ...ones, values: spare }), start, { maxSweeps: 3 });
  return [byRow, byColumn].map((pattern, side) => {
    const habits = matrix(pattern.rows, counts[side], Float32Array);
    sparseMultiplyInto(habits, pattern, spare, copyOf(columns(side ? u : v, 0, counts[side])));
    scaleColumns(
      transposed(habits),
      new Float64Array(pattern.rows).map((_, line) => Math.min(1, scaleOf(pattern, line)) ** 0.5),
    );
    return habits;
  });
}
