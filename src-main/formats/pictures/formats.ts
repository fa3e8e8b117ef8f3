import { orDamaged } from '../binary';
import { FormatError } from '../dataset';
import type { Finished, Reader, Subject, Writer } from '../format';
import type { Reading } from '../preview';
import { pictureContents, resultFrames, suitsPng } from './picture';
import type { Pixels } from './pixels';

interface Codec {
  name: string;
  extensions: string[];
  signature: RegExp;
  /** Without a reading, every page or frame of the file is wanted. */
  decode: (bytes: Buffer, reading?: Reading) => Promise<Pixels[]>;
}

const CODECS: Codec[] = [
  {
    name: 'PNG',
    extensions: ['png'],
    signature: /^\x89PNG/,
    decode: async (bytes, reading) => [(await import('./png')).decodePng(bytes, reading?.preview.notes)],
  },
  {
    name: 'JPEG',
    extensions: ['jpg', 'jpeg', 'jfif'],
    signature: /^\xff\xd8\xff/,
    decode: async (bytes) => [await (await import('./jpeg')).decodeJpeg(bytes)],
  },
  {
    name: 'TIFF',
    extensions: ['tif', 'tiff'],
    signature: /^(II[*+]\0|MM\0[*+])/,
    decode: async (bytes, reading) => (await import('./tiff')).decodeTiff(bytes, reading),
  },
  {
    name: 'WebP',
    extensions: ['webp'],
    signature: /^RIFF.{4}WEBP/s,
    decode: async (bytes) => [await (await import('./webp')).decodeWebp(bytes)],
  },
  {
    name: 'BMP',
    extensions: ['bmp'],
    // Two letters alone would match a table that begins "BMI".
    signature: /^BM.{13}\0\0\0/s,
    decode: async (bytes) => [(await import('./bmp')).decodeBmp(bytes)],
  },
  {
    name: 'GIF',
    extensions: ['gif'],
    signature: /^GIF8[79]a/,
    decode: async (bytes) => (await import('./gif')).decodeGif(bytes),
  },
];

function decodeAny(bytes: Buffer): Promise<Pixels[]> {
  const codec = CODECS.find(({ signature }) => signature.test(bytes.toString('latin1', 0, 32)));
  if (!codec) throw new FormatError('is not a picture');
  return orDamaged(() => codec.decode(bytes));
}

export const PICTURE_READERS: Reader[] = CODECS.map(({ decode, ...format }) => ({
  ...format,
  read: (bytes, _options, reading) =>
    orDamaged(async () => ({
      ...pictureContents(await decode(bytes, reading)),
      notes: reading.preview.notes,
    })),
  async readFolder(folder, reading) {
    reading.preview.format = 'Frames';
    const extensions = CODECS.flatMap((codec) => codec.extensions);
    return (await import('./frames')).readFrames(folder, extensions, decodeAny, reading);
  },
}));

function isStill({ dataset: { data, source }, pairs }: Subject): boolean {
  return source.type === 'picture' && !pairs && !source.frames && suitsPng(data, source);
}

function onlyFrame(content: Finished): Pixels {
  const [frame] = resultFrames(content);
  return frame;
}

export const PICTURE_WRITERS: Writer[] = [
  {
    name: 'PNG picture',
    extensions: ['png'],
    accepts: isStill,
    encode: async (content) => (await import('./png')).encodePng(onlyFrame(content)),
  },
  {
    name: 'TIFF picture',
    extensions: ['tif', 'tiff'],
    accepts: ({ dataset, pairs }) => dataset.source.type === 'picture' && !pairs,
    encode: async (content) => (await import('./tiff-writer')).encodeTiff(resultFrames(content)),
  },
  {
    name: 'JPEG picture',
    extensions: ['jpg', 'jpeg'],
    accepts: isStill,
    encode: async (content) => (await import('./jpeg')).encodeJpeg(onlyFrame(content)),
  },
  {
    name: 'Folder of frames',
    extensions: [''],
    accepts: ({ dataset: { source }, pairs }) => source.type === 'picture' && !pairs && !!source.frames,
    encode: async (content) => ({ files: (await import('./frames')).encodeFrames(content) }),
  },
];
