import { spawnSync } from 'node:child_process';
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { decode, encode } from 'fast-png';
import { expect, test } from './app';

const ODD = '<img src=x onerror=alert(1)> & 100% _a';
const lacuna = (...args) => spawnSync(process.execPath, ['dist/cli.js', ...args], { encoding: 'utf8' });
const runsOf = async (app) => (await app.project()).items[0].runs;
const ended = (app, count) =>
  expect.poll(async () => (await runsOf(app)).filter(({ state }) => state === 'done').length).toBe(count);

async function review(app, name) {
  await app.page.evaluate(() => document.getAnimations().forEach((animation) => animation.cancel()));
  const { violations } = await new AxeBuilder({ page: app.page })
    .setLegacyMode(true)
    .include('dialog')
    .analyze();
  expect.soft(violations.map(({ id, nodes }) => `${name}: ${id} ${nodes[0].html}`)).toEqual([]);
  for (const theme of process.env.SHOTS ? ['dark', 'light'] : []) {
    await app.page.emulateMedia({ colorScheme: theme });
    await app.page.screenshot({ path: `${process.env.SHOTS}/${name}-${theme}.png` });
  }
}

/** Confirms the open dialog, and returns what was written. */
async function write(app, path, action = 'Export…') {
  await app.answer({ save: path });
  await app.button(action).click();
  await expect(app.page.getByRole('status').filter({ hasText: path.split(/[\\/]/).pop() })).toBeVisible();
  return readFileSync(path);
}

async function hide(app, percent) {
  await app.page.getByLabel('Percent to hide').fill(String(percent));
  await app.button('Hide at random').click();
  await expect.poll(() => app.hiddenCount()).toBeGreaterThan(0);
}

async function share(app, entry) {
  await app.button('Share').click();
  await app.page.getByRole('button', { name: entry }).click();
}

test('a comparison of pictures becomes figures, a table and a report', async ({ app }, info) => {
  const { page } = app;
  await app.resize(1024, 700);
  const cat = decode(readFileSync('assets/examples/cat.png'));
  const rows = Array.from({ length: 100 }, (_, row) =>
    cat.data.subarray(3 * (cat.width * (row + 70) + 90)).slice(0, 3 * 160),
  );
  writeFileSync(
    info.outputPath('eye.png'),
    encode({ width: 160, height: 100, channels: 3, data: Buffer.concat(rows) }),
  );
  await app.choose(info.outputPath('eye.png'));
  await hide(app, 50);
  await app.complete('halrtc', { Tolerance: '0.01' });
  await app.complete('column-mean');
  await ended(app, 2);
  const [item] = (await app.project()).items;
  await page.evaluate((call) => window.lacuna.call('renameRun', call), {
    item: item.id,
    run: item.runs[1].id,
    name: ODD,
  });

  await app.button('Curves').click();
  await app.button('Export chart').first().click();
  await app.select({ Size: 'column' });
  await page.getByLabel('Dots per inch').fill('600');
  await expect(page.getByRole('dialog').locator('img')).toBeVisible();
  await review(app, 'chart');
  expect(decode(await write(app, info.outputPath('chart.png')))).toMatchObject({ width: 2008, height: 1512 });
  await app.button('Export chart').first().click();
  await app.select({ Format: 'svg' });
  expect(String(await write(app, info.outputPath('chart.svg')))).toMatch(
    /^<svg [^>]*width="321.26".*>HaLRTC</,
  );

  await app.button('Runs').click();
  await app.button('Export figure').click();
  const column = page.getByLabel('Inset’s column');
  await expect(column).toHaveValue('80');
  await page.getByLabel('In a row').fill('2');
  await expect(page.getByRole('dialog')).toContainText(/\b3\d\d × /);
  const proof = page.getByRole('dialog').locator('img');
  const { width, height } = await proof.boundingBox();
  await proof.click({ position: { x: width * 0.19, y: height * 0.1 } });
  await expect(column).toHaveValue(/^[56]\d$/);
  await review(app, 'grid');
  expect(decode(await write(app, info.outputPath('grid.png'))).width).toBeGreaterThan(2 * item.shape[1]);

  await app.button('Export table').click();
  await app.button('LaTeX').click();
  await expect(page.getByLabel('The table as text')).toHaveValue(/toprule/);
  await page.getByRole('checkbox', { name: 'MAE' }).uncheck();
  await review(app, 'table');
  const tex = String(await write(app, info.outputPath('table.tex')));
  expect(tex).toContain(item.runs[0].outcome.scores.psnr.toFixed(2));
  expect(tex).toMatch(/SSIM & RMSE & Relative/);
  expect(tex).toContain(String.raw`\& 100\% \_a`);

  await app.button('Project notes').click();
  await page.keyboard.type(ODD);
  await review(app, 'notes');
  await page.keyboard.press('Escape');
  await share(app, 'Export a report');
  await review(app, 'report');
  const html = String(await write(app, info.outputPath('report.html')));
  const found = await page.evaluate((source) => {
    const report = new DOMParser().parseFromString(
      source.replace(/<style>.*<\/style>| style="[^"]*"/gs, ''),
      'text/html',
    );
    const texts = (selector) => [...report.querySelectorAll(selector)].map((element) => element.textContent);
    return {
      foreign: texts('img, script, link'),
      notes: texts('.note'),
      runs: texts('h4'),
      pictures: texts('image').length,
    };
  }, html);
  expect(found).toEqual({
    foreign: [],
    notes: [ODD],
    runs: ['HaLRTC', ODD].map((name) => expect.stringContaining(name)),
    pictures: 4,
  });
  expect(html).not.toMatch(/(href|src)="(?!data:)/);
  await share(app, 'Export a report');
  await app.select({ Format: 'pdf' });
  expect((await write(app, info.outputPath('report.pdf'))).toString('latin1')).toMatch(
    /^%PDF.*\/Subtype \/Image/s,
  );
});

test('a tested table is refitted for export, repeated, applied to a folder and shared', async ({
  app,
}, info) => {
  const { page } = app;
  await app.resize(1024, 700);
  await app.import('assets/examples/penguins.csv');
  await hide(app, 20);
  await app.select({ Method: 'auto', Effort: 'quick' });
  await app.button('Complete').click();
  await ended(app, 1);

  await app.button('Export Auto').click();
  await expect(page.getByRole('radio', { name: 'Refit on all known entries' })).toBeChecked();
  await review(app, 'export');
  const refitted = await write(app, info.outputPath('filled.csv'));
  lacuna(
    'complete',
    'assets/examples/penguins.csv',
    '--set',
    'effort=quick',
    '-o',
    info.outputPath('direct.csv'),
  );
  expect(String(refitted)).toBe(readFileSync(info.outputPath('direct.csv'), 'utf8'));

  const masses = async (end) => {
    await app.button('Export Auto').click();
    await page.getByRole('radio', { name: 'as tested' }).check();
    await app.select({ 'In the gaps': end });
    return String(await write(app, info.outputPath(`${end}.csv`)))
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => parseFloat(line.split(',')[5]) || 0);
  };
  const [lower, upper] = [await masses('lower'), await masses('upper')];
  expect(new Set(upper.map((mass, row) => Math.sign(mass - lower[row])))).toEqual(new Set([0, 1]));

  await app.page.getByRole('button', { name: /^Details of Auto(:|$)/ }).click();
  await app.button('Add notes').click();
  await page.keyboard.type('Good enough');
  await app.button('Done').last().click();
  await app.button('Copy as command').click();
  await review(app, 'command');
  await app.button('Copy').click();
  await expect
    .poll(() => app.electron.evaluate(({ clipboard }) => clipboard.readText()))
    .toMatch(/^lacuna complete penguins.csv -o penguins-auto.csv --mask penguins-mask.npy .*--method auto/);

  const [folder, target] = [info.outputPath('in'), info.outputPath('out')];
  mkdirSync(folder);
  copyFileSync('assets/examples/penguins.csv', `${folder}/first.csv`);
  writeFileSync(`${folder}/second.csv`, 'only\nwords\n');
  await app.answer({ open: [folder], save: target });
  await app.button('Apply to a folder').click();
  await app.button('Complete 2 files…').click();
  await expect(page.getByText('Wrote 1 of 2 files to out')).toBeVisible();
  await review(app, 'folder');
  expect(readdirSync(target).sort()).toEqual(['first.csv', 'lacuna-summary.csv']);
  expect(readFileSync(`${target}/first.csv`).equals(refitted)).toBe(true);
  for (const left of [1, 0]) {
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(left);
  }

  const [own, copy] = [info.outputPath('own.lacuna'), info.outputPath('copy.lacuna')];
  await app.save(own);
  await share(app, 'Save a copy');
  await app.button('Save a copy…').click();
  await expect(page.getByRole('alert')).toContainText('own.lacuna is the open project');
  await share(app, 'Save a copy');
  await expect(page.getByLabel('Column species')).toBeChecked();
  await review(app, 'copy');
  await write(app, copy, 'Save a copy…');
  const rerun = lacuna('rerun', copy, '--run', 'Auto, refitted', '-o', info.outputPath('again.csv'));
  expect(rerun.stdout).toContain('Auto, refitted: identical');
  expect(readFileSync(info.outputPath('again.csv'), 'utf8')).toMatch(/^species,island,/);
  await app.open(copy);
  await expect.poll(async () => (await app.project()).name).toBe('copy.lacuna');
  expect((await runsOf(app))[0].notes).toBe('Good enough');
});

test('chosen pairs of ratings are exported in order, and Help opens the manual', async ({ app }, info) => {
  const { page } = app;
  await app.resize(1024, 700);
  const [ratings, pairs] = [info.outputPath('ratings.csv'), info.outputPath('pairs.csv')];
  writeFileSync(ratings, 'user,item,stars\na,x,1\na,y,2\nb,x,2\nc,y,5\n');
  writeFileSync(pairs, 'b,y\na,x\n');
  await app.import(ratings);
  await app.complete('column-mean');
  await ended(app, 1);
  await app.button('Export Column mean').click();
  await app.select({ Entries: 'pairs' });
  await app.attach('Choose pairs…', pairs);
  await expect(page.getByRole('dialog')).toContainText('2 in pairs.csv');
  await review(app, 'pairs');
  expect(String(await write(app, info.outputPath('out.csv')))).toMatch(
    /^row,col,value\nb,y,3.[45]\d*\na,x,1\n$/,
  );

  await app.menu('help');
  await page.getByLabel('Search the manual').fill('a copy to share');
  await app.button('Sharing your work').click();
  await expect(page.getByRole('heading', { name: 'A copy to share' })).toBeVisible();
  await review(app, 'manual');
});
