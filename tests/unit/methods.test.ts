import { Matrix, solve as solveLinear } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { dense, expectClose, lowRank, reference, relativeError, solve, sparse, uniforms } from './support';

describe.each(['regularised-square', 'regularised-rect-noisy'])('%s', (name) => {
  const { observed, lambda, lambdaMax, solution, objective, rank } = reference(name);

  test.each([
    ['soft-impute', { tol: 1e-10 }],
    ['als', { rank: 8, tol: 1e-10, maxIterations: 20_000 }],
  ])('%s reaches the reference optimum from dense and sparse input', (method, params) => {
    for (const data of [dense(observed), sparse(dense(observed))]) {
      const outcome = solve(data, method, { lambda, ...params });
      expect(outcome).toMatchObject({ stop: 'converged', rank });
      expectClose([outcome.objective / objective], [1], 1e-7);
      expectClose(outcome.values, solution, 1e-5);
    }
  });

  test('soft-impute never raises its objective, and its gap bounds the distance to the optimum', () => {
    for (const tol of [1e-1, 1e-3, 1e-6]) {
      const outcome = solve(dense(observed), 'soft-impute', { lambda, tol });
      const curve = Array.from(outcome.history.objective);
      expect(curve.every((value, k) => k === 0 || value <= curve[k - 1] * (1 + 1e-12))).toBe(true);
      expect(outcome.objective - objective).toBeLessThanOrEqual(tol * outcome.objective);
    }
  });

  test('soft-impute gives 0 exactly from λ = ‖D‖₂ on', () => {
    expect(solve(dense(observed), 'soft-impute', { lambda: lambdaMax * 1.0001 }).rank).toBe(0);
    expect(solve(dense(observed), 'soft-impute', { lambda: lambdaMax * 0.99 }).rank).toBe(1);
  });
});

test('soft-impute finds the rank itself', () => {
  const { data, truth } = lowRank([150, 120], 9, 0.5);
  const outcome = solve(sparse(data), 'soft-impute', { lambda: 1e-3, tol: 1e-4 });
  expect(outcome).toMatchObject({ stop: 'converged', rank: 9 });
  expect(relativeError(outcome.values, truth)).toBeLessThan(1e-4);
});

test('als with biases recovers row and column effects', () => {
  const { data, truth } = lowRank([200, 200], 2, 0.3);
  const shift = (value, place) => value + Math.sin(Math.floor(place / 200)) + Math.cos(place % 200);
  const error = (biases) =>
    relativeError(
      solve({ ...data, values: data.values.map(shift) }, 'als', { rank: 2, lambda: 0.1, biases }).values,
      truth.map(shift),
    );
  expect(error('on')).toBeLessThan(0.03);
  expect(error('off')).toBeGreaterThan(0.3);
});

describe('halrtc', () => {
  test('reaches the reference optimum', () => {
    const { observed, alpha, solution, objective } = reference('tensor-snn');
    const outcome = solve(dense(observed), 'halrtc', { weights: alpha.join(), tol: 1e-9 });
    expect(outcome.stop).toBe('converged');
    expectClose([outcome.objective / objective], [1], 1e-7);
    expectClose(outcome.values, solution, 1e-5);
  });

  test('recovers a low-rank tensor of four axes', () => {
    const { data, truth } = lowRank([9, 10, 11, 8], 1, 0.4);
    expect(relativeError(solve(data, 'halrtc').values, truth)).toBeLessThan(1e-5);
  });

  test('on a flag it restores a hole, returns 0 for missing rows, and loses an emblem', () => {
    const STRIPES = [
      [0, 85, 164],
      [250, 250, 250],
      [239, 65, 53],
    ];
    const flag = (gap) =>
      dense(
        Array.from({ length: 24 }, (_, y) =>
          Array.from({ length: 36 }, (_, x) =>
            STRIPES[Math.floor(x / 12)].map((value) => (gap(y, x) ? null : value)),
          ),
        ),
        'picture',
      );
    const plain = flag(() => false).values;
    // An emblem inside the hole leaves these same known entries, so the plain flag is all that can come back.
    const holed = solve(
      flag((y, x) => y >= 10 && y < 14 && x >= 16 && x < 20),
      'halrtc',
    );
    expect(holed.stop).toBe('converged');
    expectClose(holed.values, plain, 0.01);
    expectClose(
      solve(
        flag((y) => y === 5),
        'halrtc',
        { tol: 1e-9 },
      ).values.subarray(5 * 108, 6 * 108),
      new Array(108).fill(0),
      0.5,
    );
  });
});

test('biharmonic agrees with a direct least-squares solve', () => {
  const [height, width] = [9, 11];
  const next = uniforms(3);
  const values = Float64Array.from({ length: height * width }, () => (next() < 0.5 ? NaN : next()));
  const laplacian = Matrix.zeros(values.length, values.length);
  values.forEach((_, place) => {
    const [y, x] = [Math.floor(place / width), place % width];
    for (const [row, col] of [
      [y - 1, x],
      [y + 1, x],
      [y, x - 1],
      [y, x + 1],
    ]) {
      if (row < 0 || row >= height || col < 0 || col >= width) continue;
      laplacian.set(place, row * width + col, 1).set(place, place, laplacian.get(place, place) - 1);
    }
  });
  const gaps = [...values.keys()].filter((place) => Number.isNaN(values[place]));
  const target = laplacian.mmul(Matrix.columnVector(Array.from(values, (value) => -value || 0)));
  const outcome = solve({ layout: 'dense', kind: 'tensor', shape: [height, width], values }, 'biharmonic', {
    tol: 1e-12,
  });
  expectClose(
    gaps.map((place) => outcome.values[place]),
    solveLinear(laplacian.subMatrixColumn(gaps), target),
    1e-9,
  );
});

test('column-mean fills with the mean of the column', () => {
  const table = dense(
    [
      [1, null],
      [null, 10],
      [5, 30],
    ],
    'table',
  );
  expectClose(
    solve(table, 'column-mean', {}, { scale: 'auto', output: 'filled' }).values,
    [1, 20, 3, 10, 5, 30],
    1e-12,
  );
});

describe('auto', () => {
  test('finds low rank in a table whose columns differ in scale', () => {
    const { data, truth } = lowRank([120, 20], 2, 0.2, 1, 'table');
    const unit = (place) => 10 ** ((place % 20) - 10);
    const { values } = solve(
      { ...data, values: data.values.map((value, place) => value * unit(place)) },
      'auto',
      {},
      { scale: 'auto' },
    );
    expect(
      relativeError(
        values.map((value, place) => value / unit(place)),
        truth,
      ),
    ).toBeLessThan(0.01);
  });

  test('takes the method with the least held-out error', () => {
    const { trials, chosen } = solve(lowRank([20, 20, 12], 2, 0.4).data, 'auto', {}, { scale: 'auto' });
    expect(new Set(trials.map(({ method }) => method)).size).toBeGreaterThan(2);
    expect(chosen.method).toBe(trials.toSorted((a, b) => a.error - b.error)[0].method);
  });
});
