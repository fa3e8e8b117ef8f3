import { chmodSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import * as fc from 'fast-check';
import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { InputError } from '../../solvers/errors';
import { predictAll } from '../../solvers/problem/result';
import { decodeNpy } from '../../src-main/formats/arrays/npy';
import { readDataset } from '../../src-main/formats/read';
import { readArchive } from '../../src-main/project/archive';
import { openProject, saveProject } from '../../src-main/project/project-file';
import { scratchFolder, solve } from './support';

const dataset = await readDataset('assets/examples/penguins.csv');
const hidden = Uint8Array.from(dataset.data.values, (value, place) =>
  Number(place % 7 === 0 && !Number.isNaN(value)),
);
const mask = { id: 'mask', name: 'Mask 1', role: 'test', hidden };
const runs = ['als', 'halrtc'].map((method, colour) => {
  const { values: _values, ...outcome } = solve(dataset.data, method, {}, { hidden, scale: 'auto' });
  const settings = { method, params: {}, scale: 'auto', seed: 0 };
  return {
    id: method,
    name: method,
    colour,
    shown: true,
    settings,
    version: '0.1.0',
    mask: { ...mask },
    outcome,
  };
});
const project = {
  items: [{ id: 'item', dataset, masks: [mask], activeMask: 'mask', runs }],
  view: { item: 'item', tab: 'compare' },
  notes: 'For the Tuesday meeting.',
  studies: [],
};
const file = scratchFolder();
const folder = dirname(file('any'));
const saved = file('saved.lacuna');
await saveProject(saved, project);
const bytes = readFileSync(saved);
const VALUES = 'items/0/dataset/data/values.npy';

function open(contents) {
  return openProject(file('given.lacuna', contents));
}

/** Stored as it is, with one bit of an array flipped after its checksum was taken. */
function rotten() {
  const zip = Buffer.from(zipSync(unzipSync(bytes), { level: 0 }));
  zip[zip.indexOf('NUMPY') + 500] ^= 1;
  return zip;
}

/** Its list of contents claims 4 GB for the last array. */
function boastful() {
  const zip = Buffer.from(zipSync(unzipSync(bytes)));
  zip.writeUInt32LE(4e9, zip.lastIndexOf('PK\x01\x02') + 24);
  return zip;
}

function altered(change) {
  const files = unzipSync(bytes);
  const manifest = JSON.parse(Buffer.from(files['project.json']).toString());
  change(manifest, files);
  return zipSync({ ...files, 'project.json': Buffer.from(JSON.stringify(manifest)) });
}

test('a project opens as it was saved', async () => {
  const opened = await openProject(saved);
  expect(opened).toEqual(project);
  expect(opened.items[0].runs[0].mask.hidden).toBe(opened.items[0].masks[0].hidden);
});

test('the version 1 file opens whole', async () => {
  const path = 'tests/reference/version-1.lacuna';
  const opened = await openProject(path);
  const { formatVersion, ...stored } = await readArchive(path);
  expect(formatVersion).toBe(1);
  expect(opened).toMatchObject(stored);
  expect(opened.items.map(({ dataset }) => dataset.name)).toEqual([
    'table.csv',
    'ratings.csv',
    'sparse.mtx',
    'tensor.npy',
    'photo.png',
    'deep.png',
    'float.tif',
    'clip',
  ]);
  // Each run still gives the error that was stored with it.
  for (const {
    dataset: { data },
    runs: [{ mask, outcome }],
  } of opened.items) {
    const predicted = predictAll(outcome.result, data, 'estimate');
    const places = [...data.values.keys()].filter((place) => mask.hidden[place]);
    const errors = places.map(
      (e) => predicted[data.rows ? data.rows[e] * data.shape[1] + data.cols[e] : e] - data.values[e],
    );
    const size = Math.hypot(...places.map((e) => data.values[e]));
    expect(Math.hypot(...errors) / size).toBeCloseTo(outcome.scores.relativeError, 6);
  }
});

test('the file is project.json, version first, and .npy arrays', () => {
  const { 'project.json': manifest, ...arrays } = unzipSync(bytes);
  expect(Buffer.from(manifest).toString()).toMatch(/^\{"formatVersion":1,/);
  expect(Object.keys(arrays).every((name) => name.endsWith('.npy'))).toBe(true);
  expect(decodeNpy(arrays[VALUES])).toEqual({ shape: dataset.data.shape, values: dataset.data.values });
});

test.each([
  ['a newer version', altered((manifest) => (manifest.formatVersion = 99)), 'newer version'],
  ['a cut file', bytes.subarray(0, bytes.length >> 1), 'cut short'],
  ['another zip', zipSync({ 'a.txt': Buffer.from('a') }), 'not a Lacuna project'],
  ['a changed value', rotten(), 'fails its checksum'],
  ['a lost array', altered((_, files) => (files[VALUES] = new Uint8Array(0))), 'arrays is missing'],
  ['a huge array', boastful(), 'unpacks to far more'],
  [
    'a huge list of contents',
    zipSync({ 'project.json': new Uint8Array(30 << 20) }, { level: 1 }),
    'unpacks to far more',
  ],
  [
    'a claim of many values',
    altered(({ items }) => (items[0].dataset.data.values.length = 1e12)),
    'arrays is missing',
  ],
  ['a wrong shape', altered(({ items }) => (items[0].dataset.data.shape = [344, 9])), 'not valid'],
  [
    'factors of another size',
    altered(({ items }) => items[0].runs[0].outcome.result.model.left.shape.reverse()),
    'not valid',
  ],
])('%s is refused', async (_name, contents, cause) => {
  await expect(open(contents)).rejects.toThrow(cause);
});

test('a file with any byte changed is refused clearly, or opens unchanged', async () => {
  const place = fc.oneof(
    fc.nat(bytes.length - 1),
    fc.integer({ min: bytes.length - 2000, max: bytes.length - 1 }),
  );
  await fc.assert(
    fc.property(place, fc.integer({ min: 1, max: 255 }), async (at, bits) => {
      const answer = await open(Uint8Array.from(bytes).with(at, bytes[at] ^ bits)).catch((error) => error);
      if (answer instanceof Error) expect(answer).toBeInstanceOf(InputError);
      else expect(answer).toEqual(project);
    }),
    { numRuns: 50 },
  );
});

test.skipIf(process.platform === 'win32')('a read-only folder leaves the previous file whole', async () => {
  const path = join(folder, 'locked', 'work.lacuna');
  mkdirSync(join(folder, 'locked'));
  writeFileSync(path, bytes);
  chmodSync(folder, 0o755);
  chmodSync(join(folder, 'locked'), 0o555);
  // Permissions do not bind root.
  const user = process.geteuid();
  process.seteuid(user || 65534);
  const failure = await saveProject(path, { ...project, items: [] }).catch((error) => error);
  process.seteuid(user);
  chmodSync(join(folder, 'locked'), 0o755);
  expect(failure.message).toContain('permission was denied');
  expect(readFileSync(path).equals(bytes)).toBe(true);
});
