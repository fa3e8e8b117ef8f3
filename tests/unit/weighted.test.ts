import { Matrix, QrDecomposition, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import {
  dense,
  expectClose,
  gaussianLowRank,
  normals,
  randomMl,
  relativeError,
  solve,
  sparse,
  uniforms,
} from './support';

describe.each(['svd', 'random'])('weighted-als from the %s start', (start) => {
  const next = uniforms(5);
  const weights = Float64Array.from({ length: 100 * 100 }, () => 0.1 + 1.8 * next());

  test.each([
    ['uneven weights', 0, weights, 12],
    ['30% known', 0.7, undefined, 35],
  ])('with %s the error falls geometrically to 1e-10', (_name, missing, given, rounds) => {
    const { data, truth } = gaussianLowRank(100, 100, 3, missing);
    const error = (maxIterations) =>
      relativeError(
        solve(data, 'weighted-als', { rank: 3, start, tol: 0, maxIterations }, { weights: given }).values,
        truth,
      );
    expect(error(rounds)).toBeLessThan(1e-10);
    expect(error(rounds >> 1)).toBeLessThan(1e-4);
  });

  test('without clipping the objective never rises', () => {
    const { history } = solve(
      dense(randomMl(100, 100).to2DArray()),
      'weighted-als',
      { rank: 3, start, clip: 'off' },
      { weights },
    );
    expect(history.objective.length).toBeGreaterThan(10);
    expect(history.objective.every((value, k, all) => k === 0 || value <= all[k - 1] * (1 + 1e-12))).toBe(
      true,
    );
  });
});

test('weights that follow the noise beat equal ones, in dense and sparse data alike', () => {
  const { data, truth } = gaussianLowRank(60, 50, 2, 0);
  const noise = normals(3);
  const deviation = (place) => (place % 7 < 3 ? 2 : 0.1);
  const noisy = { ...data, values: truth.map((value, place) => value + deviation(place) * noise()) };
  const weights = truth.map((_, place) => deviation(place) ** -2);
  const error = (given, more) => relativeError(solve(given, 'auto', {}, more).values, truth);
  expect(error(noisy, { weights })).toBeLessThan(
    relativeError(solve(noisy, 'k-svd', { rank: 2 }).values, truth) / 4,
  );
  expectClose([error(sparse(noisy), { weights })], [error(noisy, { weights })], 1e-9);
  expect(() => solve(noisy, 'als', {}, { weights })).toThrow('cannot use weights');
  expect(() => solve(noisy, 'weighted-als', {}, { weights: weights.with(3, -1) })).toThrow('not negative');
});

test('γ measures how uneven the weights are, and too small a μ clips rows and says so', () => {
  const { data } = gaussianLowRank(30, 20, 2, 0);
  const weights = data.values.map((_, place) => 1 + (place % 3));
  const { facts, warnings } = solve(data, 'weighted-als', { rank: 2, mu: 0.3 }, { weights });
  const unevenness = Matrix.from1DArray(30, 20, Array.from(weights)).div(2).sub(1);
  expectClose([facts[1].value], [new SingularValueDecomposition(unevenness).norm2 / Math.sqrt(600)], 1e-3);
  expect(facts[0].value).toBeGreaterThan(0);
  expect(warnings[0]).toContain('Row clipping');
});

test.each([
  ['k-svd', { rank: 3 }],
  ['weighted-als', { rank: 3, clip: 'off', maxIterations: 2000 }],
  ['power', {}],
  ['lanczos', {}],
])('%s gives the truncated SVD of complete data', (method, params) => {
  const ml = randomMl(23, 17);
  const { leftSingularVectors: u, diagonal, rightSingularVectors: v } = new SingularValueDecomposition(ml);
  const rank = params.rank ?? 1;
  const outcome = solve(dense(ml.to2DArray()), method, params);
  expect(outcome).toMatchObject({ stop: 'converged', rank });
  expectClose(
    outcome.values,
    u.mmul(Matrix.diag(diagonal.map((value, k) => (k < rank ? value : 0)))).mmul(v.transpose()),
    1e-7,
  );
  expectClose([outcome.objective], [Math.hypot(...diagonal.slice(rank)) ** 2], 1e-9);
});

test('on a semidefinite matrix the power method gains λ₂/λ₁ a step, and Lanczos needs far fewer', () => {
  const basis = new QrDecomposition(randomMl(120, 120)).orthogonalMatrix;
  const product = basis
    .mmul(Matrix.diag(Array.from({ length: 120 }, (_, k) => (k === 0 ? 1 : 0.96 / k ** 0.3))))
    .mmul(basis.transpose());
  const data = dense(product.add(product.transpose()).div(2).to2DArray());
  const [power, lanczos] = ['power', 'lanczos'].map((method) => solve(data, method));
  expectClose([power.facts[0].value, lanczos.facts[0].value], [1, 1], 1e-12);
  expectClose([power.history.residual[301] / power.history.residual[300]], [0.96], 1e-4);
  expect(lanczos.iterations).toBeLessThan(power.iterations / 10);
});
