import { readFileSync, writeFileSync } from 'node:fs';
import { decode } from 'fast-png';
import { expect, test } from './app';

const DATA = 'Data and mask';

test('every tool masks, and undo retraces them all', async ({ app }) => {
  const { page } = app;
  await app.example('The lost emblem');
  await app.menu('data');
  await app.menu('newMask');
  await expect.poll(() => app.hiddenCount()).toBe(0);
  const counts = [0];
  const changes = async (work) => {
    await work();
    await expect.poll(() => app.hiddenCount()).not.toBe(counts.at(-1));
    counts.push(await app.hiddenCount());
    return (counts.at(-1) - counts.at(-2)) / 3;
  };
  const using = (tool, ...points) =>
    changes(async () => {
      await app.button(tool).click();
      await app.drag(DATA, ...points);
    });

  // The flag is 160 × 240, in three stripes.
  expect(await using('Select by colour', [0.1, 0.5])).toBe(160 * 80);
  expect(await changes(() => app.button('Grow the mask').click())).toBe(160);
  expect(await changes(() => app.button('Shrink the mask').click())).toBe(-160);
  expect(await changes(() => app.button('Invert the mask').click())).toBe(160 * 80);
  expect(await using('Ellipse', [0.05, 0.4], [0.25, 0.6])).toBeGreaterThan(500);
  await app.button('Subtract').click();
  expect(await using('Lasso', [0.7, 0.4], [0.9, 0.4], [0.8, 0.6])).toBeLessThan(-500);
  expect(await using('Eraser', [0.4, 0.4], [0.6, 0.4])).toBeLessThan(0);
  await app.select({ 'What to hide': { label: 'Text' } });
  await changes(() => app.button('Hide at random').click());

  for (const count of counts.slice(0, -1).reverse()) {
    await page.keyboard.press('ControlOrMeta+z');
    await expect.poll(() => app.hiddenCount()).toBe(count);
  }
  await page.keyboard.press('ControlOrMeta+z');
  await expect.poll(async () => (await app.project()).items[0].masks.length).toBe(1);
  for (const count of counts) {
    await page.keyboard.press('ControlOrMeta+Shift+z');
    await expect.poll(() => app.hiddenCount()).toBe(count);
  }

  await app.button('Remove flag.png').click();
  await expect(app.button('Import data…')).toBeVisible();
  await app.button('Undo').click();
  await expect.poll(async () => (await app.project()).items[0]?.masks[1].count).toBe(counts.at(-1));
});

test('a test mask and a repair mask apply together, and only true values are scored', async ({
  app,
}, info) => {
  const path = info.outputPath('readings.csv');
  writeFileSync(path, 'a,b\n10,1\n20,2\n9000,3\n60,4\n');
  await app.import(path);
  await app.pane(DATA).waitFor();
  const maskRange = async (rows, columns) => {
    const before = await app.hiddenCount();
    await app.button('Type a range of cells').click();
    await app.page.getByLabel('Rows', { exact: true }).fill(rows);
    await app.page.getByLabel('Columns', { exact: true }).fill(columns);
    await app.button('Mask the range').click();
    await expect.poll(() => app.hiddenCount()).toBeGreaterThan(before);
  };
  await maskRange('3', 'a');
  await app.button('Repair').click();
  await app.button('New mask').click();
  await expect(app.page.getByLabel('Name of the mask')).toHaveValue('Mask 2');
  await maskRange('3-4', '1');
  await app.complete('column-mean');
  await expect(app.row('Column mean')).toContainText('Converged');
  const run = async () => (await app.project()).items[0].runs[0];
  // The mean of 10 and 20 is set against 60 alone, in deviations of 10, 20 and 60.
  expect((await run()).outcome.scores.mae).toBeCloseTo(45 / Math.sqrt(1400 / 3), 6);
  expect((await run()).mask).toMatchObject({ name: 'Mask 2 + Mask 1', changed: false });
  await app.menu('clearMask');
  await expect.poll(async () => (await run()).mask.changed).toBe(true);
  await app.menu('undo');
  await expect.poll(async () => (await run()).mask.changed).toBe(false);
});

test('the keyboard alone reads a pixel, masks and completes', async ({ app }) => {
  const { page } = app;
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  const tabTo = async (locator) => {
    await locator.waitFor();
    for (let k = 0; k < 80 && !(await locator.evaluate((element) => element === document.activeElement)); k++)
      await press('Tab');
    await expect(locator).toBeFocused();
  };
  await tabTo(page.getByRole('button', { name: 'A scratched cat' }));
  await press('Enter');
  await app.pane(DATA).waitFor();
  await press('ControlOrMeta+Shift+n');
  await expect.poll(() => app.hiddenCount()).toBe(0);
  await press('F6', 'F6', 'F6');
  await expect(app.pane(DATA)).toBeFocused();
  await press('r', 'Home', ...Array(20).fill('Shift+ArrowLeft'));
  const corner = decode(readFileSync('assets/examples/cat.png')).data.subarray(0, 3).join(', ');
  await expect(page.locator('[data-readout]')).toHaveText(`Row 1, column 1 ${corner}`);
  await press('Enter', 'End', 'Enter');
  await expect.poll(() => app.hiddenCount()).toBe(300 * 3);
  await tabTo(page.getByLabel('Method', { exact: true }));
  await page.keyboard.type('Biharm');
  await press('ControlOrMeta+Enter');
  await expect(app.row('Biharmonic interpolation')).toContainText('Converged');
});

test('a tensor is turned, played, probed and masked in one slice', async ({ app }) => {
  const { page } = app;
  await app.example('Indian Pines');
  await app.button('Clear the mask').click();
  await app.button('Play axis 3').click();
  await expect(page.getByLabel(/^Axis 3/)).not.toHaveValue('0');
  await app.button('Axes, colours and playback').click();
  await app.select({ Across: '2' });
  await page.keyboard.press('Escape');
  await page.getByLabel(/^Axis 2/).fill('6');
  await app.pane(DATA).click();
  await app.select({ 'Series along': '2' });
  await expect(page.getByRole('region', { name: 'The picked entry' })).toContainText(/\[\d+, 7, :\]/);
  await expect(page.locator('canvas[aria-label^="Series through the entry: 50 points"]')).toBeVisible();
  await app.select({ 'Where edits apply': 'one' });
  await app.button('Invert the mask').click();
  await expect.poll(() => app.hiddenCount()).toBe(100 * 25);
});

test('a row of ratings is found, with its top predictions', async ({ app }) => {
  const { page } = app;
  await app.example('Film ratings');
  await expect(page.getByText(/Entries in each \d+ × \d+ block/)).toBeVisible();
  await app.complete('als', { Rank: '4', 'Penalty λ': '3' });
  await expect(app.row('Alternating least squares')).toContainText('Converged');
  await app.menu('data');
  await page.getByLabel('Find a row').fill('viewer 900');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('region', { name: 'The picked entry' })).toContainText('Viewer 900');
  const top = page.getByRole('list', { name: 'Top predictions' }).locator('b');
  await expect(top).toHaveCount(10);
  const stars = (await top.allTextContents()).map(Number);
  expect(stars).toEqual(stars.toSorted((a, b) => b - a));
  await app.button('Numbers').click();
  await expect(page.getByText(/Entries in each/)).toHaveCount(0);
});

test('the window, its layout and its theme are remembered', async ({ launch }) => {
  const first = await launch();
  await first.resize(1200, 760);
  await first.menu('dark');
  await expect.poll(() => first.page.evaluate('innerWidth')).toBe(1200);
  const splitter = (app) => app.page.getByRole('separator', { name: 'Sidebar width' });
  await splitter(first).press('ArrowRight');
  const width = await splitter(first).getAttribute('aria-valuenow');
  await expect.poll(async () => (await first.project()).preferences.sizes.sidebar).toBe(Number(width));

  const second = await launch();
  await expect(splitter(second)).toHaveAttribute('aria-valuenow', width);
  const kept = await second.electron.evaluate(({ BrowserWindow, nativeTheme }) => [
    BrowserWindow.getAllWindows()[0].getSize(),
    nativeTheme.themeSource,
  ]);
  expect(kept).toEqual([[1200, 760], 'dark']);
});
