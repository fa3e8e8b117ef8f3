/** What every listed method promises. */
import { describe, expect, test } from 'vitest';
import { METHODS } from '../../solvers/methods/list';
import { resolveParams } from '../../solvers/methods/parameters';
import { dense, expectClose, lowRank, relativeError, solve, uniforms, withThreads } from './support';

const AWKWARD = {
  'one row': [[1, null, 3, 4]],
  'one column': [[1], [null], [3], [4]],
  'one known entry': [
    [null, 2],
    [null, null],
  ],
  'nothing missing': [
    [1, 2, 3],
    [2, 4, 7],
    [0, 1, 5],
  ],
  'an empty row': [
    [1, 2, 3],
    [null, null, null],
    [2, 4, 7],
  ],
  'an empty column': [
    [1, null, 3],
    [2, null, 5],
    [2, null, 7],
  ],
  'a constant column': [
    [1, 5, 3],
    [2, 5, null],
    [2, null, 7],
    [0, 5, 1],
  ],
  'identical rows': [
    [1, 2, 3],
    [1, 2, 3],
    [1, null, 3],
    [1, 2, 3],
  ],
  'all zeros': [
    [0, 0, 0],
    [0, null, 0],
    [0, 0, 0],
  ],
};

describe.each(METHODS.map((method) => [method.id, method]))('%s', (id, method) => {
  const brief = 'maxIterations' in method.parameters ? { maxIterations: 25 } : {};
  const { data } = lowRank([18, 15, 4], 2, 0.3);

  test.each(Object.entries(AWKWARD))('survives %s, keeping the known entries', (_name, nested) => {
    const problem = dense(nested);
    for (const scale of ['auto', 'none']) {
      const { values, stop } = solve(problem, id, {}, { scale, output: 'filled' });
      expect(stop).not.toBe('diverged');
      expect(values.every(Number.isFinite)).toBe(true);
      expect(values.map((value, place) => (Number.isNaN(problem.values[place]) ? NaN : value))).toEqual(
        problem.values,
      );
    }
  });

  test('never sees a hidden value', () => {
    const { truth } = lowRank([18, 15, 4], 2, 0);
    const next = uniforms(9);
    const hidden = Uint8Array.from(truth, () => Number(next() < 0.3));
    const garbage = truth.map((value, place) => (hidden[place] ? 1e9 * next() : value));
    const [honest, spoiled] = [truth, garbage].map((values) =>
      solve({ ...data, values }, id, brief, { hidden, scale: 'auto', output: 'filled' }),
    );
    expect(spoiled.values).toEqual(honest.values);
    expect(spoiled.trials).toEqual(honest.trials);
  });

  test('gives the same bits on 1 and 2 threads', () => {
    const large = lowRank([90, 64, 9], 3, 0.5).data;
    const [one, two] = [1, 2].map((threads) =>
      withThreads(threads, () => solve(large, id, brief, { scale: 'auto', seed: 7 })),
    );
    expectClose(one.values, two.values, 0);
  });

  test.each(['auto', 'none'])('with scaling %s, multiplying the data multiplies the result', (scale) => {
    const times = (factor) =>
      solve({ ...data, values: data.values.map((value) => value * factor) }, id, brief, { scale }).values.map(
        (value) => value / factor,
      );
    for (const factor of [1e-6, 1e6]) expect(relativeError(times(factor), times(1))).toBeLessThan(1e-3);
  });

  test('records an objective and errors at every iteration, and tuning time apart', () => {
    const { history, iterations, seconds, tuningSeconds, trials } = solve(data, id, brief, {
      watcher: { detailed: true },
    });
    expect(history.knownError.filter(Number.isFinite)).toHaveLength(iterations);
    expect(history.objective.filter(Number.isFinite)).toHaveLength(iterations);
    expect(tuningSeconds > 0).toBe(trials.length > 0);
    expect(tuningSeconds).toBeLessThan(seconds);
  });

  test('stops when asked, with a usable result', () => {
    const { stop, iterations, values } = solve(data, id, {}, { watcher: { cancelled: () => true } });
    expect(iterations).toBeLessThanOrEqual(1);
    expect(stop).toBe(['column-mean', 'interpolation'].includes(id) ? 'converged' : 'cancelled');
    expect(values.every(Number.isFinite)).toBe(true);
  });

  test.each(Object.keys(method.parameters))('refuses a bad %s by name', (name) => {
    for (const value of ['-1', 'much']) {
      expect(() => resolveParams(method, { [name]: value })).toThrow(`The parameter ${name} must be`);
    }
  });
});

test('a limit is never reported as convergence', () => {
  const { data } = lowRank([30, 30], 3, 0.5);
  expect(solve(data, 'als', { rank: 3, lambda: 0.1, maxIterations: 2 })).toMatchObject({
    stop: 'iteration-limit',
    iterations: 2,
  });
  expect(solve(data, 'halrtc', {}, { timeLimit: 1e-9 }).stop).toBe('time-limit');
});

test('a run that cannot fit is refused beforehand, naming a method that can', () => {
  const corner = Int32Array.of(0, 99_999);
  const data = {
    layout: 'sparse',
    kind: 'ratings',
    shape: [100_000, 100_000],
    rows: corner,
    cols: corner,
    values: Float64Array.of(1, 2),
  };
  expect(() => solve(data, 'nuclear-exact')).toThrow(/would need about .* GiB.*als would fit/);
});
