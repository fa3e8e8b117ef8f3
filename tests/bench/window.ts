/** Times the real window: launch, first preview, Stop, and the frames while brushing and scrolling. */
import * as inputs from './inputs';
import { startTable } from './measure';
import { withApp } from './with-app';

const REPEATS = 3;
let addRow;

function record(measure, values, target) {
  const each = values.map((value) => Math.round(value).toLocaleString('en')).join(', ');
  return addRow(measure, `${each} ms`, `${target} ms`, Math.max(...values) < target ? 'Yes' : 'No');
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

async function repeated(work) {
  const values = [];
  for (let k = 0; k < REPEATS; k++) values.push(await work(k));
  return values;
}

const PARTS = {
  async launch() {
    await record('Launch, until it is usable', await repeated(() => withApp((_app, time) => time)), 1500);
  },

  async runs() {
    const path = await inputs.photo(512, 512);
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
        await record(`First preview of ${name}, 512 × 512`, previews, 500);
        if (stops.length > 0) await record(`Stop ${name}`, stops, 200);
      }
    });
  },

  async brush() {
    const path = await inputs.photo(5472, 3648);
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
      await record(
        'Brushing 20 megapixels, 95% of frames',
        await repeated((k) => slowFrames(page, () => strokes(k))),
        33,
      );
      if ((await app.hiddenCount()) === 0) throw new Error('The brush drew nothing.');
    });
  },

  async scroll() {
    const path = await inputs.table(1_000_000, 8);
    await withApp(async (app) => {
      await app.import(path);
      await app.pane('Data and mask').hover();
      const before = await app.pixelsOf('Data and mask');
      const spin = async (k) => {
        for (let step = 0; step < 120; step++) await app.page.mouse.wheel(0, [120, 2400, 120_000][k % 3]);
      };
      await record(
        'Scrolling a million rows, 95% of frames',
        await repeated((k) => slowFrames(app.page, () => spin(k))),
        33,
      );
      if ((await app.pixelsOf('Data and mask')) === before) throw new Error('The table did not move.');
    });
  },
};

export async function responses(only) {
  addRow = startTable('In the window', 'Three tries', 'Target', 'Met');
  for (const [name, part] of Object.entries(PARTS)) if (only.test(name)) await part();
}
