import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { decode, encode } from 'fast-png';
import { decodeNpy, encodeNpy } from '../../src-main/formats/arrays/npy';
import { expect, test } from './app';

const grid = (rows, cols, cell) =>
  Array.from({ length: rows }, (_, i) => Array.from({ length: cols }, (_, j) => cell(i, j)));
const text = (rows, separator = ',') => rows.map((cells) => `${cells.join(separator)}\n`).join('');
const numbersIn = (bytes) =>
  String(bytes)
    .trim()
    .split('\n')
    .map((line) => line.split(',').map(Number));
/** Of rank 1. */
const smooth = (i, j) => (1 + (i % 7) / 4) * (2 + j / 8);

function write(info, name, contents) {
  writeFileSync(info.outputPath(name), contents);
  return info.outputPath(name);
}

test('the preview asks about a code, and its choices can be changed', async ({ app }, info) => {
  const { page } = app;
  const rows = grid(40, 4, (i, j) =>
    j === 1 && i % 4 === 0 ? '-9999' : String(smooth(i, j)).replace('.', ','),
  );
  const input = write(info, 'survey.csv', `Survey of 2024\n${text([['a', 'b', 'c', 'd'], ...rows], ';')}`);
  await app.drop(input);
  const dialog = page.getByRole('dialog');
  await expect(dialog.getByLabel('Separator')).toHaveValue(';');
  await expect(dialog.getByLabel('Decimal mark')).toHaveValue(',');
  await expect(dialog.getByLabel('Title rows')).toHaveValue('1');
  await expect(dialog.getByLabel('Question')).toContainText('-9999');
  await expect(app.button('Import')).toBeDisabled();
  await dialog.getByLabel('Question').getByRole('button').first().click();
  await expect(dialog).toContainText('40 × 4 · 6.3% missing');

  await app.select({ 'Role of d': 'ignored' });
  await expect(dialog).toContainText('40 × 3 · 8.3% missing');
  await dialog.getByLabel('Missing codes of a').fill('2,5');
  await page.keyboard.press('Enter');
  await expect(dialog).toContainText('40 × 3 · 13.3% missing');
  await app.confirm();
  await app.complete('als');
  const bytes = await app.export('Alternating least squares', info.outputPath('out.csv'), {
    'Separator and numbers': ',',
  });
  expect(String(bytes)).toContain('a,b,c\r\n');

  const original = readFileSync(input);
  await app.answer({ save: input, button: 1 });
  await app.button('Export Alternating least squares').click();
  await app.confirm('Export…');
  await expect.poll(async () => (await app.answer({})).asked).toEqual(['Replace your input survey.csv?']);
  expect(readFileSync(input).equals(original)).toBe(true);
});

test('a pasted table is previewed, and can be cancelled', async ({ app }) => {
  await app.electron.evaluate(({ clipboard }) => clipboard.writeText('x\ty\tz\n1.5\t2\t\n4\t5.5\t6\n'));
  for (const [action, count] of [
    ['Cancel', 0],
    ['Import', 1],
  ]) {
    await app.page.keyboard.press('ControlOrMeta+v');
    await expect(app.page.getByRole('dialog')).toContainText('2 × 3 · 16.7% missing');
    await app.confirm(action);
    await expect.poll(async () => (await app.project()).items).toHaveLength(count);
  }
});

test('a mask of another size is fitted either way round, and exported', async ({ app }, info) => {
  const picture = (width, height, level) =>
    encode({ width, height, channels: 1, data: Uint8Array.from(grid(height, width, level).flat()) });
  await app.choose(
    write(
      info,
      'picture.png',
      picture(40, 20, (i, j) => i + j),
    ),
  );
  await app.attach(
    'Import a mask',
    write(
      info,
      'mask.png',
      picture(20, 10, (_, j) => (j < 5 ? 255 : 0)),
    ),
  );
  const dialog = app.page.getByRole('dialog');
  await expect(dialog).toContainText('25% missing');
  await expect(app.pane('Mask preview')).toBeVisible();
  const white = await app.pixelsOf('Mask preview');
  await app.button('Black or zero').click();
  await expect(dialog).toContainText('75% missing');
  await expect.poll(() => app.pixelsOf('Mask preview')).not.toBe(white);
  await app.button('Crop').click();
  await expect(dialog).toContainText('18.8% missing');
  await app.confirm('Use mask');
  const { data } = decode(await app.export('the mask', info.outputPath('out.png')));
  expect([...data]).toEqual(grid(20, 40, (i, j) => (i < 10 && j >= 5 && j < 20 ? 255 : 0)).flat());
});

test('a folder of frames is shown as a video in colour', async ({ app }, info) => {
  mkdirSync(info.outputPath('clip'));
  const colours = [
    [255, 0, 0],
    [0, 0, 255],
  ];
  for (const [k, colour] of colours.entries())
    write(
      info,
      `clip/${k}.png`,
      encode({ width: 8, height: 6, channels: 3, data: Uint8Array.from(grid(6, 8, () => colour).flat(2)) }),
    );
  await app.drop(info.outputPath('clip'));
  await expect(app.page.getByRole('main')).toContainText('Video · 6 × 8 × 3 × 2');
  const middle = () =>
    app.pane('Data and mask').evaluate((canvas) => [
      ...canvas
        .getContext('2d')
        .getImageData(canvas.width / 2, canvas.height / 2, 1, 1)
        .data.slice(0, 3),
    ]);
  await expect.poll(middle).toEqual(colours[0]);
  await app.page.getByRole('slider', { name: /^Frame/ }).fill('1');
  await expect.poll(middle).toEqual(colours[1]);
});

test('weights and a truth file reach the run, which denoises when nothing is missing', async ({
  app,
}, info) => {
  const array = (name, cell) =>
    write(info, name, encodeNpy({ shape: [30, 12], values: Float64Array.from(grid(30, 12, cell).flat()) }));
  const spoilt = (i, j) => (i + 2 * j) % 9 === 0;
  await app.import(array('noisy.npy', (i, j) => smooth(i, j) + (spoilt(i, j) ? 3 + Math.sin(i * j) : 0)));
  await expect(app.button('Complete')).toBeDisabled();
  await app.attach('Attach truth', array('truth.npy', smooth));
  await expect(app.button('Remove the truth')).toBeVisible();
  await app.select({ Method: 'weighted-als', Scaling: 'none' });
  await app.complete('weighted-als', { Rank: '1' });
  await app.attach(
    'Attach weights',
    array('weights.npy', (i, j) => (spoilt(i, j) ? 1e-6 : 1)),
  );
  await expect(app.button('Remove the weights')).toBeVisible();
  await app.button('Complete').click();
  const runs = async () => (await app.project()).items[0].runs;
  await expect.poll(async () => (await runs()).map(({ state }) => state)).toEqual(['done', 'done']);
  const [plain, weighted] = await runs();
  expect(weighted.outcome.scores.rmse).toBeLessThan(0.1 * plain.outcome.scores.rmse);
  await app.button(`Details of ${weighted.name}`).click();
  for (const name of ['weights.npy', 'truth.npy'])
    await expect(app.page.getByRole('dialog')).toContainText(name);
  await app.confirm('Close');
  await expect(app.button('Estimate')).toHaveAttribute('aria-pressed', 'true');

  const { values } = decodeNpy(await app.export(weighted.name, info.outputPath('clean.npy')));
  expect(values[0]).toBeCloseTo(smooth(0, 0), 1);
  const history = await app.export(weighted.name, info.outputPath('history.csv'), { Contents: 'history' });
  expect(numbersIn(history)).toHaveLength(1 + weighted.outcome.iterations);
  const factors = numbersIn(
    await app.export(weighted.name, info.outputPath('factors.csv'), { Contents: 'factors' }),
  );
  expect(factors[1][2] * factors[31][2]).toBeCloseTo(values[0], 3);
  await app.button('Remove the weights').click();
  await expect(app.button('Attach weights')).toBeVisible();
});

test('a regression is fitted, and saved with its roles', async ({ app, launch }, info) => {
  const rows = grid(80, 4, (i, j) => Math.sin((i + 1) * (j + 1.3) ** 2)).map(([a, b, c, d]) => [
    a,
    b,
    c,
    d,
    (a + 2 * b) * (3 * c - d),
  ]);
  await app.import(write(info, 'trial.csv', text([['a', 'b', 'c', 'd', 'response'], ...rows])));
  await app.button('Regression').click();
  const role = ({ page }, name) =>
    page.getByRole('group', { name: `Role of ${name}`, exact: true }).getByLabel('y');
  for (const name of ['c', 'd']) await role(app, name).click();
  await app.button('Fit').click();
  const cells = ({ page }) => page.getByRole('table', { name: 'W' }).locator('tbody td');
  await expect(cells(app)).toHaveCount(4);
  const shown = await cells(app).allTextContents();
  for (const [k, value] of [3, -1, 6, -2].entries()) expect(Number(shown[k])).toBeCloseTo(value, 1);
  expect(String(await app.export('the regression', info.outputPath('w.csv')))).toMatch(/^x,c,d\na,/);
  await app.save(info.outputPath('trial.lacuna'));
  const reopened = await launch(info.outputPath('trial.lacuna'));
  await expect(cells(reopened)).toHaveText(shown);
  await expect(role(reopened, 'c')).toHaveAttribute('aria-pressed', 'true');
});
