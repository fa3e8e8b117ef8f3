import type { Grid } from '../../../solvers/problem/result';
import { orDamaged } from '../binary';
import type { Finished, Reader, Writer } from '../format';
import { readVariable } from './array';

/* eslint-disable no-control-regex -- these files begin with bytes, not text */
const READERS: Reader[] = [
  {
    name: 'NumPy',
    extensions: ['npy'],
    signature: '\x93NUMPY',
    read: async (bytes) => (await import('./npy')).readNpy(bytes),
  },
  {
    name: 'NumPy archive',
    extensions: ['npz'],
    // A zip whose first file is an array.
    signature: /^PK\x03\x04.{26}[^\0]{1,255}\.npy/s,
    read: async (bytes, _options, reading) => (await import('./npz')).readNpz(bytes, reading),
  },
  {
    name: 'MATLAB',
    extensions: ['mat'],
    // The text is free; the version and the byte order follow it.
    signature: /^.{124}(\0\x01IM|\x01\0MI)/s,
    read: async (bytes, _options, reading) =>
      readVariable((await import('./mat5')).listMat5(bytes, reading), reading),
  },
  {
    name: 'MATLAB 7.3',
    extensions: ['mat'],
    signature: /^.{124}\0\x02IM/s,
    read: async (bytes, _options, reading) => (await import('./mat73')).readMat73(bytes, reading),
  },
  {
    name: 'MATLAB 4',
    extensions: ['mat'],
    // Five integers, of which all but the two sides are small, then a name.
    signature: /^([\0-4]\0{3}.{8}[\0\x01]\0{3}.\0{3}|\0\0[\x03\x04].{9}\0{3}[\0\x01]\0{3}.)[a-zA-Z]/s,
    read: async (bytes, _options, reading) => readVariable((await import('./mat4')).listMat4(bytes), reading),
  },
  {
    name: 'Matrix Market',
    extensions: ['mtx', 'mm'],
    signature: /^(\xef\xbb\xbf)?\s*%%?MatrixMarket/i,
    read: async (bytes, _options, reading) =>
      (await import('./matrix-market')).readMatrixMarket(bytes, reading),
  },
];
/* eslint-enable no-control-regex */

export const ARRAY_READERS = READERS.map((reader): Reader => ({
  ...reader,
  read: (...args) => orDamaged(() => reader.read(...args)),
}));

/** Single precision stays so. Whole numbers become doubles, as filled values are seldom whole. */
function resultGrid(content: Finished): Grid<Float32Array | Float64Array> {
  const { shape, values } = content.dataset.data;
  const all = content.values;
  return { shape, values: values instanceof Float32Array ? new Float32Array(all) : all };
}

function archiveWriter(
  name: string,
  extension: string,
  encodeArrays: Required<Writer>['encodeArrays'],
): Writer {
  return {
    name,
    extensions: [extension],
    accepts: ({ pairs }) => !pairs,
    encodeArrays,
    encode(content) {
      const { source } = content.dataset;
      return encodeArrays({ [(source.type === 'array' && source.variable) || 'data']: resultGrid(content) });
    },
  };
}

export const ARRAY_WRITERS: Writer[] = [
  {
    name: 'Matrix Market',
    extensions: ['mtx'],
    // The format numbers its rows and columns, so it has no place for the ids of pairs.
    accepts: ({ dataset: { data, source }, pairs }) =>
      data.shape.length === 2 && !(pairs && source.type === 'triplets'),
    async encode(content) {
      const { encodeArray, encodeCoordinates } = await import('./matrix-market');
      const { dataset, pairs } = content;
      const { shape } = dataset.data;
      return {
        pieces: pairs
          ? encodeCoordinates(shape, { ...pairs, values: content.values })
          : encodeArray({ shape, values: content.values }),
      };
    },
  },
  archiveWriter('MATLAB file', 'mat', async (arrays) => (await import('./mat5')).encodeMat(arrays)),
  archiveWriter('NumPy archive', 'npz', async (arrays) => (await import('./npz')).encodeNpz(arrays)),
  {
    name: 'NumPy array',
    extensions: ['npy'],
    accepts: ({ pairs }) => !pairs,
    encode: async (content) => (await import('./npy')).encodeNpy(resultGrid(content)),
  },
];
