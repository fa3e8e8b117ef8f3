/** WebP, through libwebp. The chunks around the picture are read here, to learn its size first. */
import decode, { init } from '@jsquash/webp/decode.js';
import { asBuffer, expectIntact, span } from '../binary';
import { checkEntryCount, FormatError } from '../dataset';
import { runCodec } from './codec';
import { type Pixels, splitAlpha, upright } from './pixels';
import { exifOrientation } from './tiff-tags';

/** Its README gives this form, which its types lack. */
const start = init as (module: WebAssembly.Module, options: object) => Promise<void>;

function readChunks(file: Buffer): Map<string, Buffer> {
  const bytes = span(file, 0, 8 + file.readUint32LE(4));
  const chunks = new Map<string, Buffer>();
  for (let at = 12; at < bytes.length;) {
    const length = bytes.readUint32LE(at + 4);
    chunks.set(bytes.toString('latin1', at, at + 4), span(bytes, at + 8, length));
    at += 8 + length + (length % 2);
  }
  return chunks;
}

/** Each side takes 14 bits. */
function pixelCount(chunks: Map<string, Buffer>): number {
  const lossy = chunks.get('VP8 ');
  if (lossy) return (lossy.readUint16LE(6) & 0x3fff) * (lossy.readUint16LE(8) & 0x3fff);
  const sides = chunks.get('VP8L')?.readUint32LE(1);
  expectIntact(sides !== undefined);
  return ((sides & 0x3fff) + 1) * (((sides >> 14) & 0x3fff) + 1);
}

export async function decodeWebp(bytes: Buffer): Promise<Pixels> {
  const chunks = readChunks(bytes);
  if (chunks.has('ANIM'))
    throw new FormatError('is an animated WebP; save its frames to a folder and open that');
  checkEntryCount(3 * pixelCount(chunks));
  const { made } = await runCodec(
    'webp-decoder.wasm',
    ({ module, ...options }) => start(module, options),
    () => decode(new Uint8Array(bytes).buffer),
  );
  const { width, height, data } = made;
  const pixels = splitAlpha({
    width,
    height,
    channels: 4,
    samples: asBuffer(data),
    profile: chunks.get('ICCP'),
  });
  if (pixels.alpha?.every((level) => level === 255)) delete pixels.alpha;
  return upright(pixels, exifOrientation(chunks.get('EXIF')));
}
