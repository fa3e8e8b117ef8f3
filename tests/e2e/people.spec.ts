/** Three people's whole jobs, in the smallest window, with every view checked by axe in both themes. */
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { expect, test } from './app';

test.beforeEach(({ app }) => app.resize(1024, 700));

async function share(app, entry) {
  await app.button('Share').click();
  await app.page.getByRole('button', { name: entry }).click();
}

async function write(app, action, path) {
  await app.answer({ save: path });
  await app.button(action).click();
  await expect.poll(() => existsSync(path)).toBe(true);
  return readFileSync(path);
}

test('an analyst gets a spreadsheet back complete, with no parameter to choose', async ({ app }, info) => {
  const { page } = app;
  const lines = readFileSync('assets/examples/penguins.csv', 'utf8').trim().split('\n');
  const given = lines.filter((line) => !line.includes('NA')).map((line) => line.split(','));
  const isGap = (row, col) => row > 0 && col >= 2 && col <= 6 && (3 * row + col) % 13 === 0;
  const path = info.outputPath('penguins.csv');
  writeFileSync(
    path,
    given.map((cells, row) => cells.map((cell, col) => (isGap(row, col) ? '' : cell))).join('\n'),
  );

  await app.review('welcome');
  await app.drop(path);
  await expect(app.button('Import')).toBeEnabled();
  await app.review('import');
  await app.confirm();
  await app.pane('Data and mask').hover();
  await app.review('table');
  await app.button('Complete').click();
  const [run] = await app.ended(1);
  await expect(app.row('Auto').getByRole('img', { name: new RegExp(run.verdict.level, 'i') })).toBeVisible();
  await app.pane('Auto').waitFor();
  await app.review('table-compare');
  await app.page.getByRole('button', { name: /^Details of Auto(:|$)/ }).click();
  await app.review('run-details');
  await app.confirm('Close');
  await app.button('Trust').click();
  for (const question of ['Verdict', 'Intervals', 'Measure', 'Gaps', 'Rank', 'Uniqueness']) {
    await page.getByRole('group', { name: 'Question' }).getByRole('button', { name: question }).click();
    await expect(page.getByRole('main').locator('progress, [aria-busy="true"]')).toHaveCount(0);
    await app.review(`trust-${question.toLowerCase()}`);
  }
  await app.button('Compare').click();

  await app.button('Export Auto').click();
  await app.review('export');
  const filled = String(await write(app, 'Export…', info.outputPath('filled.csv')))
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  const errors = [];
  given.forEach((cells, row) =>
    cells.forEach((cell, col) => {
      if (isGap(row, col) && col === 6) expect(['male', 'female']).toContain(filled[row][col]);
      else if (isGap(row, col)) errors.push(Math.abs(filled[row][col] / cell - 1));
      else expect(filled[row][col]).toBe(cell);
    }),
  );
  expect(errors.reduce((sum, error) => sum + error) / errors.length).toBeLessThan(0.08);

  await app.button('Regression').click();
  await app.button('Fit').click();
  await page.getByRole('main').locator('canvas').first().waitFor();
  await app.review('regression');
  await page.keyboard.press('ControlOrMeta+/');
  await app.review('shortcuts');
});

test('an imaging researcher masks a picture and compares methods down to the pixel', async ({
  app,
}, info) => {
  const { page } = app;
  await app.example('A scratched cat');
  await app.button('New mask').click();
  await page.getByLabel('Name of the mask').fill('Lettering');
  await app.select({ 'What to hide': { label: 'Text' } });
  await app.button('Hide at random').click();
  await expect.poll(() => app.hiddenCount()).toBeGreaterThan(0);
  await app.pane('Data and mask').hover();
  await app.review('mask');

  await app.complete('biharmonic');
  await app.complete('halrtc', { 'Iteration limit': '15' });
  const runs = await app.ended(2);
  expect(runs.map(({ mask }) => mask.name)).toEqual(['Lettering + Scratches', 'Lettering + Scratches']);
  await app.review('compare');
  for (const [view, charts] of [
    ['Wipe', 'Curves'],
    ['Error maps', 'Errors'],
    ['Difference', 'Spectrum'],
  ]) {
    await app.button(view).click();
    await app.button(charts).click();
    await app.review(`compare-${charts.toLowerCase()}`);
  }

  await app.button('Side by side').click();
  await app.button('Runs').click();
  await app.button('Show the numbers').click();
  await app.pane('HaLRTC').hover();
  const readout = app.pane('HaLRTC').locator('..').locator('[data-readout]');
  await expect(readout).toContainText(/Row \d+, column \d+ \d+, \d+, \d+/);
  const [row, col, ...colour] = (await readout.textContent()).match(/\d+/g).map(Number);
  await app.review('compare-pixels');
  await app.button('Export HaLRTC').click();
  await page.getByRole('radio', { name: /as tested/ }).check();
  const { data, width } = decode(await write(app, 'Export…', info.outputPath('cat.png')));
  const place = 3 * ((row - 1) * width + col - 1);
  expect([...data.subarray(place, place + 3)]).toEqual(colour);

  await page.evaluate(() => window.lacuna.call('openExample', { id: 'tensor' }));
  await app.pane('Data and mask').click();
  await app.review('tensor');
  await app.attach('Import a mask', 'assets/examples/flag.png');
  await app.pane('Mask preview').waitFor();
  await app.review('mask-import');
  await app.confirm('Cancel');
  await page.evaluate(() => window.lacuna.call('openExample', { id: 'ratings' }));
  await app.pane('Data and mask').click();
  await app.review('ratings');
});

test('a student sees a converged solver fail, and sends the project to a colleague', async ({
  app,
  launch,
}, info) => {
  const { page } = app;
  await app.example('The lost emblem');
  const [run] = await app.ended(1);
  expect(run.outcome.stop).toBe('converged');
  expect(run.outcome.scores.rmse).toBeGreaterThan(100);
  await app.review('flag');

  await app.menu('studies');
  await page.getByRole('button', { name: /^Generalisation/ }).waitFor();
  await app.review('studies');
  await page.getByRole('button', { name: /^Generalisation/ }).click();
  await app.review('study-form');
  await page.getByLabel('Size n', { exact: true }).fill('20');
  await page.keyboard.press('ControlOrMeta+Enter');
  await page.getByRole('main').getByRole('figure').first().waitFor();
  await expect(app.button('Stop')).toHaveCount(0);
  await app.review('study');

  await app.button('Project notes').click();
  await page.getByLabel('Notes', { exact: true }).fill('The emblem is lost.');
  await app.review('notes');
  await app.confirm('Done');
  const notes = async () => (await app.project()).notes;
  await expect.poll(notes).toBe('The emblem is lost.');
  await app.button('Undo').click();
  await expect.poll(notes).toBe('');
  await app.button('Redo').click();

  await share(app, 'Export a report');
  await app.review('report');
  expect(String(await write(app, 'Export…', info.outputPath('report.html')))).toContain(
    'The emblem is lost.',
  );
  await share(app, 'Save a copy to share');
  await expect(page.getByRole('dialog')).toContainText('flag.png');
  await app.review('copy');
  await write(app, 'Save a copy…', info.outputPath('flag.lacuna'));
  await app.menu('help');
  await app.review('manual');

  const colleague = await launch(info.outputPath('flag.lacuna'));
  await expect.poll(async () => (await colleague.project()).notes).toBe('The emblem is lost.');
  await expect(colleague.page.getByRole('navigation')).toContainText('Generalisation');
  expect((await colleague.project()).items[0].runs[0].outcome.scores).toEqual(run.outcome.scores);
});
