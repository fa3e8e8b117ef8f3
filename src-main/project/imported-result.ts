/** Another tool's output, as the outcome of a run. */
import { basename } from 'node:path';
import { InputError } from '../../solvers/errors';
import { HistoryRecorder } from '../../solvers/history';
import type { Data } from '../../solvers/problem/data';
import { NO_FINISHING } from '../../solvers/problem/finishing';
import type { Model } from '../../solvers/problem/result';
import { noScaling } from '../../solvers/problem/scaling';
import { moments } from '../../solvers/problem/statistics';
import { measure, type Outcome, type RunInput } from '../../solvers/run';
import { sharedArray } from '../../solvers/shared-array';
import type { Dataset } from '../formats/dataset';
import type { ReadOptions } from '../formats/read-options';
import { attachedTruth } from './truth';

export async function importResult(
  path: string,
  dataset: Dataset,
  input: RunInput,
  options: ReadOptions,
): Promise<Outcome> {
  // It is matched to the dataset's rows and columns just as a truth file is.
  const { data } = await attachedTruth(path, dataset, options).catch((error: unknown) => {
    throw error instanceof InputError
      ? new InputError(error.message.replace(/^The truth/, 'The result'))
      : error;
  });
  const result = { model: modelOf(data), scaling: noScaling(), finishing: NO_FINISHING };
  const { scores, knownError } = measure(result, input);
  if (input.truth && !scores) throw new InputError(`${basename(path)} has no value for any hidden entry.`);
  const spread = data.kind === 'table' ? 1 : moments(input.data, 'all').deviations[0];
  const warnings = [
    scores?.rmse === 0 && 'It matches every hidden value exactly. Was the other tool given them?',
    (knownError ?? 0) > spread && 'It is far from the known entries. Are its units and its order the data’s?',
  ].filter((warning) => warning !== false);
  const history = new HistoryRecorder().snapshot();
  const course = { stop: 'converged', iterations: 0, seconds: 0, tuningSeconds: 0 } as const;
  return { ...course, trials: [], history, result, scores, knownError, warnings };
}

function modelOf(data: Data): Model {
  const { shape, values } = data;
  if (data.layout === 'sparse')
    return { type: 'entries', shape, rows: data.rows, cols: data.cols, values: data.values };
  if (values instanceof Float64Array || values instanceof Float32Array)
    return { type: 'dense', shape, values };
  const reals = sharedArray(Float32Array, values.length);
  reals.set(values);
  return { type: 'dense', shape, values: reals };
}
