import { EigenvalueDecomposition, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { iterate } from '../../solvers/methods/driver';
import { descend, flattest } from '../../solvers/methods/factorised/factor-gd';
import { Landscape } from '../../solvers/methods/factorised/landscape';
import { knownMatrix } from '../../solvers/problem/problem';
import { mirrored } from '../../solvers/problem/symmetric';
import { Random } from '../../solvers/random';
import {
  dense,
  expectClose,
  gaussianLowRank,
  lowRank,
  normals,
  randomMl,
  relativeError,
  solve,
  toHeap,
  toMl,
  uniforms,
} from './support';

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

/** ZZᵀ, with only its upper triangle given. */
function semidefinite(size, rank, missing, seed) {
  const z = Matrix.rand(size, rank, { random: normals(seed) });
  const truth = z.mmul(z.transpose());
  const next = uniforms(seed + 1);
  return {
    truth,
    data: dense(
      truth.to2DArray().map((row, i) => row.map((value, j) => (j < i || next() < missing ? null : value))),
    ),
  };
}

const random = new Random(1, 'start');

test.each([true, false])('gradient and Hessian match finite differences (symmetric: %s)', (symmetric) => {
  const problem = symmetric ? mirrored(semidefinite(9, 2, 0.4, 1).data) : lowRank([9, 7], 2, 0.4).data;
  const landscape = new Landscape(knownMatrix(problem), 3, symmetric, { alpha: 0.9 });
  const [x, direction] = [1, 2].map((seed) => randomMl(landscape.size, 3, seed).mul(2));
  const at = (shift) => {
    const point = toHeap(direction.clone().mul(shift).add(x));
    return { point, value: landscape.value(point), gradient: toMl(landscape.gradient(point)) };
  };
  const [below, above, here] = [-1e-5, 1e-5, 0].map(at);
  expect(landscape.penalty(here.point)).toBeGreaterThan(0);
  expectClose([here.gradient.dot(direction)], [(above.value - below.value) / 2e-5], 1e-6);
  expectClose(
    toMl(landscape.curvature(here.point, toHeap(direction))),
    above.gradient.sub(below.gradient).div(2e-5),
    1e-6,
  );
});

describe('with everything known, rank 1 and ‖z‖ = 1', () => {
  const z = Matrix.columnVector([0.5, -0.5, 0.5, 0.5]);
  const landscape = new Landscape(knownMatrix(dense(z.mmul(z.transpose()).to2DArray())), 1, true, {
    lambda: 0,
  });

  test('the spectrum at z is 2, …, 2, 4', () => {
    const x = toHeap(z);
    landscape.value(x);
    const hessian = Matrix.eye(4)
      .to2DArray()
      .map((unit) => toMl(landscape.curvature(x, toHeap(Matrix.columnVector(unit)))).to1DArray());
    expectClose(new EigenvalueDecomposition(hessian).realEigenvalues.sort(), [2, 2, 2, 4], 1e-12);
  });

  test('0 is a saddle of curvature −2, which the descent leaves', () => {
    const x = toHeap(Matrix.zeros(4, 1));
    landscape.value(x);
    expectClose([flattest(landscape, x, random, toHeap(z)).value], [-2], 1e-12);
    expect([...iterate(descend(landscape, x, 1e-10, random), { tol: 1e-10 })].length).toBeGreaterThan(1);
    expectClose(toMl(x).mmul(toMl(x).transpose()), z.mmul(z.transpose()), 1e-9);
  });
});

test('too few entries leave a spurious minimum', () => {
  const isKnown = (i, j) => i < 3 === j < 3 || i * j === 6;
  const ones = Array.from({ length: 6 }, (_, i) =>
    Array.from({ length: 6 }, (_, j) => (isKnown(i, j) ? 1 : null)),
  );
  const landscape = new Landscape(knownMatrix(dense(ones)), 1, true, { lambda: 0 });
  const x = toHeap(Matrix.columnVector([1, 1, 1, -1, -1, -1]));
  const last = [...iterate(descend(landscape, x, 1e-8, random), { tol: 1e-8 })].at(-1);
  const [a, b] = [1.046311, 0.674917];
  expectClose([...x.data, last.objective], [a, a, b, -b, -a, -a, 2.796244], 1e-6);
  expectClose([last.summary().facts[0].value], [2.0314], 1e-4);
});

describe.each(['gd', 'sgd'])('factor-gd by %s', (optimiser) => {
  test('recovers 40×40 of rank 2 from half its entries, from 10 of 10 starts', () => {
    const { data, truth } = semidefinite(40, 2, 0.5, 3);
    for (let seed = 0; seed < 10; seed++) {
      const outcome = solve(data, 'factor-gd', { rank: 2, form: 'symmetric', optimiser }, { seed });
      expect(outcome).toMatchObject({ stop: 'converged', warnings: [] });
      expect(relativeError(outcome.values, truth)).toBeLessThan(1e-6);
      // Rotating the factor changes nothing, so one direction is flat.
      expectClose([outcome.facts[0].value], [0], 1e-4);
    }
  });

  test('recovers a rectangular matrix', () => {
    const { data, truth } = gaussianLowRank(50, 35, 3, 0.5);
    const { values, history } = solve(data, 'factor-gd', { rank: 3, optimiser });
    expect(relativeError(values, truth)).toBeLessThan(1e-6);
    if (optimiser === 'sgd') expect(history.objective[99]).toBeLessThan(history.objective[0] / 5);
  });
});

test('factor-gd warns of a row limit that biases it, and refuses what is not symmetric', () => {
  const { data } = gaussianLowRank(12, 12, 1, 0.2);
  expect(solve(data, 'factor-gd', { rank: 1, alpha: 0.3 }).warnings[0]).toContain('biased');
  expect(() => solve(data, 'factor-gd', { rank: 1, form: 'symmetric' })).toThrow('not symmetric');
});
