import { readFileSync, writeFileSync } from 'node:fs';
import { Random } from '../../solvers/random';
import { expect, test } from './app';

function tableFile(name, rows) {
  const path = test.info().outputPath(name);
  writeFileSync(path, rows.map((row) => row.map((cell) => cell ?? '').join()).join('\n'));
  return path;
}

test('a table gets a verdict by column, intervals on hover, and a list of what to measure', async ({
  app,
}) => {
  const { page } = app;
  const random = new Random(1, 'sample');
  const rows = Array.from({ length: 200 }, (_, row) => {
    const size = random.normal();
    const cells = [1, 2, 3, 4, 5, 6, 7].map((gain) => gain * (size + 0.05 * random.normal()));
    return [...cells, random.normal()].map((cell, col) =>
      (row + 3 * col) % 10 === 0 ? null : cell.toFixed(3),
    );
  });
  await app.import(tableFile('plants.csv', [[...'abcdefg', 'luck'], ...rows]));
  await app.button('Trust').click();
  await expect(page.getByText('Known entries', { exact: true })).toBeVisible();
  await app.pane('Map of the gaps').waitFor();

  await app.complete('gaussian-em');
  await app.ended(1);
  await app.button('Trust').click();
  await app.button('Verdict').click();
  await expect(page.getByRole('list', { name: 'Reasons' })).toContainText('1 column is filled no better');
  await expect(
    page.getByRole('row', { name: 'luck' }).getByRole('img', { name: 'Unreliable' }),
  ).toBeVisible();
  await app.review('trust-verdict');

  await app.button('Intervals').click();
  await app.pane('Map of the errors').hover({ position: { x: 150, y: 38 } });
  const readout = page.locator('[data-interval]');
  await expect(readout).toContainText('90% interval');
  const [lower, upper] = /(\S+) to (\S+)/
    .exec(await readout.locator('b').last().innerText())
    .slice(1)
    .map(Number);
  expect(Math.abs((lower + upper) / 2 - rows[0][6] / 7)).toBeLessThan(0.2);
  expect(upper - lower).toBeLessThan(0.5);

  await app.button('Measure').click();
  await expect(page.locator('aside ol button').first()).toContainText('luck');
  const list = test.info().outputPath('next.csv');
  await app.answer({ save: list });
  await app.button('Export…').click();
  await expect(page.getByRole('status')).toContainText('Exported next.csv');
  expect(readFileSync(list, 'utf8')).toMatch(/^row,column,expected error\n\d+,luck,/);

  await app.button('Rank').click();
  await expect(page.getByText('Theory bounds the gap')).toBeVisible();
  await app.review('trust-rank');
});

test('an open entry shows two answers, and a tie-break that is labelled as a convention', async ({ app }) => {
  const { page } = app;
  const { observed } = JSON.parse(readFileSync('tests/reference/shi-yu-eq4.json', 'utf8'));
  await app.import(tableFile('votes.csv', [[...'abc'], ...observed]));
  await app.button('Trust').click();
  await app.button('Uniqueness').click();
  await expect(page.getByText('These particular values leave 100% free')).toBeVisible();
  await app.button('Two answers').click();
  await app.pane('Another answer').waitFor();
  await expect
    .poll(async () => (await app.pixelsOf('One answer')) === (await app.pixelsOf('Another answer')))
    .toBe(false);
  await app.review('trust-answers');

  await app.button('Tie-break').click();
  await expect(page.getByText('chosen by convention, not inferred')).toBeVisible();
  const path = test.info().outputPath('settled.csv');
  await app.answer({ save: path });
  await app.button('Export…').click();
  await expect(page.getByRole('status')).toContainText('Exported settled.csv');
  expect(readFileSync(path, 'utf8')).toMatch(/\n1,2,3\n?$/);
});

test('a long analysis can be stopped and started again', async ({ app }) => {
  await app.example('A scratched cat');
  await app.button('Trust').click();
  await app.button('Uniqueness').click();
  await app.button('Stop').click();
  await app.button('Analyse').click();
  await expect(app.page.getByRole('progressbar', { name: 'Estimating the rank' })).toBeVisible();
  await app.button('Stop').click();
  await expect(app.page.getByText('The analysis was stopped.')).toBeVisible();
  expect((await app.project()).trust.progress).toBeUndefined();
});
