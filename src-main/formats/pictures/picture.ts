/** From decoded frames to a dataset, and from a result back to frames. */
import type { ArrayType } from '../../../solvers/engine/heap';
import { type Numbers, entryCount } from '../../../solvers/problem/data';
import { sharedArray } from '../../../solvers/shared-array';
import { arrayLike, NUMBER_TYPES, type NumberType, sizeOf, toNumbers, typeOf } from '../binary';
import { checkEntryCount, type Contents, type Dataset, FormatError } from '../dataset';
import type { Finished } from '../format';
import type { Pixels, Samples } from './pixels';
import type { PictureSource } from './source';

const MAX_FRAMES = 100_000;
/** Frames are woven together this many samples at a time, so that the writes stay in the cache. */
const BLOCK = 1024;

export function checkFrameCount(count: number): void {
  if (count > MAX_FRAMES)
    throw new FormatError(`has over the limit of ${MAX_FRAMES.toLocaleString('en')} frames`);
}

function limitsOf(type: NumberType): [low: number, high: number] {
  const levels = 256 ** sizeOf(type);
  return type.startsWith('u') ? [0, levels - 1] : [-levels / 2, levels / 2 - 1];
}

export function opaqueLevel(samples: Samples): number {
  const type = typeOf(samples);
  return type.startsWith('f') ? 1 : limitsOf(type)[1];
}

/** Makes the frame the last axis. A grey frame among colour ones has each sample repeated. */
function stack(frames: Samples[], length: number): Numbers {
  const count = frames.length;
  if (count === 1) return toNumbers(frames[0]);
  const values = arrayLike(frames[0], length * count);
  for (let start = 0; start < length; start += BLOCK) {
    const end = Math.min(length, start + BLOCK);
    frames.forEach((frame, index) => {
      const repeats = length / frame.length;
      for (let at = start; at < end; at++)
        values[at * count + index] = frame[repeats > 1 ? (at / repeats) | 0 : at];
    });
  }
  return toNumbers(values);
}

function withGaps(values: Numbers, noData: number): Numbers {
  const code = values instanceof Float32Array ? Math.fround(noData) : noData;
  if (Number.isNaN(code) || !values.includes(code)) return values;
  const marked = values.BYTES_PER_ELEMENT < 4 ? sharedArray(Float32Array, values.length) : values;
  for (let place = 0; place < values.length; place++)
    marked[place] = values[place] === code ? NaN : values[place];
  return marked;
}

export function numberedFrames(count: number): string[] {
  return Array.from(
    { length: count },
    (_, k) => `frame_${String(k + 1).padStart(String(count).length, '0')}`,
  );
}

/** The frames must agree in size and in the type of their samples. */
export function pictureContents(frames: Pixels[], names = numberedFrames(frames.length)): Contents {
  const [{ width, height, samples, depth, profile, pngChunks, noData = NaN }] = frames;
  const channels = frames.reduce((most, frame) => Math.max(most, frame.channels), 1);
  const last = frames.length > 1 ? [frames.length] : [];
  const shape = [height, width, ...(channels > 1 ? [channels] : []), ...last];
  checkEntryCount(entryCount(shape));
  const values = withGaps(
    stack(
      frames.map((frame) => frame.samples),
      height * width * channels,
    ),
    noData,
  );

  const source: PictureSource = { type: 'picture' };
  if (frames.length > 1) source.frames = names;
  if (frames.some(({ alpha }) => alpha)) {
    const planes = frames.map(
      ({ alpha }) => alpha ?? arrayLike(samples, height * width).fill(opaqueLevel(samples)),
    );
    source.alpha = { shape: [height, width, ...last], values: stack(planes, height * width) };
  }
  if (typeOf(values) !== typeOf(samples)) source.numberType = typeOf(samples);
  if (depth && frames.every((frame) => frame.depth === depth)) source.depth = depth;
  // These may be views of the whole file, which would travel with them.
  if (profile) source.profile = new Uint8Array(profile);
  if (pngChunks) source.pngChunks = new Uint8Array(pngChunks);
  const kind =
    frames.length === 1 && !source.numberType && suitsPng({ shape, values }, source) ? 'picture' : 'tensor';
  return { data: { layout: 'dense', kind, shape, values }, source, notes: [] };
}

type Values = Pick<Dataset['data'], 'shape' | 'values'>;

function channelCount({ shape }: Values, { frames }: PictureSource): number {
  return entryCount(shape.slice(2)) / (frames?.length ?? 1);
}

/** Whether the frames are grey or RGB, in 8 or 16 bits. */
export function suitsPng(data: Values, source: PictureSource): boolean {
  const type = source.numberType ?? typeOf(data.values);
  return (type === 'u1' || type === 'u2') && [1, 3].includes(channelCount(data, source));
}

/** Each frame of the result, in the type that the file had. */
export function* resultFrames(content: Finished): Generator<Pixels> {
  const { data } = content.dataset;
  const source = content.dataset.source as PictureSource;
  const { frames, alpha, depth, profile, pngChunks, numberType = typeOf(data.values) } = source;
  const [height, width] = data.shape;
  const count = frames?.length ?? 1;
  const [low, high] = limitsOf(numberType);
  const isWhole = !numberType.startsWith('f');
  const frameOf = (values: Numbers, index: number): Samples => {
    const samples = sharedArray(NUMBER_TYPES[numberType] as ArrayType<Samples>, values.length / count);
    for (let at = 0; at < samples.length; at++) {
      const value = values[at * count + index];
      samples[at] = isWhole ? Math.max(low, Math.min(high, Math.round(value))) : value;
    }
    return samples;
  };
  const { values } = content;
  const common = { width, height, channels: channelCount(data, source), depth, profile, pngChunks };
  for (let index = 0; index < count; index++) {
    yield { ...common, samples: frameOf(values, index), alpha: alpha && frameOf(alpha.values, index) };
  }
}
