/** The npm package's entry: completion and regression for programs, on the same jobs as the app and the command. */
import { InputError } from '../solvers/errors';
import type { Data } from '../solvers/problem/data';
import { MAX_SEED } from '../solvers/random';
import type { Regression } from '../solvers/regression/regress';
import { checkSettings, type RunSettings, usualOutput } from '../solvers/run';
import { HIGHEST_LEVEL, LOWEST_LEVEL } from '../solvers/trust/trust';
import { drawsOf, MOST_DRAWS, type Variant } from '../solvers/trust/variants';
import { type Job, type JobOptions, MAX_THREADS, withJob } from './jobs/job';
import {
  type Input,
  type RegressionInput,
  toData,
  toMeasurements,
  toWeights,
  type Weights,
} from './library-input';
import { type Report, reportOf, unseenOf, unseenWarnings, warningsOf } from './report';

export { InputError };
export type { Input, Regression, RegressionInput, Report };

export interface CommonOptions {
  params?: Record<string, number | string | number[]>;
  seed?: number;
  threads?: number;
  /** Aborting ends the run and rejects with the signal's reason. */
  signal?: AbortSignal;
}

export interface Options extends CommonOptions {
  /** An id from `lacuna methods`. Default: auto. */
  method?: string;
  /** `auto`, the default, centres and scales; `none` solves on the raw values. */
  scale?: 'auto' | 'none';
  /** `filled` keeps the known entries; `estimate`, the default when denoising, is the model everywhere. */
  output?: 'filled' | 'estimate';
  /** Lets a table's columns of whole numbers take fractions, and data that is never negative go below 0. */
  freeValues?: boolean;
  /** One for each value of the data, nested or flat. */
  weights?: Weights;
  /** The [row, column] pairs to return, counted from 0. Triplets need it; otherwise all are returned. */
  predict?: readonly (readonly [number, number])[];
  /** Gives the report a verdict, as Auto always does. It costs one more fit. The next three imply it. */
  trust?: boolean;
  /** Also returns intervals that should hold this share of the true values, from 0.5 to 0.999. */
  level?: number;
  /** Also returns this many plausible completions. */
  imputations?: number;
  /** Leaves NaN where a filled value cannot be trusted. */
  blankUnreliable?: boolean;
  /** Seconds, after which the fit so far is returned. */
  timeLimit?: number;
  /** `iteration` is 0 while parameters are still being chosen. */
  onProgress?: (progress: { iteration: number; residual: number; seconds: number }) => void;
}

export interface Completion {
  /** Last axis fastest, or in the order of `predict`. NaN in a table's row or column with nothing known. */
  values: Float64Array;
  shape: number[];
  /** With `level` and `imputations`, laid out like `values`; absent if the run stopped before it was judged. */
  lower?: Float64Array;
  upper?: Float64Array;
  draws?: Float64Array[];
  report: Report;
  /** Sentences on what to know before using the values, such as a run that did not converge. */
  warnings: string[];
}

export async function complete(input: Input, options: Options = {}): Promise<Completion> {
  const { data, pairs } = toData(input, options.predict);
  const variants = variantsOf(options);
  const settings = { ...settingsOf(options, data), trust: options.trust === true || variants.length > 0 };
  const weights = options.weights && toWeights(options.weights, data);
  const { output = usualOutput({ data, weights, settings }) } = options;
  expect(['filled', 'estimate'].includes(output), 'output', '"filled" or "estimate"');

  return inJob(options, async (job) => {
    const outcome = await job.call('complete', { data, weights, settings });
    const started = performance.now();
    const values = pairs
      ? await job.call('predictSome', outcome.result, data, pairs, output)
      : await job.call('predictAll', outcome.result, data, output);
    const { result, trust } = outcome;
    const varied =
      trust && variants.length > 0
        ? await job.call('predictVariants', { data, result }, trust, variants, pairs)
        : [];
    const ofType = (type: Variant['type']): Float64Array[] =>
      varied.filter((_, k) => variants[k].type === type);
    const unseen = unseenOf(data, pairs);
    const warnings = [...warningsOf(outcome), ...unseenWarnings(unseen)];
    if (trust?.verdict.level === 'unreliable') warnings.push(`Unreliable: ${trust.verdict.reasons[0]}`);
    return {
      values: ofType('blank').at(0) ?? values,
      shape: pairs ? [values.length] : data.shape,
      ...(ofType('lower').length > 0 && { lower: ofType('lower')[0], upper: ofType('upper')[0] }),
      ...(ofType('draw').length > 0 && { draws: ofType('draw') }),
      report: { ...reportOf(settings, outcome, (performance.now() - started) / 1000), unseen },
      warnings,
    };
  });
}

export interface Model {
  report: Report;
  /** Fills rows with the same columns, as `complete` would lay them out. Triplets need `predict`. */
  fill: (
    rows: Input,
    options?: Pick<Options, 'predict' | 'threads' | 'signal'>,
  ) => Promise<Pick<Completion, 'values' | 'shape'>>;
}

export type FitOptions = Pick<
  Options,
  keyof CommonOptions | 'method' | 'freeValues' | 'timeLimit' | 'onProgress'
>;

/** Learns from a table or ratings, so that new rows can be filled without fitting again. */
export async function fit(input: Input, options: FitOptions = {}): Promise<Model> {
  const { data } = toData(input, Object(input) === input && 'cols' in input ? [] : undefined);
  const settings = settingsOf(options, data);
  const { outcome, model } = await inJob(options, (job) => job.call('fitModel', { data, settings }));
  return {
    report: reportOf(settings, outcome, 0),
    async fill(rows, given = {}) {
      const { data: own, pairs } = toData(rows, given.predict);
      // Triplets need not mention the last columns.
      const shape = own.layout === 'sparse' ? [own.shape[0], Math.max(own.shape[1], model.width)] : own.shape;
      const values = await inJob(given, (job) => job.call('fillRows', model, { ...own, shape }, pairs));
      return { values, shape: pairs ? [values.length] : shape };
    },
  };
}

/** Trace-norm regression. Its `params` are `lambda`, `gamma` and `intercept`. */
export async function regress(input: RegressionInput, options: CommonOptions = {}): Promise<Regression> {
  const measurements = toMeasurements(input);
  return inJob(options, (job) => job.call('regress', measurements, options.params ?? {}, options.seed ?? 0));
}

function settingsOf(options: Options, { kind }: Data): RunSettings {
  const { method = 'auto', params = {}, scale = 'auto', seed = 0, timeLimit, freeValues } = options;
  expect(['auto', 'none'].includes(scale), 'scale', '"auto" or "none"');
  expect((timeLimit ?? 1) > 0, 'timeLimit', 'a number above 0');
  const settings: RunSettings = { method, params, scale, seed, timeLimit, freeValues };
  checkSettings(settings, kind);
  return settings;
}

function variantsOf({ level, imputations = 0, blankUnreliable, seed = 0 }: Options): Variant[] {
  const isLevel = level === undefined || (level >= LOWEST_LEVEL && level <= HIGHEST_LEVEL);
  expect(isLevel, 'level', `a number from ${LOWEST_LEVEL} to ${HIGHEST_LEVEL}`);
  const isCount = Number.isInteger(imputations) && imputations >= 0 && imputations <= MOST_DRAWS;
  expect(isCount, 'imputations', `a whole number from 0 to ${MOST_DRAWS}`);
  return [
    ...(blankUnreliable ? [{ type: 'blank' } as const] : []),
    ...(level === undefined ? [] : (['lower', 'upper'] as const).map((type) => ({ type, level }))),
    ...drawsOf(imputations, seed),
  ];
}

function inJob<Value>(
  { seed = 0, threads, signal, onProgress }: CommonOptions & Pick<JobOptions, 'onProgress'>,
  work: (job: Job) => Promise<Value>,
): Promise<Value> {
  const wholeBetween = (value: number, min: number, max: number): boolean =>
    Number.isInteger(value) && value >= min && value <= max;
  expect(wholeBetween(seed, 0, MAX_SEED), 'seed', `a whole number from 0 to ${MAX_SEED}`);
  expect(wholeBetween(threads ?? 1, 1, MAX_THREADS), 'threads', `a whole number from 1 to ${MAX_THREADS}`);
  signal?.throwIfAborted();
  return withJob(
    async (job) => {
      const abort = (): void => void job.close();
      signal?.addEventListener('abort', abort);
      try {
        return await work(job);
      } finally {
        signal?.removeEventListener('abort', abort);
        signal?.throwIfAborted();
      }
    },
    { threads, onProgress },
  );
}

function expect(holds: boolean, option: string, wanted: string): void {
  if (!holds) throw new InputError(`The option ${option} must be ${wanted}.`);
}
