import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, statSync, watch, writeFileSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Random } from '../../solvers/random';
import { encodeNpy } from '../../src-main/formats/arrays/npy';
import { expect, SHARE, test } from './app';

/** Large enough that a save takes a while. */
function writeLargeArray(path) {
  const values = new Float64Array(100 * 10_000).map((_, place) => Math.sin(place));
  writeFileSync(path, encodeNpy({ shape: [100, 10_000], values }));
  return path;
}

/** Hides one more cell of the first row. */
function hideCell(app, x) {
  return app.page.evaluate(
    async (point) => {
      const [{ id: item, activeMask: mask }] = (await window.lacuna.call('project')).value.items;
      await window.lacuna.call('editMask', {
        item,
        mask,
        edit: { type: 'rectangle', from: point, to: point, erase: false },
      });
    },
    { x, y: 0 },
  );
}

test('killed at random moments while it saves, the app loses nothing', async ({ launch }, info) => {
  test.setTimeout(400_000);
  const path = info.outputPath('work.lacuna');
  let app = await launch();
  await app.import(writeLargeArray(info.outputPath('array.npy')));
  await app.save(path);
  const isDraft = (name) => name.startsWith('work.lacuna.tmp');
  const drafts = () => readdirSync(info.outputDir).filter(isDraft);

  /** Settles once the save has begun to write. `saved` settles with whether the app confirmed it. */
  async function beginSave() {
    const old = drafts();
    const watcher = watch(info.outputDir);
    const writing = new Promise((begun) =>
      watcher.on('change', (_, name) => isDraft(name) && !old.includes(name) && begun()),
    );
    const saved = app.page
      .evaluate(() => window.lacuna.call('saveProject', { askPath: false }))
      .then(
        ({ value }) => value !== undefined,
        () => false,
      );
    await writing;
    watcher.close();
    return { saved, began: performance.now() };
  }
  const timed = await beginSave();
  await timed.saved;
  const duration = performance.now() - timed.began;

  const random = new Random(1, 'kill');
  const kills = Math.max(10, 50 * SHARE);
  let [count, interrupted] = [0, 0];
  for (let round = 0; round < kills; round++) {
    await hideCell(app, count);
    const old = drafts();
    const { saved } = await beginSave();
    await sleep(1.2 * duration * random.uniform());
    await app.kill();
    if (drafts().some((name) => !old.includes(name))) interrupted++;

    app = await launch(path);
    await expect.poll(async () => (await app.project()).name, { intervals: [20] }).toBe('work.lacuna');
    const found = await app.hiddenCount();
    expect((await saved) ? [count + 1] : [count, count + 1]).toContain(found);
    count = found;
  }
  console.log(`${interrupted} of ${kills} kills cut a file short; ${count} saves had completed.`);
  expect(interrupted).toBeGreaterThan(0);
  await (
    await beginSave()
  ).saved;
  expect(drafts()).toEqual([]);
});

test('a disk that fills up leaves the previous file whole', async ({ app }, info) => {
  test.skip(process.platform !== 'linux', 'The limit on file size is set with prlimit.');
  const path = info.outputPath('work.lacuna');
  await app.import(writeLargeArray(info.outputPath('array.npy')));
  await app.save(path);
  const before = readFileSync(path);
  // With its signal ignored, the limit acts as a full disk does: a short write, then an error.
  await app.electron.evaluate(() => void process.on('SIGXFSZ', () => {}));
  execFileSync('prlimit', [`--pid=${app.electron.process().pid}`, `--fsize=${before.length - 5000}`]);
  await hideCell(app, 0);
  const answer = await app.page.evaluate(() => window.lacuna.call('saveProject', { askPath: false }));
  expect(answer.error).toMatch(/^Cannot write .*work\.lacuna/);
  expect(readFileSync(path).equals(before)).toBe(true);
  expect((await app.project()).dirty).toBe(true);
});

test('autosave writes what changed, and a crash is recovered from', async ({ app, launch }, info) => {
  const folder = info.outputPath('profile', 'autosave');
  const autosaved = () =>
    readdirSync(folder, { recursive: true })
      .filter((name) => /[\\/][^.]+(\.json)?$/.test(name))
      .map((name) => ({
        name: basename(name),
        time: statSync(resolve(folder, name), { throwIfNoEntry: false })?.mtimeMs,
      }));
  const parts = () => autosaved().filter(({ name }) => name !== 'index.json');

  await app.page.getByRole('button', { name: 'Penguins' }).click();
  await app.complete('als');
  await expect(app.row('Alternating least squares')).toContainText('Converged');
  // The dataset, the mask, the run and the index.
  await expect.poll(autosaved).toHaveLength(4);
  const first = parts();
  await hideCell(app, 0);
  await expect
    .poll(() => parts().filter(({ name }) => first.some((old) => old.name === name)))
    .toHaveLength(2);
  expect(
    first.filter((old) => parts().some(({ time, name }) => name === old.name && time === old.time)),
  ).toHaveLength(2);
  const [{ runs }] = (await app.project()).items;
  await app.kill();

  const undecided = await launch();
  await undecided.confirm('Not now');
  const recovered = await launch();
  await recovered.confirm('Recover');
  await expect(recovered.pane('Alternating least squares')).toBeVisible();
  expect(await recovered.project()).toMatchObject({ dirty: true, items: [{ masks: [{ count: 1 }] }] });
  expect((await recovered.project()).items[0].runs).toEqual(runs);
  await expect.poll(async () => (await recovered.project()).unsaved).toEqual([]);
  await launch();
  expect(autosaved()).toEqual([]);
});

test('projects open from the recent list, a second start and the system’s request', async ({
  app,
  launch,
}, info) => {
  const [first, second] = ['first', 'second'].map((name) => info.outputPath(`${name}.lacuna`));
  await app.page.getByRole('button', { name: 'Penguins' }).click();
  await expect(app.pane('Data and mask')).toBeVisible();
  await app.save(first);
  writeFileSync(second, readFileSync(first));

  const again = await launch();
  await again.page.getByRole('button', { name: /^first/ }).click();
  await expect(again.page).toHaveTitle('first.lacuna – Lacuna');

  const [program, root] = await again.electron.evaluate(({ app }) => [process.execPath, app.getAppPath()]);
  const args = [root, '--no-sandbox', `--user-data-dir=${info.outputPath('profile')}`, 'second.lacuna'];
  await once(spawn(program, args, { cwd: info.outputDir, stdio: 'ignore' }), 'exit');
  await expect(again.page).toHaveTitle('second.lacuna – Lacuna');

  await again.electron.evaluate(
    ({ app }, path) => app.emit('open-file', { preventDefault() {} }, path),
    first,
  );
  await expect(again.page).toHaveTitle('first.lacuna – Lacuna');
  const listed = await again.electron.evaluate(({ Menu }) =>
    Menu.getApplicationMenu()
      .items.flatMap(({ submenu }) => submenu.items)
      .find(({ label }) => label === 'Open recent')
      .submenu.items.map(({ label }) => label),
  );
  expect(listed.slice(0, 2)).toEqual([first, second]);
});

test('every dataset of the version 1 file is drawn and exported', async ({ app }, info) => {
  await app.open(resolve('tests/reference/version-1.lacuna'));
  await expect(app.page).toHaveTitle(/^version-1/);
  for (const { name, runs } of (await app.project()).items) {
    await app.button(name).click();
    await expect(app.pane(runs[0].name)).toBeVisible();
    await app.answer({ save: info.outputPath(`out-${name.replace('.', '-')}`) });
    await app.button(`Export ${runs[0].name}`).click();
    await app.confirm('Export…');
    await expect(app.page.getByRole('status')).toContainText(`Exported out-${name.replace('.', '-')}`);
  }
});
