/** Reading any file, folder or pasted text: choosing its format, and saying how it was understood. */
import { stat } from 'node:fs/promises';
import { basename, extname, resolve } from 'node:path';
import { InputError } from '../../solvers/errors';
import { countPresent, entryCount } from '../../solvers/problem/data';
import { settleArray } from './array-gaps';
import { ARRAY_READERS } from './arrays/formats';
import { bufferSource, type ByteSource, fileSource, firstChunk } from './byte-source';
import { type Contents, type Dataset, FormatError } from './dataset';
import { explain } from './files';
import { describeQuestion } from './flags';
import type { Reader } from './format';
import { PICTURE_READERS } from './pictures/formats';
import { type Preview, Reading, Unsettled } from './preview';
import type { ReadOptions } from './read-options';
import { TABLE_READERS, TEXT_FORMAT } from './tables/formats';

const BINARY_READERS = [...PICTURE_READERS, ...ARRAY_READERS, ...TABLE_READERS];
export const READERS: readonly Pick<Reader, 'name' | 'extensions'>[] = [...BINARY_READERS, TEXT_FORMAT];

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
  return datasetOf(await inspect(input, options, onProgress));
}

export function datasetOf({ preview, dataset }: Inspection): Dataset {
  if (dataset) return dataset;
  const questions = preview.questions.slice(0, 5).map(describeQuestion);
  throw new InputError(preview.fault ?? `${preview.name}: ${questions.join(' ')}`);
}

async function readContents(input: Input, reading: Reading): Promise<Contents> {
  if (typeof input !== 'string') return readText(bufferSource(Buffer.from(input.text)), reading);
  const readFolder = BINARY_READERS.find((reader) => reader.readFolder)?.readFolder;
  if (readFolder && (await stat(input)).isDirectory())
    return settleArray(await readFolder(input, reading), reading);
  const source = await fileSource(input, (share) => reading.progress(share));
  const reader = readerFor(input, (await firstChunk(source)).toString('latin1', 0, 4096));
  if (!reader) return readText(source, reading);
  reading.preview.format = reader.name;
  const contents = await reader.read(await source.whole(), reading.options, reading);
  return TABLE_READERS.includes(reader) ? contents : settleArray(contents, reading);
}

async function readText(source: ByteSource, reading: Reading): Promise<Contents> {
  reading.preview.format = TEXT_FORMAT.name;
  const [{ openDelimited }, { readSheet }] = await Promise.all([
    import('./tables/delimited'),
    import('./tables/read-sheet'),
  ]);
  return readSheet(await openDelimited(source, reading), reading);
}

/** The contents decide, because files are often misnamed. Anything else is tried as text. */
function readerFor(path: string, start: string): Reader | undefined {
  const extension = extname(path.replace(/\.gz$/i, '')).slice(1).toLowerCase();
  const named = BINARY_READERS.filter(({ extensions }) => extensions.includes(extension));
  const reader =
    [...named, ...BINARY_READERS].find(({ signature }) =>
      typeof signature === 'string' ? start.startsWith(signature) : signature?.test(start),
    ) ?? named.find(({ signature }) => !signature);
  if (reader) return reader;
  if (start.startsWith('\xd0\xcf\x11\xe0')) {
    throw new FormatError('is an old or password-protected workbook; save it as .xlsx with no password');
  }
  if (named.length > 0) throw new FormatError(`is not a ${named[0].name} file`);
  return undefined;
}
