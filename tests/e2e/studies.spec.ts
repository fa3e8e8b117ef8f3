import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from './app';

const latest = async (app) => (await app.project()).studies.at(-1);
const findings = (app) => app.page.getByRole('region', { name: 'Findings' });

async function choose(app, name, fields = {}) {
  await app.menu('studies');
  await expect(app.button('All studies').or(app.page.getByText('On generated data'))).toBeVisible();
  if (await app.button('All studies').isVisible()) await app.button('All studies').click();
  await app.page
    .getByRole('main')
    .getByRole('button', { name: new RegExp(`^${name}`) })
    .click();
  for (const [label, value] of Object.entries(fields))
    await app.page.getByLabel(label, { exact: true }).fill(value);
}

async function finish(app) {
  await expect(app.page.getByRole('heading', { name: 'Findings', exact: true })).toBeVisible();
}

test('a study is stopped, saved, reopened, resumed and exported', async ({ launch }, info) => {
  let app = await launch();
  await app.resize(1024, 700);
  await choose(app, 'Phase diagram', { 'Size n': '3', Steps: '4', Trials: '100' });
  await app.button('Run').click();
  await expect(app.page.getByRole('alert')).toContainText('size must be a whole number from 8');
  await app.page.getByLabel('Size n').fill('16');
  await app.button('Run').click();
  await expect(findings(app)).toContainText('degree of freedom');
  await app.button('Stop').click();
  await expect(app.button('Resume')).toBeVisible();
  await app.review('study-stopped');
  const stopped = await latest(app);
  await app.save(info.outputPath('study.lacuna'));

  app = await launch(info.outputPath('study.lacuna'));
  await app.button('Resume').waitFor();
  expect(await latest(app)).toEqual(stopped);
  await app.button('Resume').click();
  await expect.poll(async () => (await latest(app)).done).toBeGreaterThan(stopped.done);
  await app.page.getByLabel('Trials').fill('1');
  await app.button('Run').click();
  await finish(app);
  for (const [format, start] of [
    ['PNG', '\x89PNG'],
    ['CSV', 'panel,'],
  ]) {
    const path = info.outputPath(`diagram.${format.toLowerCase()}`);
    await app.answer({ save: path });
    await app.button(`Export diagram as ${format}`).click();
    await expect(app.page.getByRole('status')).toContainText(`Exported diagram.${format.toLowerCase()}`);
    expect(readFileSync(path, 'latin1').startsWith(start)).toBe(true);
  }
  await app.page.getByRole('button', { name: 'Remove Phase diagram' }).click();
  await app.page.getByText('On generated data').waitFor();
  await app.menu('undo');
  await finish(app);
  expect(app.faults).toEqual([]);
});

test('a cell or a point on a generated dataset opens its run', async ({ app }) => {
  await app.resize(1024, 700);
  await choose(app, 'Generate a dataset', {
    Rows: '40',
    Columns: '30',
    Rank: '2',
    Noise: '0.1',
    'Share known': '0.6',
  });
  await app.review('study-catalogue');
  await app.button('Generate').click();
  await expect.poll(async () => (await app.project()).items.length).toBe(1);
  expect(await app.hiddenCount()).toBe(480);

  await choose(app, 'Benchmark', { Seeds: '1', 'Shares hidden': '0.5' });
  for (const method of ['auto', 'halrtc', 'biharmonic']) await app.button(method).click();
  await app.select({ 'Add to Methods': 'soft-impute' });
  await expect(app.page.getByLabel('Add to Methods')).toHaveValue('');
  await app.button('Run').click();
  await finish(app);
  await app.review('study-benchmark');
  const cell = app.page
    .getByRole('table', { name: 'RMSE' })
    .getByRole('row', { name: '50% random' })
    .getByRole('button')
    .last();
  const shown = await cell.textContent();
  await cell.click();
  const [run] = await app.ended(1);
  expect([run.settings.method, run.outcome.scores.rmse.toPrecision(4)]).toEqual(['soft-impute', shown]);

  await choose(app, 'Regularisation path', { 'Values of λ': '4' });
  await app.button('Run').click();
  await finish(app);
  await app.page.getByRole('button', { name: 'Open the run' }).nth(2).press('Enter');
  expect((await app.ended(2))[1].settings.params.lambda).toBeGreaterThan(0);
});

test('a text of one’s own gives word vectors, and other words need no new fit', async ({ app }, info) => {
  const text = info.outputPath('essay.txt');
  writeFileSync(
    text,
    Buffer.from(`\ufeff${readFileSync('assets/texts/opticks.txt', 'utf8').slice(0, 200_000)}`, 'utf16le'),
  );
  await choose(app, 'Word vectors', { Vocabulary: '200', 'Ranks to test': '3' });
  await app.attach('Choose a text…', text);
  await app.page.getByText('essay.txt').waitFor();
  await app.button('Run').click();
  await finish(app);
  await app.page.getByLabel('Words to look up').fill('prism');
  await app.button('Run').click();
  await expect(app.page.getByRole('row')).toHaveCount(2);
  expect(await latest(app)).toMatchObject({ text: 'essay.txt', state: 'done' });
});

test('editing a cell of a small matrix is answered at once', async ({ app }) => {
  await choose(app, 'Where the trace norm fails');
  await app.button('Run').click();
  await expect(findings(app)).toContainText('puts 1.893 in the gap');
  const cell = app.page.getByLabel('First matrix, row 4, column 2');
  await cell.fill('2');
  await cell.press('Tab');
  await expect(findings(app)).toContainText(/puts 2 in the gap.* the rank is 1 or 2/);
});
