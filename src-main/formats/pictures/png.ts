import { convertIndexedToRgb, decode, type DecodedPng, encode } from 'fast-png';
import { checkEntryCount, type Contents, FormatError } from '../dataset';
import { pictureContents, type Pixels, withAlpha } from './picture';

/** Offsets into the header chunk, which every PNG has first. */
const [WIDTH, HEIGHT, DEPTH, COLOUR_TYPE, INTERLACE] = [16, 20, 24, 25, 28];

export function readPng(bytes: Buffer): Contents {
  if (bytes.length <= INTERLACE) throw new FormatError('is cut short');
  const colours = bytes[COLOUR_TYPE] & 2 ? 3 : 1;
  checkEntryCount(bytes.readUint32BE(WIDTH) * bytes.readUint32BE(HEIGHT) * colours);
  // The decoder takes each sample of an interlaced picture to be a whole byte or two.
  if (bytes[INTERLACE] === 1 && bytes[DEPTH] < 8) {
    throw new FormatError('is interlaced at under 8 bits a sample; save it again without interlacing');
  }
  try {
    return pictureContents(toPixels(decode(bytes, { checkCrc: true })));
  } catch {
    throw new FormatError('is damaged or cut short');
  }
}

function toPixels(png: DecodedPng): Pixels {
  const { width, height, depth, channels, palette, transparency } = png;
  const packed = depth < 8;
  const peak = 2 ** depth - 1;
  // A palette on a picture with colour channels of its own is only a suggestion for display.
  if (palette && channels === 1) {
    return { width, height, channels: palette[0].length, samples: convertIndexedToRgb(png) };
  }
  const greys = (): number[][] => Array.from({ length: peak + 1 }, (_, level) => [(255 * level) / peak]);
  const samples = packed
    ? convertIndexedToRgb({ ...png, palette: greys() })
    : (png.data as Pixels['samples']);
  const pixels = { width, height, channels, samples };
  if (!transparency) return pixels;
  const key = Array.from(transparency, (value) => (packed ? (255 * value) / peak : value));
  const alpha = samples
    .slice(0, width * height)
    .map((_, pixel) =>
      key.every((value, k) => samples[pixel * channels + k] === value) ? 0 : Math.max(peak, 255),
    );
  return withAlpha(pixels, alpha);
}

export function encodePng({ width, height, channels, samples }: Pixels): Uint8Array {
  return encode({ width, height, channels, data: samples, depth: samples instanceof Uint16Array ? 16 : 8 });
}
