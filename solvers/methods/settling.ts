/** Choosing several parameters, one after another, by the error over all the hold-outs that the run offers. */
import { scoped, scopedSteps } from '../engine/engine';
import type { HoldOut } from '../problem/hold-out';
import { rootMeanSquareError } from '../problem/hold-out';
import type { Problem } from '../problem/problem';
import { evaluate } from '../problem/result';
import { iterate } from './driver';
import type { Context, Plan, Step, Steps } from './method';
import type { Params, Value } from './parameters';

/** A setting must beat the one in hand by this share, or chance would decide. */
const MARGIN = 0.002;
/** A fit is given up once it is this far behind, even if it were to gain twice as much again as it just has. */
const HOPELESS = 1.3;
const FIRST_CHECK = 16;

/** Tuning and racing ask for the same fits. */
const remembered = new WeakMap<HoldOut, Map<string, Float64Array>>();

/** The plan's predictions of one hold-out. It stops early if it cannot come near the error `toBeat`. */
export function* predictHeld(plan: Plan, fold: HoldOut, toBeat = Infinity): Steps<Float64Array> {
  const key = JSON.stringify([plan.method, Object.entries(plan.params).sort()]);
  const known = remembered.get(fold) ?? new Map<string, Float64Array>();
  remembered.set(fold, known);
  const predict = (step: Step): Float64Array => scoped(() => evaluate(step.model(), fold.held));

  function* whileHopeful(): Steps {
    let [count, check, before] = [0, FIRST_CHECK / 2, Infinity];
    for (const step of plan.solve(fold.training)) {
      yield step;
      if (step.interim || toBeat === Infinity || ++count < check) continue;
      const error = rootMeanSquareError(predict(step), fold.held.values);
      if (error - 2 * Math.abs(before - error) > HOPELESS * toBeat) return;
      [check, before] = [2 * check, error];
    }
  }

  function* fit(): Steps<Float64Array> {
    return predict((yield* iterate(whileHopeful(), plan.params)).last);
  }

  const predicted = known.get(key) ?? (yield* scopedSteps(fit()));
  known.set(key, predicted);
  return predicted;
}

export function joined(parts: Float64Array[]): Float64Array {
  const all = new Float64Array(parts.reduce((total, { length }) => total + length, 0));
  parts.reduce((at, part) => (all.set(part, at), at + part.length), 0);
  return all;
}

/** Values in an order along which the error has one valley, and the one to begin with. */
export interface Ladder<Option> {
  options: readonly Option[];
  first: Option;
}

export type Settled<Given extends Params> = { [Name in keyof Given]: NonNullable<Given[Name]> };

/** Walks each ladder whose parameter is null, up or down for as long as the error falls. */
export function* settle<Given extends Params>(
  context: Context,
  method: string,
  given: Given,
  ladders: { [Name in keyof Given]?: Ladder<Value> },
  solve: (problem: Problem, params: Settled<Given>) => Steps,
): Steps<Settled<Given>> {
  const open = Object.entries(ladders as Record<string, Ladder<Value>>).filter(
    ([name]) => given[name] === null,
  );
  let best = {
    ...given,
    ...Object.fromEntries(open.map(([name, { first }]) => [name, first])),
  } as Settled<Given>;
  if (open.every(([, { options }]) => options.length < 2)) return best;
  const folds = context.folds ?? [context.holdOut()];
  const truth = joined(folds.map(({ held }) => held.values));

  function* errorOf(params: Settled<Given>): Steps<number> {
    const plan: Plan = { method, params, solve: (problem) => solve(problem, params) };
    const predictions = [];
    for (const fold of folds) predictions.push(yield* predictHeld(plan, fold));
    const error = rootMeanSquareError(joined(predictions), truth);
    context.trials.push({
      method,
      params: Object.fromEntries(open.map(([name]) => [name, params[name]])),
      error,
    });
    return error;
  }

  let least = yield* errorOf(best);
  for (const [name, { options, first }] of open) {
    for (const way of [1, -1]) {
      if (best[name] !== first) break;
      for (let rung = options.indexOf(first) + way; rung >= 0 && rung < options.length; rung += way) {
        if (context.isHurried?.()) return best;
        const tried = { ...best, [name]: options[rung] };
        const error = yield* errorOf(tried);
        if (!(error < (1 - MARGIN) * least)) break;
        [best, least] = [tried, error];
      }
    }
  }
  return best;
}
