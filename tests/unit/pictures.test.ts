import { mkdirSync, readdirSync, readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import * as fc from 'fast-check';
import { decode, encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { MASK_EXTENSIONS, readMask, writeMask } from '../../src-main/formats/mask-file';
import { pictureContents } from '../../src-main/formats/pictures/picture';
import { upright } from '../../src-main/formats/pictures/pixels';
import { pictureFits, pictureSource } from '../../src-main/formats/pictures/source-schema';
import { writeResult } from '../../src-main/formats/write';
import { plain, read, sampleBytes, samplePath, survivesMutation } from './binary-support';
import { scratchFolder, solve } from './support';

const file = scratchFolder();
const png = (name, width, channels, levels) =>
  file(
    name,
    encode({ width, height: levels.length / width / channels, channels, data: Uint8Array.from(levels) }),
  );

async function rewrite(dataset, name) {
  await writeResult(file(name), { dataset: { name, ...dataset }, output: 'filled' });
  return read(file(name));
}

function gridOf(shape, valueAt) {
  const index = (place) =>
    shape.map(
      (length, axis) => Math.floor(place / shape.slice(axis + 1).reduce((a, b) => a * b, 1)) % length,
    );
  return {
    shape,
    values: Array.from({ length: shape.reduce((a, b) => a * b) }, (_, place) => valueAt(...index(place))),
  };
}

const colour = (y, x, c) => (37 * y + 11 * x * (c + 1) + 60 * c) % 256;
const COLOUR = gridOf([18, 13, 3], colour);
const PLAIN_SAMPLES =
  'colour.bmp colour.webp lzw.tif packbits.tif indexed.png indexed.bmp indexed.gif indexed.tif';

describe.each([
  ...PLAIN_SAMPLES.split(' ').map((name) => [name, COLOUR]),
  ['tiled16.tif', gridOf([18, 13, 3], (...at) => 257 * colour(...at))],
  ['float.tif', gridOf([18, 13, 3], (...at) => colour(...at) / 4)],
  ['interlaced.png', gridOf([18, 13], (y, x) => 85 * (colour(y, x, 0) % 4))],
  ['animated.gif', gridOf([18, 13, 3, 2], (y, x, c, frame) => colour(frame ? 17 - y : y, x, c))],
  ['gaps.tif', { shape: [2, 2], values: [-5, NaN, 7, 300] }],
  ['pages.tif', { shape: [1, 2, 2], values: [5, 7, 5, 7] }],
  ['turned.jpg', gridOf([24, 16], (y, x) => 50 * (y >> 3) + (x < 8 ? 150 : 0))],
])('%s', (name, expected) => {
  test('has the pixels that were saved, and suits a project', async () => {
    const { data, source } = await read(samplePath(name));
    expect(plain(data)).toEqual(expected);
    expect(pictureSource.parse(source)).toEqual(source);
    expect(pictureFits(source, data)).toBe(true);
  });
  test('survives mutation', () => survivesMutation(sampleBytes(name)));
  test('is refused when cut in half', async () => {
    const bytes = sampleBytes(name);
    await expect(read(file(name, bytes.subarray(0, bytes.length >> 1)))).rejects.toThrow(/cut short|damaged/);
  });
});

test('a page of another size can be chosen', async () => {
  expect(plain((await read(samplePath('pages.tif'), { part: '2' })).data).values).toEqual([6, 6, 6]);
});

test('a JPEG has the size and mean colour that Pillow reads', async () => {
  const { data } = await read('assets/examples/rocket.jpg');
  expect(data.shape).toEqual([427, 640, 3]);
  expect(data.values.reduce((total, value) => total + value, 0) / data.values.length).toBeCloseTo(65.28, 1);
});

test.each(['cat.png', 'rocket.jpg'])('%s is refused wherever it is cut', async (name) => {
  const bytes = readFileSync(`assets/examples/${name}`);
  for (const length of [10, 200, bytes.length >> 1, bytes.length - 100]) {
    await expect(read(file(name, bytes.subarray(0, length)))).rejects.toThrow('cut short');
  }
});

test.each([
  [60_000, 'over the limit'],
  [10_000, 'cut short'],
])('a small file that claims sides of %i is refused', async (side, cause) => {
  const [picture, bitmap, photo] = ['indexed.png', 'colour.bmp', 'turned.jpg'].map(sampleBytes);
  const frame = photo.indexOf(Buffer.of(0xff, 0xc0));
  for (const k of [0, 1]) {
    picture.writeUint32BE(side, 16 + 4 * k);
    bitmap.writeUint32LE(side, 18 + 4 * k);
    photo.writeUint16BE(side, frame + 5 + 2 * k);
  }
  picture.writeUint32BE(crc32(picture.subarray(12, 29)), 29);
  for (const bytes of [picture, bitmap, photo])
    await expect(read(file('huge', bytes))).rejects.toThrow(cause);
});

test.each(
  ['123456', '321654', '654321', '456123', '142536', '415263', '635241', '362514'].map((order, k) => [
    k + 1,
    order,
  ]),
)('orientation %i', (orientation, order) => {
  const samples = Uint8Array.of(1, 2, 3, 4, 5, 6);
  const turned = upright({ width: 3, height: 2, channels: 1, samples, alpha: samples }, orientation);
  expect([turned.width, turned.samples.join(''), turned.alpha.join('')]).toEqual([
    orientation > 4 ? 2 : 3,
    order,
    order,
  ]);
});

test.each(['jpg', 'png', 'tif'])(
  'a turned photo written as .%s stays upright and keeps its profile',
  async (extension) => {
    const dataset = await read(samplePath('turned.jpg'));
    const { data, source } = await rewrite(dataset, `photo.${extension}`);
    expect(data.shape).toEqual([24, 16]);
    expect(
      Math.max(...Array.from(data.values, (value, at) => Math.abs(value - dataset.data.values[at]))),
    ).toBeLessThan(3);
    expect(Buffer.from(source.profile).toString()).toBe('a profile');
  },
);

test.each([
  ['.png', [Uint8Array, Uint16Array], [1, 3], [1]],
  [
    '.tif',
    [Uint8Array, Uint16Array, Int16Array, Uint32Array, Float32Array, Float64Array],
    [1, 2, 3, 5],
    [1, 3],
  ],
  ['-frames', [Uint8Array, Uint16Array, Float32Array], [1, 3], [2, 11]],
])('out%s gives back samples, type, alpha and profile', async (ending, types, channelCounts, frameCounts) => {
  const side = fc.integer({ min: 1, max: 5 });
  const pictures = fc.record({
    width: side,
    height: side,
    Type: fc.constantFrom(...types),
    channels: fc.constantFrom(...channelCounts),
    count: fc.constantFrom(...frameCounts),
    hasAlpha: fc.boolean(),
    profile: fc.option(fc.uint8Array({ minLength: 1 }), { nil: undefined }),
    numbers: fc.iterator(fc.integer(), { minLength: Infinity }),
  });
  let run = 0;
  const property = fc.property(pictures, async ({ Type, count, hasAlpha, numbers, ...common }) => {
    const fill = (channels) =>
      Type.from({ length: common.width * common.height * channels }, () => numbers.next().value / 7);
    const frames = Array.from({ length: count }, () => ({
      ...common,
      samples: fill(common.channels),
      alpha: hasAlpha ? fill(1) : undefined,
    }));
    const dataset = pictureContents(frames);
    const { data, source } = await rewrite(dataset, `out${run++}${ending}`);
    expect(data).toEqual(dataset.data);
    expect({ ...source, frames: source.frames?.length }).toEqual({
      ...dataset.source,
      frames: dataset.source.frames?.length,
    });
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test.each(['png', 'tif'])('two bits a sample come back in .%s', async (extension) => {
  const dataset = await read(samplePath('interlaced.png'));
  expect(await rewrite(dataset, `levels.${extension}`)).toMatchObject({
    data: dataset.data,
    source: { depth: 2 },
  });
});

test('16 bits and alpha come back, and only masked pixels change', async () => {
  const data = Uint16Array.of(1000, 7, 12345, 8, 3000, 9);
  const dataset = await read(file('in.png', encode({ width: 1, height: 3, channels: 2, depth: 16, data })));
  const hidden = Uint8Array.of(0, 1, 0);
  const { result } = solve(dataset.data, 'column-mean', {}, { hidden, scale: 'auto' });
  await writeResult(file('out.png'), { dataset, result, hidden, output: 'filled' });
  expect(Array.from(decode(readFileSync(file('out.png'))).data)).toEqual([1000, 7, 2000, 8, 3000, 9]);
});

test('frames are in natural order, keep their names, and must agree in size', async () => {
  mkdirSync(file('clip'));
  for (const index of [10, 9, 1]) png(`clip/f${index}.png`, 1, 1, [index]);
  file('clip/._f1.png', 'left by macOS');
  file('clip/notes.txt', 'words');
  const dataset = await read(file('clip'));
  expect(plain(dataset.data)).toEqual({ shape: [1, 1, 3], values: [1, 9, 10] });
  await rewrite(dataset, 'copy');
  expect(readdirSync(file('copy'))).toEqual(['f1.png', 'f10.png', 'f9.png']);
  png('clip/f11.png', 2, 1, [0, 0]);
  await expect(read(file('clip'))).rejects.toThrow('f11.png is 1 × 2');
});

describe('masks', () => {
  const dense = (...shape) => ({
    layout: 'dense',
    kind: 'tensor',
    shape,
    values: new Uint8Array(shape.reduce((a, b) => a * b)),
  });
  const hide = async (...args) => (await readMask(...args)).join('');

  test.each([
    ['0 and 1', 1, [0, 1, 0, 0], undefined, '0100'],
    ['a soft edge', 1, [0, 20, 255, 0], undefined, '0110'],
    ['black on white', 1, [255, 200, 100, 0], 'black', '0011'],
    ['red on white', 3, [255, 255, 255, 255, 0, 0, 255, 255, 255, 255, 255, 255], 'black', '0100'],
    ['paint on a clear layer', 2, [255, 0, 0, 255, 255, 0, 255, 0], undefined, '0100'],
    ['a hole in a photo', 2, [0, 255, 90, 0, 17, 255, 200, 255], 'black', '0100'],
  ])('%s', async (_, channels, levels, polarity, expected) => {
    expect(await hide(png('mask.png', 4, channels, levels), dense(1, 4), polarity)).toBe(expected);
  });

  test('a mostly white one needs its polarity, and takes whole pixels', async () => {
    const path = png('mask.png', 3, 1, [255, 255, 0]);
    await expect(readMask(path, dense(1, 3, 3))).rejects.toThrow('--mask-missing');
    expect(await hide(path, dense(1, 3, 3), 'black')).toBe('000000111');
  });

  test('one of another size is resized or cropped only when asked', async () => {
    const path = png('mask.png', 2, 1, [0, 255]);
    await expect(readMask(path, dense(2, 4))).rejects.toThrow('is 1 × 2, but the data is 2 × 4');
    expect(await hide(path, dense(2, 4), 'white', 'resize')).toBe('00110011');
    expect(await hide(path, dense(2, 4), 'black', 'crop')).toBe('10000000');
  });

  test('one plane for each frame passes through the colours', async () => {
    await writeMask(file('frames.npy'), dense(1, 1, 2), Uint8Array.of(0, 1));
    expect(await hide(file('frames.npy'), dense(1, 1, 3, 2))).toBe('010101');
    await expect(writeMask(file('frames.png'), dense(1, 1, 2), Uint8Array.of(0, 1))).rejects.toThrow('slice');
  });

  test.each(MASK_EXTENSIONS)('.%s gives the mask back', async (extension) => {
    const sparse = { layout: 'sparse', shape: [2, 3], rows: [1, 0], cols: [2, 1], values: [4, 5] };
    for (const [data, hidden] of [
      [dense(2, 1, 3), '000111'],
      [sparse, '10'],
    ]) {
      await writeMask(file(`back.${extension}`), data, Uint8Array.from(hidden));
      expect(await hide(file(`back.${extension}`), data)).toBe(hidden);
    }
  });
});
