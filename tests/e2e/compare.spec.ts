import { readFileSync, writeFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { decode, encode } from 'fast-png';
import { expect, test } from './app';

const ALS = 'Alternating least squares';
const SIDE = 96;

const itemOf = async (app) => (await app.project()).items[0];
const runOf = async (app, name) => (await itemOf(app)).runs.find((run) => run.name === name);
const ended = (app, name) => expect.poll(async () => (await runOf(app, name))?.state).toBe('done');

async function editMask(app, edit) {
  const { id, activeMask } = await itemOf(app);
  await app.page.evaluate((call) => window.lacuna.call('editMask', call), {
    item: id,
    mask: activeMask,
    edit,
  });
}

async function act(app, run, action) {
  await app.button(`Actions for ${run}`).click();
  await app.button(action).click();
}

/** The red, green and blue at a place given as shares of a pane's width and height. */
function colourAt(app, pane, across, down) {
  return app.pane(pane).evaluate(
    (canvas, [x, y]) => [
      ...canvas
        .getContext('2d')
        .getImageData(x * canvas.width, y * canvas.height, 1, 1)
        .data.slice(0, 3),
    ],
    [across, down],
  );
}

/** A corner of a real photograph, in grey, brightened by `shift` in its left half. */
function writePicture(path, shift = 0) {
  const { data, width, channels } = decode(readFileSync('assets/examples/cat.png'));
  const grey = Uint8Array.from({ length: SIDE * SIDE }, (_, k) => {
    const [row, col] = [Math.floor(k / SIDE), k % SIDE];
    return 0.8 * data[channels * ((70 + row) * width + 120 + col)] + (col < SIDE / 2 ? shift : 0);
  });
  writeFileSync(path, encode({ width: SIDE, height: SIDE, channels: 1, data: grey }));
  return path;
}

test('results of a picture are compared down to the pixel and the iteration', async ({
  app,
  launch,
}, info) => {
  const { page } = app;
  await app.resize(1440, 900);
  await app.drop(writePicture(info.outputPath('eye.png')));
  await app.button('Compare').click();
  await editMask(app, { type: 'random', share: 0.5, seed: 1 });
  await app.complete('als', { Rank: '8', 'Penalty λ': '1', 'Iteration limit': '6', Tolerance: '0' });
  await ended(app, ALS);

  await test.step('the baselines are scored without being asked for', async () => {
    for (const name of ['Biharmonic interpolation', 'Column mean'])
      await expect(page.getByRole('row', { name })).toContainText(/baseline.*\d\d\.\d\d/s);
    await app.button('What the columns mean').click();
    await expect(page.getByRole('dialog')).toContainText('7 × 7 windows');
    await app.button('Close').click();
  });

  await test.step('another tool’s result is scored, and its error is mapped', async () => {
    await app.attach('Import another tool’s result', writePicture(info.outputPath('other.png'), 20));
    await ended(app, 'other.png');
    const { scores } = (await runOf(app, 'other.png')).outcome;
    expect(scores.rmse ** 2).toBeCloseTo(20 * scores.mae, 8);
    expect(scores.mae).toBeGreaterThan(9);
    await editMask(app, { type: 'clear' });
    await expect(app.row('other.png')).toContainText('(since changed)');
    await app.button('Error maps').click();
    const brightness = async (across) => {
      const colours = await Promise.all(
        [0.3, 0.4, 0.5, 0.6, 0.7].map((down) => colourAt(app, 'Error of other.png', across, down)),
      );
      return Math.max(...colours.flat());
    };
    await expect.poll(() => brightness(0.45)).toBeGreaterThan(60);
    expect(await brightness(0.55)).toBeLessThan(10);
  });

  await test.step('a run differs from another, and not from itself', async () => {
    await app.button('Difference').click();
    const before = await app.pixelsOf('Difference');
    await app.select({ 'Second run': { label: ALS } });
    await expect.poll(() => app.pixelsOf('Difference')).not.toBe(before);
    expect(Math.min(...(await colourAt(app, 'Difference', 0.45, 0.5)))).toBeGreaterThan(230);
  });

  await test.step('the wipe moves, and holding O shows the original', async () => {
    await app.button('Wipe').click();
    const handle = page.getByRole('slider', { name: 'Wipe position' });
    await handle.press('ArrowLeft');
    await expect(handle).toHaveAttribute('aria-valuenow', '48');
    const same = async () => (await app.pixelsOf('other.png')) === (await app.pixelsOf('Original'));
    expect(await same()).toBe(false);
    await page.keyboard.down('o');
    await expect.poll(same).toBe(true);
    await page.keyboard.up('o');
    await expect.poll(same).toBe(false);
    await app.button('Side by side').click();
  });

  const longer = `${ALS}, continued`;
  const scrub = (target, iteration) =>
    target.page.getByLabel('Moment shown in the panes').fill(String(iteration));
  const matchesShorter = async (target) => (await target.pixelsOf(longer)) === (await target.pixelsOf(ALS));
  await test.step('a continued run passes through the result of the first', async () => {
    await act(app, ALS, 'Continue');
    await ended(app, longer);
    expect(await runOf(app, longer)).toMatchObject({
      outcome: { iterations: 12 },
      origin: { repeated: [6, 6] },
    });
    await expect(page.locator('canvas[aria-label="Error on hidden entries: 18 points"]')).toBeVisible();
    await expect.poll(() => matchesShorter(app)).toBe(false);
    await scrub(app, 6);
    await expect.poll(() => matchesShorter(app)).toBe(true);
    await expect(page.getByLabel('Values in chart 2')).toContainText('Iteration 6');
    await app.button('Back to the latest').click();
    await app.button('Zoom in on the curves').click();
    await expect(page.locator('canvas[aria-label^="Error on hidden entries"]')).not.toHaveAttribute(
      'aria-label',
      /18/,
    );
  });

  await test.step('the diagnostics are drawn', async () => {
    await app.button('Errors').click();
    for (const chart of ['Predicted against true', 'Residuals'])
      await expect(page.locator(`canvas[aria-label^="${chart}"]`)).toBeVisible();
    await app.button('Spectrum').click();
    await expect(page.locator('canvas[aria-label^="Singular values"]')).toBeVisible();
  });

  await test.step('in a reopened project, a replay brings earlier iterations back', async () => {
    const path = info.outputPath('eye.lacuna');
    await app.save(path);
    const { runs } = await itemOf(app);
    const reopened = await launch(path);
    await reopened.resize(1440, 900);
    await expect(
      reopened.page.locator('canvas[aria-label="Error on hidden entries: 18 points"]'),
    ).toBeVisible();
    expect((await itemOf(reopened)).runs).toEqual(runs);
    await scrub(reopened, 6);
    await reopened.button(`Replay ${longer} to iteration 6`).click();
    await expect.poll(() => matchesShorter(reopened)).toBe(true);
    expect(reopened.faults).toEqual([]);
  });
});

test('all methods are compared on a table, and the runs are managed', async ({ app }) => {
  const { page } = app;
  await app.import(resolve('assets/examples/penguins.csv'));
  await page.getByLabel('One run at a time').check();
  await page.getByLabel('Judge the result').uncheck();

  await test.step('the queue waits its turn, and can be stopped', async () => {
    await app.complete('als', { Rank: '3', 'Penalty λ': '1', Tolerance: '0', 'Iteration limit': '1000000' });
    await app.complete('svt');
    await expect(app.row(ALS)).toContainText(/Iteration \d+.* left/s);
    await expect(app.row('Singular value thresholding')).toContainText('Waiting');
    await expect(page.getByRole('group', { name: 'Queue' })).toContainText('0 of 2');
    await app.button('Stop all runs').click();
    await expect(app.row(ALS)).toContainText('Stopped');
    await act(app, ALS, 'Delete');
    await expect(page.getByText('No runs yet.')).toBeVisible();
  });

  await test.step('one click hides a test and runs every suitable method', async () => {
    await app.button('Compare all suitable methods').click();
    await expect
      .poll(async () => (await itemOf(app)).runs.filter(({ outcome }) => outcome).length)
      .toBeGreaterThan(0);
    await expect.poll(async () => (await itemOf(app)).runs.every(({ state }) => state === 'done')).toBe(true);
    const { runs } = await itemOf(app);
    expect(runs.map(({ settings }) => settings.method)).toEqual(
      expect.arrayContaining(['auto', 'svt', 'column-mean']),
    );
    expect(runs.filter(({ sharedCores }) => sharedCores)).toEqual([]);
    const best = runs.toSorted((a, b) => a.outcome.scores.rmse - b.outcome.scores.rmse);
    expect(best[0].shown).toBe(true);
    await expect(page.getByRole('row').nth(1)).toContainText(best[0].outcome.scores.rmse.toPrecision(4));
    await app.button('RMSE').click();
    await expect(page.getByRole('row').nth(1)).toContainText(best.at(-1).name);
  });

  await test.step('Auto’s details say what it tried', async () => {
    await app.page.getByRole('button', { name: /^Details of Auto(:|$)/ }).click();
    await expect(page.getByRole('dialog').getByRole('table')).toContainText(/Chosen|of the blend/);
    await app.button('Close').click();
  });

  await test.step('a run is renamed, duplicated with a change, and refitted', async () => {
    await act(app, ALS, 'Rename…');
    await page.getByLabel('Name', { exact: true }).fill('Auto');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('alert')).toContainText('Another run is called Auto');
    await page.getByLabel('Name', { exact: true }).fill('Tuned');
    await page.keyboard.press('Enter');
    await act(app, 'Tuned', 'Duplicate with changes');
    await expect(page.getByLabel('Rank', { exact: true })).toBeFocused();
    await page.keyboard.type('1');
    await page.keyboard.press('Enter');
    await expect(app.row(ALS)).toContainText('Rank 1');
    await act(app, 'Tuned', 'Refit on all known entries');
    await ended(app, 'Tuned, refitted');
    expect(await runOf(app, 'Tuned, refitted')).toMatchObject({ mask: undefined, scored: false });
  });
});
