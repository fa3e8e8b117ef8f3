/** Windows bitmaps: 1 to 32 bits a pixel, plain, with bit masks, or run-length coded. */
import { sharedArray } from '../../../solvers/shared-array';
import { expectIntact, span } from '../binary';
import { checkEntryCount, FormatError } from '../dataset';
import { applyPalette, type Pixels, sampleAt, splitAlpha } from './pixels';

const [PLAIN, RUNS_OF_8, RUNS_OF_4, MASKS, MASKS_WITH_ALPHA] = [0, 1, 2, 3, 6];
/** Where the header starts, and the sizes of its oldest, usual and newest forms. */
const [HEADER, OS2_SIZE, USUAL_SIZE, V5_SIZE] = [14, 12, 40, 124];
const [END_OF_LINE, END_OF_PICTURE, JUMP] = [0, 1, 2];

interface Bitmap {
  width: number;
  height: number;
  depth: number;
  body: Buffer;
  stride: number;
  /** Where a stored row belongs, as a count of pixels. Most files store the bottom row first. */
  startOf: (row: number) => number;
}

function readRuns({ width, height, depth, body, startOf }: Bitmap): Uint8Array {
  // Codes can skip pixels, but no real picture skips this many for each byte.
  expectIntact(width * height <= 2 ** 16 * body.length);
  const indexes = new Uint8Array(width * height);
  for (let at = 0, row = 0, col = 0; row < height;) {
    const [count, code] = span(body, at, 2);
    at += 2;
    if (count === 0 && code === END_OF_PICTURE) break;
    if (count === 0 && code === END_OF_LINE) [row, col] = [row + 1, 0];
    else if (count === 0 && code === JUMP)
      [col, row] = [col + body.readUint8(at++), row + body.readUint8(at++)];
    else {
      // Either one byte over and over, or `code` pixels spelt out and padded to two bytes.
      const run = count > 0 ? span(body, at - 1, 1) : span(body, at, 2 * Math.ceil((code * depth) / 16));
      for (let k = 0; k < (count || code) && col < width; k++) {
        indexes[startOf(row) + col++] = sampleAt(run, 0, count > 0 ? k % (8 / depth) : k, depth);
      }
      if (count === 0) at += run.length;
    }
  }
  return indexes;
}

function readIndexes({ width, height, depth, body, stride, startOf }: Bitmap): Uint8Array {
  const indexes = new Uint8Array(width * height);
  for (let row = 0; row < height; row++) {
    for (let col = 0, to = startOf(row); col < width; col++)
      indexes[to++] = sampleAt(body, row * stride, col, depth);
  }
  return indexes;
}

/** Each mask picks one channel out of a pixel's bits. */
function readColours({ width, height, depth, body, stride, startOf }: Bitmap, masks: number[]): Pixels {
  const channels = masks.length;
  const samples = sharedArray(Uint8Array, width * height * channels);
  masks.forEach((mask, channel) => {
    const shift = 31 - Math.clz32(mask & -mask);
    const top = mask >>> shift;
    for (let row = 0; row < height; row++) {
      let to = startOf(row) * channels + channel;
      for (let col = 0, at = row * stride; col < width; col++, at += depth >> 3, to += channels) {
        const bits = body[at] | (body[at + 1] << 8) | (body[at + 2] << 16) | (body[at + 3] << 24);
        const level = (bits >>> shift) & top;
        samples[to] = top === 255 ? level : (255 * level) / top;
      }
    }
  });
  const pixels = { width, height, channels, samples };
  return channels === 4 ? splitAlpha(pixels) : pixels;
}

function readMasks(bytes: Buffer, headerSize: number, coding: number, depth: number): number[] {
  if (coding === PLAIN) return depth === 16 ? [0x7c00, 0x3e0, 0x1f] : [0xff0000, 0xff00, 0xff];
  const count = coding === MASKS_WITH_ALPHA || headerSize >= USUAL_SIZE + 16 ? 4 : 3;
  const masks = Array.from({ length: count }, (_, k) => bytes.readUint32LE(HEADER + USUAL_SIZE + 4 * k));
  return masks.filter((mask, k) => k < 3 || mask !== 0);
}

export function decodeBmp(bytes: Buffer): Pixels {
  const [bodyStart, headerSize] = [bytes.readUint32LE(10), bytes.readUint32LE(HEADER)];
  const [width, signedHeight, depth, coding, colours] =
    headerSize === OS2_SIZE
      ? [bytes.readUint16LE(18), bytes.readUint16LE(20), bytes.readUint16LE(24), PLAIN, 0]
      : [
          bytes.readInt32LE(18),
          bytes.readInt32LE(22),
          bytes.readUint16LE(28),
          bytes.readUint32LE(30),
          bytes.readUint32LE(46),
        ];
  const height = Math.abs(signedHeight);
  expectIntact(width > 0 && [1, 2, 4, 8, 16, 24, 32].includes(depth));
  const hasRuns = (coding === RUNS_OF_8 && depth === 8) || (coding === RUNS_OF_4 && depth === 4);
  if (!hasRuns && ![PLAIN, MASKS, MASKS_WITH_ALPHA].includes(coding)) {
    throw new FormatError('is compressed in a way that Lacuna does not read; save it again as PNG');
  }
  checkEntryCount(3 * width * height);
  const stride = 4 * Math.ceil((width * depth) / 32);
  const body = hasRuns ? bytes.subarray(bodyStart) : span(bytes, bodyStart, stride * height);
  const startOf = (row: number): number => width * (signedHeight < 0 ? row : height - 1 - row);
  const bitmap = { width, height, depth, body, stride, startOf };
  const hasProfile = headerSize === V5_SIZE && bytes.toString('latin1', 70, 74) === 'DEBM';
  const profile = hasProfile
    ? span(bytes, HEADER + bytes.readUint32LE(126), bytes.readUint32LE(130))
    : undefined;
  if (depth > 8) return { ...readColours(bitmap, readMasks(bytes, headerSize, coding, depth)), profile };

  const entrySize = headerSize === OS2_SIZE ? 3 : 4;
  const table = span(bytes, HEADER + headerSize, entrySize * (colours || 2 ** depth));
  const palette = new Uint8Array((3 * table.length) / entrySize).map(
    (_, at) => table[Math.floor(at / 3) * entrySize + 2 - (at % 3)],
  );
  return {
    width,
    height,
    profile,
    ...applyPalette(hasRuns ? readRuns(bitmap) : readIndexes(bitmap), palette),
  };
}
