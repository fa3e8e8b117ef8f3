/** Held-out error against rank, each rank with the ridge that suits it. */
import { scoped, type Width } from '../engine/engine';
import { sum } from '../linalg/vectors';
import { AlsSolver } from '../methods/factorised/als-solver';
import { ranksUpTo } from '../methods/tuning';
import { type Entries, entriesAt, placesWhere } from '../problem/data';
import { makeProblem, type Problem } from '../problem/problem';
import { evaluate, keepModel, type Model } from '../problem/result';
import { moments } from '../problem/statistics';
import { Random } from '../random';
import type { Advance, MatrixView } from './matrix-view';

export interface RankTrial {
  rank: number;
  /** Root mean square, on the held-out entries. */
  error: number;
  ridge: number;
  model: Model;
}

/** In multiply-adds, about. No higher rank is begun beyond it. */
const BUDGET = 4e10;
const MOST_HELD = 50_000;
const SWEEPS = 25;
/** A rank is as good as the best if it is within this share of its error, or of the data's spread. */
const [CLOSE, NEGLIGIBLE] = [0.003, 1e-3];

export class RankPath {
  readonly trials: RankTrial[] = [];
  readonly held: Entries;
  readonly training: Problem;
  /** The held-out error of column means. */
  readonly meanError: number;
  /** Whether the error was still falling at the highest rank that could be afforded. */
  isCut = false;
  private work = 0;

  constructor(private readonly view: MatrixView) {
    const { problem, known } = view;
    const places = placesWhere(problem.values.length, (place) => !Number.isNaN(problem.values[place]));
    const hidden = new Uint8Array(problem.values.length);
    const wanted = Math.min(MOST_HELD, Math.floor(known / (known < 5000 ? 6 : 10)));
    new Random(0, 'hold-out').choose(wanted, known, (index) => (hidden[places[index]] = 1));
    this.held = entriesAt(
      problem,
      places.filter((place) => hidden[place] === 1),
    );
    this.training = makeProblem(problem, hidden);
    const { means, counts } = moments(this.training, 'column');
    const [overall] = moments(this.training, 'all').means;
    this.meanError = this.errorOf(
      Float64Array.from(this.held.cols, (col) => (counts[col] > 0 ? means[col] : overall)),
    );
  }

  /** Tries rising ranks until they stop helping, and returns the lowest that is as good as any. */
  search(advance: Advance): RankTrial {
    const limit = Math.min(...this.view.problem.shape);
    const ranks = ranksUpTo(Math.max(1, limit - 1));
    for (const [k, rank] of ranks.entries()) {
      if (k >= 5 && this.choose().rank <= ranks[k - 4]) break;
      if ((this.isCut = this.work > BUDGET)) break;
      this.add(rank);
      advance(Math.max(this.work / BUDGET, (k + 1) / ranks.length));
    }
    this.isCut &&= this.choose() === this.trials.at(-1);
    // The usual ranks have steps between them, and a true rank shows as a cliff.
    for (;;) {
      const chosen = this.choose();
      const below = this.trials.findLast(({ rank }) => rank < chosen.rank);
      if (
        !below ||
        below.rank + 1 === chosen.rank ||
        below.error < 1.2 * chosen.error ||
        this.work > 1.5 * BUDGET
      )
        return chosen;
      this.add((below.rank + chosen.rank) >> 1);
    }
  }

  /** A fit to all the known entries, with the ridge of the nearest rank that was tried. */
  fit(rank: number): Model {
    const { ridge, error } = this.trials.findLast((trial) => trial.rank <= rank) ?? this.trials[0];
    return scoped(() => this.settle(this.solver(this.view.problem, rank), rank, ridge, error, 4 * SWEEPS));
  }

  private choose(): RankTrial {
    const least = Math.min(...this.trials.map(({ error }) => error));
    const good =
      (1 + Math.max(CLOSE, 0.3 / Math.sqrt(this.held.rows.length + 1))) * least + NEGLIGIBLE * this.meanError;
    return this.trials.find(({ error }) => error <= good) ?? this.trials[0];
  }

  private add(rank: number): void {
    const { known, problem } = this.view;
    const [rows, cols] = problem.shape;
    // The norm that the known entries would have if they were noise.
    const highest = Math.sqrt(known / rows) + Math.sqrt(known / cols);
    const before = this.trials.findLast((trial) => trial.rank < rank);
    let best: RankTrial | undefined;
    scoped(() => {
      const solver = this.solver(this.training, rank);
      let ridge = before ? Math.min(highest, 4 * before.ridge) : highest;
      for (let misses = 0; misses < 2 && ridge > 1e-7 * highest;) {
        const least = best?.error ?? Infinity;
        const model = this.settle(solver, rank, ridge, best?.error ?? before?.error ?? 1, SWEEPS);
        const error = this.errorOf(evaluate(model, this.held));
        if (!(error >= least)) best = { rank, error, ridge, model };
        misses = error < 0.995 * least ? 0 : misses + (error > 1.01 * least ? 2 : 1);
        if (error < 0.1 * NEGLIGIBLE * this.meanError) break;
        ridge /= error < 0.7 * least && least < Infinity ? 5 : 2;
      }
    });
    if (best) this.trials.push(best);
    this.trials.sort((a, b) => a.rank - b.rank);
  }

  private solver(problem: Problem, rank: number): AlsSolver {
    const width: Width = this.view.known > 100_000 && this.view.size < 30 ? Float32Array : Float64Array;
    return new AlsSolver(problem, rank, false, 0, width);
  }

  /** Sweeps until the fit moves by far less than its `error`. */
  private settle(solver: AlsSolver, rank: number, ridge: number, error: number, most: number): Model {
    const { known, size, problem } = this.view;
    let sweeps = 0;
    for (const { residual, model } of solver.steps(ridge)) {
      this.work += (known + 4 * sum(problem.shape)) * (rank + 4) ** 2;
      if (++sweeps >= most || residual * size <= 0.02 * error) return keepModel(model());
    }
    throw new Error('The sweeps never end by themselves.');
  }

  private errorOf(predicted: Float64Array): number {
    return (
      Math.sqrt(sum(predicted.map((value, e) => (value - this.held.values[e]) ** 2)) / predicted.length) || 0
    );
  }
}
