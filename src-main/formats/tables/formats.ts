import type { Reader, Writer } from '../format';

export const TEXT_READER: Reader = {
  name: 'Tables and triplets',
  extensions: ['csv', 'tsv', 'txt', 'dat', 'data'],
  read: async (bytes, options) => (await import('./csv')).readCsv(bytes, options),
};

export const TABLE_WRITERS: Writer[] = [
  {
    name: 'Text',
    extensions: ['csv', 'tsv', 'txt'],
    accepts: ({ dataset }) => dataset.data.shape.length === 2,
    encode: async (content, extension) => (await import('./write-text')).encodeText(content, extension),
  },
];
