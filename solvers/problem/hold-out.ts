/** Setting known entries aside, in gaps shaped like the real ones, so that an error on them foretells the real error. */
import { around } from '../linalg/tensor';
import { Random } from '../random';
import { countPresent, type Entries, entriesAt, type Hidden, placesWhere } from './data';
import { gapPieces, gapTest } from './gap-shapes';
import { type DenseProblem, makeProblem, type Problem } from './problem';
import { evaluate, type Model } from './result';
import { moments } from './statistics';

const MOST_HELD = 100_000;
/** Tries at placing a piece, for each one that should be needed. */
const PATIENCE = 12;

/** A problem with some of its known entries set aside, to judge fits by. */
export interface HoldOut {
  training: Problem;
  held: Entries;
}

/** A tenth, or up to a fifth where a tenth would be too few to judge by. */
export function holdOut(problem: Problem, seed: number): HoldOut {
  const share = Math.max(0.1, Math.min(0.2, 2000 / countPresent(problem)));
  return holdOuts(problem, seed, 1, share)[0];
}

/** No entry is held out twice. */
export function holdOuts(problem: Problem, seed: number, count: number, share: number): HoldOut[] {
  const { values, weights, scaling } = problem;
  const random = new Random(seed, 'hold-out');
  const wanted = Math.round(Math.min(share * countPresent(problem), MOST_HELD));
  const folds = new Uint8Array(values.length);
  const place = problem.layout === 'dense' ? gapCopier(problem, folds, share, random) : undefined;
  return Array.from({ length: count }, (_, index) => {
    const fold = index + 1;
    if (!place?.(fold, wanted)) {
      const free = placesWhere(values.length, (at) => folds[at] === 0 && !Number.isNaN(values[at]));
      random.choose(wanted, free.length, (k) => (folds[free[k]] = fold));
    }
    const hidden: Hidden = folds.map((own) => Number(own === fold));
    const places = placesWhere(hidden.length, (at) => hidden[at] === 1);
    return {
      training: { ...makeProblem(problem, hidden, weights), scaling },
      held: entriesAt(problem, places),
    };
  });
}

/**
 * Returns a function that marks up to `wanted` entries with a fold's number, by copying real gaps to
 * random places, and says how many it marked. In a table, gaps move only up or down their own columns.
 */
function gapCopier(
  problem: DenseProblem,
  folds: Uint8Array,
  share: number,
  random: Random,
): (fold: number, wanted: number) => number {
  const { kind, shape, values } = problem;
  const pieces = gapPieces(problem);
  const gaps = pieces?.places ?? placesWhere(values.length, gapTest(problem));
  const pieceCount = pieces ? pieces.starts.length - 1 : gaps.length;
  const axes = shape.map((_, axis) => around(shape, axis)).slice(0, kind === 'table' ? 1 : undefined);
  const known = moments(problem, kind === 'table' ? 'column' : 'all').counts;
  const draw = (below: number): number => Math.floor(random.uniform() * below);

  function shiftFor(piece: Int32Array): number {
    let shift = 0;
    for (const { length, inner } of axes) {
      let [low, high] = [length, 0];
      for (const place of piece) {
        const index = Math.floor(place / inner) % length;
        low = Math.min(low, index);
        high = Math.max(high, index);
      }
      shift += (draw(length - high + low) - low) * inner;
    }
    return shift;
  }

  return (fold, wanted) => {
    const room = known.map((count) => Math.ceil(1.25 * share * count));
    // Many more new gaps than real ones would make a harder problem, and a slower one.
    const goal = kind === 'picture' ? Math.min(wanted, Math.max(4000, gaps.length)) : wanted;
    let marked = 0;
    for (
      let tried = 0;
      pieceCount > 0 && marked < goal && tried < (PATIENCE * goal) / (1 - gaps.length / values.length);
    ) {
      const k = draw(pieceCount);
      const piece = pieces ? gaps.subarray(pieces.starts[k], pieces.starts[k + 1]) : gaps.subarray(k, k + 1);
      const shift = shiftFor(piece);
      tried += piece.length;
      if (room[piece[0] % room.length] <= 0) continue;
      for (const gap of piece) {
        const place = gap + shift;
        if (folds[place] || Number.isNaN(values[place])) continue;
        folds[place] = fold;
        room[place % room.length]--;
        marked++;
      }
    }
    return marked;
  };
}

export function rootMeanSquareError(predicted: Float64Array, values: Float64Array): number {
  const squares = predicted.reduce((sum, value, e) => sum + (value - values[e]) ** 2, 0);
  return Math.sqrt(squares / (predicted.length || 1));
}

/** Root mean square, in the units that the method saw. */
export function heldOutError(model: Model, { held }: HoldOut): number {
  return rootMeanSquareError(evaluate(model, held), held.values);
}
