import { CholeskyDecomposition, Matrix } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { scoped } from '../../solvers/engine/engine';
import { range } from '../../solvers/problem/result';
import { consistencyOf } from '../../solvers/regression/consistency';
import { designOf } from '../../solvers/regression/design';
import { Loss } from '../../solvers/regression/loss';
import { Estimator, regress } from '../../solvers/regression/regress';
import { dense, expectClose, normals, reference, relativeError, toHeap } from './support';

const general = reference('trace-regression-general');
const bilinear = reference('trace-regression-bilinear');

describe.each([
  ['general', general.cases, { form: 'general', matrices: dense(general.M), z: general.z }],
  [
    'bilinear',
    bilinear.cases,
    { form: 'bilinear', x: dense(bilinear.x), y: dense(bilinear.y), z: bilinear.z },
  ],
])('%s measurements', (_name, cases, measurements) => {
  test.each(cases)(
    'λ = $lambda, γ = $gamma reaches the reference',
    ({ lambda, gamma, solution, objective, rank, lambdaMax }) => {
      const fit = regress(measurements, { lambda, gamma }, 0);
      expect(fit).toMatchObject({ stop: 'converged', rank });
      expectClose([fit.objective / objective], [1], 1e-7);
      expectClose(fit.w.values, solution, 1e-5);
      if (lambdaMax) expectClose([fit.path[0].lambda], [lambdaMax], 1e-8);
    },
  );
});

test.each(['lasso-embedding', 'group-lasso-embedding'])('%s', (name) => {
  const { x, z, lambda, groups, coefficients, solution, objective } = reference(name);
  const groupOf = groups && x[0].map((_, col) => groups.findIndex((group) => group.includes(col)));
  const fit = regress({ form: 'grouped', x: dense(x), z, groups: groupOf }, { lambda }, 0);
  expectClose(fit.coefficients, coefficients, 1e-5);
  expectClose(fit.w.values, solution, 1e-5);
  expectClose([fit.objective / objective], [1], 1e-7);
});

function draw({ sigmaXX, sigmaYY, W }, count, seed) {
  const random = normals(seed);
  const [x, y] = [sigmaXX, sigmaYY].map((sigma) =>
    Matrix.rand(count, 4, { random }).mmul(
      new CholeskyDecomposition(sigma).lowerTriangularMatrix.transpose(),
    ),
  );
  const z = x
    .mmul(W)
    .mul(y)
    .sum('row')
    .map((value) => value + random());
  const grid = (ml) => ({ shape: [count, 4], values: ml.to1DArray() });
  return { form: 'bilinear', x: grid(x), y: grid(y), z };
}

describe.each(['bach-design-consistent', 'bach-design-inconsistent'])('%s', (name) => {
  const design = reference(name);

  test('has the reference Λ', () => {
    const covariance = toHeap(new Matrix(design.sigmaXX).kroneckerProduct(design.sigmaYY));
    const { norm, embedded } = consistencyOf(covariance, toHeap(new Matrix(design.W)), 2);
    expectClose([norm], [design.lambdaNorm], 1e-9);
    expectClose(embedded, design.lambdaEmbedded, 1e-9);
  });

  test.each([100, 1000, 10_000])(
    'finds rank 2 as often as the reference does, from %i measurements',
    (count) => {
      const REPEATS = 60;
      const GAMMAS = [0, 0.5, 1];
      const hits = [0, 0, 0];
      for (let seed = 0; seed < REPEATS; seed++) {
        scoped(() => {
          const loss = new Loss(designOf(draw(design, count, seed)), range(count));
          GAMMAS.forEach((gamma, k) => {
            const estimator = new Estimator(loss, gamma);
            const lambda = count ** (gamma === 0 ? -1 / 3 : -1 / 2 - gamma / 4);
            if (estimator.spectrum(estimator.solve(lambda).w).rank === 2) hits[k]++;
          });
        });
      }
      const expected = GAMMAS.map(
        (gamma) =>
          design.simulation.find((row) => row.n === count && row.gamma === gamma).scheduled.rankCorrect,
      );
      expectClose(
        hits.map((hit) => hit / REPEATS),
        expected,
        0.15,
      );
    },
  );
});

test('with no λ given it recovers W and an intercept, at any scale, leaving out rows with gaps', () => {
  const design = reference('bach-design-consistent');
  const measurements = draw(design, 3000, 1);
  for (const [scale, gamma] of [
    [1e-6, 0],
    [1e6, 1],
  ]) {
    const z = measurements.z.map((value) => scale * (value + 7)).with(5, NaN);
    const fit = regress({ ...measurements, z }, { gamma, intercept: 'on' }, 0);
    expect(fit).toMatchObject({ stop: 'converged', count: 2999 });
    expect(
      relativeError(
        fit.w.values.map((value) => value / scale),
        design.W,
      ),
    ).toBeLessThan(0.08);
    expect(fit.intercept / scale).toBeCloseTo(7, 0);
  }
});
