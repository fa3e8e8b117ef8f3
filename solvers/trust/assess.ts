/** The trial that comes with a run: its evidence is gathered, carried over to the gaps, and judged. */
import { scoped } from '../engine/engine';
import { biharmonic } from '../methods/baselines/biharmonic';
import { iterate, type StopReason } from '../methods/driver';
import type { Context, Plan, Steps } from '../methods/method';
import { resolveParams } from '../methods/parameters';
import { type Entries, matrixShape } from '../problem/data';
import type { Evidence } from '../problem/evidence';
import { limiter } from '../problem/finishing';
import { knownMatrix, type Problem } from '../problem/problem';
import { evaluate, type Model, range, type Result } from '../problem/result';
import { converter } from '../problem/scaling';
import { Random } from '../random';
import { measure } from './findings';
import { findFreedom, freeAt, randomFactors } from './freedom';
import { sampleGaps } from './gaps';
import { factorsOf } from './matrix-view';
import { type Subject, unrounded } from './setting';
import type { Exact, Trust } from './trust';
import { Uncertainty } from './uncertainty';
import { judge } from './verdict';

export type { Trust };

export interface Finished extends Subject {
  /** Scaled, as the method saw it. */
  problem: Problem;
  context: Context;
  plan?: Plan;
  stop: StopReason;
  /** Whether to judge a method that brings no evidence of its own, at the cost of another fit. */
  asked: boolean;
  cancelled?: () => boolean;
}

/** A verdict needs only averages, so it learns from fewer entries than intervals do. */
const MOST_LEARNT = 2500;
const GAPS_SAMPLED = 3000;
const MAX_STEPS = 500;

export function assess(finished: Finished): Trust | undefined {
  const { problem, context, result, stop } = finished;
  if (stop === 'cancelled' && !context.evidence) return undefined;
  const evidence = context.evidence ?? (finished.asked ? gatherEvidence(finished) : undefined);
  if (!evidence) return undefined;
  const gaps = sampleGaps(problem, GAPS_SAMPLED, new Random(context.seed, 'sample'));
  const predictions = inDataUnits(evidence.held, evidence.predicted, result);
  const diverged = stop === 'diverged' || !predictions.values.every(Number.isFinite);
  const grounds = {
    predictions: diverged ? { rows: range(0), cols: range(0), values: new Float64Array(0) } : predictions,
    turns: diverged ? undefined : evidence.folds,
    exact: evidence.exact && withProbes(evidence.exact, problem, result.model, context.seed),
  };
  if (grounds.exact && !freeAt(grounds.exact, gaps).includes(1)) grounds.exact.probes = [];
  const rival = {
    method: evidence.baseline.method,
    predictions: inDataUnits(evidence.held, evidence.baseline.predicted, result).values,
  };
  const standardised = problem.scaling && !problem.weights ? problem : undefined;
  const uncertainty = new Uncertainty({ ...finished, standardised }, grounds, MOST_LEARNT);
  const findings = measure(uncertainty, gaps, grounds.exact, rival);
  uncertainty.setting.neighbours?.release();
  return { ...grounds, ...findings.kept, verdict: judge(findings, diverged ? 'diverged' : stop) };
}

/** Fits the method again, as it was finally set, without the held-out entries. */
function gatherEvidence({ problem, context, plan, cancelled }: Finished): Evidence | undefined {
  if (!plan) return undefined;
  const { training, held } = context.holdOut();
  const finish = <T>(steps: Steps<T>): T | undefined => {
    for (let next = steps.next(); !cancelled?.(); next = steps.next()) if (next.done) return next.value;
    return undefined;
  };
  const predictionsOf = (tried?: Plan): Float64Array | undefined =>
    scoped(() => {
      const ending = tried && finish(iterate(tried.solve(training), tried.params));
      return ending && evaluate(ending.last.model(), held);
    });
  const predicted = predictionsOf(plan);
  if (!predicted) return undefined;
  // Column means are compared with in any case; a picture has a far better simple fill.
  const smooth =
    problem.kind === 'picture' && plan.method !== biharmonic.id
      ? predictionsOf(finish(biharmonic.plan(problem, resolveParams(biharmonic, {}), context)))
      : undefined;
  const baseline = smooth ? { method: biharmonic.id, predicted: smooth } : { method: plan.method, predicted };
  return { held, predicted, baseline };
}

/** Scaled back and clipped like the result. */
function inDataUnits({ rows, cols }: Entries, seen: Float64Array, { scaling, finishing }: Result): Entries {
  const [{ toData }, limit] = [converter(scaling), limiter(unrounded(finishing))];
  return {
    rows: rows.slice(),
    cols: cols.slice(),
    values: seen.map((value, e) => limit(toData(value, cols[e]), cols[e])),
  };
}

/** An exact fit proves nothing about the entries that other exact fits would fill differently. */
function withProbes(
  exact: NonNullable<Evidence['exact']>,
  problem: Problem,
  model: Model,
  seed: number,
): Exact {
  const { rank, known, degreesOfFreedom } = exact;
  const random = new Random(seed, 'start');
  const { probes } = scoped(() => {
    const at =
      model.type === 'factors'
        ? factorsOf(model)
        : randomFactors(...matrixShape(problem.shape), rank, random);
    return findFreedom(knownMatrix(problem), at, random, { probes: 1, maxSteps: MAX_STEPS });
  });
  return { rank, known, degreesOfFreedom, probes };
}
