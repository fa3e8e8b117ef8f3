import { extname } from 'node:path';
import { InputError } from '../../solvers/errors';
import { type Entries, entryCount, type Hidden, peakOf, type Positions } from '../../solvers/problem/data';
import { type Output, predictAll, predictSome, range, type Result } from '../../solvers/problem/result';
import type { Dataset, Dialect } from './dataset';
import { saveFile } from './files';

export interface Export {
  dataset: Dataset;
  result: Result;
  output: Output;
  /** Entries that take the result's value although the dataset has one. */
  hidden?: Hidden;
  /** Write these entries only. */
  pairs?: Positions;
}

/** What decides the formats on offer. */
export type Subject = Pick<Export, 'dataset' | 'pairs'>;

interface Writer {
  name: string;
  extensions: string[];
  accepts: (subject: Subject) => boolean;
  encode: (content: Export, extension: string) => Promise<Uint8Array>;
}

const PLAIN: Dialect = { separator: ',', decimal: '.', newline: '\n', byteOrderMark: false };
/** Sparse data stands for far more entries than it stores. Past this many, only pairs are written. */
const MAX_WRITTEN_FROM_SPARSE = 50_000_000;

function allValues({ dataset, result, output, hidden }: Export): Float64Array {
  return predictAll(result, dataset.data, output, hidden);
}

const WRITERS: readonly Writer[] = [
  {
    name: 'PNG picture',
    extensions: ['png'],
    accepts: ({ dataset, pairs }) => dataset.source.type === 'picture' && !pairs,
    encode: encodePicture,
  },
  {
    name: 'Text',
    extensions: ['csv', 'tsv', 'txt'],
    accepts: ({ dataset }) => dataset.data.shape.length === 2,
    encode: encodeText,
  },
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

async function encodePicture(content: Export): Promise<Uint8Array> {
  const [{ encodePng }, { withAlpha }] = await Promise.all([import('./png'), import('./picture')]);
  const { data, source } = content.dataset;
  const [height, width, channels = 1] = data.shape;
  const peak = peakOf(data);
  const values = allValues(content);
  const samples = peak > 255 ? new Uint16Array(values.length) : new Uint8Array(values.length);
  for (let place = 0; place < values.length; place++) {
    samples[place] = Math.max(0, Math.min(peak, Math.round(values[place])));
  }
  const pixels = { width, height, channels, samples };
  return encodePng(
    source.type === 'picture' && source.alpha ? withAlpha(pixels, source.alpha.values) : pixels,
  );
}

async function encodeText(content: Export, extension: string): Promise<Uint8Array> {
  const [{ encodeTable }, { encodeTriplets }, { labelsOf }] = await Promise.all([
    import('./table'),
    import('./triplets'),
    import('./pairs'),
  ]);
  const { dataset, result, output, hidden, pairs } = content;
  const { data, source } = dataset;
  const dialect = dialectFor(extension, 'dialect' in source && !pairs ? source.dialect : PLAIN);
  if (pairs) {
    const values = predictSome(result, data, pairs, output, hidden);
    return encodeTriplets(
      [{ ...pairs, values }],
      { ...labelsOf(dataset), header: ['row', 'col', 'value'] },
      dialect,
    );
  }
  const values = allValues(content);
  if (source.type === 'triplets') return encodeTriplets(rowByRow(values, data.shape[1]), source, dialect);
  const columns = new Array<null>(data.shape[1]).fill(null);
  return encodeTable(
    values,
    source.type === 'table' ? { ...source, dialect } : { type: 'table', dialect, columns },
  );
}

/** The source's way of writing, as far as the extension allows. */
function dialectFor(extension: string, source: Dialect): Dialect {
  if (extension === 'tsv') return { ...source, separator: '\t' };
  if (extension === 'txt' || [',', ';'].includes(source.separator)) return source;
  return { ...source, separator: source.decimal === ',' ? ';' : ',' };
}

function* rowByRow(values: Float64Array, width: number): Generator<Entries> {
  const cols = range(width);
  for (let row = 0; row * width < values.length; row++) {
    yield {
      rows: new Int32Array(width).fill(row),
      cols,
      values: values.subarray(row * width, (row + 1) * width),
    };
  }
}
