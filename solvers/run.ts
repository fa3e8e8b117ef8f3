/** A whole run: prepare the problem, drive the method, and wrap its model as a result. */
import { startThreads } from './engine/engine';
import { HEAP_BYTES } from './engine/heap';
import { InputError } from './errors';
import { type Frame, FrameRecorder } from './frames';
import { type History, HistoryRecorder } from './history';
import { drive, type Fit, type StopReason } from './methods/driver';
import { denoises, findMethod, METHODS } from './methods/list';
import type { Context, Method, Plan, Step, Summary, Trial } from './methods/method';
import { type Params, resolveParams } from './methods/parameters';
import { rowModelOf } from './methods/new-rows';
import { levelsFor } from './methods/tables/levels';
import { isLarge } from './methods/tuning';
import { countPresent, type Data, hasGaps, type Hidden, type Kind } from './problem/data';
import { chooseFinishing, NO_FINISHING } from './problem/finishing';
import { type HoldOut, holdOut } from './problem/hold-out';
import { countHidden } from './problem/masks';
import { rowsAreSeries } from './problem/order';
import { makeProblem } from './problem/problem';
import { keepModel, type Model, type Output, type Result } from './problem/result';
import type { RowPart } from './problem/row-model';
import { noScaling, type ScaleMode, standardise } from './problem/scaling';
import { Judge, scoreResult, type Scores, type Test, withoutRepairs } from './problem/scores';
import { Random } from './random';
import { release } from './release';
import { assess, type Trust } from './trust/assess';

export interface RunSettings {
  method: string;
  /** As the user gave them; whatever is absent takes its default. */
  params: Params;
  scale: ScaleMode;
  seed: number;
  /** Seconds. */
  timeLimit?: number;
  /** Lets a table's columns of whole numbers take fractions, and data that is never negative go below 0. */
  freeValues?: boolean;
  /** Also give a verdict and intervals, as Auto always does. */
  trust?: boolean;
  /** Replaces where the driver stops and nothing else, so the steps are those of the run without it. */
  until?: { tol?: number; maxIterations?: number };
}

export interface RunInput extends Test {
  /** One for each stored value, finite and not negative. An entry of weight 0 is left out of the fit. */
  weights?: Float64Array;
  settings: RunSettings;
  /** Asks for the outcome's `rowModel`. */
  forNewRows?: boolean;
}

export interface Outcome extends Summary {
  /** What was finally solved: Auto's winner, and the parameters with every choice made. */
  chosen?: Omit<Plan, 'solve'>;
  trials: Trial[];
  stop: StopReason;
  iterations: number;
  /** From the parsed input to the fitted model, tuning included. */
  seconds: number;
  tuningSeconds: number;
  /** The part of `seconds` that went on the verdict. */
  trustSeconds?: number;
  scores?: Scores;
  /** The estimate's RMSE, as in `Scores`, on up to 100,000 of the known entries. */
  knownError?: number;
  history: History;
  result: Result;
  trust?: Trust;
  rowModel?: RowPart[];
}

export interface Progress {
  /** 0 while parameters are still being chosen. */
  iteration: number;
  trials: number;
  residual: number;
  seconds: number;
  /** A guess from the pace so far. Absent until there is one. */
  secondsLeft?: number;
  /** Now and then, the outcome if the run were ended, unscored until it is `judging`. The next one overwrites its model. */
  preview?: Outcome;
  /** These come with previews. */
  frames?: Frame[];
  /** The fit has ended, and is being scored and judged. */
  judging?: boolean;
}

export interface Watcher {
  cancelled?: () => boolean;
  onProgress?: (progress: Progress) => void;
  /** Also follow the errors and send previews. A large run is followed only now and then, unless `throughout`. */
  detailed?: boolean | 'throughout';
}

/** What to suggest when a method would not fit in memory, best first. */
const FALLBACKS: Record<Kind, string[]> = {
  picture: ['patch-groups', 'biharmonic'],
  table: ['gaussian-em', 'als'],
  ratings: ['als'],
  tensor: ['smooth-low-rank', 'als', 'biharmonic'],
};

const PROGRESS_SECONDS = 0.15;
/** Previews may take about one part in this many of the time. */
const REPORTING_SHARE = 20;
/** With more values, just looking at the model can take longer than an iteration. */
const MOST_FOLLOWED = 1_000_000;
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
  const suited = FALLBACKS[kind]
    .map(findMethod)
    .find((other) => other.memory(size, resolveParams(other, {})) <= HEAP_BYTES);
  const need = `about ${Math.ceil(bytes / 2 ** 30).toLocaleString('en')} GiB`;
  throw new InputError(
    `The method ${method.id} would need ${need} for this data, and a run can use 4; ${suited?.id ?? 'column-mean'} would fit.`,
  );
}

/** Drawing takes from the cores too, so news comes more seldom as a run goes on. */
function pauseAfter(seconds: number, longest: number): number {
  return Math.max(PROGRESS_SECONDS, Math.min(longest, seconds / 4));
}

/** With nothing to fill, a method that denoises is run for its estimate. */
export function usualOutput({ data, hidden, weights, settings }: RunInput): Output {
  return denoises(settings.method, weights !== undefined) && !hasGaps(data, hidden) ? 'estimate' : 'filled';
}

/** `started` is when the work began, by `performance.now()`. */
export function run(input: RunInput, watcher: Watcher = {}, started = performance.now()): Outcome {
  const { data, hidden, weights, settings, forNewRows } = input;
  const { cancelled } = watcher;
  const { seed, scale, timeLimit } = settings;
  const { method, params } = checkSettings(settings, data.kind);
  checkWeights(method, input);
  checkMemory(method, params, input);
  if (isLarge(data)) startThreads();
  const problem = makeProblem(data, hidden, weights);
  if (problem.values.every(Number.isNaN))
    throw new InputError('No entry is known, so there is nothing to complete from.');
  const finishing = scale === 'auto' ? chooseFinishing(problem, data, settings.freeValues) : NO_FINISHING;
  const scaling = scale === 'auto' ? standardise(problem) : noScaling();
  const resultOf = (model: Model): Result => ({ model, scaling, finishing });

  let split: HoldOut | undefined;
  const context: Context = {
    seed,
    scale,
    forNewRows,
    trials: [],
    holdOut: () => (split ??= holdOut(problem, seed)),
  };
  const elapsed = (): number => (performance.now() - started) / 1000;
  const measureErrors = watcher.detailed ? curveMeter(input) : undefined;
  const followsAll = watcher.detailed === 'throughout' || problem.values.length <= MOST_FOLLOWED;
  const history = new HistoryRecorder();
  const frames = new FrameRecorder();
  let tuningSeconds = 0;
  let [nextReport, nextPreview] = [0, 0];
  let previewed: Model | undefined;
  let settled: Plan | undefined;

  function* plan(...given: Parameters<Method['plan']>): ReturnType<Method['plan']> {
    const chosen = yield* method.plan(...given);
    return (settled = { ...chosen, params: { ...chosen.params, ...settings.until } });
  }

  const outcomeOf = (fit: Omit<Fit, 'plan' | 'model'>, result: Result): Outcome => ({
    ...fit,
    chosen: settled && { method: settled.method, params: settled.params, reason: settled.reason },
    trials: context.trials,
    seconds: elapsed(),
    tuningSeconds,
    history: history.snapshot(),
    result,
  });

  function onStep(step: Step, iteration: number): void {
    const { residual, objective, rank, gap } = step;
    const seconds = elapsed();
    const isFollowed = watcher.detailed && (followsAll || seconds >= nextPreview);
    const model = isFollowed && iteration > 0 ? step.model() : undefined;
    if (iteration === 0) tuningSeconds = seconds;
    else
      history.add({
        seconds,
        residual,
        objective,
        rank,
        gap,
        ...(model && measureErrors?.(resultOf(model))),
      });
    if (model) frames.offer(iteration, model);
    report(step, iteration, seconds, model);
  }

  function onInterim(step: Step, iteration: number): void {
    report({ ...step, residual: history.residual ?? step.residual }, iteration, elapsed());
  }

  /** `seconds` is when the work of following this step began. */
  function report(step: Step, iteration: number, seconds: number, model?: Model): void {
    const { residual, objective, rank } = step;
    // A stopped run may be cut off at any moment, which must not find its preview half written.
    if (!watcher.onProgress || seconds < nextReport || cancelled?.()) return;
    const secondsLeft = settled && history.secondsLeft(settled.params, timeLimit);
    const underWay = settled && step.interim ? iteration + 1 : iteration;
    const progress: Progress = {
      iteration: underWay,
      trials: context.trials.length,
      residual,
      seconds,
      secondsLeft,
    };
    if (watcher.detailed && seconds >= nextPreview) {
      previewed = keepModel(model ?? step.model(), previewed);
      const fit = { stop: 'cancelled', iterations: iteration, objective, rank } as const;
      progress.preview = outcomeOf(fit, resultOf(previewed));
      progress.frames = frames.kept;
      nextPreview = elapsed() + Math.max(REPORTING_SHARE * (elapsed() - seconds), pauseAfter(seconds, 1));
    }
    watcher.onProgress(progress);
    nextReport = elapsed() + pauseAfter(seconds, 0.5);
  }

  const supervisor = { timeLimit, cancelled, onStep, onInterim };
  const {
    plan: _plan,
    model,
    exact: _exact,
    bridgesRows,
    rowModel,
    ...fit
  } = drive({ ...method, plan }, problem, params, context, supervisor);
  const result = resultOf(model);
  // Auto fills a row with nothing known only where the rows are plainly a series.
  if (bridgesRows && finishing.blankRows && (settled?.method === method.id || rowsAreSeries(problem)))
    result.finishing = { ...finishing, blankRows: new Uint8Array(finishing.blankRows.length) };
  if (method.categories) result.levels = levelsFor(result, data, hidden);
  const learnt = forNewRows && { rowModel: rowModelOf(problem, model, { rowModel }) };
  const fitted = { ...outcomeOf(fit, result), ...learnt };
  // The result and then its scores are shown while the verdict, which can take another fit, is awaited.
  function show(preview: Outcome): void {
    if (!watcher.detailed) return;
    const { iterations: iteration, trials, seconds } = preview;
    const state = {
      iteration,
      trials: trials.length,
      residual: preview.history.residual.at(-1) ?? NaN,
      seconds,
    };
    watcher.onProgress?.({ ...state, preview, frames: frames.kept, judging: true });
  }
  show(fitted);
  const scored = { ...fitted, ...measure(result, input) };
  show(scored);

  const asked = settings.trust ?? false;
  const before = elapsed();
  const isOver = (): boolean => cancelled?.() === true || elapsed() > (timeLimit ?? Infinity);
  const trust = assess({
    data,
    hidden,
    problem,
    context,
    plan: settled,
    result,
    stop: fit.stop,
    asked,
    cancelled: isOver,
  });
  const trustSeconds = elapsed() - before;
  if (problem.layout === 'dense') release(problem.values);
  return trust ? { ...scored, trust, trustSeconds, seconds: scored.seconds + trustSeconds } : scored;
}

/** How well a result fits the entries that were known, and those that were not. */
export function measure(result: Result, input: RunInput): Pick<Outcome, 'scores' | 'knownError'> {
  const { data, hidden } = withoutRepairs(input);
  const onKnown = errorMeter(data, hidden, false, { most: FINAL_SAMPLE, seed: input.settings.seed });
  return { scores: scoreResult(result, input), knownError: onKnown(result) };
}

function curveMeter(input: RunInput): (result: Result) => { knownError?: number; hiddenError?: number } {
  const { data, hidden, truth } = withoutRepairs(input);
  const sample = { most: CURVE_SAMPLE, seed: input.settings.seed };
  const onKnown = errorMeter(data, hidden, false, sample);
  const onHidden = truth && errorMeter(truth.data, truth.scored, truth.scored !== undefined, sample);
  return (result) => ({ knownError: onKnown(result), hiddenError: onHidden?.(result) });
}

/** Measures results on a fixed sample of the entries that `marks` covers, or else leaves. */
function errorMeter(
  source: Data,
  marks: Hidden | undefined,
  covered: boolean,
  { most, seed }: { most: number; seed: number },
): (result: Result) => number | undefined {
  const judge = new Judge(source);
  const entries = judge.entries(marks, covered, { most, random: new Random(seed, 'sample') });
  return (result) => judge.score(result, entries)?.rmse;
}
