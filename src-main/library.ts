/** The npm package's entry: completion and regression for programs, on the same jobs as the app and the command. */
import { InputError } from '../solvers/errors';
import { denoises } from '../solvers/methods/list';
import { countPresent, type Data, entryCount } from '../solvers/problem/data';
import { MAX_SEED } from '../solvers/random';
import type { Regression } from '../solvers/regression/regress';
import { checkSettings, type RunSettings } from '../solvers/run';
import { type Job, type JobOptions, MAX_THREADS, withJob } from './jobs/job';
import {
  type Input,
  type RegressionInput,
  toData,
  toMeasurements,
  toWeights,
  type Weights,
} from './library-input';
import { type Report, reportOf, warningsOf } from './report';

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
  /** Seconds, after which the fit so far is returned. */
  timeLimit?: number;
  /** `iteration` is 0 while parameters are still being chosen. */
  onProgress?: (progress: { iteration: number; residual: number; seconds: number }) => void;
}

export interface Completion {
  /** Last axis fastest, or in the order of `predict`. NaN in a table's row or column with nothing known. */
  values: Float64Array;
  shape: number[];
  report: Report;
  /** Sentences on what to know before using the values, such as a run that did not converge. */
  warnings: string[];
}

export async function complete(input: Input, options: Options = {}): Promise<Completion> {
  const { data, pairs } = toData(input, options.predict);
  const settings = settingsOf(options, data);
  const weights = options.weights && toWeights(options.weights, data);
  const isWhole = countPresent(data) === entryCount(data.shape);
  const { output = isWhole && denoises(settings.method, weights !== undefined) ? 'estimate' : 'filled' } =
    options;
  expect(['filled', 'estimate'].includes(output), 'output', '"filled" or "estimate"');

  return inJob(options, async (job) => {
    const outcome = await job.call('complete', { data, weights, settings });
    const started = performance.now();
    const values = pairs
      ? await job.call('predictSome', outcome.result, data, pairs, output)
      : await job.call('predictAll', outcome.result, data, output);
    const shape = pairs ? [values.length] : data.shape;
    const report = reportOf(settings, outcome, (performance.now() - started) / 1000);
    return { values, shape, report, warnings: warningsOf(outcome) };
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
