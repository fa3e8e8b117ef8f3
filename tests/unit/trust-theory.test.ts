import { Matrix, SingularValueDecomposition } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { svd } from '../../solvers/linalg/svd';
import { knownMatrix } from '../../solvers/problem/problem';
import { Random } from '../../solvers/random';
import {
  boundWorth,
  estimateSignNorm,
  sampleBound,
  signNormLimit,
  uniformBound,
} from '../../solvers/trust/bound';
import { coherence } from '../../solvers/trust/coherence';
import { expectClose, gaussianLowRank, reference, toHeap, uniforms } from './support';

describe('coherence', () => {
  test.each(reference('coherence').cases)('$name', (expected) => {
    const found = coherence(svd(toHeap(new Matrix(expected.matrix))), expected.rank);
    for (const [name, value] of Object.entries(found)) {
      expectClose(typeof value === 'number' ? [value] : value, [expected[name]], 1e-9);
    }
  });
});

describe('the generalisation bound', () => {
  const small = { rows: 100, cols: 100, known: 3000, radius: Math.sqrt(20000), maxFit: 1, maxValue: 1 };
  const large = { rows: 1000, cols: 1000, known: 5e5, radius: 1000, maxFit: 1, maxValue: 1 };

  test('has the worked values', () => {
    expect(uniformBound(small)).toBeCloseTo(1.8971034, 7);
    expect(uniformBound(large)).toBeCloseTo(0.3627084, 7);
    expect(sampleBound(large, 50)).toBeCloseTo(0.2 + 6 * Math.sqrt(Math.log(80) / 1e6), 12);
    expect(uniformBound({ ...large, candidates: 5 })).toBe(uniformBound({ ...large, delta: 0.01 }));
  });

  test('is labelled by what it promises', () => {
    expect(boundWorth(small, 0.2, uniformBound(small))).toBe('vacuous');
    expect(boundWorth(small, 0, uniformBound(small))).toBe('trivial');
    expect(boundWorth(large, 0.2, uniformBound(large))).toBe('informative');
  });

  test('estimates the norm of random signs below its proven limit', () => {
    const { data } = gaussianLowRank(40, 30, 1, 0.6);
    const next = uniforms(5);
    const norms = Array.from({ length: 20 }, () => {
      const signs = data.values.map((value) => (Number.isNaN(value) ? 0 : Math.sign(next() - 0.5)));
      return new SingularValueDecomposition(Matrix.from1DArray(40, 30, signs)).norm2;
    });
    const known = knownMatrix(data);
    const estimate = estimateSignNorm(known, new Random(1, 'start'));
    expect((20 * estimate) / norms.reduce((a, b) => a + b)).toBeCloseTo(1, 1);
    expect(estimate).toBeLessThan(signNormLimit(known));
  });
});
