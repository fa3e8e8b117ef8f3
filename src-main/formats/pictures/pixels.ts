/** One picture as the codecs see it, and the ways of storing samples that several formats share. */
import { sharedArray } from '../../../solvers/shared-array';
import { arrayLike, expectIntact, type NumberType, sizeOf, type Stored, typeOf } from '../binary';

export type Samples = Exclude<Stored, BigInt64Array | BigUint64Array>;

/** What a file says of its pixels, besides their values. */
export interface Look {
  /** Bits in a sample, if under 8. The samples are then spread over 0 to 255. */
  depth?: number;
  /** An ICC colour profile. */
  profile?: Uint8Array;
  /** A PNG's other chunks about colour and pixel size, whole. */
  pngChunks?: Uint8Array;
}

export interface Pixels extends Look {
  width: number;
  height: number;
  /** 1 for grey and 3 for colour; a TIFF may have any number of bands. Alpha is not counted. */
  channels: number;
  samples: Samples;
  alpha?: Samples;
  /** The value that marks a gap in a GeoTIFF. */
  noData?: number;
}

/** Channels `first` up to `first + count` of every pixel. */
export function pickChannels(samples: Samples, channels: number, first: number, count: number): Samples {
  const picked = arrayLike(samples, (samples.length / channels) * count);
  for (let from = first, to = 0; to < picked.length; from += channels) {
    for (let k = 0; k < count; k++) picked[to++] = samples[from + k];
  }
  return picked;
}

/** Takes the last channel as alpha. */
export function splitAlpha(pixels: Pixels): Pixels {
  const { samples, channels } = pixels;
  return {
    ...pixels,
    channels: channels - 1,
    samples: pickChannels(samples, channels, 0, channels - 1),
    alpha: pickChannels(samples, channels, channels - 1, 1),
  };
}

/** The samples, with alpha as a last channel if there is any. */
export function interleaved({ samples, channels, alpha }: Pixels): Samples {
  if (!alpha) return samples;
  const joined = arrayLike(samples, samples.length + alpha.length);
  for (let pixel = 0, from = 0, to = 0; pixel < alpha.length; pixel++) {
    for (let k = 0; k < channels; k++) joined[to++] = samples[from++];
    joined[to++] = alpha[pixel];
  }
  return joined;
}

/** Looks indexes up in a list of red, green and blue. A palette of greys makes a grey picture. */
export function applyPalette(indexes: Samples, palette: Uint8Array): Pick<Pixels, 'channels' | 'samples'> {
  const channels = palette.every((value, at) => value === palette[at - (at % 3)]) ? 1 : 3;
  const samples = sharedArray(Uint8Array, indexes.length * channels);
  for (let pixel = 0, to = 0; pixel < indexes.length; pixel++) {
    const entry = 3 * indexes[pixel];
    expectIntact(entry < palette.length);
    for (let k = 0; k < channels; k++) samples[to++] = palette[entry + k];
  }
  return { channels, samples };
}

/** Sample `index` of the row that begins at `start`, where each takes up to 16 bits, highest first. */
export function sampleAt(bytes: Uint8Array, start: number, index: number, depth: number): number {
  const bit = index * depth;
  const at = start + (bit >>> 3);
  const window = (bytes[at] << 16) | (bytes[at + 1] << 8) | bytes[at + 2];
  return (window >> (24 - depth - (bit & 7))) & ((1 << depth) - 1);
}

/** Spreads samples of under 8 bits over 0 to 255, in place. */
export function spreadLevels(samples: Samples, depth: number): void {
  const step = 255 / (2 ** depth - 1);
  for (let at = 0; at < samples.length; at++) samples[at] = Math.round(samples[at] * step);
}

/** The reverse, for 1, 2 or 4 bits. Each row is padded to whole bytes. */
export function packLevels(samples: Samples, rowLength: number, depth: number): Buffer {
  const stride = Math.ceil((rowLength * depth) / 8);
  const bytes = Buffer.alloc((samples.length / rowLength) * stride);
  const step = 255 / (2 ** depth - 1);
  for (let start = 0, from = 0; start < bytes.length; start += stride) {
    for (let bit = 0; bit < rowLength * depth; bit += depth) {
      bytes[start + (bit >>> 3)] |= Math.round(samples[from++] / step) << (8 - depth - (bit & 7));
    }
  }
  return bytes;
}

/** Applies an EXIF orientation, from 1 to 8. No writer records one, so it is never applied again. */
export function upright(pixels: Pixels, orientation = 1): Pixels {
  if (!(orientation >= 2 && orientation <= 8)) return pixels;
  const isTurned = orientation > 4;
  const [width, height] = isTurned ? [pixels.height, pixels.width] : [pixels.width, pixels.height];
  const across = [2, 3, 7, 8].includes(orientation) ? -1 : 1;
  const down = [3, 4, 6, 7].includes(orientation) ? -pixels.width : pixels.width;
  const corner = (across < 0 ? pixels.width - 1 : 0) + (down < 0 ? (pixels.height - 1) * pixels.width : 0);
  const [colStep, rowStep] = isTurned ? [down, across] : [across, down];
  const turn = (samples: Samples, channels: number): Samples => {
    const turned = arrayLike(samples, samples.length);
    for (let row = 0, to = 0; row < height; row++) {
      for (let col = 0; col < width; col++) {
        const from = (corner + row * rowStep + col * colStep) * channels;
        for (let k = 0; k < channels; k++) turned[to++] = samples[from + k];
      }
    }
    return turned;
  };
  const { samples, channels, alpha } = pixels;
  return { ...pixels, width, height, samples: turn(samples, channels), alpha: alpha && turn(alpha, 1) };
}

/** Such as "120 × 176 × 3, uint8". Frames of one video have the same. */
export function describePixels({ height, width, channels, samples }: Pixels): string {
  return describeLayout(height, width, channels, typeOf(samples));
}

export function describeLayout(height: number, width: number, channels: number, type: NumberType): string {
  const kind = type.startsWith('u') ? 'uint' : type.startsWith('i') ? 'int' : 'float';
  return `${height} × ${width}${channels > 1 ? ` × ${channels}` : ''}, ${kind}${8 * sizeOf(type)}`;
}
