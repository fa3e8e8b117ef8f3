/** The entrants tune themselves in a small first round. Those that could matter go on to a fuller second one. */
import { scopedSteps } from '../../engine/engine';
import { HEAP_BYTES, OutOfMemoryError } from '../../engine/heap';
import { countPresent, type Entries } from '../../problem/data';
import { excerptOf } from '../../problem/excerpt';
import { heldOutError, type HoldOut, holdOuts, rootMeanSquareError } from '../../problem/hold-out';
import type { Problem } from '../../problem/problem';
import type { Model } from '../../problem/result';
import type { Context, Plan, Steps } from '../method';
import { type Params, resolveParams } from '../parameters';
import { joined, predictHeld } from '../settling';
import type { Entrant, Field } from './field';
import { blendWeights } from './weights';

export interface Runner {
  plan: Plan;
  /** The plan as it runs in trials. */
  tried: Plan;
  predicted: Float64Array;
  error: number;
  weight: number;
}

export interface Standings {
  /** The baseline first. */
  finalists: Runner[];
  dropped: Runner[];
  /** In the whole problem's rows and columns. */
  held: Entries;
  /** For each held entry, which hold-out it was in. */
  folds: Uint8Array;
}

const SHARE_HELD = 0.1;
/** A small table is split several ways, until about this many entries have been held out, in each round. */
const FIRST_HELD = 700;
const SECOND_HELD = 3000;
const MOST_FOLDS = 8;
/** A runner with no part in the first round's blend goes on only if it is within this factor of the leader. */
const CONTENDING = 1.15;

/** `standIn` gives the baseline's fit to the whole problem. */
export function* race(
  problem: Problem,
  field: Field,
  budget: number,
  context: Context,
  standIn: () => Steps<() => Model>,
): Steps<Standings> {
  const { seed } = context;
  const excerpt = excerptOf(problem, field.firstRound, seed);
  const isWhole = excerpt.problem === problem;
  const perFold = SHARE_HELD * countPresent(excerpt.problem);
  const foldsFor = (wanted: number): number =>
    problem.kind === 'picture'
      ? 1
      : Math.max(1, Math.min(MOST_FOLDS, Math.round((wanted * budget) / perFold)));
  // A handful of entries must still spare one.
  const share = Math.max(SHARE_HELD, Math.min(0.34, 1 / countPresent(problem)));
  let folds = holdOuts(excerpt.problem, seed, foldsFor(SECOND_HELD), share).filter(
    ({ training }) => countPresent(training) > 0,
  );
  if (folds.length === 0) folds = holdOuts(problem, seed, 1, 0);
  const heats = folds.slice(0, foldsFor(FIRST_HELD));
  const first = firstRound(problem, excerpt.problem, field, {
    ...context,
    folds: heats,
    holdOut: () => heats[0],
  });
  const runners = yield* showing(first, yield* standIn(), isWhole ? heats[0] : undefined);
  weigh(runners, heats, field);

  const isRerun = !isWhole && problem.values.length <= field.secondRound;
  if (isRerun) folds = holdOuts(problem, seed, 1, SHARE_HELD);
  const standings = (finalists: Runner[], judged: HoldOut[]): Standings => {
    const held = heldIn(judged);
    const dropped = runners.filter(({ plan }) => !finalists.some((other) => other.plan === plan));
    return {
      finalists,
      dropped,
      folds: Uint8Array.from(judged.flatMap((fold, k) => Array.from(fold.held.rows, () => k))),
      held: isRerun && judged === folds ? held : { ...held, ...excerpt.locate(held) },
    };
  };
  if (!isRerun && folds.length === heats.length) return standings(runners, heats);
  const least = Math.min(...runners.map(({ error }) => error));
  const finalists: Runner[] = [];
  for (const runner of runners) {
    if (runner !== runners[0] && runner.weight === 0 && (isRerun || runner.error > CONTENDING * least))
      continue;
    if (context.isHurried?.()) return standings(runners, heats);
    const second = judge(runner, folds);
    finalists.push(yield* showing(second, yield* standIn(), isWhole || isRerun ? folds[0] : undefined));
  }
  weigh(finalists, folds, field);
  return standings(finalists, folds);
}

function* firstRound(
  whole: Problem,
  problem: Problem,
  { entrants }: Field,
  context: Context,
): Steps<Runner[]> {
  const size = { shape: whole.shape, known: countPresent(whole) };
  const runners: Runner[] = [];
  let settled: Params = {};
  // The likeliest winner always has its turn.
  const isOver = (): boolean => runners.length > 1 && context.isHurried?.() === true;

  function* enter({ method, params, inTrials, follows }: Entrant): Steps<Runner | undefined> {
    const given = resolveParams(method, { ...(follows && settled), ...params });
    if (method.memory(size, given) > HEAP_BYTES) return undefined;
    const tried = yield* method.plan(problem, { ...given, ...inTrials }, context);
    settled = { ...tried.params, ...params };
    const plan = inTrials ? yield* method.plan(problem, settled, context) : tried;
    return yield* judge({ plan, tried }, context.folds ?? [], Math.min(...runners.map(({ error }) => error)));
  }

  for (const entrant of entrants) {
    if (isOver()) break;
    try {
      const runner = yield* unless(isOver, scopedSteps(enter(entrant)));
      if (runner && (runners.length === 0 || runner.error < Infinity)) runners.push(runner);
    } catch (error) {
      if (!(error instanceof OutOfMemoryError)) throw error;
    }
  }
  if (runners.length === 0) throw new OutOfMemoryError();
  return runners;
}

function* judge(
  { plan, tried }: Pick<Runner, 'plan' | 'tried'>,
  folds: HoldOut[],
  toBeat = Infinity,
): Steps<Runner> {
  const predictions = [];
  for (const fold of folds) predictions.push(yield* predictHeld(tried, fold, toBeat));
  const predicted = joined(predictions);
  return { plan, tried, predicted, error: rootMeanSquareError(predicted, heldIn(folds).values), weight: 0 };
}

function weigh(runners: Runner[], folds: HoldOut[], { entrants, handicap }: Field): void {
  const { values } = heldIn(folds);
  // With nothing to judge by, or no finite error, the baseline stands.
  const errors = runners.map(({ predicted }) =>
    predicted.map((value, e) => (Number.isFinite(value) ? value - values[e] : 1e100)),
  );
  const favourite = runners.findIndex(({ plan }) => plan.method === entrants.at(1)?.method.id);
  const weights = values.length > 0 ? blendWeights(errors, favourite, handicap) : [1];
  runners.forEach((runner, k) => (runner.weight = weights.at(k) ?? 0));
}

function heldIn(folds: HoldOut[]): Entries {
  const [rows, cols] = (['rows', 'cols'] as const).map((axis) =>
    Int32Array.from(folds.flatMap(({ held }) => [...held[axis]])),
  );
  return { rows, cols, values: joined(folds.map(({ held }) => held.values)) };
}

/**
 * A run that is stopped during the race gets the baseline's fit, unless the trial in hand is better on `fold`.
 * A trial on an excerpt has none, and cannot stand for the whole.
 */
function* showing<Outcome>(steps: Steps<Outcome>, baseline: () => Model, fold?: HoldOut): Steps<Outcome> {
  for (;;) {
    const { done, value } = steps.next();
    if (done) return value;
    const model = (): Model => {
      const own = fold && value.model();
      return own && heldOutError(own, fold) < heldOutError(baseline(), fold) ? own : baseline();
    };
    yield { ...value, model };
  }
}

function* unless<Outcome>(
  isOver: () => boolean,
  steps: Steps<Outcome | undefined>,
): Steps<Outcome | undefined> {
  for (;;) {
    const { done, value } = isOver() ? steps.return(undefined) : steps.next();
    if (done) return value;
    yield value;
  }
}
