import { readFileSync, writeFileSync } from 'node:fs';
import { expect, test } from './app';

test('a bad file gets one sentence and leaves the project as it was', async ({ app }, info) => {
  await app.page.getByRole('button', { name: 'Penguins' }).click();
  await app.complete('column-mean');
  await expect(app.row('Column mean')).toContainText('Converged');
  await app.save(info.outputPath('good.lacuna'));
  const before = await app.project();
  const half = (path) => readFileSync(path).subarray(0, readFileSync(path).length >> 1);

  for (const [name, contents, cause] of [
    ['absent.csv', undefined, 'no such file'],
    ['empty.csv', '', 'is empty'],
    ['words.csv', 'a,b\nx,y\n', 'no column of numbers'],
    ['half.png', half('assets/examples/cat.png'), 'cut short'],
    ['half.jpg', half('assets/examples/rocket.jpg'), 'cut short'],
    ['half.lacuna', half(info.outputPath('good.lacuna')), 'cut short'],
  ]) {
    if (contents !== undefined) writeFileSync(info.outputPath(name), contents);
    await app.choose(info.outputPath(name));
    await expect(app.page.getByRole('alert')).toHaveText(
      new RegExp(`^[^\\n]*${name}[^\\n]*${cause}[^.\\n]*\\.\\s*$`),
    );
    if (await app.button('Cancel').isVisible()) await app.confirm('Cancel');
    expect(await app.project()).toEqual(before);
  }
});

test('unsaved work is not discarded without asking', async ({ app }) => {
  await app.page.getByRole('button', { name: 'Penguins' }).click();
  await expect(app.pane('Data and mask')).toBeVisible();
  await app.answer({ button: 2 });
  await app.electron.evaluate(({ BrowserWindow }) => BrowserWindow.getAllWindows()[0].close());
  await app.page.keyboard.press('ControlOrMeta+n');
  await expect.poll(async () => (await app.answer({})).asked).toHaveLength(2);
  expect((await app.project()).items).toHaveLength(1);
});

test('the page is confined', async ({ launch }) => {
  const { page, electron } = await launch();
  const preferences = await electron.evaluate(({ BrowserWindow }) =>
    BrowserWindow.getAllWindows()[0].webContents.getLastWebPreferences(),
  );
  expect(preferences).toMatchObject({ sandbox: true, contextIsolation: true, nodeIntegration: false });
  const attempts = await page.evaluate(async () => {
    document.head.append(
      Object.assign(document.createElement('script'), { textContent: 'window.ran = true' }),
    );
    return {
      node: typeof require + typeof process,
      inlineScript: window.ran === true,
      fetched: await fetch('/index.html').then(
        () => true,
        () => false,
      ),
      opened: window.open('/index.html') !== null,
      unknownCall: (await window.lacuna.call('constructor')).error,
      invalidCall: (await window.lacuna.call('importData', { what: '../../package.json' })).error,
    };
  });
  expect(attempts).toEqual({
    node: 'undefinedundefined',
    inlineScript: false,
    fetched: false,
    opened: false,
    unknownCall: expect.stringContaining('unknown call'),
    invalidCall: expect.stringContaining('invalid call'),
  });
});
