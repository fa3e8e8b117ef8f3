/** Writing what goes with a result: its mask, its factors and its history. */
import { InputError } from '../../solvers/errors';
import { type History, MEASURES } from '../../solvers/history';
import type { Hidden } from '../../solvers/problem/data';
import type { Grid, Result } from '../../solvers/problem/result';
import { ARRAY_WRITERS } from './arrays/formats';
import type { Dataset } from './dataset';
import { saveFile } from './files';
import type { Writer } from './format';
import { labelsOf } from './labels';
import { MASK_EXTENSIONS, writeMask } from './mask-file';
import { TABLE_WRITERS } from './tables/formats';
import { plainTable } from './tables/source';
import { extensionOf, writeResult, writerAmong } from './write';

export type Extra =
  | { type: 'mask'; dataset: Dataset; hidden?: Hidden }
  | { type: 'factors'; dataset: Dataset; result: Result }
  | { type: 'history'; history: History };

type FileType = Pick<Writer, 'name' | 'extensions'>;

const FIGURE_WRITERS = [...TABLE_WRITERS, ...ARRAY_WRITERS.filter(({ encodeArrays }) => encodeArrays)];

/** The formats that suit, the likeliest first. */
export function extraFormats(type: Extra['type'], { data }: Dataset): FileType[] {
  if (type !== 'mask') return FIGURE_WRITERS;
  const text = data.layout === 'dense' && data.shape.length === 2 ? ['csv'] : [];
  return [{ name: 'Mask', extensions: [...MASK_EXTENSIONS, ...text] }];
}

export async function writeExtra(path: string, extra: Extra): Promise<void> {
  if (extra.type === 'mask') {
    const { dataset } = extra;
    const { values } = dataset.data;
    const hidden = new Uint8Array(values.length).map((_, place) =>
      Number(extra.hidden?.[place] === 1 || Number.isNaN(values[place])),
    );
    writerAmong(extraFormats('mask', dataset), path, 'This mask');
    if (extensionOf(path) !== 'csv') return writeMask(path, dataset.data, hidden);
    const data = { layout: 'dense', kind: 'tensor', shape: dataset.data.shape, values: hidden } as const;
    await writeResult(path, { dataset: { ...dataset, data, source: { type: 'array' } }, output: 'filled' });
    return;
  }
  const { encodeArrays } = writerAmong(FIGURE_WRITERS, path, `The ${extra.type}`);
  const { arrays, table } =
    extra.type === 'history' ? historyOf(extra.history) : factorsOf(extra.dataset, extra.result);
  if (encodeArrays) return saveFile(path, await encodeArrays(arrays));
  await writeResult(path, { dataset: table, output: 'filled' });
}

interface Figures {
  arrays: Record<string, Grid>;
  table: Dataset;
}

function historyOf(history: History): Figures {
  const { length } = history.seconds;
  const iteration = Float64Array.from({ length }, (_, k) => k + 1);
  const curves = Object.entries({
    iteration,
    ...Object.fromEntries(MEASURES.map((name) => [name, history[name]])),
  });
  const values = new Float64Array(length * curves.length).map(
    (_, place) => curves[place % curves.length][1][Math.floor(place / curves.length)],
  );
  return {
    arrays: Object.fromEntries(curves.map(([name, curve]) => [name, { shape: [length, 1], values: curve }])),
    table: plainTable(
      curves.map(([name]) => name),
      [],
      values,
    ),
  };
}

/** The scaling is folded in, as one more factor, so that left·rightᵀ is in the data's own units. */
function factorsOf(dataset: Dataset, { model, scaling: { offsets, scales } }: Result): Figures {
  if (model.type !== 'factors')
    throw new InputError('This method gives every entry directly, so it has no factors.');
  const [[rows, rank], [cols]] = [model.left.shape, model.right.shape];
  const width = rank + Number(offsets.some((offset) => offset !== 0));
  const values = new Float64Array((rows + cols) * width).map((_, place) => {
    const [line, k] = [Math.floor(place / width), place % width];
    if (line < rows) return k < rank ? model.left.values[line * rank + k] : 1;
    const scaled = (line - rows) % offsets.length;
    return k < rank ? scales[scaled] * model.right.values[(line - rows) * rank + k] : offsets[scaled];
  });
  const { rowIds, colIds } = labelsOf(dataset);
  const names = Array.from({ length: width }, (_, k) => (k < rank ? `factor ${k + 1}` : 'offset'));
  const axes = Array.from({ length: rows + cols }, (_, line) => (line < rows ? 'row' : 'column'));
  return {
    arrays: {
      left: { shape: [rows, width], values: values.subarray(0, rows * width) },
      right: { shape: [cols, width], values: values.subarray(rows * width) },
    },
    table: plainTable(['axis', 'id', ...names], [axes, [...rowIds, ...colIds]], values),
  };
}
