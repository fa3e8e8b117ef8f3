import { readFileSync } from 'node:fs';
import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { generate, GENERATOR } from '../../solvers/studies/generator';
import { findStudy, planStudy, STUDIES } from '../../solvers/studies/list';
import { resolveValues } from '../../solvers/studies/parameters';
import { flag } from '../../solvers/studies/pictures';
import { follow, maskOf } from '../../solvers/studies/recipe';
import { countPairs } from '../../solvers/studies/word-vectors';
import { viewReport } from '../../src-main/studies/report';
import { RANK_TABLE } from '../reference/rank-table';
import { dense, expectClose, reference } from './support';

const typed = (params) =>
  Object.fromEntries(Object.entries(params).map(([name, value]) => [name, String(value)]));
const made = (params, seed = 1) => generate(resolveValues('', GENERATOR, typed(params)), seed);
const sourceOf = (data, more = {}) => ({ name: 'data', data, masks: [], ...more });

function setupOf(study, params, sources = [], seed = 0) {
  const infos = sources.map(({ name, data, masks }) => ({
    name,
    kind: data.kind,
    masks: masks.map((mask) => mask.name),
  }));
  return { study, params: typed(params), seed, sources: infos };
}

/** Does the units whose keys match, on this thread. */
function perform(study, params, { sources = [], text, only = /./ } = {}) {
  const setup = setupOf(study, params, sources);
  const units = [...planStudy(setup).units].filter(([key]) => only.test(key));
  const done = units.map(([key, work]) => ({ key, result: work({ sources, text }) }));
  const { findings, exhibits } = planStudy(setup, done).report();
  const exhibit = (name) => exhibits.find((one) => one.name === name);
  expect(JSON.stringify(viewReport({ setup, done }, 600))).not.toMatch(/NaN|undefined|Infinity/);
  return {
    ...{ findings, exhibit, done },
    series: (name, panel, label) =>
      exhibit(name).figure.panels[panel].series.find((one) => one.name?.startsWith(label)),
    rows: (name) => exhibit(name).table.rows.map((row) => row.map((cell) => cell.value ?? cell)),
  };
}

describe('the contract', () => {
  const sources = [sourceOf(flag(false))];

  test.each(STUDIES.map(({ id }) => id))('%s draws before anything is done', (id) => {
    const view = viewReport({ setup: setupOf(id, {}, sources), done: [] }, 600);
    expect(view.findings).toBe('');
    expect(view.exhibits.length).toBeGreaterThan(0);
    expect(JSON.stringify(view)).not.toMatch(/NaN|undefined|Infinity/);
  });

  test('a unit gives the same result in any order, and more repeats keep the earlier units', () => {
    const params = { size: 12, steps: 2, trials: 2, maxIterations: 10 };
    const units = (more, seed) => planStudy(setupOf('phase-diagram', { ...params, ...more }, [], seed)).units;
    const works = [...units().values()];
    expect(
      works
        .toReversed()
        .map((work) => work())
        .reverse(),
    ).toEqual(works.map((work) => work()));
    expect([...units({ trials: 3 }).keys()].slice(0, works.length)).toEqual([...units().keys()]);
    expect([...units({}, 1).keys()].filter((key) => units().has(key))).toEqual([]);
  });

  test.each([
    ['phase-diagram', { sise: 3 }, 'has no parameter "sise"'],
    ['phase-diagram', { methods: 'svt, magic' }, 'one or more of'],
    [
      'phase-diagram',
      { steps: 40, size: 100, trials: 100, methods: 'svt,als,fpc,factor-gd,soft-impute,nuclear-exact' },
      'over 20,000',
    ],
    ['rank-consistency', { sizes: '100, x' }, 'whole numbers from 10'],
    ['rank-consistency', { design: 'own', w: '1 2; 2 4' }, 'must be symmetric, 2 × 2'],
    ['trace-norm-failures', { first: '1 2; 3' }, '2 to 8 rows'],
    ['trace-norm-failures', { first: '1 2; 3 4' }, 'needs a gap'],
    ['benchmark', { settings: 'svt.tau=1' }, 'METHOD.NAME=VALUE'],
    ['benchmark', { settings: 'halrtc.tol=-1' }, 'tol must be'],
    ['benchmark', { patterns: 'none' }, 'no mask'],
    ['sweep', { vary: 'tau' }, 'has the parameter tau'],
    ['sweep', { values: '0.5, 2' }, 'between 0 and 1'],
  ])('%s refuses %o', (id, params, message) => {
    expect(() => planStudy(setupOf(id, params, sources))).toThrow(message);
  });
});

describe('the generator', () => {
  test('has the rank, condition, coherence and noise asked for', () => {
    const { truth, data } = made({ rows: 80, cols: 60, rank: 3, condition: 16, coherence: 9, noise: 0.3 });
    const { diagonal, leftSingularVectors: u } = new SingularValueDecomposition(
      Matrix.from1DArray(80, 60, truth.values),
    );
    expectClose(
      diagonal.slice(0, 4).map((value) => value / diagonal[0]),
      [1, 1 / 4, 1 / 16, 0],
      1e-9,
    );
    const leverage = u.to2DArray().map((row) => Math.hypot(...row.slice(0, 3)) ** 2);
    expect((80 / 3) * Math.max(...leverage)).toBeCloseTo(9, 1);
    expect(Math.hypot(...truth.values) / Math.sqrt(4800)).toBeCloseTo(1, 9);
    expect(
      Math.hypot(...data.values.map((value, k) => value - truth.values[k])) / Math.sqrt(4800),
    ).toBeCloseTo(0.3, 1);
  });

  test.each([
    ['uniform', (counts) => Math.max(...counts) < 24],
    ['uneven', (counts) => Math.max(...counts) > 5 * Math.min(...counts)],
    ['band', (_, known) => known.every(([i, j]) => Math.abs(i - j) <= 7)],
    ['blocks', (_, known) => known.every(([i, j]) => i < 20 === j < 20)],
    ['rows', (counts) => counts.every((count) => count === 0 || count === 40)],
  ])('samples exactly the share asked for, %s', (pattern, holds) => {
    const { hidden } = made({ rows: 40, cols: 40, known: 0.3, pattern });
    const known = [...hidden.keys()]
      .filter((place) => !hidden[place])
      .map((place) => [Math.floor(place / 40), place % 40]);
    expect(known).toHaveLength(480);
    expect(
      holds(
        Array.from({ length: 40 }, (_, row) => known.filter(([i]) => i === row).length),
        known,
      ),
    ).toBe(true);
  });
});

describe('on the user’s data', () => {
  const { data } = made({ rows: 60, cols: 40, rank: 3, noise: 0.3, known: 1 });
  const sources = [sourceOf(data)];

  test('the benchmark gives every method the same mask, and puts the best in bold', () => {
    const own = Uint8Array.from(data.values, (_, place) => place % 7 === 0);
    const inputs = { sources: [sourceOf(data, { masks: [{ name: 'sevenths', hidden: own }] })] };
    const params = { methods: 'column-mean, als', settings: 'als.rank=3', hidden: 0.3, seeds: 2 };
    const { exhibit, rows, findings } = perform('benchmark', params, inputs);
    const { table, runs } = exhibit('rmse');
    expect(rows('rmse').map((row) => row[1])).toEqual(['sevenths', '30% random', '']);
    expect(table.rows.map((row) => row.slice(2).map(({ bold }) => bold))).toEqual(
      Array(3).fill([false, true]),
    );
    expect(maskOf(runs['1 2'], inputs)).toEqual(maskOf(runs['1 3'], inputs));
    expect(findings).toContain('best on 2 of 2');

    const columnOf = (place) => data.values.filter((_, other) => other % 40 === place % 40 && !own[other]);
    const errors = [...own.keys()]
      .filter((place) => own[place])
      .map((place) => data.values[place] - columnOf(place).reduce((a, b) => a + b) / columnOf(place).length);
    expect(rows('rmse')[0][2]).toBeCloseTo(Math.hypot(...errors) / Math.sqrt(errors.length), 9);
  });

  test('what a repair mask covers is neither shown nor scored', () => {
    const unusable = Uint8Array.from(data.values, (_, place) => place % 11 === 0);
    const spoilt = { ...data, values: data.values.map((value, place) => (unusable[place] ? 1e6 : value)) };
    const scores = (one) =>
      perform(
        'benchmark',
        { methods: 'column-mean', seeds: 1 },
        { sources: [sourceOf(one, { unusable })] },
      ).rows('rmse');
    expect(scores(spoilt)).toEqual(scores(data));
  });

  test('a sweep of the rank finds the true one, and a point’s run has its score', () => {
    const params = {
      vary: 'rank',
      values: '1, 2, 3, 6',
      methods: 'weighted-als, column-mean',
      hidden: 0.3,
      seeds: 1,
    };
    const { findings, series, exhibit } = perform('sweep', params, { sources });
    expect(findings).toContain('at rank = 3.');
    expect(new Set(series('sweep', 0, 'Column').y).size).toBe(1);
    expect(follow(exhibit('sweep').runs['0 0 2'], { sources }).scores.rmse).toBe(
      series('sweep', 0, 'Weighted').y[2],
    );
  });

  test('along the path the training error falls, and the held-out error turns', () => {
    const { series, exhibit } = perform('regularisation-path', { points: 9 }, { sources });
    const [held, training] = ['Held', 'Training'].map((label) => series('path', 0, label).y);
    expect(training).toEqual(training.toSorted((a, b) => b - a));
    const best = held.indexOf(Math.min(...held));
    expect(best > 1 && best < 8).toBe(true);
    const values = exhibit('path').figure.panels[1].series.map(({ y }) => y[best]);
    expect(values[2]).toBeGreaterThan(4 * values[3]);
  });

  test('on ratings both paths beat guessing at every rank, and column means at their best', () => {
    const { findings, rows, series } = perform(
      'ratings-protocol',
      { repeats: 2, hidden: 0.4, maxRank: 12 },
      { sources },
    );
    const [svt, apg, guessing, means, auto] = rows('best').map((row) => row[2]);
    expect(Math.max(svt, apg, auto)).toBeLessThan(0.6 * means);
    expect(means).toBeLessThan(guessing);
    expect(findings).toContain('beat guessing at every rank');
    // At rank 0 the prediction is 0.
    expect(series('error-against-rank', 0, 'SVT').y[0]).toBeCloseTo(
      data.values.reduce((total, value) => total + Math.abs(value), 0) / 2400,
      1,
    );
  });

  test('the ratings’ error is averaged over users, not over ratings', () => {
    const row = (value, count) =>
      Array.from({ length: 200 }, (_, k) => (k < count ? value * (-1) ** k : null));
    const uneven = [sourceOf(dense([row(1, 200), row(9, 20)]))];
    const { series } = perform('ratings-protocol', { repeats: 1 }, { sources: uneven, only: /^svt/ });
    expect(series('error-against-rank', 0, 'SVT').y[0]).toBeCloseTo(5, 9);
  });

  test('pairs of words are counted both ways, within the window', () => {
    const { words, pairs } = countPairs('A b, a c. É', { vocabulary: 3, window: 1, cap: 100 });
    expect(words).toEqual(['a', 'b', 'c']);
    expect([...pairs.weights]).toEqual([2, 1, 2, 1]);
    expectClose(pairs.values, [(2 * 6) / (3 * 2), 6 / 3, (2 * 6) / (3 * 2), 6 / 3].map(Math.log), 1e-12);
  });

  test('word vectors put colours together, and weights predict held-out pairs better', () => {
    const text = readFileSync('assets/texts/opticks.txt', 'utf8');
    const { rows, series } = perform(
      'word-vectors',
      { vocabulary: 400, rank: 10, ranks: 5, words: 'Red, zebra' },
      { text },
    );
    const [[word, neighbours]] = rows('neighbours');
    expect(word).toBe('red');
    expect(
      neighbours
        .split(', ')
        .filter((one) => ['blue', 'green', 'yellow', 'violet', 'orange', 'indigo'].includes(one)).length,
    ).toBeGreaterThan(3);
    expect(series('held-out', 0, 'Weighted').y[0]).toBeLessThan(
      0.9 * series('held-out', 0, 'Unweighted').y[0],
    );
  });
});

describe('on generated data', () => {
  test('nothing is recovered left of the degrees-of-freedom curve, and factors need fewer entries', () => {
    const { exhibit, rows } = perform('phase-diagram', { size: 20, steps: 5, trials: 1, maxIterations: 300 });
    for (const { heat } of exhibit('diagram').figure.panels) {
      const impossible = heat.values.filter(
        (_, k) => 400 * heat.x[k % 5] < heat.y[Math.floor(k / 5)] * (40 - heat.y[Math.floor(k / 5)]),
      );
      expect(new Set(impossible)).toEqual(new Set([0]));
      expect(heat.values[4]).toBe(1);
    }
    const [convex, factorised] = [2, 3].map((column) =>
      rows('thresholds').reduce((total, row) => total + (row[column] || 1), 0),
    );
    expect(factorised).toBeLessThan(convex);
  });

  test.each(findStudy('phase-diagram').parameters.methods.options)(
    'the phase diagram’s settings let %s recover an easy matrix',
    (methods) => {
      const { done } = perform(
        'phase-diagram',
        { methods, size: 20, steps: 5, trials: 1 },
        { only: /"rank":2,/ },
      );
      expect(done[0].result.errors.filter((_, k) => k % 4 === 0).map((error) => error < 1e-3)).toEqual([
        false,
        true,
      ]);
    },
  );

  test('rank consistency reproduces the published shares', () => {
    const { rows, series, exhibit } = perform('rank-consistency', {
      sizes: '100, 1000, 10000',
      replications: 60,
      lambdas: 0,
    });
    const [good, bad] = ['consistent', 'inconsistent'].map((name) => reference(`bach-design-${name}`));
    const table = rows('table');
    expectClose([table[0][0], table[3][0]], [good.lambdaNorm, bad.lambdaNorm], 1e-9);
    expectClose(
      table.map((row) => [row[2], row[4], row[6]]),
      RANK_TABLE.flatMap((design) => design.slice(0, 3)),
      0.15,
    );
    // The second design's plain estimate is far off even where its rank is right.
    expect(table[4][3]).toBeGreaterThan(0.9);
    expectClose(series('regimes', 0, 'Limit').y.slice(-1), [good.limitRankCorrectAt3OverSqrtN], 0.03);
    expectClose(
      ['1', '2', '3'].map((regime) => series('regimes', 0, regime).y[2]),
      good.regimes[2].rankCorrect,
      0.15,
    );
    expectClose(
      ['1', '2', '3'].map((regime) => series('regimes', 1, regime).y[2]),
      good.regimes[2].meanRelativeError,
      0.01,
    );
    const widths = exhibit('paths-design-1')
      .figure.panels.slice(0, 3)
      .map(({ marks: [{ at, to }] }) => Math.log10(at / to));
    expect(widths).toEqual(widths.toSorted((a, b) => a - b));
  });

  test('a design of one’s own may be oblong, and has Λ = 0 if its covariances are identities', () => {
    const own = { design: 'own', w: '1 2; 2 4; 3 6', sigmaX: '1 0 0; 0 1 0; 0 0 1', sigmaY: '1 0; 0 1' };
    const [[norm, , plain]] = perform('rank-consistency', {
      ...own,
      sizes: 5000,
      replications: 5,
      lambdas: 2,
    }).rows('table');
    expect([norm < 1e-12, plain]).toEqual([true, 1]);
  });

  test('every start reaches the truth, except in the counter-example', () => {
    const { findings, series, exhibit } = perform('no-spurious-minima', { starts: 20, trials: 1 });
    expect(findings).toMatch(/^20 of 20 starts reached the truth.* f = 2\.796 /);
    expect(Math.min(...series('starts', 1, 'The truth').y)).toBeGreaterThan(0);
    for (const value of series('counter-example', 1, 'A false').y) expect(value).toBeCloseTo(2.0314, 3);
    // With everything known, f(a, b) = ½[(a² + b²)² − 2a² + 1] in units of ‖z‖⁴.
    const { x, y, values } = exhibit('slice').figure.panels[0].heat;
    const expected = y.flatMap((b) => x.map((a) => (a * a + b * b) ** 2 - 2 * a * a + 1));
    // Further out, the penalty on long rows adds to it.
    const inner = (all) => all.filter((_, k) => Math.hypot(x[k % 41], y[Math.floor(k / 41)]) < 1);
    expectClose(
      inner(values).map((value) => value / values[840]),
      inner(expected),
      0.005,
    );
  });

  test('weights help only with uneven noise, convergence is geometric, and Lanczos needs the root of the steps', () => {
    const { series, findings } = perform('uneven-noise', { size: 60, repeats: 2, known: 0.5 });
    const [weighted, unweighted] = ['Weighted', 'Unweighted'].map((label) => series('weights', 0, label).y);
    expect(weighted[0]).toBeCloseTo(unweighted[0], 4);
    expect(weighted.at(-1)).toBeLessThan(unweighted.at(-1) / 4);
    for (const start of ['SVD start', 'Random start']) {
      const errors = series('convergence', 0, start).y;
      expect(errors.at(-1)).toBeLessThan(1e-10);
      expect(Math.max(...errors.slice(1).map((error, k) => error / errors[k]))).toBeLessThan(0.3);
      const [divergence, alignment, slope] = [3, 4, 5].map(
        (panel) => series('three-quantities', panel, start).y,
      );
      expect(divergence).toEqual(divergence.toSorted((a, b) => b - a));
      expect(Math.min(...alignment, ...slope)).toBeGreaterThan(0.1);
    }
    expect(series('convergence', 0, 'SVD start, μ').y.at(-1)).toBeGreaterThan(0.01);
    expectClose(
      [...findings.matchAll(/power (\d\.\d+)/g)].map(([, power]) => Number(power)),
      [1, 0.5],
      0.1,
    );
  });

  test('the gap closes as the sample grows, and stays under the bound', () => {
    const { series, findings } = perform('generalisation', { size: 50, rank: 1, steps: 4, repeats: 1 });
    const [gap, bound] = ['Measured', 'Bound'].map((label) => series('errors', 1, label).y);
    expect(gap.every((value, k) => value < bound[k])).toBe(true);
    expect(gap.at(-1)).toBeLessThan(gap[0] / 10);
    expect(findings).toContain('held in 4 of 4');
  });

  test('the trace norm fails as the worked examples say', () => {
    const { rows, series, exhibit, done } = perform(
      'trace-norm-failures',
      { trials: 60 },
      { only: /^(?!.*("auto"|photograph))/ },
    );
    const [first, second] = ['shi-yu-eq4', 'shi-yu-eq6'].map(reference);
    expectClose(
      rows('first-matrix-gaps')[0].slice(1, 3),
      [first.solution[4][1], first.svt.solution[4][1]],
      1e-4,
    );
    const [norm, rank] = exhibit('first-matrix').figure.panels.map((panel) => panel.series[0]);
    for (const { value, nuclearNorm } of first.fills.slice(2, 5))
      expect(norm.y[norm.x.indexOf(value)]).toBeCloseTo(nuclearNorm, 6);
    expect(new Set(rank.y)).toEqual(new Set([2]));
    expect(exhibit('second-matrix').caption).toContain(second.objective.toFixed(6));
    expect(rows('second-matrix-gaps').map((row) => row[3])).toEqual([
      'open',
      'open',
      'open',
      'forced',
      'forced',
    ]);
    expectClose(
      rows('missing-column').map((row) => row[3]),
      [0, 0, 0],
      1e-6,
    );
    expectClose(series('spike', 0, 'Measured').y, series('spike', 0, 'Chance').y, 0.2);

    const pixel = (scene, row, col) =>
      exhibit(scene).figure.panels[2].pixels.slice(3 * (90 * row + col), 3 * (90 * row + col) + 3);
    const plain = (col) => flag(false).values.slice(3 * col, 3 * col + 3);
    expectClose(pixel('stripes', 30, 27), plain(27), 1);
    expectClose(pixel('stripes', 51, 45), [0, 0, 0], 1);
    expectClose(pixel('emblem', 30, 45), plain(45), 1);
    expect(done.filter(({ key }) => key.startsWith('fill')).map(({ result }) => result.converged)).toEqual([
      1, 1,
    ]);
  });
});
