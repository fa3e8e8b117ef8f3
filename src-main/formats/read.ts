import { basename, extname } from 'node:path';
import { ARRAY_READERS } from './arrays/formats';
import { type Dataset, FormatError, type ReadOptions } from './dataset';
import { decodeFile } from './files';
import type { Reader } from './format';
import { PICTURE_READERS } from './pictures/formats';
import { TEXT_READER } from './tables/formats';

export const READERS: readonly Reader[] = [...PICTURE_READERS, ...ARRAY_READERS, TEXT_READER];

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
  return TEXT_READER;
}

export function readDataset(path: string, options: ReadOptions = {}): Promise<Dataset> {
  return decodeFile(path, async (bytes) => {
    return { name: basename(path), ...(await readerFor(path, bytes).read(bytes, options)) };
  });
}
