import { allValues, type Reader, type Writer } from '../format';

export const ARRAY_READERS: Reader[] = [
  {
    name: 'NumPy',
    extensions: ['npy'],
    signature: '\x93NUMPY',
    read: async (bytes, options) => (await import('./npy')).readNpy(bytes, options),
  },
];

export const ARRAY_WRITERS: Writer[] = [
  {
    name: 'NumPy array',
    extensions: ['npy'],
    accepts: ({ pairs }) => !pairs,
    async encode(content) {
      const { shape, values } = content.dataset.data;
      const all = allValues(content);
      const { encodeNpy } = await import('./npy');
      return encodeNpy({ shape, values: values instanceof Float32Array ? new Float32Array(all) : all });
    },
  },
];
