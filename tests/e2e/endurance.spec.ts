import { Random } from '../../solvers/random';
import { expect, SHARE, test } from './app';

test.setTimeout(3_000_000 * SHARE);

/** Megabytes that the main process and the page hold once their garbage is gone. */
async function memory({ electron, page }) {
  await page.requestGC();
  return electron.evaluate(async ({ app }) => {
    const collect =
      process.getBuiltinModule('v8').setFlagsFromString('--expose-gc') ??
      process.getBuiltinModule('vm').runInNewContext('gc');
    for (let round = 0; round < 3; round++)
      await new Promise((resolve) => setTimeout(resolve, 200, collect()));
    const own = app.getAppMetrics().filter(({ type }) => type === 'Browser' || type === 'Tab');
    return own.reduce((total, { memory: { workingSetSize } }) => total + workingSetSize / 1024, 0);
  });
}

test('memory is flat over many runs and many opens', async ({ app }, info) => {
  await app.example('A scratched cat');
  const run = async () => {
    await app.complete('biharmonic');
    const [{ id }] = await app.ended(1);
    await app.pane('Biharmonic interpolation').waitFor();
    return id;
  };
  await run();
  await app.save(info.outputPath('cat.lacuna'));
  const reopen = async () => {
    await app.answer({ open: [info.outputPath('cat.lacuna')] });
    await app.call('openProject');
    await app.pane('Biharmonic interpolation').waitFor();
  };
  // Undo keeps a removed run until the project is closed.
  const round = async () => {
    for (let k = 0; k < 4; k++) {
      const [item] = (await app.project()).items;
      await app.call('removeRun', { item: item.id, run: item.runs[0].id });
      await run();
    }
    await reopen();
  };
  for (let k = 0; k < Math.max(2, 10 * SHARE); k++) await round();
  const before = await memory(app);
  for (let k = 0; k < 50 * SHARE; k++) await round();
  const after = await memory(app);
  console.log(`${Math.round(before)} MB before, ${Math.round(after)} MB after`);
  expect(after - before).toBeLessThan(80);
});

const CONTROLS = ':is(button, select, input, textarea, summary, canvas):visible:enabled, canvas:visible';
/** These leave the project, which Undo does not cover. */
const LEAVING = /New project|Open project/;
const KEYS = [
  'Escape',
  'Enter',
  'Tab',
  'ArrowDown',
  'ArrowRight',
  '+',
  '-',
  'ControlOrMeta+z',
  'ControlOrMeta+Shift+z',
];

test('a random walk through the interface raises no error, and Undo leads back', async ({ app }) => {
  const { page } = app;
  const random = new Random(Number(process.env.WALK_SEED ?? 0), 'sample');
  const oneOf = (list) => list[Math.floor(random.uniform() * list.length)];
  for (const id of ['flag', 'tensor', 'ratings', 'table']) await app.call('openExample', { id });
  await app.answer({ button: 2 });
  const ids = (await app.project()).items.map(({ id }) => id);
  const editable = async () => {
    const { items, notes } = await app.project();
    const masksOf = ({ masks }) => masks.map(({ name, role, count }) => [name, role, count]);
    return { notes, items: items.filter(({ id }) => ids.includes(id)).map(masksOf) };
  };
  const start = await editable();

  async function act() {
    if (random.uniform() < 0.1) return page.keyboard.press(oneOf(KEYS));
    const dialogs = page.locator('dialog[open]');
    const controls = await ((await dialogs.count()) > 0 ? dialogs.last() : page)
      .locator(CONTROLS)
      .elementHandles();
    const control = oneOf(controls);
    const { tag, type, name, options } = await control.evaluate((element) => ({
      tag: element.localName,
      type: element.type,
      name: element.ariaLabel ?? element.textContent,
      options: [...(element.options ?? [])].map(({ value }) => value),
    }));
    const brief = { timeout: 400 };
    const box = await control.boundingBox();
    if (LEAVING.test(name) || !box) return undefined;
    if (tag === 'select') return control.selectOption(oneOf(options), brief);
    if (['text', 'number', 'textarea', 'search'].includes(type)) {
      await control.fill(oneOf(['', '0', '1', '3', '40', '-1', '0.5', '1e9']), brief);
      return page.keyboard.press('Tab');
    }
    if (tag !== 'canvas') return control.click(brief);
    const somewhere = () => [box.x + random.uniform() * box.width, box.y + random.uniform() * box.height];
    await page.mouse.move(...somewhere());
    await page.mouse.down();
    await page.mouse.move(...somewhere());
    await page.mouse.up();
    return page.mouse.wheel(0, oneOf([-300, 0, 300]));
  }

  // Undo reaches back 200 edits.
  for (let stretch = 0; stretch < 10 * SHARE; stretch++) {
    for (let step = 0; step < 200; step++) {
      await act().catch((error) => expect(error.message).toMatch(/Timeout|not attached|not visible/));
      if (step % 10 === 9) await app.stopWork();
    }
    await page.keyboard.press('Escape');
    await expect
      .poll(async () => {
        while (await app.call('step', { direction: 'undo' }));
        return editable();
      })
      .toEqual(start);
  }
});
