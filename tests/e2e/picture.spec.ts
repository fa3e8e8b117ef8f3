import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import { decode } from 'fast-png';
import { expect, test } from './app';

const PHOTO = resolve('assets/examples/cat.png');

test('a photograph is masked, completed by several methods, exported, saved and reopened', async ({
  app,
  launch,
}, info) => {
  const { page } = app;
  const original = decode(readFileSync(PHOTO));

  await test.step('mask with the brush, the rectangle and at random, with undo', async () => {
    await app.drop(PHOTO);
    await app.drag('Data and mask', [0.2, 0.4], [0.5, 0.5], [0.7, 0.4]);
    await expect.poll(() => app.hiddenCount()).toBeGreaterThan(3000);
    const brushed = await app.hiddenCount();
    await app.button('Rectangle').click();
    await app.drag('Data and mask', [0.6, 0.6], [0.65, 0.65]);
    await expect.poll(() => app.hiddenCount()).toBeGreaterThan(brushed);
    const drawn = await app.hiddenCount();
    await page.keyboard.press('ControlOrMeta+z');
    await expect.poll(() => app.hiddenCount()).toBe(brushed);
    await app.button('Redo').click();
    await page.getByLabel('Percent to hide').fill('40');
    await app.button('Hide at random').click();
    await expect
      .poll(() => app.hiddenCount())
      .toBe(drawn + 3 * Math.round((0.4 * (original.data.length - drawn)) / 3));
  });

  await test.step('run three methods at once, watch one, and stop it', async () => {
    await app.complete('als', { Rank: '25', 'Penalty λ': '1', Tolerance: '0', 'Iteration limit': '1000000' });
    await expect(app.row('Alternating least squares')).toContainText('Iteration');
    const curve = page.locator('canvas[aria-label^="Error on hidden entries"]');
    await expect(curve).toBeVisible();
    const early = await curve.getAttribute('aria-label');
    await expect(curve).not.toHaveAttribute('aria-label', early);
    await expect(app.pane('Alternating least squares')).toBeVisible();

    await app.complete('halrtc');
    await app.complete('biharmonic');
    await expect(app.row('HaLRTC')).toContainText('Converged');
    await expect(app.row('Biharmonic interpolation')).toContainText('Converged');
    await app.button('Stop Alternating least squares').click();
    await expect(app.row('Alternating least squares')).toContainText('Stopped');
  });

  await test.step('zoom and pan move every pane together', async () => {
    const names = ['Original', 'Masked', 'HaLRTC'];
    const before = await Promise.all(names.map((name) => app.pixelsOf(name)));
    await app.pane('HaLRTC').hover();
    await page.mouse.wheel(0, -600);
    await app.drag('HaLRTC', [0.5, 0.5], [0.3, 0.4]);
    for (const [k, name] of names.entries()) await expect.poll(() => app.pixelsOf(name)).not.toBe(before[k]);
    await app.button('Show everything').click();
    for (const [k, name] of names.entries()) await expect.poll(() => app.pixelsOf(name)).toBe(before[k]);
  });

  const [item] = (await app.project()).items;
  const exported = {};
  await test.step('the exported pixels are the ones that were scored', async () => {
    for (const run of item.runs) {
      exported[run.name] = await app.export(run.name, info.outputPath(`${run.colour}.png`));
      const { width, height, data } = decode(exported[run.name]);
      expect([width, height]).toEqual([original.width, original.height]);
      const errors = Array.from(data, (value, k) => value - original.data[k]).filter(Boolean);
      expect(errors.length).toBeLessThanOrEqual(item.masks[0].count);
      expect(errors.length).toBeGreaterThan(item.masks[0].count / 2);
      const psnr =
        10 * Math.log10((255 ** 2 * data.length) / errors.reduce((total, error) => total + error * error, 0));
      expect(psnr).toBeGreaterThan(27);
      expect(psnr).toBeCloseTo(run.outcome.scores.psnr, 6);
      await expect(app.row(run.name)).toContainText(psnr.toFixed(2));
    }
  });

  await test.step('a new start of the app opens the same project', async () => {
    const path = info.outputPath('cat.lacuna');
    await app.save(path);
    const reopened = await launch();
    await reopened.open(path);
    await expect(reopened.pane('HaLRTC')).toBeVisible();
    const [again] = (await reopened.project()).items;
    expect(again.runs).toEqual(item.runs);
    expect(again.masks[0].count).toBe(item.masks[0].count);
    await expect(reopened.page.locator('canvas[aria-label^="Error on known entries"]')).toBeVisible();
    for (const { name, colour } of again.runs) {
      expect(
        (await reopened.export(name, info.outputPath(`again-${colour}.png`))).equals(exported[name]),
      ).toBe(true);
    }
    expect(reopened.faults).toEqual([]);
  });
});

test('a run keeps the mask that it ran on', async ({ app }) => {
  await app.choose(resolve('assets/examples/rocket.jpg'));
  await app.button('Hide at random').click();
  await app.complete('column-mean');
  await expect(app.row('Column mean')).toContainText('Converged');
  await expect(app.pane('Masked')).toBeVisible();
  const [{ id, runs }] = (await app.project()).items;
  const marks = () =>
    app.page.evaluate(
      async ([item, run]) => {
        const region = { top: 0, left: 0, height: 20, width: 20, rowStep: 1, colStep: 1, slice: 0 };
        return (
          await window.lacuna.call('tile', { item, layer: { type: 'input', run }, region })
        ).value.marks.join('');
      },
      [id, runs[0].id],
    );
  const before = await marks();
  await app.button('Data').click();
  await app.button('Clear the mask').click();
  await app.button('Compare').click();
  await expect(app.row('Column mean')).toContainText('(since changed)');
  expect(before).toContain('2');
  expect(await marks()).toBe(before);
});
