/** Writing TIFF: uncompressed, with one strip for each page, which every reader takes. */
import { asBuffer, typeOf } from '../binary';
import { interleaved, packLevels, type Pixels } from './pixels';
import { UNCOMPRESSED } from './tiff-samples';
import { EXTRA_SAMPLE, PHOTOMETRIC, SAMPLE_FORMATS, type Tag, TAGS } from './tiff-tags';

type Fields = Partial<Record<Tag, Uint8Array | Uint16Array | Uint32Array>>;

/** By the size of a value: UNDEFINED, SHORT and LONG. */
const FIELD_TYPES: Record<number, number> = { 1: 7, 2: 3, 4: 4 };
const ENTRY_BYTES = 12;

function fieldsOf(pixels: Pixels, depth: number): Fields {
  const { width, height, channels, samples, alpha, profile } = pixels;
  const count = channels + (alpha ? 1 : 0);
  const extras = new Uint16Array(count - (channels === 3 ? 3 : 1)).fill(EXTRA_SAMPLE.band);
  if (alpha) extras[extras.length - 1] = EXTRA_SAMPLE.alpha;
  return {
    width: Uint32Array.of(width),
    height: Uint32Array.of(height),
    bitsPerSample: new Uint16Array(count).fill(depth),
    compression: Uint16Array.of(UNCOMPRESSED),
    photometric: Uint16Array.of(channels === 3 ? PHOTOMETRIC.rgb : PHOTOMETRIC.blackIsZero),
    samplesPerPixel: Uint16Array.of(count),
    rowsPerStrip: Uint32Array.of(height),
    extraSamples: extras,
    sampleFormat: new Uint16Array(count).fill(SAMPLE_FORMATS.indexOf(typeOf(samples)[0])),
    profile,
  };
}

export function encodeTiff(pages: Iterable<Pixels>): Uint8Array {
  const parts: Uint8Array[] = [];
  let length = 0;
  /** Returns where the bytes start, which must be even. */
  const append = (bytes: Uint8Array): number => {
    const start = length;
    parts.push(bytes, new Uint8Array(bytes.length % 2));
    length += bytes.length + (bytes.length % 2);
    return start;
  };
  // The header and each directory end with the place of the next directory.
  let previous = Buffer.from('II*\0\0\0\0\0');
  append(previous);
  for (const pixels of pages) {
    const samples = interleaved(pixels);
    const depth = (pixels.channels === 1 && !pixels.alpha && pixels.depth) || 8 * samples.BYTES_PER_ELEMENT;
    const strip = depth < 8 ? packLevels(samples, pixels.width, depth) : asBuffer(samples);
    const fields: Fields = {
      ...fieldsOf(pixels, depth),
      stripOffsets: Uint32Array.of(append(strip)),
      stripByteCounts: Uint32Array.of(strip.length),
    };
    const entries = Object.entries(TAGS).flatMap(([name, tag]) => {
      const values = fields[name as Tag];
      return values?.length ? [{ tag, values }] : [];
    });
    const directory = Buffer.alloc(2 + ENTRY_BYTES * entries.length + 4);
    directory.writeUint16LE(entries.length);
    entries.forEach(({ tag, values }, index) => {
      const at = 2 + ENTRY_BYTES * index;
      directory.writeUint16LE(tag, at);
      directory.writeUint16LE(FIELD_TYPES[values.BYTES_PER_ELEMENT], at + 2);
      directory.writeUint32LE(values.length, at + 4);
      if (values.byteLength <= 4) directory.set(asBuffer(values), at + 8);
      else directory.writeUint32LE(append(asBuffer(values)), at + 8);
    });
    previous.writeUint32LE(append(directory), previous.length - 4);
    previous = directory;
  }
  return Buffer.concat(parts);
}
