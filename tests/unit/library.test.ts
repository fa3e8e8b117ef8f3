import { Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { complete, InputError } from '../../dist/library.js';
import { expectClose, lowRank, relativeError, sparse } from './support';

const { data, truth } = lowRank([40, 30], 2, 0.3);
const rows = Matrix.from1DArray(40, 30, Array.from(data.values));

test.each([
  ['nested arrays', rows.to2DArray().map((row) => row.map((value) => (Number.isNaN(value) ? null : value)))],
  ['a flat array with a shape', { values: data.values, shape: data.shape }],
  ['an ml-matrix Matrix', rows],
])('it completes %s with no options', async (_name, input) => {
  const { values, shape, report } = await complete(input);
  expect(shape).toEqual([40, 30]);
  expect(report.method).toBe('auto');
  expect(relativeError(values, truth)).toBeLessThan(0.02);
});

test('it predicts pairs from triplets', async () => {
  const { rows, cols, values } = sparse(data);
  const gap = data.values.findIndex(Number.isNaN);
  const predict = [[Math.floor(gap / 30), gap % 30]];
  const options = { method: 'als', params: { rank: 2, lambda: 1e-6 }, scale: 'none', predict };
  expectClose((await complete({ rows, cols, values }, options)).values, [truth[gap]], 1e-3);
});

test('a signal aborts a run that is under way', async () => {
  const controller = new AbortController();
  const endless = { method: 'als', params: { rank: 5, lambda: 0, tol: 0, maxIterations: 1e6 } };
  const running = complete(rows, {
    ...endless,
    signal: controller.signal,
    onProgress: () => controller.abort(),
  });
  await expect(running).rejects.toMatchObject({ name: 'AbortError' });
});

test.each([
  [[[1, 2], [3]], 'differ in length'],
  [[[1, 'two']], 'not a finite number'],
  [{ values: [1, 2, 3], shape: [2, 2] }, 'does not fit'],
  [[[null, null]], 'No entry is known'],
])('%j is refused', async (input, cause) => {
  await expect(complete(input)).rejects.toSatisfy(
    (error) => error instanceof InputError && error.message.includes(cause),
  );
});
