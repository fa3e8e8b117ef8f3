import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { blendWeights } from '../../solvers/methods/auto/weights';
import { excerptOf } from '../../solvers/problem/excerpt';
import { holdOuts } from '../../solvers/problem/hold-out';
import { orderedAxes } from '../../solvers/problem/order';
import { range } from '../../solvers/problem/result';
import { fit } from '../../src-main/library';
import {
  dense,
  expectClose,
  gapError,
  gaussianLowRank,
  lacuna,
  lowRank,
  normals,
  relativeError,
  scratchFolder,
  solve,
  sparse,
  uniforms,
  withGaps,
} from './support';

const file = scratchFolder();
const auto = { scale: 'auto' };
const grid = (rows, cols, at) =>
  Array.from({ length: rows }, (_, i) => Array.from({ length: cols }, (_, j) => at(i, j)));

describe('hold-outs', () => {
  const heldIn = (problem, count = 1) => holdOuts(problem, 0, count, 0.1).map(({ held }) => held);

  test('copy whole fibres where whole fibres are missing', () => {
    const next = uniforms(1);
    const data = dense(
      grid(20, 15, () => (next() < 0.3 ? Array(12).fill(null) : Array.from({ length: 12 }, next))),
    );
    const [{ rows, cols }] = heldIn(data);
    expect(rows.length).toBeGreaterThan(200);
    expect(new Set(Array.from(rows, (row, e) => `${row} ${Math.floor(cols[e] / 12)}`)).size).toBe(
      rows.length / 12,
    );
  });

  test('copy holes, and scatter where the gaps are scattered', () => {
    const surrounded = (isGap) => {
      const [{ rows, cols }] = heldIn(
        dense(
          grid(90, 90, (y, x) => (isGap(y, x) ? null : y + x)),
          'picture',
        ),
      );
      const held = new Set(Array.from(rows, (row, e) => row * 90 + cols[e]));
      return (
        [...held].filter((place) => [1, -1, 90, -90].every((step) => held.has(place + step))).length /
        held.size
      );
    };
    const next = uniforms(2);
    expect(surrounded((y, x) => y >= 10 && y < 20 && x % 45 < 10)).toBeGreaterThan(0.5);
    expect(surrounded(() => next() < 0.3)).toBeLessThan(0.01);
  });

  test('stay in a table’s columns that have gaps, leave most of each, and never repeat an entry', () => {
    const next = uniforms(3);
    const folds = heldIn(
      dense(
        grid(200, 6, (_, j) => (j === 4 && next() < 0.2 ? null : next())),
        'table',
      ),
      4,
    );
    const places = folds.flatMap(({ rows, cols }) => Array.from(rows, (row, e) => row * 6 + cols[e]));
    expect(new Set(places.map((place) => place % 6))).toEqual(new Set([4]));
    expect(new Set(places).size).toBe(places.length);
    for (const { rows } of folds) expect(rows.length).toBeLessThan(25);
  });

  test('an excerpt lies on the damage, and knows where its entries came from', () => {
    const whole = dense(
      grid(400, 300, (y, x) => (y > 330 && y < 340 && x > 40 && x < 50 ? null : y * 300 + x)),
      'picture',
    );
    const { problem, locate } = excerptOf(whole, 10_000, 0);
    expect(problem.values.length).toBeLessThanOrEqual(10_000);
    expect(problem.values.filter(Number.isNaN)).toHaveLength(81);
    const [places, width] = [range(problem.values.length), problem.shape[1]];
    const { rows, cols } = locate({
      rows: places.map((place) => place / width),
      cols: places.map((place) => place % width),
    });
    expect(Float64Array.from(rows, (row, e) => whole.values[row * 300 + cols[e]])).toEqual(problem.values);
  });
});

test('only axes along which neighbours are alike count as ordered', () => {
  const random = normals(1);
  const phases = Array.from({ length: 30 }, random);
  expect(orderedAxes(withGaps(dense(grid(60, 30, (t, j) => Math.sin(t / 5 + 3 * phases[j]))), 0.3))).toEqual([
    0,
  ]);
  expect(orderedAxes(dense(grid(60, 30, random)))).toEqual([]);
});

test('a blend weighs independent errors by their precision, and leaves out what adds nothing', () => {
  const random = normals(2);
  const [a, b] = [1, 2].map((size) => Float64Array.from({ length: 20_000 }, () => size * random()));
  const worse = a.map((error) => 3 * error);
  expectClose(blendWeights([worse, a, b], 1, 0), [0, 0.8, 0.2], 0.02);
  expect(blendWeights([worse, a, b], 1, 0.2)).toEqual([0, 1, 0]);
});

describe('Auto', () => {
  test.each([1, 2, 3])('is no worse than column means on noise, seed %i', (seed) => {
    const truth = grid(150, 6, normals(seed));
    const data = withGaps(dense(truth, 'table'), 0.2, seed);
    const [ours, baseline] = ['auto', 'column-mean'].map((method) =>
      gapError(solve(data, method, {}, auto).values, truth.flat(), data),
    );
    expect(ours).toBeLessThan(1.02 * baseline);
  });

  test('accounts for every entrant, and says why the winner won', () => {
    const { data } = gaussianLowRank(80, 8, 2, 0.2);
    const random = normals(9);
    const { trials, chosen } = solve(
      { ...data, kind: 'table', values: data.values.map((value) => value + 0.4 * random()) },
      'auto',
      {},
      auto,
    );
    const entrants = trials.filter(({ fate }) => fate);
    expect(entrants.map(({ method }) => method)).toEqual(
      expect.arrayContaining(['column-mean', 'gaussian-em', 'neighbours']),
    );
    expectClose([entrants.reduce((total, { weight = 0 }) => total + weight, 0)], [1], 1e-9);
    expect(chosen.reason).toMatch(
      /^On [\d,]+ held-out entries, .* \d+% below that of column-mean, the baseline\.$/,
    );
  });

  test('takes an exact fit near the limit, but not one that any values would allow', () => {
    const { truth, data } = gaussianLowRank(100, 100, 2, 0.92, 3);
    const { values, chosen, rank } = solve(sparse(data), 'auto', { effort: 'quick' }, auto);
    expect([chosen.method, rank]).toEqual(['gauss-newton', 2]);
    expect(relativeError(values, truth)).toBeLessThan(1e-7);
    expect(
      solve(
        dense(
          [
            [1.5, 2],
            [3.5, null],
          ],
          'table',
        ),
        'auto',
        {},
        auto,
      ).chosen.method,
    ).not.toBe('gauss-newton');
  });

  test('fills a single series, but leaves blank the empty row of a table in no order', () => {
    const truth = grid(200, 1, (t) => Math.sin(t / 6));
    const series = withGaps(dense(truth, 'table'), 0.2);
    expect(gapError(solve(series, 'auto', {}, auto).values, truth.flat(), series)).toBeLessThan(0.02);
    const random = normals(4);
    expect(
      solve(
        dense(
          grid(40, 3, (i) => (i === 20 ? null : random())),
          'table',
        ),
        'auto',
        {},
        auto,
      ).values[60],
    ).toBeNaN();
  });

  test('keeps whole and non-negative columns so, unless told otherwise', () => {
    const data = dense(
      grid(40, 3, (i, j) => (i === 0 && j > 0 ? null : [i ? i + 0.5 : -5.25, 3 * i, i / 4][j])),
      'table',
    );
    const firstRow = (more) =>
      solve(data, 'gaussian-em', { power: 1, ridge: 1e-8 }, { ...auto, ...more }).values.subarray(1, 3);
    expect([...firstRow({})]).toEqual([0, 0]);
    expectClose(firstRow({ freeValues: true }), [-17.25, -1.4375], 0.01);
    const halves = dense(
      grid(40, 2, (i, j) => (i === 7 && j ? null : j ? i : i + (i === 7 ? 0.8 : 0.5))),
      'table',
    );
    expect(solve(halves, 'gaussian-em', { power: 1, ridge: 1e-8 }, auto).values[15]).toBe(7);
  });

  test('has a result for the whole picture when time runs out during a trial on part of it', () => {
    const truth = grid(300, 300, (y, x) => 100 + 50 * Math.sin(x / 9) * Math.cos(y / 13));
    const data = withGaps(dense(truth, 'picture'), 0.6);
    let steps = 0;
    const { values, stop } = solve(data, 'auto', {}, { ...auto, watcher: { cancelled: () => ++steps > 60 } });
    expect(stop).toBe('cancelled');
    expect(gapError(values, truth.flat(), data)).toBeLessThan(2);
  });
});

describe('categories and new rows', () => {
  const next = uniforms(5);
  const KINDS = [
    ['Ash', 10],
    ['Beech', 30],
    ['Cedar', 20],
  ];
  const trees = Array.from({ length: 90 }, () => KINDS[Math.floor(3 * next())]).map(
    ([kind, height]) => `${kind},${(height + next()).toFixed(2)},${next().toFixed(2)}`,
  );
  const table = (...extra) => ['kind,height,luck', ...trees, ...extra, ''].join('\n');
  const lastRows = (path, count) =>
    readFileSync(path, 'utf8')
      .trim()
      .split('\n')
      .slice(-count)
      .map((line) => line.split(','));

  test('a category informs the numbers and is filled with one of its levels, however it is spelt', () => {
    const input = file('trees.csv', table(' beech,,0.5', ',20.5,0.5', 'NA,10.5,0.5', 'None,30.5,0.5'));
    expect(lacuna('complete', input, '-o', file('filled.csv')).status).toBe(0);
    const rows = lastRows(file('filled.csv'), 4);
    expectClose([+rows[0][1]], [30.5], 1.5);
    expect(rows.map(([kind]) => kind.trim())).toEqual(['beech', 'Cedar', 'Ash', 'None']);
  });

  test('a saved model fills new rows by column name, and refuses what it cannot use', () => {
    const model = file('trees.model');
    expect(lacuna('fit', file('whole.csv', table()), '-o', model).status).toBe(0);
    const fill = (text) => lacuna('fill', model, file('new.csv', text), '-o', file('out.csv'));
    expect(fill('luck,Height,kind\n0.5,,Ash\n0.25,30.5,\n0.5,20.5,Elm\n').stderr).toBe('');
    const [first, ...rest] = lastRows(file('out.csv'), 3);
    expectClose([+first[1]], [10.5], 1.5);
    expect(rest).toEqual([
      ['0.25', '30.5', 'Beech'],
      ['0.5', '20.5', 'Elm'],
    ]);
    expect(fill('luck,kind\n0.5,Ash\n')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('no column "height"'),
    });
    expect(lacuna('fill', file('whole.csv'), file('new.csv'), '-o', file('out.csv')).status).toBe(2);
    expect(lacuna('fit', file('whole.csv'), '--method', 'halrtc', '-o', model).stderr).toMatch(
      /nothing about new rows/,
    );
  });

  test.each([
    ['auto', {}],
    ['als', { rank: 3, lambda: 1e-6 }],
  ])('the library’s model from %s fills rows that it has never seen', async (method, params) => {
    const { truth, data } = gaussianLowRank(70, 12, 2, 0.25);
    const rows = grid(70, 12, (i, j) => data.values[i * 12 + j]);
    const model = await fit(rows.slice(0, 60), { method, params });
    const { values, shape } = await model.fill(rows.slice(60));
    expect(shape).toEqual([10, 12]);
    expect(relativeError(values, truth.subarray(720))).toBeLessThan(1e-3);
    await expect(model.fill([[1, 2]])).rejects.toThrow('rows of 12 numbers');
  });
});

test('a column that repeats another does not pass for an exact fit of the rest', () => {
  const noise = normals(3);
  const rows = Array.from({ length: 80 }, () => {
    const celsius = 15 + 8 * noise();
    return [celsius, 1.8 * celsius + 32, 3 * celsius + noise()];
  });
  const given = rows.map(([celsius, fahrenheit, sales], i) => [celsius, fahrenheit, i % 8 ? sales : null]);
  const { values, chosen, trust } = solve({ ...dense(given), kind: 'table' }, 'auto', {}, { scale: 'auto' });
  expect(chosen.method).not.toBe('gauss-newton');
  expectClose(values, rows, 4);
  expect(trust.verdict.level).toBe('reliable');
});

test.each([0, 1, 2])('blocks that share one row are not joined by a wild exact fit, seed %i', (seed) => {
  const { truth } = lowRank([40, 44], 3, 0, seed + 1);
  const values = truth.map((value, at) => (at >= 88 && at < 20 * 44 !== at % 44 < 22 ? NaN : value));
  const data = { layout: 'dense', kind: 'tensor', shape: [40, 44], values };
  const error = (method) => gapError(solve(data, method, {}, { scale: 'auto', seed }).values, truth, data);
  expect(error('auto')).toBeLessThan(2 * error('column-mean'));
});
