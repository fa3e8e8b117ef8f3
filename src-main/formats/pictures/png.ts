/** PNG, on Node's zlib, which can be told how much to unpack and no more. */
import { crc32, deflateSync } from 'node:zlib';
import { sharedArray } from '../../../solvers/shared-array';
import { arrayLike, asBuffer, expectIntact, inflate, span } from '../binary';
import { checkEntryCount } from '../dataset';
import {
  applyPalette,
  interleaved,
  packLevels,
  type Pixels,
  sampleAt,
  type Samples,
  splitAlpha,
  spreadLevels,
  upright,
} from './pixels';
import { exifOrientation } from './tiff-tags';

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const [GREY, COLOUR, INDEXED, ALPHA] = [0, 2, 3, 4];
const COLOUR_TYPES: Partial<Record<number, { channels: number; depths: number[] }>> = {
  [GREY]: { channels: 1, depths: [1, 2, 4, 8, 16] },
  [COLOUR]: { channels: 3, depths: [8, 16] },
  [INDEXED]: { channels: 1, depths: [1, 2, 4, 8] },
  [GREY | ALPHA]: { channels: 2, depths: [8, 16] },
  [COLOUR | ALPHA]: { channels: 4, depths: [8, 16] },
};
const KEPT_CHUNKS = ['cHRM', 'gAMA', 'sRGB', 'cICP', 'pHYs'];
const MAX_PROFILE_BYTES = 1 << 24;
const [SUB, UP, AVERAGE, PAETH] = [1, 2, 3, 4];

/** The left, top, column step and row step of each pass over an interlaced picture. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];

interface Header {
  width: number;
  height: number;
  depth: number;
  channels: number;
  isInterlaced: boolean;
}

/** The contents of each type of chunk, joined. */
function readChunks(bytes: Buffer): Map<string, Buffer> {
  const parts = new Map<string, Buffer[]>();
  for (let at = SIGNATURE.length; !parts.has('IEND');) {
    const typed = span(bytes, at + 4, 4 + bytes.readUint32BE(at));
    at += typed.length + 8;
    expectIntact(crc32(typed) === bytes.readUint32BE(at - 4));
    const type = typed.toString('latin1', 0, 4);
    if (!parts.has(type)) parts.set(type, []);
    parts.get(type)?.push(typed.subarray(4));
  }
  return new Map([...parts].map(([type, list]) => [type, Buffer.concat(list)]));
}

export function chunk(type: string, contents: Uint8Array): Buffer {
  const bytes = Buffer.alloc(contents.length + 12);
  bytes.writeUint32BE(contents.length);
  bytes.write(type, 4, 'latin1');
  bytes.set(contents, 8);
  bytes.writeUint32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

function paeth(left: number, up: number, corner: number): number {
  const toLeft = Math.abs(up - corner);
  const toUp = Math.abs(left - corner);
  const toCorner = Math.abs(left + up - 2 * corner);
  return toLeft <= toUp && toLeft <= toCorner ? left : toUp <= toCorner ? up : corner;
}

/** `step` is the distance in bytes to the pixel on the left. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  expectIntact(filter <= PAETH);
  const { length } = row;
  if (filter === SUB) for (let k = step; k < length; k++) row[k] += row[k - step];
  if (filter === UP) for (let k = 0; k < length; k++) row[k] += above[k];
  if (filter === AVERAGE) {
    for (let k = 0; k < length; k++) row[k] += ((k < step ? 0 : row[k - step]) + above[k]) >> 1;
  }
  if (filter === PAETH) {
    for (let k = 0; k < step; k++) row[k] += above[k];
    for (let k = step; k < length; k++) row[k] += paeth(row[k - step], above[k], above[k - step]);
  }
}

function readSamples(packed: Buffer, { width, height, depth, channels, isInterlaced }: Header): Samples {
  const passes = (isInterlaced ? ADAM7 : [[0, 0, 1, 1]])
    .filter(([left, top]) => left < width && top < height)
    .map(([left, top, colStep, rowStep]) => {
      const [cols, rows] = [Math.ceil((width - left) / colStep), Math.ceil((height - top) / rowStep)];
      return { left, top, colStep, rowStep, cols, rows, stride: Math.ceil((cols * channels * depth) / 8) };
    });
  const length = passes.reduce((sum, { rows, stride }) => sum + rows * (stride + 1), 0);
  const bytes = inflate(packed, length);
  const samples = sharedArray<Samples>(depth === 16 ? Uint16Array : Uint8Array, width * height * channels);
  let at = 0;
  for (const { left, top, colStep, rowStep, cols, stride } of passes) {
    let above: Uint8Array = Buffer.alloc(stride);
    for (let y = top; y < height; y += rowStep, at += stride + 1) {
      const row = bytes.subarray(at + 1, at + 1 + stride);
      unfilter(bytes[at], row, above, Math.ceil((channels * depth) / 8));
      above = row;
      if (depth === 8 && !isInterlaced) samples.set(row, y * stride);
      else {
        for (let x = 0, from = 0; x < cols; x++) {
          const to = (y * width + left + x * colStep) * channels;
          for (let k = 0; k < channels; k++) samples[to + k] = sampleAt(row, 0, from++, depth);
        }
      }
    }
  }
  return samples;
}

/** The tRNS chunk holds an opacity for each entry of the palette, or else the one colour that is clear. */
function readTransparency(list: Buffer, samples: Samples, header: Header, isIndexed: boolean): Samples {
  const { channels, depth } = header;
  const alpha = arrayLike(samples, samples.length / channels);
  if (isIndexed) return alpha.map((_, pixel) => (samples[pixel] < list.length ? list[samples[pixel]] : 255));
  const clear = Array.from({ length: channels }, (_, k) => list.readUint16BE(2 * k));
  const opaque = depth === 16 ? 65535 : 255;
  return alpha.map((_, pixel) =>
    clear.every((value, k) => samples[pixel * channels + k] === value) ? 0 : opaque,
  );
}

export function decodePng(bytes: Buffer, notes?: string[]): Pixels {
  const chunks = readChunks(bytes);
  if (chunks.has('acTL')) notes?.push('The PNG is animated, and only its still picture was read.');
  const [head, packed, palette, transparency, profile] = ['IHDR', 'IDAT', 'PLTE', 'tRNS', 'iCCP'].map(
    (type) => chunks.get(type),
  );
  expectIntact(head && packed);
  const [width, height, depth, type] = [head.readUint32BE(0), head.readUint32BE(4), head[8], head[9]];
  const { channels = 0, depths = [] } = COLOUR_TYPES[type] ?? {};
  expectIntact(depths.includes(depth));
  checkEntryCount(width * height * (type & COLOUR ? 3 : 1));
  const header = { width, height, depth, channels, isInterlaced: head[12] === 1 };
  const samples = readSamples(packed, header);

  let pixels: Pixels = { width, height, channels, samples };
  if (type & ALPHA) pixels = splitAlpha(pixels);
  else if (transparency) pixels.alpha = readTransparency(transparency, samples, header, type === INDEXED);
  if (type === INDEXED) {
    expectIntact(palette);
    Object.assign(pixels, applyPalette(samples, palette));
  } else if (depth < 8) {
    spreadLevels(samples, depth);
    pixels.depth = depth;
  }
  // A name and a byte for the method come before the profile.
  if (profile) pixels.profile = inflate(profile.subarray(profile.indexOf(0) + 2), 0, MAX_PROFILE_BYTES);
  const kept = [...chunks].filter(([name]) => KEPT_CHUNKS.includes(name));
  if (kept.length > 0) pixels.pngChunks = Buffer.concat(kept.map((entry) => chunk(...entry)));
  return upright(pixels, exifOrientation(chunks.get('eXIf')));
}

/** Paeth's filter on every row packs photographs nearly as well as choosing a filter for each. */
function filterRows(bytes: Uint8Array, stride: number, step: number): Buffer {
  const filtered = Buffer.allocUnsafe(bytes.length + bytes.length / stride);
  let above: Uint8Array = Buffer.alloc(stride);
  for (let start = 0, to = 0; start < bytes.length; start += stride) {
    const row = bytes.subarray(start, start + stride);
    filtered[to++] = PAETH;
    for (let k = 0; k < step; k++) filtered[to++] = row[k] - above[k];
    for (let k = step; k < stride; k++) {
      filtered[to++] = row[k] - paeth(row[k - step], above[k], above[k - step]);
    }
    above = row;
  }
  return filtered;
}

/** The samples must be unsigned, of 8 or 16 bits, in one or three channels. */
export function encodePng(pixels: Pixels): Uint8Array {
  const { width, height, channels, alpha, profile, pngChunks } = pixels;
  const samples = interleaved(pixels);
  const depth = (channels === 1 && !alpha && pixels.depth) || 8 * samples.BYTES_PER_ELEMENT;
  let bytes = depth < 8 ? packLevels(samples, width, depth) : asBuffer(samples);
  if (depth === 16) bytes = Buffer.from(bytes).swap16();
  const stride = bytes.length / height;
  const head = Buffer.alloc(13);
  head.writeUint32BE(width);
  head.writeUint32BE(height, 4);
  head.set([depth, (channels === 3 ? COLOUR : GREY) | (alpha ? ALPHA : 0)], 8);
  return Buffer.concat([
    SIGNATURE,
    chunk('IHDR', head),
    ...(profile
      ? [chunk('iCCP', Buffer.concat([Buffer.from('ICC profile\0\0'), deflateSync(profile)]))]
      : []),
    ...(pngChunks ? [pngChunks] : []),
    chunk('IDAT', deflateSync(filterRows(bytes, stride, Math.ceil(stride / width)), { level: 3 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
