import { describe, expect, test } from 'vitest';
import {
  dense,
  expectClose,
  expectOptimum,
  lowRank,
  reference,
  relativeError,
  solve,
  uniforms,
} from './support';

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

test('silrtc falls steadily to the optimum of its relaxation', () => {
  const { observed, alpha, relaxed } = reference('tensor-snn');
  const outcome = solve(dense(observed), 'silrtc', {
    weights: alpha,
    theta: alpha[0] / relaxed.beta[0],
    tol: 1e-10,
  });
  expectOptimum(outcome, relaxed);
  expect(outcome.history.objective.every((value, k, all) => k === 0 || value <= all[k - 1] + 1e-12)).toBe(
    true,
  );
});

test('falrtc comes within 1e-3 of the true optimum, and at a fixed θ has silrtc’s minimiser', () => {
  const { observed, alpha, objective, relaxed } = reference('tensor-snn');
  expectClose([solve(dense(observed), 'falrtc', { weights: alpha }).objective / objective], [1], 1e-3);
  expectClose(
    solve(dense(observed), 'falrtc', { weights: alpha, theta: 0.5, tol: 1e-8 }).values,
    relaxed.solution,
    1e-5,
  );
});

describe('tsvd', () => {
  const expected = reference('tensor-tnn');

  test('reaches the reference optimum, whichever way round the slices are', () => {
    expectOptimum(solve(dense(expected.observed), 'tsvd', { tol: 1e-10 }), expected);
    const flipped = (tensor) => tensor[0].map((_, j) => tensor.map((row) => row[j]));
    expectOptimum(solve(dense(flipped(expected.observed)), 'tsvd', { tol: 1e-10 }), {
      ...expected,
      solution: flipped(expected.solution),
    });
  });

  test('recovers a low-rank tensor of five axes', () => {
    const { data, truth } = lowRank([16, 17, 3, 4, 2], 1, 0.3);
    expect(relativeError(solve(data, 'tsvd').values, truth)).toBeLessThan(1e-5);
  });
});

test.each(['halrtc', 'tsvd', 'nuclear-exact'])(
  '%s passes from float32 to float64 on a large problem',
  (method) => {
    const { data, truth } = lowRank([70, 60, 15], 2, 0.4);
    expect(relativeError(solve(data, method, { tol: 1e-9 }).values, truth)).toBeLessThan(1e-7);
  },
);

test.each([
  ['cp', 3],
  ['tucker', [3, 3, 3, 3]],
])('%s finds the rank of a tensor, and recovers it', (method, rank) => {
  const { data, truth } = lowRank([12, 11, 10, 9], 3, 0.6);
  const { chosen, values } = solve(data, method);
  expect(chosen.params.rank).toEqual(rank);
  expect(relativeError(values, truth)).toBeLessThan(3e-3);
});

test.each([0, 1, 2, 3, 4, 5])('cp finds weak products beside strong ones, from seed %i', (seed) => {
  const next = uniforms(seed + 1);
  const vectors = [1, 0.5, 0.2, 0.1].map((size) =>
    [size, 1, 1].map((scale) => Array.from({ length: 16 }, () => scale * (2 * next() - 1))),
  );
  const truth = Float64Array.from({ length: 16 ** 3 }, (_, at) =>
    vectors.reduce((total, [a, b, c]) => total + a[at >> 8] * b[(at >> 4) & 15] * c[at & 15], 0),
  );
  const values = truth.map((value) => (next() < 0.7 ? NaN : value));
  const data = { layout: 'dense', kind: 'tensor', shape: [16, 16, 16], values };
  expect(relativeError(solve(data, 'cp', { rank: 4, lambda: 1e-3 }).values, truth)).toBeLessThan(1e-3);
});

test('lrtc-tnn recovers a tensor from fewer entries than halrtc needs', () => {
  const { data, truth } = lowRank([25, 25, 25], 3, 0.85);
  expect(relativeError(solve(data, 'halrtc').values, truth)).toBeGreaterThan(0.3);
  expect(relativeError(solve(data, 'lrtc-tnn').values, truth)).toBeLessThan(0.1);
});

test('tctv restores a smooth picture with whole rows missing, which halrtc cannot', () => {
  const next = uniforms(1);
  const truth = Float64Array.from(
    { length: 40 * 48 * 3 },
    (_, at) => Math.sin(Math.floor(at / 144) / 7 + (at % 3)) * Math.cos((at % 144) / 25),
  );
  const values = truth.map((value, at) => (Math.floor(at / 144) % 9 === 4 || next() < 0.6 ? NaN : value));
  const error = (method) =>
    relativeError(
      solve({ layout: 'dense', kind: 'tensor', shape: [40, 48, 3], values }, method).values,
      truth,
    );
  expect(error('tctv')).toBeLessThan(0.05);
  expect(error('halrtc')).toBeGreaterThan(0.25);
});
