/** The npm package's entry: completion for programs, on the same jobs as the app and the command. */
import { InputError } from '../solvers/errors';
import { MAX_SEED } from '../solvers/random';
import { checkSettings, type RunSettings } from '../solvers/run';
import { MAX_THREADS, withJob } from './jobs/job';
import { type Input, toData } from './library-input';
import { type Report, reportOf, warningsOf } from './report';

export { InputError };
export type { Input, Report };

export interface Options {
  /** An id from `lacuna methods`. Default: auto. */
  method?: string;
  params?: Record<string, number | string | number[]>;
  /** `auto`, the default, centres and scales; `none` solves on the raw values. */
  scale?: 'auto' | 'none';
  /** `filled`, the default, keeps the known entries; `estimate` is the model everywhere. */
  output?: 'filled' | 'estimate';
  /** The [row, column] pairs to return, counted from 0. Triplets need it; otherwise all are returned. */
  predict?: readonly (readonly [number, number])[];
  seed?: number;
  threads?: number;
  /** Seconds, after which the fit so far is returned. */
  timeLimit?: number;
  /** Aborting ends the run and rejects with the signal's reason. */
  signal?: AbortSignal;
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
  const { method = 'auto', params = {}, scale = 'auto', output = 'filled', seed = 0 } = options;
  const { predict, threads, timeLimit, signal, onProgress } = options;
  const wholeBetween = (value: number, min: number, max: number): boolean =>
    Number.isInteger(value) && value >= min && value <= max;
  expect(['auto', 'none'].includes(scale), 'scale', '"auto" or "none"');
  expect(['filled', 'estimate'].includes(output), 'output', '"filled" or "estimate"');
  expect(wholeBetween(seed, 0, MAX_SEED), 'seed', `a whole number from 0 to ${MAX_SEED}`);
  expect(wholeBetween(threads ?? 1, 1, MAX_THREADS), 'threads', `a whole number from 1 to ${MAX_THREADS}`);
  expect((timeLimit ?? 1) > 0, 'timeLimit', 'a number above 0');
  const settings: RunSettings = { method, params, scale, seed, timeLimit };
  const { data, pairs } = toData(input, predict);
  checkSettings(settings, data.kind);
  signal?.throwIfAborted();

  return withJob(
    async (job) => {
      const abort = (): void => void job.close();
      signal?.addEventListener('abort', abort);
      try {
        const outcome = await job.call('complete', { data, settings });
        const values = pairs
          ? await job.call('predictSome', outcome.result, data, pairs, output)
          : await job.call('predictAll', outcome.result, data, output);
        const shape = pairs ? [values.length] : data.shape;
        return { values, shape, report: reportOf(settings, outcome), warnings: warningsOf(outcome) };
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
