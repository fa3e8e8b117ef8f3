/** What the benchmarks of trust share. */
import { availableParallelism } from 'node:os';
import { parseArgs } from 'node:util';
import { predictAll } from '../../../solvers/problem/result';
import { run } from '../../../solvers/run';
import { sharedArray } from '../../../solvers/shared-array';
import { startNodeEngine } from '../../../src-main/jobs/node-engine';

export const { values: flags } = parseArgs({
  options: {
    seed: { type: 'string', default: '0' },
    count: { type: 'string' },
    only: { type: 'string', default: '' },
    threads: { type: 'string', default: String(availableParallelism()) },
    verbose: { type: 'boolean' },
  },
});

startNodeEngine(+flags.threads, sharedArray(Int32Array, 1).fill(+flags.threads));

export function auto(data, seed = 0) {
  return run({ data, settings: { method: 'auto', params: {}, scale: 'auto', seed } });
}

/** The known values, with NaN in the gaps, as data of a kind. Ratings are sparse. */
export function dataOf(kind, shape, values) {
  if (kind !== 'ratings') return { layout: 'dense', kind, shape, values };
  const places = Int32Array.from(values.keys()).filter((place) => !Number.isNaN(values[place]));
  const [rows, cols] = [places.map((place) => place / shape[1]), places.map((place) => place % shape[1])];
  return {
    layout: 'sparse',
    kind,
    shape,
    rows,
    cols,
    values: Float64Array.from(places, (place) => values[place]),
  };
}

const mean = (list) => list.reduce((total, value) => total + value, 0) / list.length;
export const rms = (list) => Math.sqrt(mean(list.map((value) => value * value)));

/**
 * The errors in the gaps, of the fill and of the baseline, a table's in column deviations. The baseline is the
 * known mean of each column, or of each channel of a picture, unless the overall mean does better. A gap that the
 * fill leaves blank counts as filled by the baseline.
 */
export function errorsOf({ kind, shape, truth, shown }, result) {
  const filled = predictAll(result, dataOf(kind, shape, shown), 'filled');
  const groups = kind === 'picture' ? (shape[2] ?? 1) : truth.length / shape[0];
  const [members, wholes] = [0, 1].map(() => Array.from({ length: groups }, () => []));
  shown.forEach((value, place) => {
    wholes[place % groups].push(truth[place]);
    if (!Number.isNaN(value)) members[place % groups].push(value);
  });
  const overall = mean(members.flat());
  const means = members.map((list) => (list.length > 0 ? mean(list) : overall));
  const units = wholes.map((list) =>
    kind === 'table' ? rms(list.map((value) => value - mean(list))) || 1 : 1,
  );
  const gaps = [...shown.keys()].filter((place) => Number.isNaN(shown[place]));
  const against = (guess) => gaps.map((place) => (guess(place) - truth[place]) / units[place % groups]);
  return {
    errors: against((place) => (Number.isNaN(filled[place]) ? means[place % groups] : filled[place])),
    baseline: Math.min(rms(against((place) => means[place % groups])), rms(against(() => overall))),
  };
}
