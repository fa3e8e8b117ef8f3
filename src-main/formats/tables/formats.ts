import type { Reader, Subject, Writer } from '../format';

/** Text is what is left when no other format fits. It is streamed, so it has no `read`. */
export const TEXT_FORMAT = { name: 'Text', extensions: ['csv', 'tsv', 'txt', 'tab', 'dat', 'data', 'gz'] };

export const TABLE_READERS: Reader[] = [
  {
    name: 'spreadsheet',
    extensions: ['xlsx', 'xlsm'],
    signature: /^PK.{28}(\[Content_Types\]|_rels\/|docProps\/|xl\/)/s,
    read: async (bytes, _options, reading) => (await import('./read-xlsx')).readXlsx(bytes, reading),
  },
  {
    name: 'Parquet',
    extensions: ['parquet'],
    signature: 'PAR1\x15',
    read: async (bytes, _options, reading) => (await import('./parquet')).readParquet(bytes, reading),
  },
];

const accepts = ({ dataset }: Subject): boolean => dataset.data.shape.length === 2;

export const TABLE_WRITERS: Writer[] = [
  {
    name: 'Text',
    extensions: ['csv', 'tsv', 'txt', 'dat'],
    accepts,
    encode: async (content, extension) => (await import('./write-text')).encodeText(content, extension),
  },
  {
    name: 'Excel workbook',
    extensions: ['xlsx'],
    accepts,
    most: { rows: 2 ** 20 - 1, columns: 2 ** 14, cells: 5_000_000 },
    encode: async (content) => (await import('./write-xlsx')).encodeXlsx(content),
  },
  {
    name: 'Parquet',
    extensions: ['parquet'],
    accepts,
    most: { rows: Infinity, columns: Infinity, cells: 150_000_000 },
    encode: async (content) => (await import('./parquet')).encodeParquet(content),
  },
];
