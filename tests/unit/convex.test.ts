import { Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import {
  dense,
  expectClose,
  expectOptimum,
  gaussianLowRank,
  lowRank,
  reference,
  relativeError,
  solve,
  sparse,
} from './support';

describe.each(['regularised-square', 'regularised-rect-noisy'])('%s', (name) => {
  const { observed, lambda, lambdaMax, solution, objective, rank } = reference(name);

  test.each([
    ['soft-impute', { tol: 1e-10 }],
    ['apg', { tol: 1e-10 }],
    ['apg', { tol: 1e-10, momentum: 'plain', maxIterations: 50_000 }],
    ['fpc', {}],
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

  test('apg without restarts stays within its 1/k² bound', () => {
    const { history } = solve(dense(observed), 'apg', {
      lambda,
      momentum: 'plain',
      tol: 0,
      maxIterations: 200,
    });
    const squares = solution.flat().reduce((total, value) => total + value * value, 0);
    expect(history.objective.every((value, k) => value - objective <= (2 * squares) / (k + 2) ** 2)).toBe(
      true,
    );
  });

  test('the first plain step has the reference gap', () => {
    const { facts } = solve(dense(observed), 'apg', {
      lambda,
      momentum: 'none',
      tol: 1e-9,
      maxIterations: 1,
    });
    expectClose([facts[0].value], [reference(name).gapAfterOneSoftImputeStep], 1e-6);
  });

  test('frank-wolfe, with the radius of this solution, has its misfit as optimum', () => {
    const radius = reference(name).singularValues.reduce((total, value) => total + value);
    const outcome = solve(dense(observed), 'frank-wolfe', { radius });
    const excess = outcome.objective - (objective - lambda * radius);
    expect(excess).toBeGreaterThan(0);
    expect(excess).toBeLessThan(Math.min(objective / 100, outcome.facts[0].value));
  });

  test.each(['soft-impute', 'apg'])('%s gives 0 exactly from λ = ‖D‖₂ on', (method) => {
    expect(solve(dense(observed), method, { lambda: lambdaMax * 1.0001 }).rank).toBe(0);
    expect(solve(dense(observed), method, { lambda: lambdaMax * 0.99 }).rank).toBe(1);
  });
});

test('soft-impute finds the rank itself', () => {
  const { data, truth } = lowRank([150, 120], 9, 0.5);
  const outcome = solve(sparse(data), 'soft-impute', { lambda: 1e-3, tol: 1e-4 });
  expect(outcome).toMatchObject({ stop: 'converged', rank: 9 });
  expect(relativeError(outcome.values, truth)).toBeLessThan(1e-4);
});

describe('nuclear-exact', () => {
  const names = [
    'shi-yu-eq4',
    'shi-yu-eq6',
    'shi-yu-eq6-corrected',
    'exact-recovers',
    'exact-undersampled',
    'exact-not-unique',
    'unrecoverable-column',
  ];
  const spikes = reference('unrecoverable-spike').cases.map((spike) => [spike.note, spike]);

  test.each([...names.map((name) => [name, reference(name)]), ...spikes])(
    '%s, with its certificate',
    (_name, expected) => {
      const outcome = solve(dense(expected.observed), 'nuclear-exact', { tol: 1e-10 });
      expectOptimum(outcome, expected);
      expect(outcome.facts[0].value).toBeLessThanOrEqual(1e-7 * outcome.objective);
    },
  );

  test('the gap of an unfinished run bounds its distance from the optimum', () => {
    const { observed, objective } = reference('exact-undersampled');
    const outcome = solve(dense(observed), 'nuclear-exact', { maxIterations: 6 });
    expect(outcome.objective - objective).toBeGreaterThan(1e-3);
    expect(outcome.objective - objective).toBeLessThan(outcome.facts[0].value);
  });

  test('it recovers the truth from enough entries, and from too few finds a smaller norm', () => {
    const [enough, few] = ['exact-recovers', 'exact-undersampled'].map(reference);
    expectClose(solve(sparse(dense(enough.observed)), 'nuclear-exact').values, enough.truth, 1e-5);
    const outcome = solve(dense(few.observed), 'nuclear-exact');
    expect(outcome.objective).toBeLessThan(few.truthNuclearNorm - 1);
    expect(relativeError(outcome.values, few.truth)).toBeGreaterThan(0.1);
  });
});

describe('svt', () => {
  const cases = ['shi-yu-eq4', 'shi-yu-eq6', 'shi-yu-eq6-corrected', 'exact-recovers']
    .map(reference)
    .filter(({ svt }) => svt);

  test.each(cases)('$name: the reference limit, in the reference number of steps', ({ observed, svt }) => {
    const settings = { tau: svt.tau, step: svt.delta };
    expectOptimum(solve(dense(observed), 'svt', { ...settings, tol: 1e-10 }), svt);
    expectClose(
      [solve(dense(observed), 'svt', { ...settings, momentum: 0 }).iterations],
      [svt.iterationsToResidual1e4],
      2,
    );
  });

  test('150×150 of rank 3 reaches 2e-4 in about 150 steps', () => {
    const { data, truth } = gaussianLowRank(150, 150, 3, 0.7);
    const { values, iterations } = solve(data, 'svt', { tau: 750, momentum: 0 });
    expect(solve(data, 'svt', { tau: 750 }).iterations).toBeLessThan(0.8 * iterations);
    expect(relativeError(values, truth)).toBeLessThan(4e-4);
    expect(iterations).toBeGreaterThan(90);
    expect(iterations).toBeLessThan(220);
  });

  test('a step that is too long is replaced, and the run still converges', () => {
    const { stop, facts } = solve(gaussianLowRank(20, 20, 2, 0.75).data, 'svt');
    expect([stop, facts[0].value]).toEqual(['converged', 1.9]);
  });

  test('with noise it stops at that deviation', () => {
    const { data } = gaussianLowRank(60, 60, 2, 0.5);
    const { values } = solve(data, 'svt', { noise: 0.2 });
    const errors = values.map((value, place) => value - data.values[place]).filter(Number.isFinite);
    expectClose([Math.hypot(...errors) / Math.sqrt(errors.length)], [0.17], 0.03);
  });
});

describe('fpc', () => {
  const { observed, truth } = reference('exact-recovers');

  test('with a tiny λ it recovers the truth', () => {
    const outcome = solve(dense(observed), 'fpc', { lambda: 1e-7 });
    expect(outcome.stop).toBe('converged');
    expect(relativeError(outcome.values, truth)).toBeLessThan(1e-6);
  });

  test('Bregman rounds undo the shrinkage', () => {
    const error = (bregman) =>
      relativeError(solve(dense(observed), 'fpc', { lambda: 0.01, bregman }).values, truth);
    expect(error('on')).toBeLessThan(error('off') / 100);
  });
});

test.each(['exact', 'scheduled'])(
  'frank-wolfe with %s steps gains a rank a step, and closes in like 1/k',
  (step) => {
    const { observed, radius, objective } = reference('ball');
    const after = (maxIterations) =>
      solve(dense(observed), 'frank-wolfe', { radius, step, tol: 0, maxIterations });
    expect([1, 2, 3].every((count) => after(count).rank <= count)).toBe(true);
    for (const [count, most] of [
      [100, 6e-2],
      [2000, 4e-3],
    ]) {
      const outcome = after(count);
      expect(outcome.objective - objective).toBeGreaterThan(0);
      expect(outcome.objective - objective).toBeLessThan(Math.min(most, outcome.facts[0].value));
    }
  },
);

describe('max-bound', () => {
  test.each(['ball', 'ball-max-bound'])('%s', (name) => {
    const expected = reference(name);
    const { radius, maxAbs } = expected;
    expectOptimum(
      solve(dense(expected.observed), 'max-bound', { radius, bound: maxAbs ?? 1e9, tol: 1e-10 }),
      expected,
    );
  });

  test('exact-max-bound, and a bound that cannot be met', () => {
    const expected = reference('exact-max-bound');
    const exact = (bound) =>
      solve(dense(expected.observed), 'max-bound', { form: 'exact', bound, tol: 1e-10 });
    expectOptimum(exact(expected.maxAbs), expected);
    expect(exact(expected.maxAbs).facts[0].value).toBeLessThan(1e-6);
    expect(() => exact(1)).toThrow('No matrix within the bound');
  });
});

test('a matrix method works on the unfolding that is chosen', () => {
  const { data } = lowRank([5, 6, 4], 2, 0.3);
  const unfolding = (values) =>
    Matrix.zeros(6, 20).apply(function (j, col) {
      this.set(j, col, values[Math.floor(col / 4) * 24 + j * 4 + (col % 4)]);
    });
  const params = { lambda: 0.5, tol: 1e-10 };
  const direct = solve(dense(unfolding(data.values).to2DArray()), 'soft-impute', params);
  expectClose(unfolding(solve(data, 'soft-impute', { ...params, unfold: 2 }).values), direct.values, 1e-6);
  expect(solve(data, 'soft-impute', { unfold: 3 }).trials.at(-1).error).toBeLessThan(
    solve(data, 'soft-impute', { unfold: 3 }).trials[0].error,
  );
});

test.each([
  ['svt', {}],
  ['als', { rank: 4, lambda: 1e-4, tol: 1e-4 }],
])('%s is as accurate as asked in float32, which it uses for a large problem', (method, params) => {
  const { data, truth } = gaussianLowRank(300, 280, 4, 0.7);
  const { stop, rank, result, values } = solve(sparse(data), method, params);
  expect([stop, rank, result.model.left.values.BYTES_PER_ELEMENT]).toEqual(['converged', 4, 4]);
  expect(relativeError(values, truth)).toBeLessThan(3e-4);
});
