import { extname } from 'node:path';
import { InputError } from '../../solvers/errors';
import { entryCount } from '../../solvers/problem/data';
import { predictAll, predictSome } from '../../solvers/problem/result';
import { type Variant, Variants } from '../../solvers/trust/variants';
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
  // A picture format has no way to leave a value blank.
  const offered = subject.variant?.type === 'blank' ? [...TABLE_WRITERS, ...ARRAY_WRITERS] : WRITERS;
  const writers = offered.filter(({ accepts }) => accepts(subject));
  const { name, source } = subject.dataset;
  // JPEG would blur the known pixels, so it is never the default.
  const own = extensionOf(name).replace(/^jpe?g$/, 'png');
  const likeness = (writer: Writer): number =>
    2 * Number(writer.extensions.includes(own)) +
    Number(source.type === 'array' && ARRAY_WRITERS.includes(writer));
  return writers.sort((a, b) => likeness(b) - likeness(a));
}

/** Throws if the result could not be written to this path, so it is worth asking before solving. */
export function chooseWriter(path: string, subject: Subject): Writer {
  const writer = writerAmong(
    writersFor(subject),
    path,
    subject.variant?.type === 'blank' ? 'A result with blanks' : 'This result',
  );
  const {
    data: { layout, shape },
    source,
  } = subject.dataset;
  if (layout === 'sparse' && !subject.pairs && entryCount(shape) > MAX_WRITTEN_FROM_SPARSE) {
    throw new InputError(
      `All ${shape.join(' × ')} entries are too many to write; list the ones you need with --predict.`,
    );
  }
  const [height, width] = subject.pairs
    ? [subject.pairs.rows.length, 3]
    : source.type === 'triplets'
      ? [entryCount(shape), 3]
      : shape;
  const { most } = writer;
  if (most && (height > most.rows || width > most.columns || height * width > most.cells)) {
    throw new InputError(
      `${height} rows of ${width} cells are too many to write as ${extname(path)}; use .csv.`,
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

function valuesOf({ dataset: { data }, result, output, hidden, pairs }: Export): Float64Array {
  if (!result) return Float64Array.from(data.values);
  return pairs ? predictSome(result, data, pairs, output, hidden) : predictAll(result, data, output, hidden);
}

/** Returns the seconds that working out the values took, which count as solving and not as writing. */
export async function writeResult(path: string, content: Export): Promise<number> {
  return writeResults([{ path, variant: content.variant }], content);
}

/** Several variants of one result, which share the work that they have in common. */
export async function writeResults(
  targets: { path: string; variant?: Variant }[],
  content: Export,
): Promise<number> {
  const { dataset, hidden, result, trust, pairs } = content;
  let variants: Variants | undefined;
  let seconds = 0;
  for (const { path, variant } of targets) {
    const writer = chooseWriter(path, { ...content, variant });
    const started = performance.now();
    if (variant) {
      if (!result || !trust) throw new InputError('This run has no verdict, so its errors are not known.');
      variants ??= new Variants({ data: dataset.data, hidden, result }, trust);
    }
    const values = variant && variants ? variants.values(variant, pairs) : valuesOf(content);
    seconds += (performance.now() - started) / 1000;
    const encoded = await writer.encode({ ...content, values }, extensionOf(path));
    if ('files' in encoded) await saveFolder(path, encoded.files);
    else await saveFile(path, 'pieces' in encoded ? encoded.pieces : encoded);
  }
  return seconds;
}

export function extensionOf(path: string): string {
  return extname(path).slice(1).toLowerCase();
}
