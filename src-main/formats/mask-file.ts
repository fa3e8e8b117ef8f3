import { InputError } from '../../solvers/errors';
import { type Data, entryCount, type Hidden } from '../../solvers/problem/data';
import { extent } from '../../solvers/problem/statistics';
import { sharedArray } from '../../solvers/shared-array';
import type { Dataset } from './dataset';
import { readDataset } from './read';

export const POLARITIES = ['white', 'black'] as const;
export type Polarity = (typeof POLARITIES)[number];

/** One level for each cell of a mask: a pixel's brightest channel, or its opacity if that alone varies. */
function levelsOf({ data, source }: Dataset): { shape: number[]; values: Data['values'] } {
  if (source.type !== 'picture') return data;
  const shape = data.shape.slice(0, 2);
  const channels = entryCount(data.shape.slice(2));
  const values = new Float32Array(entryCount(shape));
  for (let place = 0; place < data.values.length; place++) {
    const pixel = Math.floor(place / channels);
    if (source.alpha?.values[pixel] !== 0) values[pixel] = Math.max(values[pixel], data.values[place]);
  }
  return source.alpha && extent({ values }).high === 0 ? source.alpha : { shape, values };
}

/** A mask covers either every entry, or the first two axes and so whole pixels or fibres. */
export async function readMask(path: string, data: Data, polarity?: Polarity): Promise<Hidden> {
  const mask = await readDataset(path, { layout: 'table' });
  const { shape, values } = levelsOf(mask);
  const fits = [data.shape, data.shape.slice(0, 2)].some((wanted) => wanted.join() === shape.join());
  if (!fits) {
    throw new InputError(
      `The mask ${mask.name} is ${shape.join(' × ')}, but the data is ${data.shape.join(' × ')}.`,
    );
  }
  // JPEG leaves no area exactly black, and a dark mark on white has grey edges.
  const halfWay = polarity === 'black' || /\.jpe?g$/i.test(path);
  const threshold = halfWay ? extent({ values }).high / 2 : 0;
  const isWhite = (level: number): boolean => Math.abs(level) > threshold;
  let white = 0;
  for (const level of values) if (isWhite(level)) white++;
  if (!polarity && white > values.length / 2) {
    const percent = Math.round((100 * white) / values.length);
    throw new InputError(
      `The mask ${mask.name} is ${percent}% white or non-zero, so say which part is missing with --mask-missing white or --mask-missing black.`,
    );
  }
  const depth = entryCount(data.shape) / values.length;
  const hidden = sharedArray(Uint8Array, data.values.length);
  for (let place = 0; place < hidden.length; place++) {
    const cell =
      data.layout === 'sparse' ? data.rows[place] * shape[1] + data.cols[place] : Math.floor(place / depth);
    hidden[place] = Number(isWhite(values[cell]) !== (polarity === 'black'));
  }
  return hidden;
}
