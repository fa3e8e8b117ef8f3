/** Times the exports on a 12-megapixel picture with one run. */
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { sharedArray } from '../../solvers/shared-array';
import { lookOf } from '../../src-main/display/look';
import { survey } from '../../src-main/display/survey';
import { readDataset } from '../../src-main/formats/read';
import { withJob } from '../../src-main/jobs/job';
import { scoreTable } from '../../src-main/share/score-table';

const [HEIGHT, WIDTH] = [3000, 4000];
const cat = await readDataset('assets/examples/cat.png');
const [rows, cols] = cat.data.shape;
const [values, hidden] = [0, 1].map(() => sharedArray(Uint8Array, 3 * HEIGHT * WIDTH));
for (let pixel = 0; pixel < HEIGHT * WIDTH; pixel++) {
  const from = 3 * ((Math.floor(pixel / WIDTH) % rows) * cols + ((pixel % WIDTH) % cols));
  for (let c = 0; c < 3; c++) values[3 * pixel + c] = cat.data.values[from + c];
  if (pixel % 97 === 0) hidden.fill(1, 3 * pixel, 3 * pixel + 3);
}
const data = { ...cat.data, shape: [HEIGHT, WIDTH, 3], values };
const dataset = { ...cat, data };
const mask = { id: 'mask', name: 'Dust', role: 'repair', hidden };
const settings = { method: 'column-mean', params: {}, scale: 'auto', seed: 0 };
const outcome = await withJob((job) => job.call('complete', { data, hidden, settings }));
const run = { id: 'run', name: 'Mean', colour: 0, shown: true, version: '', settings, mask, outcome };
const item = { id: 'item', dataset, masks: [mask], activeMask: 'mask', runs: [run] };
const project = { items: [item], studies: [], notes: '', view: { tab: 'data' } };

const scene = { data, survey: survey(data), look: lookOf(dataset) };
const cells = [{}, { hidden }, { hidden, run: { result: outcome.result, output: 'filled' } }].map(
  (layers) => ({ title: 'Picture', scene: { ...scene, ...layers } }),
);
const layout = {
  columns: 3,
  axes: [0, 1],
  slice: 0,
  zoom: 1,
  inset: { x: 0, y: 0, magnification: 4, place: 'corner' },
};
const x = Array.from({ length: 600 }, (_, k) => k + 1);
const chart = {
  panels: [{ x: { label: 'x' }, y: { label: 'y', log: true }, series: [{ name: 'Line', x, y: x }] }],
};
const report = {
  title: '',
  notes: '',
  studies: [],
  items: [{ item, survey: scene.survey, scores: scoreTable(item, new Map(), []) }],
};

const folder = mkdtempSync(join(tmpdir(), 'lacuna-'));
const file = (name) => join(folder, name);
for (const [name, ...call] of [
  [
    'Chart as PNG, 300 dpi',
    'saveFigure',
    file('chart.png'),
    chart,
    { width: 640, height: 340, scale: 300 / 96 },
  ],
  ['Preview of a grid of three', 'previewGrid', cells, layout],
  ['That grid as PNG', 'saveGrid', file('grid.png'), cells, layout],
  ['Report as HTML', 'reportPage', report],
  ['Contents of a copy', 'describeCopy', project, {}],
  ['Copy to share', 'saveCopy', file('copy.lacuna'), project, {}],
  ['Difference of two results', 'distanceBetween', outcome.result, outcome.result, data.shape, false],
]) {
  const [started, before] = [performance.now(), process.cpuUsage()];
  await withJob((job) => job.call(...call));
  const { user, system } = process.cpuUsage(before);
  const size = typeof call[1] === 'string' ? `, ${(statSync(call[1]).size / 1e6).toFixed(1)} MB` : '';
  console.log(
    `${name}: ${((performance.now() - started) / 1000).toFixed(2)} s (${((user + system) / 1e6).toFixed(2)} s of CPU)${size}`,
  );
}
rmSync(folder, { recursive: true });
