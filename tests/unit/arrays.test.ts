import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodeNpy, encodeNpy } from '../../src-main/formats/arrays/npy';
import { readDataset } from '../../src-main/formats/read';
import { scratchFolder } from './support';

const file = scratchFolder();

function npy(fields, data) {
  return Buffer.concat([
    Buffer.from('\x93NUMPY\x01\x00', 'latin1'),
    Buffer.of(fields.length, 0),
    Buffer.from(fields),
    Buffer.from(data),
  ]);
}

test('big-endian integers in Fortran order', async () => {
  const bytes = npy(
    "{'descr': '>i2', 'fortran_order': True, 'shape': (2, 3), }",
    [0, 1, 0, 4, 0, 2, 0, 5, 1, 0, 255, 250],
  );
  const { data } = await readDataset(file('a.npy', bytes), { missing: ['5'] });
  expect(data.shape).toEqual([2, 3]);
  expect(Array.from(data.values)).toEqual([1, 2, 256, 4, NaN, -6]);
});

test('arrays survive a round trip, and no shortened file is accepted', () => {
  const property = fc.property(fc.float64Array({ maxLength: 12 }), fc.nat(), (values, cut) => {
    const bytes = encodeNpy({ shape: [1, values.length], values });
    expect(Array.from(decodeNpy(bytes).values)).toEqual(Array.from(values));
    expect(() => decodeNpy(bytes.subarray(0, cut % bytes.length))).toThrow('cut short');
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["{'descr': '<U3', 'fortran_order': False, 'shape': (1, 1), }", 'plain numbers'],
  ["{'descr': '|u1', 'fortran_order': False, 'shape': (4,), }", '1 axis'],
  ["{'descr': '<f8', 'fortran_order': False, 'shape': (999999, 999999), }", 'cut short'],
])('%s is refused', async (fields, cause) => {
  await expect(readDataset(file('a.npy', npy(fields, new Uint8Array(12))))).rejects.toThrow(cause);
});
