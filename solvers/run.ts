/** A whole run: prepare the problem, drive the method, and wrap its model as a result. */
import { startThreads } from './engine/engine';
import { HEAP_BYTES } from './engine/heap';
import { InputError } from './errors';
import { type History, HistoryRecorder } from './history';
import { CANDIDATES } from './methods/auto';
import { drive, type StopReason } from './methods/driver';
import { findMethod, METHODS } from './methods/list';
import type { Context, Method, Step, Summary, Trial } from './methods/method';
import { type Params, resolveParams } from './methods/parameters';
import { isLarge } from './methods/tuning';
import { countPresent, type Data, type Hidden, type Kind } from './problem/data';
import { chooseFinishing, NO_FINISHING } from './problem/finishing';
import { type HoldOut, holdOut } from './problem/hold-out';
import { countHidden } from './problem/masks';
import { makeProblem } from './problem/problem';
import { keepModel, type Model, type Result } from './problem/result';
import { noScaling, type ScaleMode, standardise } from './problem/scaling';
import { Judge, type Scores } from './problem/scores';
import { Random } from './random';
import { assess, type Trust } from './trust/assess';

export interface RunSettings {
  method: string;
  /** As the user gave them; whatever is absent takes its default. */
  params: Params;
  scale: ScaleMode;
  seed: number;
  /** Seconds. */
  timeLimit?: number;
  /** Also give a verdict and intervals, as Auto always does. */
  trust?: boolean;
}

export interface RunInput {
  data: Data;
  hidden?: Hidden;
  /** One for each stored value, finite and not negative. An entry of weight 0 is left out of the fit. */
  weights?: Float64Array;
  /** True values to score against, at the entries that `scored` marks, or else at all of them. */
  truth?: { data: Data; scored?: Hidden };
  settings: RunSettings;
}

export interface Outcome extends Summary {
  /** What was finally solved: Auto's winner, and the parameters with every choice made. */
  chosen?: { method: string; params: Params };
  trials: Trial[];
  stop: StopReason;
  iterations: number;
  /** From the parsed input to the fitted model, tuning included. */
  seconds: number;
  tuningSeconds: number;
  scores?: Scores;
  /** The estimate's RMSE, as in `Scores`, on up to 100,000 of the known entries. */
  knownError?: number;
  history: History;
  result: Result;
  trust?: Trust;
}

export interface Progress {
  /** 0 while parameters are still being chosen. */
  iteration: number;
  trials: number;
  residual: number;
  seconds: number;
  /** The preview's arrays are written again by the next one. */
  preview?: { result: Result; history: History };
}

export interface Watcher {
  cancelled?: () => boolean;
  onProgress?: (progress: Progress) => void;
  /** Also follow the errors at each iteration, and send previews. */
  detailed?: boolean;
}

const PROGRESS_SECONDS = 0.15;
/** Reporting may take about one part in this many of the time. */
const REPORTING_SHARE = 20;
const CURVE_SAMPLE = 2000;
const FINAL_SAMPLE = 100_000;

/** Throws what the run would throw for these settings, without needing the data. */
export function checkSettings(settings: RunSettings, kind?: Kind): { method: Method; params: Params } {
  const method = findMethod(settings.method);
  if (kind && !method.accepts.includes(kind)) {
    const suitable = METHODS.filter(({ accepts }) => accepts.includes(kind)).map(({ id }) => id);
    const what = kind === 'ratings' ? kind : `a ${kind}`;
    throw new InputError(
      `The method ${method.id} cannot complete ${what}; choose from ${suitable.join(', ')}.`,
    );
  }
  return { method, params: resolveParams(method, settings.params) };
}

function checkWeights(method: Method, { data, weights }: RunInput): void {
  if (!weights) return;
  if (!method.weighted)
    throw new InputError(
      `The method ${method.id} cannot use weights; choose weighted-als, or leave them out.`,
    );
  const fits =
    weights.length === data.values.length &&
    weights.every((weight, place) => (weight >= 0 && weight < Infinity) || Number.isNaN(data.values[place]));
  if (!fits) throw new InputError('Every known entry needs a weight that is finite and not negative.');
}

function checkMemory(method: Method, params: Params, { data, hidden }: RunInput): void {
  const { shape, kind } = data;
  // Counting the known entries takes a pass over the data, which is seldom needed.
  if (
    Math.max(...[0, data.values.length].map((known) => method.memory({ shape, known }, params))) <= HEAP_BYTES
  )
    return;
  const size = { shape, known: countPresent(data) - (hidden ? countHidden(hidden) : 0) };
  const bytes = method.memory(size, params);
  if (bytes <= HEAP_BYTES) return;
  const suited = CANDIDATES[kind].findLast(
    (other) => other.memory(size, resolveParams(other, {})) <= HEAP_BYTES,
  );
  const need = `about ${Math.ceil(bytes / 2 ** 30).toLocaleString('en')} GiB`;
  throw new InputError(
    `The method ${method.id} would need ${need} for this data, and a run can use 4; ${suited?.id ?? 'column-mean'} would fit.`,
  );
}

/** `started` is when the work began, by `performance.now()`. */
export function run(input: RunInput, watcher: Watcher = {}, started = performance.now()): Outcome {
  const { data, hidden, weights, truth, settings } = input;
  const { seed, scale, timeLimit } = settings;
  const { method, params } = checkSettings(settings, data.kind);
  checkWeights(method, input);
  checkMemory(method, params, input);
  if (isLarge(data)) startThreads();
  const problem = makeProblem(data, hidden, weights);
  if (problem.values.every(Number.isNaN))
    throw new InputError('No entry is known, so there is nothing to complete from.');
  const finishing = scale === 'auto' ? chooseFinishing(problem, data) : NO_FINISHING;
  const scaling = scale === 'auto' ? standardise(problem) : noScaling();
  const resultOf = (model: Model): Result => ({ model, scaling, finishing });

  let split: HoldOut | undefined;
  const context: Context = { seed, scale, trials: [], holdOut: () => (split ??= holdOut(problem, seed)) };
  const elapsed = (): number => (performance.now() - started) / 1000;
  const measureErrors = watcher.detailed ? errorMeter(input, CURVE_SAMPLE) : undefined;
  const history = new HistoryRecorder();
  let tuningSeconds = 0;
  let nextReport = 0;
  let previewed: Model | undefined;

  function onStep(step: Step, iteration: number): void {
    const { residual, objective, rank } = step;
    const seconds = elapsed();
    let model: Model | undefined;
    if (iteration === 0) tuningSeconds = seconds;
    else {
      const errors = measureErrors?.(resultOf((model = step.model())));
      history.add({ seconds, residual, objective, rank, ...errors });
    }
    if (!watcher.onProgress || seconds < nextReport) return;
    const progress: Progress = { iteration, trials: context.trials.length, residual, seconds };
    if (watcher.detailed) {
      previewed = keepModel(model ?? step.model(), previewed);
      progress.preview = { result: resultOf(previewed), history: history.snapshot() };
    }
    watcher.onProgress(progress);
    nextReport = elapsed() + Math.max(PROGRESS_SECONDS, REPORTING_SHARE * (elapsed() - seconds));
  }

  const { cancelled } = watcher;
  const { plan, model, ...fit } = drive(method, problem, params, context, { timeLimit, cancelled, onStep });
  const result = resultOf(model);
  const asked = settings.trust ?? false;
  const trust = assess({ problem, context, plan, result, stop: fit.stop, asked, cancelled });
  const seconds = elapsed();
  const judge = truth && new Judge(truth.data);
  return {
    ...fit,
    chosen: plan && { method: plan.method, params: plan.params },
    trials: context.trials,
    seconds,
    tuningSeconds,
    scores: judge?.score(result, judge.entries(truth?.scored, truth?.scored !== undefined)),
    knownError: errorMeter({ ...input, truth: undefined }, FINAL_SAMPLE)(result).knownError,
    history: history.snapshot(),
    result,
    trust,
  };
}

/** Measures a result on a fixed sample of the known entries, and one of the scored entries. */
function errorMeter(
  { data, hidden, truth, settings }: RunInput,
  most: number,
): (result: Result) => { knownError?: number; hiddenError?: number } {
  const sample = { most, random: new Random(settings.seed, 'sample') };
  const meter = (source: Data, marks: Hidden | undefined, covered: boolean) => {
    const judge = new Judge(source);
    const entries = judge.entries(marks, covered, sample);
    return (result: Result): number | undefined => judge.score(result, entries)?.rmse;
  };
  const onKnown = meter(data, hidden, false);
  const onHidden = truth && meter(truth.data, truth.scored, truth.scored !== undefined);
  return (result) => ({ knownError: onKnown(result), hiddenError: onHidden?.(result) });
}
