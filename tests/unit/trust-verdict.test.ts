import { describe, expect, test } from 'vitest';
import { countPresent } from '../../solvers/problem/data';
import { Random } from '../../solvers/random';
import { sampleGaps } from '../../solvers/trust/gaps';
import { normalBelow, normalReach } from '../../solvers/trust/normal';
import { suggest } from '../../solvers/trust/suggestions';
import { Variants } from '../../solvers/trust/variants';
import { trust as trustSchema, trustFits } from '../../src-main/project/trust-schema';
import { dense, gaussianLowRank, normals, solve, sparse, uniforms } from './support';

/** A matrix of rank 2, to which `noiseAt` and `isGap` are applied by row and column. */
function made(kind, [rows, cols], noiseAt, isGap) {
  const [noise, next] = [normals(7), uniforms(8)];
  const at = (place) => [Math.floor(place / cols), place % cols];
  const truth = gaussianLowRank(rows, cols, 2, 0).truth.map(
    (value, place) => value + noiseAt(...at(place)) * noise(),
  );
  const values = truth.map((value, place) => (isGap(...at(place), next()) ? NaN : value));
  const data = { layout: 'dense', kind, shape: [rows, cols], values };
  return {
    truth,
    gaps: [...values.keys()].filter((place) => Number.isNaN(values[place])),
    data: kind === 'ratings' ? sparse(data) : data,
  };
}

function judged(data, method = 'als', params = { rank: 3, lambda: 0.5, tol: 1e-3 }) {
  const { trust, result, values } = solve(data, method, params, {
    scale: 'auto',
    trust: true,
    output: 'filled',
  });
  return {
    ...trust.verdict,
    trust,
    values,
    text: trust.verdict.reasons.join(' '),
    variants: () => new Variants({ data, result }, trust),
  };
}

const some = (_i, _j, draw) => draw < 0.4;
const mean = (list) => list.reduce((total, value) => total + value, 0) / list.length;
const picture = (levelAt, isGap) => {
  const next = uniforms(2);
  return dense(
    Array.from({ length: 64 }, (_, i) =>
      Array.from({ length: 64 }, (__, j) => (isGap(i, j, next()) ? null : Math.round(levelAt(i, j)))),
    ),
    'picture',
  );
};
const waves = (i, j) => 128 + 50 * Math.sin(i / 5) + 50 * Math.cos(j / 7);

describe('the verdict', () => {
  test.each(['table', 'ratings', 'tensor'])('follows the noise in a %s', (kind) => {
    const levels = [0.1, 1.2, 20].map((noise) => judged(made(kind, [90, 40], () => noise, some).data).level);
    expect(levels).toEqual(['reliable', 'doubtful', 'unreliable']);
  });

  test('is absent unless it is asked for', () => {
    expect(solve(made('table', [30, 10], () => 0.1, some).data, 'column-mean').trust).toBeUndefined();
  });

  test.each([
    [0, /2 separate blocks/],
    [1, /barely overlap/],
  ])('sees blocks that share %i rows, where the held-out error is excellent', (shared, reason) => {
    const { level, text, trust } = judged(
      made(
        'ratings',
        [80, 80],
        () => 0.02,
        (i, j) => i >= shared && i < 40 !== j < 40,
      ).data,
      'als',
      { rank: 4, lambda: 0.1 },
    );
    expect(trust.heldOut.error).toBeLessThan(0.2 * trust.heldOut.meanError);
    expect(level).toBe('unreliable');
    expect(text).toMatch(reason);
  });

  test('names the rows that are empty or nearly so', () => {
    const { level, text, trust } = judged(
      made(
        'ratings',
        [90, 60],
        () => 0.05,
        (i, j, draw) => (i < 3 ? true : i < 8 ? j !== i : draw < 0.4),
      ).data,
    );
    expect(level).toBe('doubtful');
    expect(text).toMatch(/3 rows have no known entry.*5 rows have too few entries/);
    expect(trust.sparseLines.rows).toEqual([0, 1, 2, 3, 4, 5, 6, 7]);
  });

  test('takes an exact fit as evidence, unless other exact fits disagree', () => {
    const auto = (isGap) =>
      judged(made('ratings', [30, 30], () => 0, isGap).data, 'auto', { effort: 'quick' });
    const [spread, hinged] = [auto(some), auto((i, j) => i >= 1 && i < 15 !== j < 15)];
    expect(spread.level).toBe('reliable');
    expect(spread.text).toMatch(/exactly, with \d+ to spare/);
    expect(hinged.level).toBe('unreliable');
    expect(hinged.text).toMatch(/Other matrices of rank \d fit just as well/);
  });

  test('doubts a hole that could hide a feature, and faults a fill that ignores its neighbours', () => {
    expect(judged(picture(waves, some), 'biharmonic', {}).level).toBe('reliable');
    const scattered = judged(
      picture(waves, (_i, _j, draw) => draw < 0.9),
      'biharmonic',
      {},
    );
    expect(scattered.text).not.toMatch(/could hide/);
    const holed = judged(
      picture(
        (i, j) => 2 * i + j,
        (i, j) => Math.hypot(i - 32, j - 32) < 15,
      ),
      'biharmonic',
      {},
    );
    expect(holed.level).toBe('doubtful');
    expect(holed.text).toMatch(/could hide a whole feature/);
    const striped = picture(waves, (i) => i % 8 === 3);
    expect(judged(striped, 'biharmonic', {}).level).toBe('reliable');
    expect(judged(striped, 'soft-impute', { lambda: 0.1 }).level).not.toBe('reliable');
  });

  test('judges each column in its own units, and blanks the hopeless one', () => {
    const { data, gaps } = made(
      'table',
      [400, 12],
      (_i, j) => (j === 5 ? 1000 : 0.05),
      (_i, _j, draw) => draw < 0.15,
    );
    const { trust, variants } = judged(data, 'gaussian-em', {});
    expect(trust.columns[5].level).toBe('unreliable');
    expect(trust.columns[5].error / 1000).toBeCloseTo(1, 0);
    expect(trust.columns.filter(({ level }) => level === 'reliable').length).toBe(11);
    const blanked = variants().values({ type: 'blank' });
    const blanks = [...blanked.keys()].filter((place) => Number.isNaN(blanked[place]));
    expect(blanks).toEqual(gaps.filter((place) => place % 12 === 5));
  });

  test('is checked when it is read from a project', () => {
    const { data } = made('table', [40, 10], () => 0.1, some);
    const { trust } = judged(data);
    expect(trustFits(trustSchema.parse(trust), data)).toBe(true);
    const { predictions } = trust;
    expect(
      trustFits({ ...trust, predictions: { ...predictions, rows: predictions.rows.map(() => 40) } }, data),
    ).toBe(false);
    expect(trustFits({ ...trust, columns: trust.columns.slice(1) }, data)).toBe(false);
    expect(trustSchema.safeParse({ ...trust, verdict: { ...trust.verdict, level: 'fine' } }).success).toBe(
      false,
    );
  });
});

describe.each(['table', 'ratings'])('the errors of a %s whose columns differ in noise', (kind) => {
  const isNoisy = (place) => place % 40 < 10;
  const { data, truth, gaps } = made(
    kind,
    [500, 40],
    (_i, j) => (j < 10 ? 0.8 : 0.2),
    (_i, _j, draw) => draw < 0.3,
  );
  let run;
  const once = () => (run ??= judged(data));

  test.each([0.5, 0.9])('are covered at level %d, in noisy and quiet columns alike', (level) => {
    const variants = once().variants();
    const [lower, upper] = ['lower', 'upper'].map((type) => variants.values({ type, level }));
    const coverage = (places) =>
      mean(places.map((place) => +(lower[place] <= truth[place] && truth[place] <= upper[place])));
    expect(Math.abs(coverage(gaps) - level)).toBeLessThan(0.035);
    expect(Math.abs(coverage(gaps.filter(isNoisy)) - level)).toBeLessThan(0.08);
    expect(lower.filter((value, place) => value === upper[place] && value === truth[place]).length).toBe(
      countPresent(data),
    );
  });

  test('are matched in size by draws, which differ by seed and repeat with it', () => {
    const { values } = once();
    const variants = once().variants();
    const [first, again, second] = [1, 1, 2].map((seed) => variants.values({ type: 'draw', seed }));
    const spread = (other, places) =>
      Math.sqrt(mean(places.map((place) => (other[place] - values[place]) ** 2)));
    for (const places of [gaps, gaps.filter(isNoisy)])
      expect(Math.abs(spread(first, places) / spread(truth, places) - 1)).toBeLessThan(0.2);
    expect(again.every((value, place) => value === first[place])).toBe(true);
    expect(gaps.filter((place) => first[place] === second[place]).length).toBeLessThan(gaps.length / 100);
  });

  test('lead the suggestions to distinct gaps with far more error than the rest', () => {
    const { rows, cols } = suggest(once().variants().uncertainty, 50);
    const places = Array.from(rows, (row, e) => 40 * row + cols[e]);
    const squares = (list) => mean(list.map((place) => (once().values[place] - truth[place]) ** 2));
    expect(new Set(places.filter((place) => gaps.includes(place))).size).toBe(50);
    expect(squares(places)).toBeGreaterThan(1.5 * squares(gaps));
  });
});

test('a sample of gaps holds only gaps, and is all of them when it can be', () => {
  const { data, gaps } = made('ratings', [100, 50], () => 0, some);
  const placesOf = (most) => {
    const { rows, cols } = sampleGaps(data, most, new Random(1, 'sample'));
    return Array.from(rows, (row, e) => 50 * row + cols[e]);
  };
  expect(placesOf(Infinity)).toEqual(gaps);
  expect(placesOf(500).every((place) => gaps.includes(place))).toBe(true);
  expect(Math.abs(placesOf(500).length - 500)).toBeLessThan(70);
});

test('the normal distribution has its tabled values', () => {
  expect(normalBelow(-1)).toBeCloseTo(0.1586553, 6);
  expect(normalReach(0.9)).toBeCloseTo(1.644854, 4);
});
