import { deflateSync } from 'node:zlib';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { encodeMat } from '../../src-main/formats/arrays/mat5';
import { decodeNpy, encodeNpy } from '../../src-main/formats/arrays/npy';
import { encodeNpz } from '../../src-main/formats/arrays/npz';
import { inspect } from '../../src-main/formats/read';
import { writeResult } from '../../src-main/formats/write';
import { plain, read, sampleBytes, samplePath, survivesMutation } from './binary-support';
import { scratchFolder } from './support';

const file = scratchFolder();

const CUBE = { shape: [2, 3, 4], values: Array.from({ length: 24 }, (_, k) => k / 4 - 2) };
const PLANE = { shape: [3, 4], values: CUBE.values.slice(0, 12) };
const SPARSE = { shape: [2, 3], values: [NaN, 1.5, NaN, -2, NaN, 3] };
const SAMPLES = [
  ['half.npy', undefined, CUBE],
  ['several.npz', undefined, CUBE],
  ['several.npz', 'flags', { ...PLANE, values: PLANE.values.map((value) => Number(value > 0)) }],
  ['sparse.npz', undefined, SPARSE],
  ['v4.mat', undefined, PLANE],
  ['v4.mat', 'sparse', SPARSE],
  ['v5.mat', undefined, CUBE],
  ['v5.mat', 'box.sparse', SPARSE],
  ['v7.mat', undefined, CUBE],
  ['v7.mat', 'box.sparse', SPARSE],
  ['v73.mat', undefined, CUBE],
  ['v73.mat', 'sparse', SPARSE],
];

describe.each(SAMPLES)('%s, variable %s', (name, part, expected) => {
  test('has the values that were saved', async () => {
    expect(plain((await read(samplePath(name), { part })).data)).toEqual(expected);
  });
  test('survives mutation', () => survivesMutation(sampleBytes(name), { part }));
});

test('variables are listed, and a tie or a wrong name is put to the user', async () => {
  const { preview } = await inspect(samplePath('v7.mat'));
  expect(preview.parts.map(({ name }) => name)).toEqual(['cube', 'wave', 'box.sparse']);
  await expect(read(samplePath('v7.mat'), { part: 'wave' })).rejects.toThrow('complex');
  await expect(read(samplePath('v7.mat'), { part: 'other' })).rejects.toThrow('no variable named');
  const grid = { shape: [1, 2], values: Float64Array.of(1, 2) };
  await expect(read(file('tie.npz', encodeNpz({ a: grid, b: grid })))).rejects.toThrow('more than one');
});

test.each(['npy', 'npz', 'mat', 'mtx'])('.%s gives back the shape and every value', async (extension) => {
  const axes = { minLength: 2, maxLength: extension === 'mtx' ? 2 : 5 };
  const number = fc.oneof(
    fc.double({ noDefaultInfinity: true }).map((value) => value + 0),
    fc.constant(NaN),
  );
  const grids = fc.array(fc.integer({ min: 1, max: 3 }), axes).chain((shape) => {
    const length = shape.reduce((a, b) => a * b);
    return fc.record({
      shape: fc.constant(shape),
      values: fc.array(number, { minLength: length, maxLength: length }),
    });
  });
  const property = fc.property(grids, async ({ shape, values }) => {
    const data = { layout: 'dense', kind: 'tensor', shape, values: Float64Array.from(values) };
    const dataset = { name: 'a', data, source: { type: 'array', variable: 'flow' }, notes: [] };
    await writeResult(file(`out.${extension}`), { dataset, output: 'filled' });
    const back = await read(file(`out.${extension}`));
    expect(plain(back.data)).toEqual({ shape, values });
    if (['npz', 'mat'].includes(extension)) expect(back.source.variable).toBe('flow');
  });
  await fc.assert(property, { seed: 1, numRuns: 40 });
});

describe('.npy', () => {
  const npy = (fields, data) =>
    Buffer.concat([
      Buffer.from('\x93NUMPY\x01\x00', 'latin1'),
      Buffer.of(fields.length, 0),
      Buffer.from(fields),
      Buffer.from(data),
    ]);

  test('big-endian integers in Fortran order', async () => {
    const bytes = npy(
      "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }",
      [0, 1, 0, 4, 0, 2, 0, 5, 1, 0, 255, 250],
    );
    expect(plain((await read(file('a.npy', bytes))).data)).toEqual({
      shape: [2, 3],
      values: [1, 2, 256, 4, 5, -6],
    });
  });

  test('no shortened file is accepted', async () => {
    const property = fc.property(fc.float64Array({ maxLength: 12 }), fc.nat(), (values, cut) => {
      const bytes = encodeNpy({ shape: [1, values.length], values });
      expect(() => decodeNpy(bytes.subarray(0, cut % bytes.length))).toThrow('cut short');
    });
    await fc.assert(property, { seed: 1 });
  });

  test.each([
    ["{'descr': '<U3', 'fortran_order': False, 'shape': (1, 1), }", 'plain numbers'],
    ["{'descr': '|u1', 'fortran_order': False, 'shape': (4,), }", '1 axis'],
    ["{'descr': '<f8', 'fortran_order': False, 'shape': (9999, 9999), }", 'cut short'],
    ["{'descr': '<f8', 'fortran_order': False, 'shape': (999999, 999999), }", 'over the limit'],
  ])('%s is refused', async (fields, cause) => {
    await expect(read(file('a.npy', npy(fields, new Uint8Array(12))))).rejects.toThrow(cause);
  });
});

test.each([
  ['claims a huge shape', (matrix) => matrix.writeInt32LE(2 ** 30, 32), 'over the limit'],
  ['claims more bytes than its shape needs', (matrix) => matrix.writeUint32LE(2 ** 31, 4), 'damaged'],
  ['unpacks to more than it claims', () => undefined, 'damaged'],
])('a compressed .mat that %s is refused', async (_, spoil, cause) => {
  const whole = Buffer.from(encodeMat({ a: { shape: [1, 2], values: Float64Array.of(1, 2) } }));
  const matrix = Buffer.concat([whole.subarray(128), Buffer.alloc(1 << 20)]);
  spoil(matrix);
  const packed = deflateSync(matrix);
  const bytes = Buffer.concat([
    whole.subarray(0, 128),
    Buffer.from(Uint32Array.of(15, packed.length).buffer),
    packed,
  ]);
  await expect(read(file('a.mat', bytes))).rejects.toThrow(cause);
});

describe('Matrix Market', () => {
  const text = (body) => `%%MatrixMarket matrix ${body}`;
  const mtx = (body) => read(file('a.mtx', text(body)));

  test.each([
    ['coordinate real general\r\n% note\r\n\r\n2 2 2\r\n1 2 0\r\n2 1 -1.5D+1\r\n', [NaN, 0, -15, NaN]],
    ['COORDINATE Pattern Symmetric\n2 2 2\n1 1\n2 1', [1, 1, 1, NaN]],
    ['coordinate integer skew-symmetric\n2 2 1\n2 1 7\n', [NaN, -7, 7, NaN]],
    ['array real general\n2 2\n1\n2\nnan\n4\n', [1, NaN, 2, 4]],
    ['array real symmetric\n2 2\n1\n2\n3\n', [1, 2, 2, 3]],
    ['array real skew-symmetric\n2 2\n5\n', [0, -5, 5, 0]],
  ])('%j', async (body, values) => {
    expect(plain((await mtx(body)).data)).toEqual({ shape: [2, 2], values });
    await survivesMutation(Buffer.from(text(body)));
  });

  test.each([
    ['2 2 2\n1 1 5\n1 1 6\n', 'twice, at line 3 and line 4'],
    ['2 2 1\n1 1 inf\n', 'infinite value on line 3'],
    ['2 2 1\n3 1 5\n', 'row number of 3 on line 3'],
    ['2 2 2\n1 1\n2 2 5.25\n', 'wrong count of numbers on line 3'],
    ['2 2 1\n1 1 5\n2 2 6\n', 'more entries than it declares'],
    ['9999 9999 9999999\n1 1 5\n', 'cut short'],
    ['2000000000 2 1\n1 1 5\n', 'over the limit'],
  ])('%j is refused', async (body, cause) => {
    await expect(mtx(`coordinate real general\n${body}`)).rejects.toThrow(cause);
  });

  test('pairs come back in their order', async () => {
    const dataset = await mtx('coordinate real general\n2 3 2\n2 3 0.1\n1 1 -4\n');
    await writeResult(file('pairs.mtx'), { dataset, pairs: dataset.data, output: 'filled' });
    expect((await read(file('pairs.mtx'))).data).toEqual(dataset.data);
  });
});
