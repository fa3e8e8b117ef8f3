/** The methods that Auto races, each against an answer that is known in advance. */
import { inverse, LuDecomposition, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { allocate, scoped } from '../../solvers/engine/engine';
import { invert } from '../../solvers/linalg/cholesky';
import { matrix } from '../../solvers/linalg/matrix';
import { solveRows } from '../../solvers/linalg/sparse';
import { expectRows } from '../../solvers/methods/tables/mixture';
import { knownMatrix } from '../../solvers/problem/problem';
import { predictEntries } from '../../solvers/problem/result';
import {
  dense,
  expectClose,
  gapError,
  gaussianLowRank,
  lowRank,
  normals,
  randomMl,
  relativeError,
  solve,
  sparse,
  toHeap,
  toMl,
  uniforms,
  withGaps,
} from './support';

const auto = { scale: 'auto' };
const covarianceOf = (size, seed) =>
  randomMl(size, size, seed)
    .mmul(randomMl(size, size, seed).transpose())
    .add(Matrix.eye(size).mul(0.05));

describe('small solves', () => {
  test.each([1, 2, 7, 13, 40])('the inverse and determinant of size %i agree with ml-matrix', (size) =>
    scoped(() => {
      const a = covarianceOf(size, size);
      const onHeap = toHeap(a);
      expectClose([invert(onHeap)], [Math.log(new LuDecomposition(a).determinant)], 1e-9);
      expectClose(toMl(onHeap), inverse(a), 1e-9);
    }),
  );

  test.each([1, 2, 3, 4])('a row’s gaps get their conditional mean and covariance, seed %i', (seed) =>
    scoped(() => {
      const [size, next] = [11, uniforms(seed)];
      const covariance = covarianceOf(size, seed);
      const row = Array.from({ length: size }, (_, j) =>
        j === seed || (j > 0 && next() < 0.4) ? NaN : next(),
      );
      const [gaps, seen] = [true, false].map((wanted) =>
        [...row.keys()].filter((j) => Number.isNaN(row[j]) === wanted),
      );
      const slopes = covariance.selection(gaps, seen).mmul(inverse(covariance.selection(seen, seen)));
      const cluster = {
        share: 1,
        mean: new Float64Array(size),
        precision: Float64Array.from(inverse(covariance).to1DArray()),
        logDeterminant: 0,
      };
      const [filled, totals] = [new Float64Array(size), []];
      expectRows(filled, toHeap(Matrix.rowVector(row)), [cluster], totals);
      expectClose(
        gaps.map((j) => filled[j]),
        slopes.mmul(Matrix.columnVector(seen.map((j) => row[j]))),
        1e-9,
      );
      const left = covariance.selection(gaps, gaps).sub(slopes.mmul(covariance.selection(seen, gaps)));
      expectClose(
        gaps.map((j) => totals[0].scatter[gaps[0] * size + j]),
        left.getRow(0),
        1e-9,
      );
    }),
  );

  test('draws from a ridge regression have its posterior covariance', () =>
    scoped(() => {
      // With unit vectors for noise, the draws' deviations are the columns of a root of the covariance.
      const [rank, design] = [5, randomMl(9, 5)];
      const { byRow, values } = knownMatrix(
        dense(Array.from({ length: rank }, () => [1, 2, 3, 4, 5, 6, 7, 8, 9])),
      );
      const [means, draws] = [matrix(rank, rank), toHeap(Matrix.eye(rank))];
      solveRows(means, byRow, values, toHeap(design), allocate(Float64Array, rank).fill(0.5), {
        draws: draws.data,
      });
      const deviations = toMl(draws).sub(toMl(means));
      expectClose(
        deviations.transpose().mmul(deviations),
        inverse(design.transpose().mmul(design).add(Matrix.eye(rank).mul(0.5))),
        1e-10,
      );
    }));
});

describe('tables', () => {
  test('Gaussian EM comes within 4% of knowing the true covariance', () => {
    const [size, covariance] = [8, covarianceOf(8, 5)];
    const root = randomMl(size, size, 5);
    const random = normals(1);
    const truth = Matrix.rand(600, size, { random })
      .mmul(root.transpose())
      .add(Matrix.rand(600, size, { random }).mul(Math.sqrt(0.05)));
    const data = withGaps(dense(truth.to2DArray(), 'table'), 0.15);
    const oracle = truth.to2DArray().flatMap((row, i) => {
      const seen = [...row.keys()].filter((j) => !Number.isNaN(data.values[i * size + j]));
      const pulls = inverse(covariance.selection(seen, seen)).mmul(
        Matrix.columnVector(seen.map((j) => row[j])),
      );
      return covariance.subMatrixColumn(seen).mmul(pulls).to1DArray();
    });
    const [ours, best] = [solve(data, 'gaussian-em', {}, auto).values, oracle].map((values) =>
      gapError(values, truth.to1DArray(), data),
    );
    expect(ours).toBeLessThan(1.04 * best);
  });

  test('a power straightens a relation, and clusters or neighbours follow one that turns', () => {
    const next = uniforms(2);
    const cubes = Array.from({ length: 300 }, () => 0.1 + next()).map((x) => [x, x ** 3, x ** 2]);
    const turns = Array.from({ length: 300 }, () => 2 * next() - 1).map((x) => [
      x,
      x + 0.01 * next(),
      Math.abs(x) - 0.5,
    ]);
    const errorOf = (rows, method, params) => {
      const data = dense(
        rows.map((row, i) => (i % 5 ? row : [row[0], row[1], null])),
        'table',
      );
      return gapError(solve(data, method, params, auto).values, rows.flat(), data);
    };
    expect(errorOf(cubes, 'gaussian-em', {})).toBeLessThan(0.3 * errorOf(cubes, 'gaussian-em', { power: 1 }));
    const straight = errorOf(turns, 'gaussian-em', {});
    expect(errorOf(turns, 'gaussian-em', { clusters: 4 })).toBeLessThan(0.6 * straight);
    expect(errorOf(turns, 'neighbours', {})).toBeLessThan(0.25 * straight);
  });

  test('interpolation draws straight lines, along rows or columns, in the data’s own units', () => {
    const line = [null, 1, null, null, 7, 8.5, null];
    const filled = [1, 1, 3, 5, 7, 8.5, 8.5];
    expectClose(
      solve(
        dense(
          line.map((value) => [value]),
          'table',
        ),
        'interpolation',
        {},
        auto,
      ).values,
      filled,
      1e-12,
    );
    const rows = [line, filled.map((value) => value ** 2 + 0.5), filled.map((value) => 0.25 - value)];
    expectClose(
      solve(dense(rows, 'table'), 'interpolation', { axis: 2 }, auto).values.subarray(0, 7),
      filled,
      1e-12,
    );
  });

  test('autoregression carries a season across a gap longer than it', () => {
    const random = normals(3);
    const shape = Array.from({ length: 24 }, (_, hour) => Math.sin(hour / 3.82) + (hour === 8 ? 2 : 0));
    const truth = Array.from({ length: 720 }, (_, t) => shape[t % 24] + 0.03 * random());
    const data = dense(
      truth.map((value, t) => [t >= 300 && t < 340 ? null : value]),
      'table',
    );
    expect(gapError(solve(data, 'autoregression', {}, auto).values, truth, data)).toBeLessThan(0.12);
    expect(gapError(solve(data, 'interpolation', {}, auto).values, truth, data)).toBeGreaterThan(0.6);
  });
});

describe('Bayesian factors', () => {
  test('get well below the noise without being told the rank', () => {
    const { truth, data } = gaussianLowRank(120, 90, 3, 0.6);
    const random = normals(8);
    const noisy = sparse({ ...data, values: data.values.map((value) => value + 0.5 * random()) });
    // Least squares at the true rank would have 0.5·√(621 / (4320 − 621)) = 0.205.
    expect(
      gapError(solve(noisy, 'bayesian-factors', { rank: 8, draws: 80 }, auto).values, truth, data),
    ).toBeLessThan(0.25);
  });

  test('learn from who rated what, keep to the scale, and give a new user each item’s usual rating', () => {
    // Fans rate the first items and love item 20; the others rate the next ones and hate it. All their other ratings are alike.
    const next = uniforms(4);
    const rows = Array.from({ length: 301 }, (_, user) =>
      Array.from({ length: 22 }, (_, item) => {
        const isFan = user % 2 === 0;
        if (user === 300 || (item === 20 && user < 40)) return null;
        if (item >= 20) return item === 21 ? 4 : isFan ? 5 : 1;
        return item < 10 === isFan && next() < 0.7 ? 3 : null;
      }),
    );
    const predict = (implicit) =>
      predictEntries(solve(sparse(dense(rows)), 'bayesian-factors', { implicit, draws: 80 }, auto).result, {
        rows: Int32Array.of(0, 1, 300, 300),
        cols: Int32Array.of(20, 20, 20, 21),
      });
    const [on, off] = ['on', 'off'].map(predict);
    expectClose(on, [5, 1, 3, 4], 0.5);
    expect(Math.max(...on)).toBeLessThanOrEqual(5);
    expect(off[0] - off[1]).toBeLessThan(on[0] - on[1] - 1);
  });
});

test('smooth low rank beats both smoothness and low rank alone, and tells which axis is which', () => {
  const random = normals(6);
  const spectra = [0, 1, 2].map(() => Array.from({ length: 14 }, random));
  const fields = spectra.map(() =>
    Array.from({ length: 12 }, () => [0.25 * random(), 0.25 * random(), 9 * random()]),
  );
  const truth = Array.from({ length: 26 }, (_, y) =>
    Array.from({ length: 26 }, (_, x) => {
      const levels = fields.map((waves) =>
        waves.reduce((total, [a, b, phase]) => total + Math.sin(a * x + b * y + phase), 0),
      );
      return spectra[0].map((_, band) =>
        levels.reduce((total, level, k) => total + level * spectra[k][band], 0),
      );
    }),
  );
  const data = withGaps(dense(truth), 0.85);
  const [ours, ...others] = ['smooth-low-rank', 'biharmonic', 'halrtc'].map((method) =>
    solve(data, method, {}, auto),
  );
  expect(ours.chosen.params.smooth[2]).toBe(0);
  for (const { values } of others)
    expect(gapError(ours.values, truth.flat(2), data)).toBeLessThan(
      0.85 * gapError(values, truth.flat(2), data),
    );
});

describe('Gauss-Newton', () => {
  test.each([
    [1, 1.7, 1],
    [1e4, 1.7, 2],
    [10, 5, 3],
  ])('finds rank 3 at condition %d and oversampling %d', (condition, oversampling, seed) => {
    const [size, random] = [120, normals(seed)];
    const strengths = Matrix.diag([1, condition ** -0.5, 1 / condition]);
    const truth = Matrix.rand(size, 3, { random })
      .mmul(strengths)
      .mmul(Matrix.rand(3, size, { random }));
    const data = withGaps(
      dense(truth.to2DArray()),
      1 - (oversampling * 3 * (2 * size - 3) - 3 * size) / size ** 2,
      seed,
    );
    // Every row and column needs at least as many entries as the rank.
    for (let i = 0; i < size; i++)
      for (const j of [i, (7 * i + 1) % size, (11 * i + 5) % size])
        data.values[i * size + j] = truth.get(i, j);
    const { values, rank, warnings } = solve(sparse(data), 'gauss-newton', {}, auto);
    expect({ rank, warnings }).toEqual({ rank: 3, warnings: [] });
    expect(relativeError(values, truth)).toBeLessThan(1e-8);
  });

  test('stops at the rank of noisy data, and says that it is not exact', () => {
    const { truth, data } = gaussianLowRank(80, 80, 2, 0.5);
    const random = normals(5);
    const { values, rank, warnings } = solve(
      { ...data, values: data.values.map((value) => value + 0.1 * random()) },
      'gauss-newton',
    );
    expect(rank).toBe(2);
    expect(warnings[0]).toMatch(/No low rank/);
    expect(gapError(values, truth, data)).toBeLessThan(0.05);
  });
});

describe('patch groups', () => {
  const tile = Array.from({ length: 49 }, uniforms(1));
  const texture = (size, channels, peak = 255) =>
    Array.from({ length: size }, (_, y) =>
      Array.from({ length: size }, (_, x) =>
        Array.from({ length: channels }, (_, c) =>
          Math.round(peak * (0.2 + (0.6 - 0.2 * c) * tile[(y % 7) * 7 + (x % 7)])),
        ),
      ),
    );
  const damaged = (truth, isLost) =>
    dense(
      truth.map((row, y) => row.map((pixel, x) => pixel.map((value, c) => (isLost(y, x, c) ? null : value)))),
      'picture',
    );
  const errors = (truth, data) =>
    ['patch-groups', 'biharmonic'].map((method) =>
      gapError(solve(data, method, method === 'biharmonic' ? {} : { passes: 6 }).values, truth.flat(2), data),
    );
  const lots = Array.from({ length: 3 * 48 * 48 }, uniforms(2));

  test.each([
    ['grey, with pixels lost', 1, 255, (y, x) => lots[y * 48 + x] < 0.5],
    ['16-bit colour, with pixels lost', 3, 65535, (y, x) => lots[y * 48 + x] < 0.5],
    ['colour, with values lost', 3, 255, (y, x, c) => lots[3 * (y * 48 + x) + c] < 0.5],
    ['grey, with a hole', 1, 255, (y, x) => Math.abs(y - 24) < 6 && Math.abs(x - 20) < 6],
  ])('restore a texture that no smooth fill can: %s', (_name, channels, peak, isLost) => {
    const truth = texture(48, channels, peak);
    const [ours, smooth] = errors(truth, damaged(truth, isLost));
    expect(ours).toBeLessThan(0.35 * smooth);
  });

  test('mend far-apart blemishes in a large picture, and leave the rest as it is', () => {
    const truth = texture(700, 1);
    const data = damaged(truth, (y, x) =>
      [3, 690].some((at) => Math.abs(y - at) < 3 && Math.abs(x - at) < 3),
    );
    expectClose(solve(data, 'patch-groups').values, truth.flat(2), 4);
  });

  test('carry stripes through the middle of a wide hole', () => {
    const truth = Array.from({ length: 112 }, (_, y) =>
      Array.from({ length: 112 }, (_, x) => [128 + 70 * Math.sin((x + y / 2) / 3)]),
    );
    const [ours, smooth] = errors(
      truth,
      damaged(truth, (y, x) => Math.abs(y - 56) < 18 && Math.abs(x - 56) < 18),
    );
    expect(ours).toBeLessThan(0.35 * smooth);
  });
});

describe('on huge data', () => {
  test('a picture is mended across the edges of its tiles, and a limit that is met is reported', () => {
    const [height, width] = [1400, 3000];
    const truth = new Float32Array(height * width).map(
      (_, place) => 50 * Math.sin((place % width) / 60) + 50 * Math.cos(Math.floor(place / width) / 45),
    );
    const isScratched = (row, col) => Math.abs(row - 700) < 3 || Math.abs(col - 1000) < 3;
    const values = truth.map((value, place) =>
      isScratched(Math.floor(place / width), place % width) ? NaN : value,
    );
    const data = { layout: 'dense', kind: 'tensor', shape: [height, width], values };
    const mended = solve(data, 'biharmonic', { tol: 1e-4 }, { scale: 'auto' });
    expect(mended.stop).toBe('converged');
    expect(
      truth.reduce((worst, value, place) => Math.max(worst, Math.abs(value - mended.values[place])), 0),
    ).toBeLessThan(2);
    expect(solve(data, 'biharmonic', { tol: 0, maxIterations: 2 }).stop).toBe('iteration-limit');
  });

  test.each([
    ['rows', [45_000, 4]],
    ['columns', [4, 45_000]],
  ])('Gaussian EM fills the %s that it did not learn from', (cases, shape) => {
    const { data, truth } = lowRank(shape, 1, 0.02);
    const { values } = solve(data, 'gaussian-em', { cases, ridge: 1e-6, power: 1 }, { scale: 'auto' });
    expect(relativeError(values, truth)).toBeLessThan(0.01);
  });

  test.each([
    [0, 1e-4, 100],
    [0.5, 0.1, 20],
  ])('with noise %d, als stops where more sweeps would gain nothing', (noise, error, sweeps) => {
    const { data, truth } = lowRank([1300, 1000], 2, 0.2);
    const next = normals(2);
    const noisy = { ...data, values: data.values.map((value) => value + noise * next()) };
    const { values, stop, iterations } = solve(noisy, 'als', { rank: 2, lambda: 1e-3 });
    expect([stop, iterations < sweeps]).toEqual(['converged', true]);
    expect(relativeError(values, truth)).toBeLessThan(error);
  });
});
