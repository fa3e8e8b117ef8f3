import { readFileSync } from 'node:fs';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { samplePairs, spectrumOf, trueSpectrum } from '../../solvers/compare/diagnosis';
import { bytesIn, FrameRecorder } from '../../solvers/frames';
import { HistoryRecorder } from '../../solvers/history';
import { predictAll } from '../../solvers/problem/result';
import { openProject } from '../../src-main/project/project-file';
import { expectClose, lacuna, lowRank, scratchFolder, solve } from './support';

const { data, truth } = lowRank([30, 20], 2, 0.4);

describe('a run that is taken further', () => {
  test.each([
    ['soft-impute', { lambda: 0.5, tol: 1e-2 }],
    ['als', { tol: 1e-1 }],
    ['svt', { maxIterations: 7 }],
  ])('%s repeats its steps before taking new ones', (method, params) => {
    const first = solve(data, method, params);
    const further = solve(data, method, params, { until: { tol: 0, maxIterations: first.iterations + 5 } });
    expect(further.iterations).toBe(first.iterations + 5);
    expect(further.history.residual.slice(0, first.iterations)).toEqual(first.history.residual);
  });
});

test('a frame is the result that a run stopped at that iteration would have', () => {
  let frames;
  const watcher = { detailed: true, onProgress: (progress) => (frames = progress.frames) };
  const params = { lambda: 0.5, rank: 2, tol: 0, maxIterations: 200 };
  const { result } = solve(data, 'als', params, { watcher });
  expect(frames.length).toBeLessThanOrEqual(64);
  expect(frames[0].iteration).toBe(1);
  expect(frames.at(-1).iteration).toBeGreaterThan(180);
  for (const { iteration, model } of [frames[1], frames[30]]) {
    const { values } = solve(data, 'als', { ...params, maxIterations: iteration });
    expect(predictAll({ ...result, model }, data, 'estimate')).toEqual(values);
  }
});

test('the frames of a large model stay within their memory, and span the run', () => {
  const recorder = new FrameRecorder();
  const model = { type: 'dense', shape: [1024, 1024], values: new Float64Array(1 << 20) };
  for (let iteration = 1; iteration <= 400; iteration++) recorder.offer(iteration, model);
  expect(bytesIn(recorder.kept)).toBe(64 << 20);
  const places = [...recorder.kept.map(({ iteration }) => Math.sqrt(iteration)), 20];
  expect(Math.max(...places.slice(1).map((place, k) => place - places[k]))).toBeLessThan(5);
});

test('the time left follows the rate of convergence, up to the first limit', () => {
  const history = new HistoryRecorder();
  for (let k = 1; k <= 6; k++) history.add({ seconds: 2 * k, residual: 10 ** -k });
  expect(history.secondsLeft({ tol: 1e-10, maxIterations: 100 })).toBeCloseTo(8);
  expect(history.secondsLeft({ tol: 0, maxIterations: 9 })).toBeCloseTo(6);
  expect(history.secondsLeft({ tol: 1e-10 }, 13)).toBeCloseTo(1);
  expect(history.secondsLeft({ tol: 0 })).toBeUndefined();
});

test('the duality gap bounds how far each objective is from the last', () => {
  const { history, objective } = solve(data, 'frank-wolfe', { radius: 40, maxIterations: 60 });
  expect(history.gap.every((gap, k) => gap >= 0.99 * (history.objective[k] - objective))).toBe(true);
  expect(history.gap.at(-1)).toBeLessThan(history.gap[0] / 10);
});

test('singular values are those of the estimate, and pairs are of the hidden entries', () => {
  const whole = { ...data, values: truth };
  const hidden = Uint8Array.from(data.values, Number.isNaN);
  const { result, values } = solve(whole, 'soft-impute', { lambda: 2 }, { hidden });
  const expected = (array) => new SingularValueDecomposition(Matrix.from1DArray(30, 20, array)).diagonal;
  expectClose(spectrumOf(result, whole).values, expected(values), 1e-8);
  expectClose(trueSpectrum(whole).values, expected(truth), 1e-8);
  expect(trueSpectrum(data)).toBeUndefined();
  const pairs = samplePairs(result, { data: whole, hidden, truth: { data: whole, scored: hidden } });
  const atHidden = (array) => array.filter((_, place) => hidden[place]);
  expectClose(pairs.actual, atHidden(truth), 0);
  expectClose(pairs.predicted, atHidden(values), 1e-12);
});

describe('lacuna compare', () => {
  const file = scratchFolder();
  const csv = (values) =>
    Array.from({ length: 30 }, (_, row) => values.slice(20 * row, 20 * row + 20).join())
      .join('\n')
      .replaceAll('NaN', '');
  const gaps = Array.from(data.values, (value) => Number(Number.isNaN(value)));
  const [whole, holed, mask] = [
    file('whole.csv', csv(truth)),
    file('holed.csv', csv(data.values)),
    file('mask.csv', csv(gaps)),
  ];
  function compare(...args) {
    const { status, stdout, stderr } = lacuna('compare', ...args, '--report', file('report.json'));
    expect(status, stderr).toBe(0);
    return { stdout, ...JSON.parse(readFileSync(file('report.json'), 'utf8')) };
  }

  test('ranks the methods with the baseline, and saves a project that opens', async () => {
    const flags = ['--methods', 'als,SVT', '--set', 'als.rank=3', '-o', file('all.lacuna')];
    const { stdout, runs } = compare(whole, '--hide', '0.3', ...flags);
    const errors = runs.map(({ scores }) => scores.rmse);
    expect(errors).toEqual(errors.toSorted((a, b) => a - b));
    expect(runs.map(({ scores }) => scores.count)).toEqual([180, 180, 180, 180]);
    expect(runs.find(({ method }) => method === 'als').params.rank).toBe(3);
    expect(stdout).toMatch(new RegExp(`^4 +\\S+ \\(baseline\\) +${errors[3].toPrecision(4)}`, 'm'));
    expect(stdout).toContain('standard deviation of its column');
    const [item] = (await openProject(file('all.lacuna'))).items;
    expect(item.runs.map(({ outcome }) => outcome.scores.rmse).sort((a, b) => a - b)).toEqual(errors);
    expect(item.runs.every(({ outcome }) => outcome.history.hiddenError.every(Number.isFinite))).toBe(true);
  });

  test('scores alike by a mask file and by a truth file, and another tool’s result in the same way', () => {
    // Off by 0.5 at every gap.
    const other = file('other.csv', csv(truth.map((value, place) => value + gaps[place] / 2)));
    const flags = ['--methods', 'column-mean', '--result', other];
    const [byMask, byTruth] = [
      compare(whole, '--mask', mask, ...flags),
      compare(holed, '--truth', whole, ...flags),
    ];
    expect(byMask.runs.map(({ scores }) => scores)).toEqual(byTruth.runs.map(({ scores }) => scores));
    const wanted = truth.filter((_, place) => gaps[place]);
    expect(byMask.runs[0].imported).toBe('other.csv');
    expect(byMask.runs[0].scores.relativeError).toBeCloseTo(
      Math.sqrt(wanted.length) / 2 / Math.hypot(...wanted),
      10,
    );
  });

  test('values under a repair mask have no bearing on any score', () => {
    const spoilt = file('spoilt.csv', csv(truth.map((value, place) => (gaps[place] ? 5000 + place : value))));
    const [clean, bad] = [whole, spoilt].map(
      (input) => compare(input, '--mask', mask, '--hide', '30%', '--methods', 'column-mean').runs[0],
    );
    expect([bad.scores, bad.knownError]).toEqual([clean.scores, clean.knownError]);
  });

  test.each([
    [['--methods', 'als,magic'], 'There is no method "magic"'],
    [['--hide', '30'], 'between 0 and 1'],
    [['--methods', 'als', '--set', 'rank=2'], 'as in als.rank=5'],
    [['--result', file('small.csv', '1,2\n3,4\n5,6\n')], 'The result small.csv is 3 × 2'],
  ])('refuses %j', (flags, message) => {
    const { status, stdout, stderr } = lacuna('compare', whole, ...flags);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain(message);
  });
});
