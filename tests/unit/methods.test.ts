import { Matrix, solve as solveLinear } from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { dense, expectClose, lowRank, relativeError, solve, uniforms } from './support';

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

  test('uses the entrant with the least held-out error', () => {
    const { trials } = solve(lowRank([20, 20, 12], 2, 0.4).data, 'auto', {}, { scale: 'auto' });
    const finalists = trials.filter(({ fate }) => fate === 'used' || fate === 'beaten');
    expect(finalists.length).toBeGreaterThan(1);
    expect(finalists.toSorted((a, b) => a.error - b.error)[0].fate).toBe('used');
  });
});
