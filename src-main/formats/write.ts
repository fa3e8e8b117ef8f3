import { extname } from 'node:path';
import { InputError } from '../../solvers/errors';
import { entryCount } from '../../solvers/problem/data';
import { ARRAY_WRITERS } from './arrays/formats';
import { saveFile } from './files';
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
  const writers = writersFor(subject);
  const writer = writers.find(({ extensions }) => extensions.includes(extensionOf(path)));
  if (!writer) {
    const offer = writers.flatMap(({ extensions }) => extensions.map((name) => `.${name}`)).join(', ');
    throw new InputError(
      `This result cannot be written as ${extname(path) || 'a file with no extension'}; use ${offer}.`,
    );
  }
  const { layout, shape } = subject.dataset.data;
  if (layout === 'sparse' && !subject.pairs && entryCount(shape) > MAX_WRITTEN_FROM_SPARSE) {
    throw new InputError(
      `All ${shape.join(' × ')} entries are too many to write; list the ones you need with --predict.`,
    );
  }
  return writer;
}

export async function writeResult(path: string, content: Export): Promise<void> {
  await saveFile(path, await chooseWriter(path, content).encode(content, extensionOf(path)));
}

function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}
