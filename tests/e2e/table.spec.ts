import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from './app';

const cellsOf = (text) =>
  String(text)
    .trim()
    .split('\n')
    .map((line) => line.split(','));

test('a CSV with gaps is completed, exported, saved and reopened', async ({ app, launch }, info) => {
  // Real measurements, with the flipper length of every fifth penguin taken out.
  const truth = cellsOf(readFileSync('assets/examples/penguins.csv'));
  const FLIPPER = 4;
  const removed = (row) => row % 5 === 1 && truth[row][FLIPPER] !== 'NA';
  const given = truth.map((cells, row) => (removed(row) ? cells.with(FLIPPER, '') : cells));
  const input = info.outputPath('penguins.csv');
  writeFileSync(input, `${given.map((cells) => cells.join(',')).join('\n')}\n`);

  await app.import(input);
  await app.page.getByLabel('Percent to hide').fill('10');
  await app.button('Hide at random').click();
  for (const method of ['auto', 'soft-impute', 'column-mean']) await app.complete(method);
  for (const run of ['Auto', 'Soft-impute', 'Column mean'])
    await expect(app.row(run)).toContainText('Converged');
  const [item] = (await app.project()).items;
  const [auto, , mean] = item.runs.map(({ outcome }) => outcome.scores.rmse);
  expect(auto).toBeLessThan(0.9 * mean);

  const flipperError = (cells) => {
    const errors = truth.flatMap((row, k) => (removed(k) ? [cells[k][FLIPPER] - row[FLIPPER]] : []));
    return Math.hypot(...errors) / Math.sqrt(errors.length);
  };
  const bytes = await app.export('Auto', info.outputPath('filled.csv'));
  const filled = cellsOf(bytes);
  expect(
    filled.map((cells, row) =>
      cells.map((cell, col) => (['', 'NA'].includes(given[row][col]) ? given[row][col] : cell)),
    ),
  ).toEqual(given);
  expect(filled.filter((cells, row) => removed(row) && !(cells[FLIPPER] > 150))).toEqual([]);
  const baseline = cellsOf(await app.export('Column mean', info.outputPath('mean.csv')));
  expect(flipperError(filled)).toBeLessThan(0.7 * flipperError(baseline));

  const path = info.outputPath('penguins.lacuna');
  const [{ runs }] = (await app.project()).items;
  await app.save(path);
  const reopened = await launch(path);
  await expect(reopened.pane('Auto, refitted')).toBeVisible();
  expect((await reopened.project()).items[0].runs).toEqual(runs);
  expect((await reopened.export('Auto', info.outputPath('again.csv'))).equals(bytes)).toBe(true);
});

test('a wrong parameter is named and starts nothing', async ({ app }) => {
  await app.page.getByRole('button', { name: 'Penguins' }).click();
  await app.complete('als', { Rank: 'many' });
  await expect(app.page.getByRole('alert')).toContainText('rank must be a whole number');
  expect((await app.project()).items[0].runs).toEqual([]);
});
