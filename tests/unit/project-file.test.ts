import { unzipSync, zipSync } from 'fflate';
import { expect, test } from 'vitest';
import { readDataset } from '../../src-main/formats/read';
import { decodeProject, encodeProject } from '../../src-main/project/project-file';
import { solve } from './support';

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
};
const bytes = encodeProject(project);

function altered(change) {
  const files = unzipSync(bytes);
  const manifest = JSON.parse(Buffer.from(files['project.json']).toString());
  change(manifest, files);
  return zipSync({ ...files, 'project.json': Buffer.from(JSON.stringify(manifest)) });
}

test('a project opens as it was saved', () => {
  const opened = decodeProject(bytes);
  expect(opened).toEqual(project);
  expect(opened.items[0].runs[0].mask.hidden).toBe(opened.items[0].masks[0].hidden);
});

test('the file is project.json, version first, and .npy arrays', () => {
  const { 'project.json': manifest, ...arrays } = unzipSync(bytes);
  expect(Buffer.from(manifest).toString()).toMatch(/^\{"formatVersion":1,/);
  expect(Object.keys(arrays).every((name) => name.endsWith('.npy'))).toBe(true);
  expect(Buffer.from(arrays['items/0/dataset/data/values.npy']).toString()).toContain("'shape': (344, 5,)");
});

test.each([
  ['a newer version', altered((manifest) => (manifest.formatVersion = 99)), 'newer version'],
  ['a cut file', bytes.subarray(0, bytes.length >> 1), 'cut short'],
  ['another zip', zipSync({ 'a.txt': Buffer.from('a') }), 'not a Lacuna project'],
  ['a changed value', altered((_, files) => (files['items/0/dataset/data/values.npy'][200] ^= 1)), 'altered'],
  ['a wrong shape', altered(({ items }) => (items[0].dataset.data.shape = [344, 9])), 'not valid'],
  [
    'factors of another size',
    altered(({ items }) => items[0].runs[0].outcome.result.model.left.shape.reverse()),
    'not valid',
  ],
])('%s is refused', (_name, file, cause) => {
  expect(() => decodeProject(file)).toThrow(cause);
});
