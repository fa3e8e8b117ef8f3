/** Every method, format, trust report and view, at three sizes that are about ten times apart. */
import { pathToFileURL } from 'node:url';
import { Matrix } from 'ml-matrix';
import { METHODS } from '../../solvers/methods/list';
import { withJob } from '../../src-main/jobs/job';
import { readMask } from '../../src-main/formats/mask-file';
import { readDataset } from '../../src-main/formats/read';
import * as inputs from './inputs';
import { complete, lacuna, scratchFile, secondsFor, startTable } from './measure';
import { withApp } from './with-app';

const TIME_LIMIT = 8;
const TABLES = [
  [100, 20],
  [500, 40],
  [2500, 80],
];
const SIDES = [64, 200, 640];
const SIZES = ['Small', 'Medium', 'Large'];

const cell = (times) => times.map((seconds) => seconds.toFixed(2)).join(' · ');
const picture = async (side) => ({
  path: await inputs.photo(side, side),
  mask: await inputs.scratches(side, side),
});
const table = async (shape) => ({ path: await inputs.table(...shape) });

/** Opens a file in a new project, and returns its item. */
async function bring(app, { path, mask }) {
  await app.call('newProject');
  await app.choose(path);
  if (!path.endsWith('.png')) await app.confirm();
  await app.pane('Data and mask').waitFor();
  if (mask) {
    await app.attach('Import a mask', mask);
    await app.page.getByRole('dialog').waitFor();
    await app.call('endMaskImport', { take: true });
  }
  return (await app.project()).items[0];
}

async function runIn(app, { id, activeMask }, method, timeLimit) {
  const settings = { method, params: {}, scale: 'auto', seed: 0, timeLimit };
  await app.call('select', { tab: 'compare' });
  await app.page.evaluate(
    `new Promise((ended) => {
      window.lacuna.subscribe(({ project }) => /done|failed/.test(project?.items[0]?.runs[0]?.state) && ended());
      window.lacuna.call('startRun', ${JSON.stringify({ item: id, mask: activeMask, settings })});
    })`,
  );
}

async function withGaps({ path, mask }) {
  const dataset = await readDataset(path);
  const { shape, values } = dataset.data;
  const hidden = mask && (await readMask(mask, dataset.data));
  return { shape, values: Float64Array.from(values, (value, place) => (hidden?.[place] ? NaN : value)) };
}

export async function methods(only) {
  const library = await import(pathToFileURL('dist/library.js').href);
  const addRow = startTable('Method: command · library · window', 'Data', ...SIZES);
  await withApp(async (app) => {
    for (const { id, accepts, family } of METHODS.filter((method) => only.test(method.id))) {
      const onPictures = family === 'For tensors and pictures' || !accepts.includes('table');
      const cells = [];
      for (const input of await Promise.all(onPictures ? SIDES.map(picture) : TABLES.map(table))) {
        const flags = [
          '--method',
          id,
          '--time-limit',
          TIME_LIMIT,
          ...(input.mask ? ['--mask', input.mask] : []),
        ];
        const { seconds, report } = complete(input.path, onPictures ? 'out.png' : 'out.csv', ...flags);
        if (report.stop === 'time-limit') {
          cells.push(`over ${TIME_LIMIT}`);
          continue;
        }
        const data = await withGaps(input);
        const given = onPictures ? data : Matrix.from1DArray(...data.shape, data.values);
        const called = await secondsFor(() => library.complete(given, { method: id, timeLimit: TIME_LIMIT }));
        const item = await bring(app, input);
        cells.push(cell([seconds, called, await secondsFor(() => runIn(app, item, id, TIME_LIMIT))]));
      }
      await addRow(`\`${id}\``, onPictures ? 'Picture' : 'Table', ...cells);
    }
  });
}

/** The window, the command and the library all read and write through these two tasks. */
export async function formats(only) {
  const addRow = startTable('Format: write · read', ...SIZES);
  const sources = [
    [
      ['csv', 'xlsx', 'parquet', 'npy', 'npz', 'mat', 'mtx'],
      [200, 2000, 20_000].map((rows) => table([rows, 50])),
    ],
    [['png', 'tif', 'jpg'], [320, 1000, 3200].map(picture)],
  ];
  for (const [extensions, files] of sources) {
    for (const extension of extensions.filter((name) => only.test(name))) {
      const cells = [];
      for (const { path } of await Promise.all(files)) {
        const target = scratchFile(`written.${extension}`);
        const times = await withJob(async (job) => {
          const dataset = await job.call('readDataset', path);
          const written = await secondsFor(() =>
            job.call('writeResult', target, { dataset, output: 'filled' }),
          );
          return [written, await secondsFor(() => job.call('readDataset', target))];
        });
        cells.push(cell(times));
      }
      await addRow(`\`.${extension}\``, ...cells);
    }
  }
}

export async function reports() {
  const addRow = startTable('Report: command · window', ...SIZES);
  await withApp(async (app) => {
    for (const [name, flags, call] of [
      ['Gaps', ['--gaps'], 'trustGaps'],
      ['Rank', ['--low-rank'], 'trustRank'],
      ['Uniqueness', ['--uniqueness', '--rank', 5], 'trustUniqueness'],
    ]) {
      const cells = [];
      for (const input of await Promise.all(TABLES.map(table))) {
        const { seconds } = lacuna('check', input.path, '--no-verdict', ...flags);
        const { id, activeMask } = await bring(app, input);
        const subject = { item: id, mask: activeMask };
        cells.push(cell([seconds, await secondsFor(() => app.call(call, { subject, rank: 5 }))]));
      }
      await addRow(name, ...cells);
    }
  });
}

/** Until nothing on the page is waiting, after a run of Auto. */
export async function views() {
  const addRow = startTable('View: Data · Compare · Trust', ...SIZES);
  await withApp(async (app) => {
    for (const [name, files] of [
      ['Table', TABLES.map(table)],
      ['Picture', SIDES.map(picture)],
    ]) {
      const cells = [];
      for (const input of await Promise.all(files)) {
        await runIn(app, await bring(app, input), 'auto');
        const times = [];
        for (const view of ['Data', 'Compare', 'Trust']) {
          const shown = async () => {
            await app.button(view).click();
            const waiting = app.page.locator('main progress, main [aria-busy="true"]');
            await waiting.first().waitFor({ state: 'detached' });
          };
          times.push(await secondsFor(shown));
        }
        cells.push(cell(times));
      }
      await addRow(name, ...cells);
    }
  });
}

/** Auto from file to file, on jobs long enough for the window's share to show. */
export async function overhead() {
  const addRow = startTable('Auto on', 'Command', 'Window', 'Added');
  await withApp(async (app) => {
    for (const [name, input, extension] of [
      ['A 30,000 × 100 table', await table([30_000, 100]), 'csv'],
      ['A 4-megapixel photo', await picture(2000), 'png'],
      ['A 128 × 128 × 100 tensor', { path: await inputs.tensor(128, 128, 100) }, 'npy'],
    ]) {
      const { seconds } = complete(
        input.path,
        `out.${extension}`,
        ...(input.mask ? ['--mask', input.mask] : []),
      );
      await app.answer({ save: scratchFile(`window.${extension}`) });
      const inWindow = await secondsFor(async () => {
        const item = await bring(app, input);
        await runIn(app, item, 'auto');
        const [{ id: run }] = (await app.project()).items[0].runs;
        const subject = { type: 'result', run, output: 'filled', keepTruth: false };
        await app.call('export', { item: item.id, subject, extension });
      });
      await addRow(name, cell([seconds]), cell([inWindow]), `${Math.round(100 * (inWindow / seconds - 1))}%`);
    }
  });
}
