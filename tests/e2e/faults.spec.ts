import { once } from 'node:events';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from './app';

const ENDLESS = { Tolerance: '0', 'Iteration limit': '100000' };

test('after the page crashes it comes back with the project as it was', async ({ launch }) => {
  const app = await launch();
  await app.example('Penguins');
  await app.hideAtRandom(20);
  await app.complete('column-mean');
  await app.ended(1);
  const { items } = await app.project();
  // Playwright loses a page that has crashed, so the main process has to look.
  const after = await app.electron.evaluate(async ({ BrowserWindow }) => {
    const { webContents } = BrowserWindow.getAllWindows()[0];
    const loaded = new Promise((resolve) => webContents.once('did-finish-load', resolve));
    process.kill(webContents.getOSProcessId(), 'SIGKILL');
    await loaded;
    return webContents.executeJavaScript(`(async () => {
      while (!document.querySelector('[aria-label="Show Column mean"]')) await new Promise(requestAnimationFrame);
      return (await window.lacuna.call('project')).value.items;
    })()`);
  });
  expect(after).toEqual(items);
});

test('quitting during a run ends the program cleanly', async ({ app }) => {
  await app.example('A scratched cat');
  await app.complete('halrtc', ENDLESS);
  await app.pane('HaLRTC').waitFor();
  const ended = once(app.electron.process(), 'exit');
  await app.close();
  expect(await ended).toEqual([0, null]);
});

test('a project from a stranger stays text, and reaches no file and no server', async ({ app }, info) => {
  const { page } = app;
  const requests = [];
  const server = createServer((request, response) => response.end(String(requests.push(request.url))));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const address = `http://127.0.0.1:${server.address().port}`;
  const hostile = `</title></text><img src=${address} onerror=window.ran=1><script>window.ran=1</script>`;

  await app.example('Penguins');
  await app.hideAtRandom(20);
  await app.button('Complete').click();
  await app.ended(1);
  await app.save(info.outputPath('honest.lacuna'));
  const files = unzipSync(readFileSync(info.outputPath('honest.lacuna')));
  const project = JSON.parse(Buffer.from(files['project.json']).toString());
  const [{ id, dataset, masks, runs }] = project.items;
  project.notes = runs[0].notes = runs[0].name = masks[0].name = dataset.name = hostile;
  dataset.notes = runs[0].outcome.warnings = runs[0].outcome.trust.verdict.reasons = [hostile];
  dataset.source.header.fill(hostile);
  for (const texts of dataset.source.columns) texts?.fill(hostile);
  const pack = (name, more) => {
    const manifest = { 'project.json': Buffer.from(JSON.stringify(project)) };
    writeFileSync(info.outputPath(name), zipSync({ ...files, ...manifest, ...more }));
    return info.outputPath(name);
  };

  await app.open(pack('hostile.lacuna'));
  for (const view of ['Data', 'Trust', 'Regression', 'Studies', 'Compare']) {
    await app.button(view).click();
    await expect(page.getByRole('navigation')).toContainText(hostile);
    await expect(page.locator('[aria-busy="true"], body script, img[onerror]')).toHaveCount(0);
  }
  for (const format of ['html', 'pdf']) {
    await app.answer({ save: info.outputPath(`report.${format}`) });
    await app.call('exportReport', {
      title: hostile,
      notes: true,
      studies: true,
      items: [id],
      extension: format,
    });
  }
  expect(readFileSync(info.outputPath('report.html'), 'utf8')).not.toMatch(/<script|<img src=http/);

  const before = await app.project();
  const escaped = info.outputPath('escaped.txt');
  await app.open(
    pack('climbing.lacuna', { '../escaped.txt': Buffer.from('x'), [escaped]: Buffer.from('x') }),
  );
  await expect(page.getByRole('alert')).toContainText('climbing.lacuna');
  writeFileSync(info.outputPath('secret.npy'), files[dataset.data.values.array]);
  dataset.data.values.array = info.outputPath('secret.npy');
  await app.open(pack('prying.lacuna'));
  await expect(page.getByRole('alert')).toContainText('prying.lacuna');
  expect(await app.project()).toEqual(before);
  expect([existsSync(escaped), await page.evaluate('window.ran'), requests]).toEqual([false, undefined, []]);
  server.close();
});
