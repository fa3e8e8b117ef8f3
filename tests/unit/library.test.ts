import { Matrix } from 'ml-matrix';
import { expect, test } from 'vitest';
import { complete, InputError, regress } from '../../dist/library.js';
import { expectClose, lowRank, randomMl, reference, relativeError, sparse } from './support';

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

test('complete data is denoised, and an entry of weight 0 has no say', async () => {
  const spoiled = Matrix.from1DArray(40, 30, Array.from(truth)).set(3, 4, 1000);
  const weights = Matrix.ones(40, 30).set(3, 4, 0).to2DArray();
  const { values } = await complete(spoiled, {
    method: 'weighted-als',
    params: { rank: 2 },
    scale: 'none',
    weights,
  });
  expectClose(values, truth, 1e-6);
});

test('it fits a regression', async () => {
  const { x, y, z, cases } = reference('trace-regression-bilinear');
  expectClose(
    (await regress({ x, y, z }, { params: { lambda: cases[0].lambda } })).w.values,
    cases[0].solution,
    1e-5,
  );
  const [inputs, w] = [randomMl(30, 4), randomMl(4, 3, 2)];
  expectClose(
    (await regress({ x: inputs, outputs: inputs.mmul(w) }, { params: { lambda: 1e-9 } })).w.values,
    w,
    1e-6,
  );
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
