/** Reading any file, folder or pasted text: choosing its format, and saying how it was understood. */
import { stat } from 'node:fs/promises';
import { basename, extname, resolve } from 'node:path';
import { InputError } from '../../solvers/errors';
import { countPresent, entryCount } from '../../solvers/problem/data';
import { ARRAY_READERS } from './arrays/formats';
import { type Contents, type Dataset, FormatError } from './dataset';
import { decodeFile, explain } from './files';
import type { Reader } from './format';
import { PICTURE_READERS } from './pictures/formats';
import { type Preview, Reading, Unsettled } from './preview';
import type { ReadOptions } from './read-options';
import { TEXT_READER } from './tables/formats';

export const READERS: readonly Reader[] = [...PICTURE_READERS, ...ARRAY_READERS, TEXT_READER];

/** The path of a file or a folder, or text from the clipboard. */
export type Input = string | { name: string; text: string };

export interface Inspection {
  preview: Preview;
  /** Absent while the preview has a fault or a question. */
  dataset?: Dataset;
}

/** Reads as far as it can. A fault in the file is returned, not thrown. */
export async function inspect(
  input: Input,
  options: ReadOptions = {},
  onProgress?: (share: number) => void,
): Promise<Inspection> {
  const name = typeof input === 'string' ? basename(resolve(input)) : input.name;
  const reading = new Reading(name, options, onProgress);
  const { preview } = reading;
  try {
    const contents = await readContents(input, reading);
    const { kind, shape } = contents.data;
    const known = countPresent(contents.data);
    preview.summary = { kind, shape, known, missingShare: 1 - known / entryCount(shape) };
    preview.notes = contents.notes;
    return { preview, dataset: preview.questions.length > 0 ? undefined : { name, ...contents } };
  } catch (thrown) {
    if (thrown instanceof Unsettled) return { preview };
    const error = explain(thrown, 'read', typeof input === 'string' ? input : name);
    if (!(error instanceof InputError)) throw error;
    return { preview: { ...preview, fault: error.message } };
  }
}

/** Throws what `inspect` would report. */
export async function readDataset(
  input: Input,
  options?: ReadOptions,
  onProgress?: (share: number) => void,
): Promise<Dataset> {
  const { preview, dataset } = await inspect(input, options, onProgress);
  if (dataset) return dataset;
  throw new InputError(preview.fault ?? `${preview.name}: ${preview.questions[0].text}.`);
}

async function readContents(input: Input, reading: Reading): Promise<Contents> {
  if (typeof input !== 'string') return TEXT_READER.read(Buffer.from(input.text), reading.options, reading);
  const readFolder = READERS.find((reader) => reader.readFolder)?.readFolder;
  if (readFolder && (await stat(input)).isDirectory()) return readFolder(input, reading);
  const bytes = await decodeFile(input, (all) => all);
  const reader = readerFor(input, bytes);
  reading.preview.format = reader.name;
  return reader.read(bytes, reading.options, reading);
}

/** The contents decide, because files are often misnamed. Anything else is tried as text. */
function readerFor(path: string, bytes: Buffer): Reader {
  const start = bytes.toString('latin1', 0, 4096);
  const extension = extname(path).slice(1).toLowerCase();
  const named = READERS.filter(({ extensions }) => extensions.includes(extension));
  const reader =
    [...named, ...READERS].find(({ signature }) =>
      typeof signature === 'string' ? start.startsWith(signature) : signature?.test(start),
    ) ?? named.find(({ signature }) => !signature);
  if (reader) return reader;
  if (named.length > 0) throw new FormatError(`is not a ${named[0].name} file`);
  if (start.includes('\0')) throw new FormatError('is not in a format that Lacuna reads');
  return TEXT_READER;
}
