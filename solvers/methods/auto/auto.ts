/** Auto: races the suitable methods on held-out entries, blends the winners, and fits them again to everything. */
import { scoped, scopedSteps } from '../../engine/engine';
import { isHuge, KINDS } from '../../problem/data';
import { rootMeanSquareError } from '../../problem/hold-out';
import type { Problem } from '../../problem/problem';
import { keepModel, type Model, range } from '../../problem/result';
import { number } from '../../trust/words';
import { iterate } from '../driver';
import type { Context, Method, Steps, Trial } from '../method';
import { choice, resolveParams } from '../parameters';
import { blendOf } from './blend';
import { ALLOWANCES, type Effort, EFFORTS } from './effort';
import { exactPlan, mayBeExact } from './exactness';
import { fieldFor } from './field';
import { race, type Runner, type Standings } from './race';

const STAND_IN_LIMITS = { tol: 2e-2, maxIterations: 30 };

export const auto: Method = {
  id: 'auto',
  name: 'Auto',
  family: 'Automatic',
  summary:
    'Races the suitable methods on held-out entries, and uses the one or the blend that predicts them best.',
  accepts: KINDS,
  weighted: true,
  categories: true,
  parameters: {
    effort: choice(
      'Effort',
      EFFORTS,
      'Quick takes about half the time; thorough two or three times as long, for a little more accuracy.',
    ),
  },
  memory: () => 0,

  *plan(problem, params, context) {
    const allowance = ALLOWANCES[params.effort as Effort];
    const forNewRows = context.forNewRows ?? false;
    const field = fieldFor(problem, allowance, forNewRows);
    let kept: (() => Model) | undefined;
    function* standIn(): Steps<() => Model> {
      return (kept ??= yield* roughFit(field.entrants[0].method, problem, context));
    }
    const standings = yield* race(problem, field, allowance.budget, context, standIn);
    const { finalists, dropped, held } = standings;
    const [baseline] = finalists;
    const winners = finalists.filter(({ weight }) => weight > 0).sort((a, b) => b.weight - a.weight);
    const predicted = held.values.map((_, e) =>
      winners.reduce((total, runner) => total + runner.weight * runner.predicted[e], 0),
    );
    const error = rootMeanSquareError(predicted, held.values);
    const found =
      mayBeExact(problem, error / baseline.error) && !context.isHurried?.()
        ? yield* exactPlan(problem, allowance.budget, context.seed)
        : undefined;

    const entries = [
      ...finalists.map((runner) => trialOf(runner, runner.weight > 0 && !found ? 'used' : 'beaten')),
      ...dropped.map((runner) => trialOf(runner, 'dropped')),
    ];
    context.trials.push(...entries);
    if (found) {
      const { plan, exact } = found;
      const none = { rows: new Int32Array(0), cols: new Int32Array(0), values: new Float64Array(0) };
      context.trials.push({
        method: plan.method,
        params: plan.params,
        error: 0,
        rank: exact.rank,
        fate: 'used',
        weight: 1,
      });
      context.evidence = {
        held: none,
        predicted: none.values,
        baseline: { method: baseline.plan.method, predicted: none.values },
        exact,
      };
      const [known, freedom] = [exact.known, exact.degreesOfFreedom].map(number);
      return {
        ...plan,
        reason: `A matrix of rank ${exact.rank}, with ${freedom} degrees of freedom, reproduces all ${known} known entries.`,
      };
    }
    const order = range(predicted.length).sort(
      (a, b) => held.rows[a] - held.rows[b] || held.cols[a] - held.cols[b],
    );
    const inOrder = <Values extends Uint8Array | Int32Array | Float64Array>(values: Values): Values =>
      values.map((_, e) => values[order[e]]) as Values;
    context.evidence = {
      held: { rows: inOrder(held.rows), cols: inOrder(held.cols), values: inOrder(held.values) },
      folds: inOrder(standings.folds),
      predicted: inOrder(predicted),
      baseline: { method: baseline.plan.method, predicted: inOrder(baseline.predicted) },
    };
    return { ...blendOf(winners, forNewRows), reason: reasonFor(standings, winners, error) };
  },
};

function* roughFit(method: Method, problem: Problem, context: Context): Steps<() => Model> {
  const plan = yield* scopedSteps(method.plan(problem, resolveParams(method, {}), context));
  function* fit(most: number): Steps<Model> {
    const { last } = yield* iterate(plan.solve(problem).take(most), STAND_IN_LIMITS);
    return keepModel(last.model());
  }
  if (!isHuge(problem.values.length)) {
    const model = yield* scopedSteps(fit(Infinity));
    return () => model;
  }
  // A whole fit to a huge problem would hold up the race, so it gets one step, and only if someone looks.
  let model: Model | undefined;
  return () => (model ??= scoped(() => outcomeOf(fit(1))));
}

function outcomeOf<Outcome>(steps: Steps<Outcome>): Outcome {
  for (let next = steps.next(); ; next = steps.next()) if (next.done) return next.value;
}

function trialOf({ plan: { method, params }, error, weight }: Runner, fate: Trial['fate']): Trial {
  return { method, params, error, fate, weight: fate === 'used' ? weight : undefined };
}

function reasonFor({ finalists, held }: Standings, winners: Runner[], error: number): string {
  const [baseline] = finalists;
  const count = held.values.length;
  if (count === 0)
    return `No entry could be spared for a trial, so the baseline, ${baseline.plan.method}, stands.`;
  const entries = `${number(count)} held-out ${count === 1 ? 'entry' : 'entries'}`;
  if (winners.length === 1 && winners[0] === baseline)
    return `Nothing beat the baseline, ${baseline.plan.method}, on ${entries}.`;
  const against = (other: Runner): string => {
    const gain = 100 * (1 - error / other.error || 0);
    return `${Math.abs(gain).toFixed(Math.abs(gain) < 10 ? 1 : 0)}% ${gain < 0 ? 'above' : 'below'} that of ${other.plan.method}`;
  };
  const rival = finalists
    .filter((runner) => winners.length > 1 || runner !== winners[0])
    .sort((a, b) => a.error - b.error)[0];
  const subject = winners.length > 1 ? `a blend of ${winners.length} fits` : winners[0].plan.method;
  const role =
    winners.length > 1 ? 'the best alone' : rival.error < error ? 'too close to call' : 'the next best';
  const comparisons = [
    ...(rival === baseline ? [] : [`${against(rival)}, ${role},`]),
    `${against(baseline)}, the baseline`,
  ];
  return `On ${entries}, the error of ${subject} was ${comparisons.join(' and ')}.`;
}
