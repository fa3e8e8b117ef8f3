import { Random } from '../random';
import { type Entries, entriesAt, placesWhere } from './data';
import { makeProblem, type Problem } from './problem';
import { evaluate, type Model } from './result';

const MOST_HELD = 100_000;

/** A problem with some of its known entries set aside, to judge fits by. */
export interface HoldOut {
  training: Problem;
  held: Entries;
}

export function holdOut(problem: Problem, seed: number): HoldOut {
  const { values } = problem;
  const unit = lostTogether(problem);
  const known = placesWhere(values.length / unit, (place) => !Number.isNaN(values[place * unit]));
  // A tenth, or up to a fifth where a tenth would be too few to judge by.
  const wanted = Math.min(Math.max(known.length / 10, 2000), known.length / 5, MOST_HELD / unit);
  const hidden = new Uint8Array(values.length);
  new Random(seed, 'hold-out').choose(Math.round(wanted), known.length, (index) => {
    hidden.fill(1, known[index] * unit, (known[index] + 1) * unit);
  });
  const held = entriesAt(
    problem,
    placesWhere(hidden.length, (place) => hidden[place] === 1),
  );
  return { training: makeProblem(problem, hidden, problem.weights), held };
}

/** How many neighbouring values go missing as one: a pixel's channels, unless they are lost apart. */
function lostTogether({ kind, shape, values }: Problem): number {
  if (kind !== 'picture' || shape.length < 3) return 1;
  const channels = shape[2];
  const apart = values.some(
    (value, place) => Number.isNaN(value) !== Number.isNaN(values[place - (place % channels)]),
  );
  return apart ? 1 : channels;
}

/** Root mean square, in the units that the method saw. */
export function heldOutError(model: Model, { held }: HoldOut): number {
  const predicted = evaluate(model, held);
  const squares = predicted.reduce((sum, value, e) => sum + (value - held.values[e]) ** 2, 0);
  return Math.sqrt(squares / (predicted.length || 1));
}
