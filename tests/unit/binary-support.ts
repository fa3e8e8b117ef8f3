import { readFileSync } from 'node:fs';
import * as fc from 'fast-check';
import { expect } from 'vitest';
import { InputError } from '../../solvers/errors';
import { READERS, readDataset } from '../../src-main/formats/read';
import { Reading } from '../../src-main/formats/preview';

/** Files written by NumPy, SciPy, h5py, Pillow and tifffile: see make.py beside them. */
export const samplePath = (name) => `tests/samples/${name}`;
export const sampleBytes = (name) => readFileSync(samplePath(name));

export const read = (path, options = {}) => readDataset(path, { missing: ['none'], ...options });

/** Shape and values as plain lists, with NaN for what sparse data does not store. */
export function plain({ layout, shape, rows, cols, values }) {
  if (layout !== 'sparse') return { shape, values: Array.from(values) };
  const all = new Array(shape[0] * shape[1]).fill(NaN);
  values.forEach((value, e) => (all[rows[e] * shape[1] + cols[e]] = value));
  return { shape, values: all };
}

/** Overwrites and cuts the file in many ways. Each must be read, or refused with a sentence. */
export async function survivesMutation(original, options = {}) {
  const start = original.toString('latin1', 0, 4096);
  const reader = READERS.find(({ signature }) =>
    typeof signature === 'string' ? start.startsWith(signature) : signature?.test(start),
  );
  const place = fc.noBias(fc.nat(original.length - 1));
  const edits = fc.array(fc.tuple(place, fc.oneof(fc.constantFrom(0, 127, 128, 255), fc.nat(255))), {
    maxLength: 4,
  });
  let refused = 0;
  const property = fc.property(edits, fc.option(place, { freq: 2 }), async (changes, cut) => {
    const bytes = Buffer.from(original.subarray(0, cut ?? original.length));
    for (const [at, byte] of changes) bytes[at] = byte;
    try {
      const { data } = await reader.read(bytes, options, new Reading('mutant', options));
      const stored = data.layout === 'sparse' ? data.rows.length : data.shape.reduce((a, b) => a * b);
      expect(data.values.length).toBe(stored);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      refused++;
    }
  });
  await fc.assert(property, { seed: 1, numRuns: 200 });
  expect(refused).toBeGreaterThan(0);
}
