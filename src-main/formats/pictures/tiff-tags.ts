/** The directories of tags that make up a TIFF or BigTIFF file, and the EXIF block of other pictures. */
import { expectIntact, type NumberType, readNumbers, sizeOf, span } from '../binary';

export const TAGS = {
  subfileType: 254,
  width: 256,
  height: 257,
  bitsPerSample: 258,
  compression: 259,
  photometric: 262,
  fillOrder: 266,
  stripOffsets: 273,
  orientation: 274,
  samplesPerPixel: 277,
  rowsPerStrip: 278,
  stripByteCounts: 279,
  planarConfiguration: 284,
  predictor: 317,
  colourMap: 320,
  tileWidth: 322,
  tileHeight: 323,
  tileOffsets: 324,
  tileByteCounts: 325,
  extraSamples: 338,
  sampleFormat: 339,
  jpegTables: 347,
  profile: 34675,
  noData: 42113,
};
export type Tag = keyof typeof TAGS;

export const PHOTOMETRIC = { whiteIsZero: 0, blackIsZero: 1, rgb: 2, palette: 3, yCbCr: 6 };
export const EXTRA_SAMPLE = { band: 0, premultipliedAlpha: 1, alpha: 2 };
/** NumPy's letter for each value of `sampleFormat`. */
export const SAMPLE_FORMATS = ' uif';

const FIELD_TYPES: Partial<Record<number, NumberType>> = {
  1: 'u1',
  2: 'u1',
  3: 'u2',
  4: 'u4',
  7: 'u1',
  16: 'u8',
};
const MOST_TAGS = 1000;

export class Directory {
  readonly bigEndian: boolean;
  /** Where the next directory is, or 0. */
  readonly next: number;
  /** The size of an offset. */
  private readonly word: number;
  private readonly entries = new Map<number, number>();

  /** The file's first directory, unless told where another is. */
  constructor(
    readonly file: Buffer,
    start?: number,
  ) {
    this.bigEndian = file[0] === 0x4d;
    const word = (this.word = this.integer(2, 2) === 43 ? 8 : 4);
    let at = start ?? this.integer(word, word);
    const countSize = word === 8 ? 8 : 2;
    const count = this.integer(at, countSize);
    expectIntact(count <= MOST_TAGS);
    at += countSize;
    for (let k = 0; k < count; k++, at += 4 + 2 * word) this.entries.set(this.integer(at, 2), at);
    this.next = this.integer(at, word);
  }

  bytes(tag: Tag): Buffer | undefined {
    return this.field(tag)?.bytes;
  }

  list(tag: Tag): number[] {
    const field = this.field(tag);
    if (!field) return [];
    return Array.from<number | bigint, number>(readNumbers(field.bytes, field.type, this.bigEndian), Number);
  }

  first(tag: Tag): number | undefined {
    const field = this.field(tag);
    return field?.bytes.length ? this.integer(field.start, sizeOf(field.type)) : undefined;
  }

  private field(tag: Tag): { type: NumberType; start: number; bytes: Buffer } | undefined {
    const at = this.entries.get(TAGS[tag]);
    if (at === undefined) return undefined;
    const { word } = this;
    const type = FIELD_TYPES[this.integer(at + 2, 2)];
    expectIntact(type);
    const length = sizeOf(type) * this.integer(at + 4, word);
    const start = length <= word ? at + 4 + word : this.integer(at + 4 + word, word);
    return { type, start, bytes: span(this.file, start, length) };
  }

  private integer(at: number, size: number): number {
    const { file, bigEndian } = this;
    if (size === 8) return Number(bigEndian ? file.readBigUint64BE(at) : file.readBigUint64LE(at));
    return bigEndian ? file.readUintBE(at, size) : file.readUintLE(at, size);
  }
}

/** Viewers show a picture whose EXIF block is broken as it is stored, and so does Lacuna. */
export function exifOrientation(block?: Buffer): number | undefined {
  if (!block) return undefined;
  try {
    return new Directory(block.subarray(block.toString('latin1', 0, 4) === 'Exif' ? 6 : 0)).first(
      'orientation',
    );
  } catch {
    return undefined;
  }
}
