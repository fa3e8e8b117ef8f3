import { extname } from 'node:path';
import { InputError } from '../../solvers/errors';
import { entryCount } from '../../solvers/problem/data';
import { ARRAY_WRITERS } from './arrays/formats';
import { saveFile, saveFolder } from './files';
import type { Export, Subject, Writer } from './format';
import { PICTURE_WRITERS } from './pictures/formats';
import { TABLE_WRITERS } from './tables/formats';

const WRITERS = [...PICTURE_WRITERS, ...TABLE_WRITERS, ...ARRAY_WRITERS];
/** Sparse data stands for far more entries than it stores. Past this many, only pairs are written. */
const MAX_WRITTEN_FROM_SPARSE = 50_000_000;

/** The formats that can hold this result, the one most like its source first. */
export function writersFor(subject: Subject): Writer[] {
  const writers = WRITERS.filter(({ accepts }) => accepts(subject));
  return subject.dataset.source.type === 'array' ? writers.reverse() : writers;
}

/** Throws if the result could not be written to this path, so it is worth asking before solving. */
export function chooseWriter(path: string, subject: Subject): Writer {
  const writer = writerAmong(writersFor(subject), path, 'This result');
  const { layout, shape } = subject.dataset.data;
  if (layout === 'sparse' && !subject.pairs && entryCount(shape) > MAX_WRITTEN_FROM_SPARSE) {
    throw new InputError(
      `All ${shape.join(' × ')} entries are too many to write; list the ones you need with --predict.`,
    );
  }
  return writer;
}

export function writerAmong<T extends Pick<Writer, 'extensions'>>(
  writers: T[],
  path: string,
  what: string,
): T {
  const writer = writers.find(({ extensions }) => extensions.includes(extensionOf(path)));
  if (writer) return writer;
  const offer = writers.flatMap(({ extensions }) =>
    extensions.map((name) => (name ? `.${name}` : 'a folder')),
  );
  throw new InputError(
    `${what} cannot be written as ${extname(path) || 'a file with no extension'}; use ${offer.join(', ')}.`,
  );
}

export async function writeResult(path: string, content: Export): Promise<void> {
  const encoded = await chooseWriter(path, content).encode(content, extensionOf(path));
  if ('files' in encoded) await saveFolder(path, encoded.files);
  else await saveFile(path, 'pieces' in encoded ? encoded.pieces : encoded);
}

export function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}
