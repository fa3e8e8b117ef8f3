/**
 * Times the real window: launch, first preview, Stop, and the frames while brushing and scrolling.
 * Run `npm run build`, then `npx tsx tests/bench/window.ts`. Exits with 1 if a target is missed.
 */
import { spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { findElectron } from '../../scripts/electron-runtime.js';
import { hasDisplay } from '../../scripts/system-packages.js';
import { Random } from '../../solvers/random';
import { App } from '../e2e/app';

if (!hasDisplay) {
  const again = [process.execPath, ...process.execArgv, ...process.argv.slice(1)];
  const screen = ['--auto-servernum', '--server-args=-screen 0 1600x1000x24'];
  process.exit(spawnSync('xvfb-run', [...screen, ...again], { stdio: 'inherit' }).status ?? 1);
}
findElectron();

const REPEATS = 3;
const folder = mkdtempSync(join(tmpdir(), 'lacuna-window-'));
const random = new Random(0, 'sample');
const rows = [];

function record(measure, values, target, unit = 'ms') {
  const worst = Math.max(...values);
  const met = target === undefined ? '' : worst < target ? 'yes' : 'NO';
  rows.push({
    measure,
    each: values.map((value) => `${Math.round(value)} ${unit}`).join(', '),
    target: target ?? '',
    met,
  });
  if (met === 'NO') process.exitCode = 1;
}

/** Smooth waves with grain. */
function picture(name, width, height) {
  const data = new Uint8Array(width * height * 3);
  const waves = (length, period) => Float32Array.from({ length }, (_, k) => Math.sin(k / period));
  const [across, down] = [waves(3 * width, width / 7), waves(height + 64, height / 11)];
  const grain = Float32Array.from({ length: 10_007 }, () => 4 * random.normal());
  for (let at = 0; at < data.length; at++) {
    const [y, x] = [Math.floor(at / (3 * width)), at % (3 * width)];
    data[at] = 128 + 90 * across[x] * down[y + 30 * (at % 3)] + grain[at % grain.length];
  }
  writeFileSync(join(folder, name), encode({ width, height, data, channels: 3 }, { zlib: { level: 0 } }));
  return join(folder, name);
}

function table(name, height) {
  const cell = () => (random.uniform() < 0.1 ? '' : (100 * random.uniform()).toFixed(2));
  const lines = Array.from(
    { length: height },
    (_, row) => `Sample ${row},${Array.from({ length: 8 }, cell)}`,
  );
  writeFileSync(join(folder, name), ['name,a,b,c,d,e,f,g,h', ...lines].join('\n'));
  return join(folder, name);
}

/** By the page's own clock, from a click on the button to the first frame in which the selector does or does not match. */
async function afterClick(button, selector, present) {
  const timing = button.page().evaluate(
    `new Promise((resolve) => addEventListener('click', ({ timeStamp }) => {
      const check = () => Boolean(document.querySelector(${JSON.stringify(selector)})) === ${present}
        ? resolve(performance.now() - timeStamp) : requestAnimationFrame(check);
      check();
    }, { once: true, capture: true }))`,
  );
  await button.click();
  return timing;
}

/** The 95th percentile of the time between frames, while `work` goes on. */
async function slowFrames(page, work) {
  await page.evaluate(`{
    const times = (window.frameTimes = []);
    const note = () => window.frameTimes === times && times.push(performance.now()) && requestAnimationFrame(note);
    requestAnimationFrame(note);
  }`);
  await work();
  const times = await page.evaluate('[window.frameTimes, (window.frameTimes = undefined)][0]');
  const gaps = times.slice(1).map((time, k) => time - times[k]);
  return gaps.sort((a, b) => a - b)[Math.floor(0.95 * gaps.length)];
}

async function withApp(work) {
  const started = performance.now();
  const app = await App.launch(mkdtempSync(join(folder, 'profile-')));
  try {
    await app.button('Import data…').waitFor();
    return await work(app, performance.now() - started);
  } finally {
    await app.close();
  }
}

async function repeated(work) {
  const values = [];
  for (let k = 0; k < REPEATS; k++) values.push(await work(k));
  return values;
}

const PARTS = {
  async launch() {
    record('Launch, until it is usable', await repeated(() => withApp((_app, time) => time)), 1500);
  },

  async runs() {
    const path = picture('small.png', 512, 512);
    await withApp(async (app) => {
      await app.choose(path);
      await app.button('Hide at random').click();
      for (const [method, name, parameters] of [
        ['auto', 'Auto', {}],
        ['halrtc', 'HaLRTC', { Tolerance: '0', 'Iteration limit': '100000' }],
      ]) {
        const stops = [];
        const previews = await repeated(async (k) => {
          const run = k === 0 ? name : `${name} ${k + 1}`;
          await app.menu('data');
          await app.select({ Method: method });
          for (const [label, value] of Object.entries(parameters))
            await app.page.getByLabel(label, { exact: true }).fill(value);
          await app.page.waitForTimeout(1000);
          const time = await afterClick(
            app.button('Complete'),
            `canvas[aria-label="${run}"][aria-busy="false"]`,
            true,
          );
          await app.page.waitForTimeout(200 * k);
          const stop = app.button(`Stop ${run}`);
          if (await stop.isVisible()) stops.push(await afterClick(stop, `[aria-label="Stop ${run}"]`, false));
          return time;
        });
        record(`First preview of ${name}, 512 × 512`, previews, 500);
        if (stops.length > 0) record(`Stop ${name}`, stops, 200);
      }
    });
  },

  async brush() {
    const path = picture('large.png', 5472, 3648);
    await withApp(async (app) => {
      const { page } = app;
      await app.choose(path);
      const { x, y, width, height } = await app.pane('Data and mask').boundingBox();
      const strokes = async (k) => {
        for (let stroke = 0; stroke < 4; stroke++) {
          const at = (step) => [
            x + width * (0.1 + step / 50),
            y + height * (0.25 + 0.04 * (4 * k + stroke) + 0.08 * Math.sin(step / 4)),
          ];
          await page.mouse.move(...at(0));
          await page.mouse.down();
          for (let step = 1; step <= 40; step++) await page.mouse.move(...at(step));
          await page.mouse.up();
        }
      };
      record(
        'Brushing 20 megapixels, 95% of frames',
        await repeated((k) => slowFrames(page, () => strokes(k))),
        33,
      );
      if ((await app.hiddenCount()) === 0) throw new Error('The brush drew nothing.');
    });
  },

  async scroll() {
    const path = table('long.csv', 1_000_000);
    await withApp(async (app) => {
      await app.import(path);
      await app.pane('Data and mask').hover();
      const before = await app.pixelsOf('Data and mask');
      const spin = async (k) => {
        for (let step = 0; step < 120; step++) await app.page.mouse.wheel(0, [120, 2400, 120_000][k % 3]);
      };
      record(
        'Scrolling a million rows, 95% of frames',
        await repeated((k) => slowFrames(app.page, () => spin(k))),
        33,
      );
      if ((await app.pixelsOf('Data and mask')) === before) throw new Error('The table did not move.');
    });
  },
};

try {
  const named = process.argv.slice(2);
  for (const part of named.length > 0 ? named : Object.keys(PARTS)) await PARTS[part]();
  console.table(rows);
} finally {
  rmSync(folder, { recursive: true, force: true });
}
