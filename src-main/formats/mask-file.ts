/** Masks as files: a picture or an array whose white or non-zero cells, or else its black ones, are missing. */
import { extname } from 'node:path';
import { InputError } from '../../solvers/errors';
import {
  type Data,
  entryCount,
  type Hidden,
  matrixShape,
  MAX_ENTRIES,
  type Numbers,
} from '../../solvers/problem/data';
import type { Grid } from '../../solvers/problem/result';
import { extent } from '../../solvers/problem/statistics';
import { sharedArray } from '../../solvers/shared-array';
import { arrayLike } from './binary';
import type { Dataset } from './dataset';
import { saveFile } from './files';
import { readDataset } from './read';

export const POLARITIES = ['white', 'black'] as const;
export type Polarity = (typeof POLARITIES)[number];

export const MASK_FITS = ['resize', 'crop'] as const;
/** `resize` stretches the first two axes. `crop` aligns the top left corners and hides nothing beyond the mask. */
export type MaskFit = (typeof MASK_FITS)[number];

export const MASK_EXTENSIONS = ['png', 'tif', 'npy', 'mat'];

/** A soft edge is grey. Its faint side is missing when white is, and when black is. */
const [BLACK, FAINT, WHITE] = [0, 1, 2];

const LUMA = [0.299, 0.587, 0.114];

/** A mask file as read, ready to be laid over data in any way. */
export interface MaskFile extends Grid<Uint8Array> {
  name: string;
  /** What is missing unless the user says otherwise. Unset if over half is white, which is ambiguous. */
  polarity?: Polarity;
  whiteShare: number;
}

/** A pixel's brightness; or its opacity, if some are transparent and the rest are not black and white. */
function pixelLevels({ data, source }: Dataset): Grid<Numbers> {
  if (source.type !== 'picture') return data;
  const [height, width, ...rest] = data.shape;
  const colours = !source.frames || rest.length === 2 ? (rest.shift() ?? 1) : 1;
  const frames = entryCount(rest);
  const values = arrayLike(data.values, height * width * frames);
  const weights = colours === 3 ? LUMA : new Array<number>(colours).fill(1 / colours);
  const isWhole = values.BYTES_PER_ELEMENT < 4;
  const alpha = source.alpha?.values;
  for (let cell = 0; cell < values.length; cell++) {
    if (alpha?.[cell] === 0) continue;
    const first = (cell - (cell % frames)) * colours + (cell % frames);
    let level = 0;
    for (let k = 0; k < colours; k++) level += weights[k] * data.values[first + k * frames];
    // The dimmest colour must not round to black.
    values[cell] = isWhole && level > 0 ? Math.max(1, Math.round(level)) : level;
  }
  const shape = [height, width, ...rest];
  if (!alpha?.includes(0)) return { shape, values };
  const { high } = extent({ values });
  let [black, white, visible] = [0, 0, 0];
  for (let cell = 0; cell < values.length; cell++) {
    if (alpha[cell] === 0) continue;
    visible++;
    if (values[cell] === 0) black++;
    else if (values[cell] === high) white++;
  }
  const isDrawn = black > 0 && white > 0 && black + white > 0.9 * visible;
  return { shape, values: isDrawn ? values : alpha };
}

export async function openMask(path: string, variable?: string): Promise<MaskFile> {
  const dataset = await readDataset(path, { layout: 'table', missing: ['none'], part: variable });
  const { data, name } = dataset;
  const { shape, values: levels } = pixelLevels(dataset);
  if (entryCount(shape) > MAX_ENTRIES) throw new InputError(`The mask ${name} has too many cells.`);
  const half = extent({ values: levels }).high / 2;
  // JPEG leaves no area exactly black.
  const faint = /\.jpe?g$/i.test(path) ? BLACK : FAINT;
  const values = sharedArray(Uint8Array, entryCount(shape));
  let white = 0;
  for (let place = 0; place < levels.length; place++) {
    const cell = data.layout === 'sparse' ? data.rows[place] * shape[1] + data.cols[place] : place;
    const level = Math.abs(levels[place]);
    if (level > 0) values[cell] = level > half ? WHITE : faint;
    if (values[cell] !== BLACK) white++;
  }
  const whiteShare = white / values.length;
  return { name, shape, values, whiteShare, polarity: whiteShare > 0.5 ? undefined : 'white' };
}

/** For each index into the data's axes after the second, the index into the mask's; unset if they disagree. */
function layersOf(mask: number[], data: number[]): Int32Array | undefined {
  const [own, wanted] = [mask, data].map((shape) => shape.slice(2).filter((length) => length > 1));
  // A mask without the leading ones passes through them: one plane for all, or one for each colour frame.
  if (own.join() !== wanted.slice(wanted.length - own.length).join()) return undefined;
  return new Int32Array(entryCount(wanted)).map((_, layer) => layer % entryCount(own));
}

/** Whether the mask is another size, so that `applyMask` must be told how to fit it. */
export function needsFit(mask: Pick<MaskFile, 'shape'>, { shape }: Pick<Data, 'shape'>): boolean {
  return mask.shape[0] !== shape[0] || mask.shape[1] !== shape[1];
}

export function applyMask(mask: MaskFile, data: Data, polarity: Polarity, fit?: MaskFit): Hidden {
  const layers = layersOf(mask.shape, data.shape);
  if (!layers || (needsFit(mask, data) && !fit)) {
    const remedy = layers ? '; fit it with --mask-fit resize or --mask-fit crop' : '';
    throw new InputError(
      `The mask ${mask.name} is ${mask.shape.join(' × ')}, but the data is ${data.shape.join(' × ')}${remedy}.`,
    );
  }
  const [rows, cols] = [0, 1].map((axis) =>
    new Int32Array(data.shape[axis]).map((_, index) => {
      if (fit === 'resize') return ((index + 0.5) * mask.shape[axis]) / data.shape[axis];
      return index < mask.shape[axis] ? index : -1;
    }),
  );
  const depth = entryCount(mask.shape.slice(2));
  const hidden = sharedArray(Uint8Array, data.values.length);
  const mark = (place: number, row: number, col: number, layer: number): void => {
    if (row < 0 || col < 0 || Number.isNaN(data.values[place])) return;
    const level = mask.values[(row * mask.shape[1] + col) * depth + layer];
    hidden[place] = Number(level !== (polarity === 'white' ? BLACK : WHITE));
  };
  if (data.layout === 'sparse') {
    for (let e = 0; e < hidden.length; e++) mark(e, rows[data.rows[e]], cols[data.cols[e]], 0);
    return hidden;
  }
  for (let i = 0, place = 0; i < rows.length; i++) {
    for (let j = 0; j < cols.length; j++) {
      for (let k = 0; k < layers.length; k++) mark(place++, rows[i], cols[j], layers[k]);
    }
  }
  return hidden;
}

export async function readMask(
  path: string,
  data: Data,
  polarity?: Polarity,
  fit?: MaskFit,
  variable?: string,
): Promise<Hidden> {
  const mask = await openMask(path, variable);
  const chosen = polarity ?? mask.polarity;
  if (chosen) return applyMask(mask, data, chosen, fit);
  throw new InputError(
    `The mask ${mask.name} is ${Math.round(100 * mask.whiteShare)}% white or non-zero, so say which part is missing with --mask-missing white or --mask-missing black.`,
  );
}

/** White, or 1, is missing. The path ends in one of `MASK_EXTENSIONS`. */
export async function writeMask(path: string, data: Data, hidden: Hidden): Promise<void> {
  const { shape } = data;
  if (entryCount(shape) > MAX_ENTRIES) throw new InputError('This mask has too many cells to write.');
  let values = hidden;
  if (data.layout === 'sparse') {
    const [, width] = matrixShape(shape);
    values = new Uint8Array(entryCount(shape));
    for (let e = 0; e < hidden.length; e++) values[data.rows[e] * width + data.cols[e]] = hidden[e];
  }
  await saveFile(path, await encodeMask({ shape, values }, extname(path).slice(1).toLowerCase()));
}

async function encodeMask(mask: Grid<Uint8Array>, extension: string): Promise<Uint8Array> {
  if (extension === 'npy') return (await import('./arrays/npy')).encodeNpy(mask);
  if (extension === 'mat') return (await import('./arrays/mat5')).encodeMat({ mask });
  const { shape, values } = mask;
  const [height, width] = shape;
  const depth = entryCount(shape.slice(2));
  if (values.some((value, place) => value !== values[place - (place % depth)])) {
    throw new InputError(
      'This mask differs from slice to slice, so no picture can hold it; use .npy or .mat.',
    );
  }
  const samples = new Uint8Array(height * width).map((_, pixel) => 255 * values[pixel * depth]);
  const pixels = { width, height, channels: 1, samples };
  if (extension === 'tif') return (await import('./pictures/tiff-writer')).encodeTiff([pixels]);
  return (await import('./pictures/png')).encodePng(pixels);
}
