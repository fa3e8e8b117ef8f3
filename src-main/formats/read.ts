import { basename, extname } from 'node:path';
import { type Contents, type Dataset, FormatError, type ReadOptions } from './dataset';
import { decodeFile } from './files';

interface Reader {
  name: string;
  extensions: string[];
  /** How its files begin, as Latin-1 text. */
  signature?: string;
  /** Loaded on demand, so that a job pays only for the format that it reads. */
  load: () => Promise<(bytes: Buffer, options: ReadOptions) => Contents | Promise<Contents>>;
}

const TEXT: Reader = {
  name: 'Tables and triplets',
  extensions: ['csv', 'tsv', 'txt', 'dat', 'data'],
  load: async () => (await import('./csv')).readCsv,
};

export const READERS: readonly Reader[] = [
  {
    name: 'PNG',
    extensions: ['png'],
    signature: '\x89PNG',
    load: async () => (await import('./png')).readPng,
  },
  {
    name: 'JPEG',
    extensions: ['jpg', 'jpeg'],
    signature: '\xff\xd8\xff',
    load: async () => (await import('./jpeg')).readJpeg,
  },
  {
    name: 'NumPy',
    extensions: ['npy'],
    signature: '\x93NUMPY',
    load: async () => (await import('./npy')).readNpy,
  },
  TEXT,
];

/** The contents decide, because files are often misnamed. Anything else is tried as text. */
function readerFor(path: string, bytes: Buffer): Reader {
  const start = bytes.toString('latin1', 0, 8);
  const signed = READERS.find(({ signature }) => signature && start.startsWith(signature));
  if (signed) return signed;
  const extension = extname(path).slice(1).toLowerCase();
  const named = READERS.find(({ extensions }) => extensions.includes(extension));
  if (named?.signature) throw new FormatError(`is not a ${named.name} file`);
  if (!named && bytes.subarray(0, 4096).includes(0)) {
    throw new FormatError('is not in a format that Lacuna reads (PNG, JPEG, CSV or .npy)');
  }
  return TEXT;
}

export function readDataset(path: string, options: ReadOptions = {}): Promise<Dataset> {
  return decodeFile(path, async (bytes) => {
    const read = await readerFor(path, bytes).load();
    return { name: basename(path), ...(await read(bytes, options)) };
  });
}
