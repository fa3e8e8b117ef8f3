import { readFileSync } from 'node:fs';
import { decode, encode } from 'fast-png';
import { expect, test } from 'vitest';
import { readMask } from '../../src-main/formats/mask-file';
import { readDataset } from '../../src-main/formats/read';
import { writeResult } from '../../src-main/formats/write';
import { scratchFolder, solve } from './support';

const file = scratchFolder();

test('16 bits and alpha come back, and only masked pixels change', async () => {
  const data = Uint16Array.of(1000, 7, 12345, 8, 3000, 9);
  const dataset = await readDataset(
    file('in.png', encode({ width: 1, height: 3, channels: 2, depth: 16, data })),
  );
  const hidden = Uint8Array.of(0, 1, 0);
  const { result } = solve(dataset.data, 'column-mean', {}, { hidden, scale: 'auto' });
  await writeResult(file('out.png'), { dataset, result, hidden, output: 'filled' });
  expect(Array.from(decode(readFileSync(file('out.png'))).data)).toEqual([1000, 7, 2000, 8, 3000, 9]);
});

test('a JPEG has the size and mean colour that Pillow reads', async () => {
  const { data } = await readDataset('assets/examples/rocket.jpg');
  expect(data.shape).toEqual([427, 640, 3]);
  expect(data.values.reduce((total, value) => total + value, 0) / data.values.length).toBeCloseTo(65.28, 1);
});

test.each(['cat.png', 'rocket.jpg'])('%s is refused wherever it is cut', async (name) => {
  const bytes = readFileSync(`assets/examples/${name}`);
  for (const length of [10, 200, bytes.length >> 1, bytes.length - 100]) {
    await expect(readDataset(file(name, bytes.subarray(0, length)))).rejects.toThrow('cut short');
  }
});

test('a mostly white mask needs its polarity', async () => {
  const data = { layout: 'dense', kind: 'picture', shape: [1, 3, 3], values: new Uint8Array(9) };
  const mask = (...levels) =>
    file('mask.png', encode({ width: levels.length, height: 1, channels: 1, data: Uint8Array.from(levels) }));
  expect((await readMask(mask(0, 1, 0), data)).join('')).toBe('000111000');
  await expect(readMask(mask(255, 255, 0), data)).rejects.toThrow('--mask-missing');
  expect((await readMask(mask(255, 255, 0), data, 'black')).join('')).toBe('000000111');
  await expect(readMask(mask(0, 1), data)).rejects.toThrow('is 1 × 2');
});
