/** Raises the rank until the known entries are reproduced, or a higher rank no longer explains more than it costs. */
import { scoped, scopedSteps } from '../../engine/engine';
import { columns, copyInto, fromValues, type Matrix, scaleColumns } from '../../linalg/matrix';
import { partialSvd, startingGuess } from '../../linalg/partial-svd';
import { type Pattern, type SparseMatrix, sparseOperator } from '../../linalg/sparse';
import { squaredLength } from '../../linalg/vectors';
import type { Random } from '../../random';
import { Beliefs } from './beliefs';
import { factorsOf, newtonStep, type Point, pointAt, residualOf } from './newton';

/** With this many entries per degree of freedom, and a few more in each line, least squares needs no help. */
const AMPLE = 2.2;
const SPARE_PER_LINE = 5;
const SWEEPS_PER_CHECK = 10;
const MOST_CHECKS = 40;
/** A variance that is this share of the weakest component's. Below it, the beliefs would lose their digits. */
const NEGLIGIBLE = 1e-5;
const MOST_EFFORT = 1600;
/** A residual of this relative size is rounding, and a component of this relative size is none. */
export const EXACT = 1e-9;
/** Higher ranks that may fail to help before the search ends. */
const PATIENCE = 2;

interface Stage {
  point: Point;
  /** An estimate of the variance that this rank leaves unexplained. */
  noise: number;
}

export class RankSearch {
  /** The fit in hand, which ends as the best. */
  point: Point;
  /** Multiply-adds so far, roughly. */
  work = 0;
  readonly totalSquares: number;
  private readonly lines: number[];
  private beliefs?: Beliefs;

  constructor(
    private readonly known: SparseMatrix,
    private readonly random: Random,
  ) {
    this.totalSquares = squaredLength(known.values);
    const none = new Float64Array(0);
    this.point = { u: none, values: none, v: none, squares: this.totalSquares };
    const used = ({ starts }: Pattern): number => starts.filter((start, i) => start < starts[i + 1]).length;
    this.lines = [used(known.byRow), used(known.byColumn)];
  }

  degreesOfFreedom(rank = this.point.values.length): number {
    return rank * (this.lines[0] + this.lines[1] - rank);
  }

  /** The residual over the known entries, relative to them. */
  get residual(): number {
    return Math.sqrt(this.point.squares / this.totalSquares) || 0;
  }

  /** Yields true when `point` has moved, and false in between. A given rank is reached, whatever the error. */
  *run(given: number | null): Generator<boolean> {
    const count = this.known.values.length;
    const highest = Math.min(given ?? 200, ...this.lines);
    let best: Stage = { point: this.point, noise: Infinity };
    for (let rank = 0, misses = 0; rank < highest && this.residual > EXACT && misses < PATIENCE;) {
      const isAmple = (tried: number): boolean =>
        count >= AMPLE * this.degreesOfFreedom(tried) + SPARE_PER_LINE * (this.lines[0] + this.lines[1]);
      const leap = Math.min(highest, Math.ceil(1.3 * (rank + 0.1)));
      rank = isAmple(leap) ? leap : rank + 1;
      if (given === null && rank > 1 && this.degreesOfFreedom(rank) >= count) break;
      const noise = yield* scopedSteps(isAmple(rank) ? this.byNewton(rank) : this.byBeliefs(rank));
      misses = given !== null || noise < 0.99 * best.noise ? 0 : misses + 1;
      if (misses === 0 || this.residual <= EXACT) best = { point: this.point, noise };
    }
    this.point = best.point;
    yield* this.trim();
  }

  /** The factors so far, and then the residual's strongest directions. */
  private grown(rank: number): Matrix[] {
    const { known, point } = this;
    const { rows, cols } = known.byRow;
    const had = point.values.length;
    const factors = factorsOf(point, known, 0.5, rank - had);
    scoped(() => {
      const operator = sparseOperator({ ...known, values: residualOf(known, factors).residual });
      const { u, values, v } = partialSvd(operator, startingGuess(cols, rank - had, this.random), {
        maxSweeps: 8,
      });
      const scales = values.map((value) => Math.sqrt((0.5 * value * rows * cols) / known.values.length));
      [u, v].forEach((vectors, side) =>
        copyInto(columns(factors[side], had, had + values.length), scaleColumns(vectors, scales)),
      );
    });
    return factors;
  }

  private *byNewton(rank: number): Generator<boolean, number> {
    this.point = pointAt(this.known, this.grown(rank));
    yield* this.polish(8, 8, 0.9);
    const count = this.known.values.length;
    return this.point.squares / count / (1 - this.degreesOfFreedom(rank) / count) ** 2;
  }

  /** Newton steps, with ever more gradient steps in each, until one of full effort leaves over `share` of the error. */
  private *polish(effort: number, fullEffort: number, share: number): Generator<boolean> {
    for (
      let isGaining = true;
      isGaining && this.residual > EXACT / 1000;
      effort = Math.min(2 * effort, MOST_EFFORT)
    ) {
      const before = this.point.squares;
      const steps = scopedSteps(newtonStep(this.known, this.point, effort));
      let [step, taken] = [steps.next(), 0];
      for (; !step.done; step = steps.next(), taken++) yield false;
      this.work += 2 * taken * this.known.values.length * (this.point.values.length + 8);
      this.point = step.value;
      isGaining = this.point.squares < share * before || (taken === effort && effort < fullEffort);
      yield true;
    }
  }

  private *byBeliefs(rank: number): Generator<boolean, number> {
    const { known } = this;
    const count = known.values.length;
    const lines = [known.byRow.rows, known.byRow.cols];
    const left = Math.max(this.point.squares, EXACT ** 2 * this.totalSquares) / count;
    const beliefs = new Beliefs(known, this.grown(rank), left, this.beliefs);
    this.beliefs = beliefs;
    let [state, last] = [
      { noise: left, error: Infinity },
      { noise: Infinity, error: Infinity },
    ];
    let leastNoise = NEGLIGIBLE * left;
    for (let check = 0; check < MOST_CHECKS; check++) {
      for (let sweep = 0; sweep < SWEEPS_PER_CHECK; sweep++) {
        state = beliefs.sweep(leastNoise);
        this.work += 30 * count * (rank + 2) ** 2;
        yield false;
      }
      if (!(state.error < Infinity)) return Infinity;
      this.point = scoped(() =>
        pointAt(
          known,
          beliefs.means.map((means, side) => fromValues(means, lines[side], rank)),
        ),
      );
      yield true;
      const weakest = this.point.values[rank - 1] ** 2 / (this.lines[0] * this.lines[1]);
      const hasStalled = state.error > 0.97 * last.error && state.noise > 0.9 * last.noise;
      const seemsExact = state.error < 10 * NEGLIGIBLE * weakest || (hasStalled && state.noise <= leastNoise);
      // The rest is then Newton's work; if that fails, the rank is too low.
      if (seemsExact) {
        const believed = this.point;
        yield* this.polish(100, MOST_EFFORT, 0.5);
        if (this.residual <= EXACT || this.point.squares < 1e-4 * believed.squares) {
          this.beliefs = undefined;
          return this.point.squares / count;
        }
        this.point = believed;
      }
      if (seemsExact || hasStalled) break;
      [last, leastNoise] = [state, Math.min(leastNoise, NEGLIGIBLE * weakest)];
    }
    return state.error;
  }

  /** Drops the components that an exact fit can do without, which a leap in rank may have brought. */
  private *trim(): Generator<boolean> {
    while (this.residual <= 1e-4 && this.point.values.length > 1) {
      const whole = this.point;
      const { values } = whole;
      const gaps = values.subarray(1).map((value, k) => values[k] / value);
      const rank = 1 + gaps.indexOf(Math.max(...gaps));
      if (!(gaps[rank - 1] > 3)) return;
      this.point = scoped(() => pointAt(this.known, factorsOf(whole, this.known), rank));
      yield* this.polish(30, 240, 0.5);
      if (this.residual <= EXACT || this.point.squares <= 2 * whole.squares) continue;
      this.point = whole;
      return;
    }
  }
}
