/** The samples of one page of a TIFF, gathered from its strips or tiles. */
import type { ArrayType } from '../../../solvers/engine/heap';
import { sharedArray } from '../../../solvers/shared-array';
import {
  asBuffer,
  expectIntact,
  inflate,
  NUMBER_TYPES,
  type NumberType,
  sizeOf,
  span,
  swapBytes,
  widenHalves,
} from '../binary';
import { FormatError } from '../dataset';
import { LZW_RATIO, unpackLzw } from './lzw';
import { sampleAt, type Samples } from './pixels';
import { type Directory, PHOTOMETRIC } from './tiff-tags';

export interface Page {
  tags: Directory;
  width: number;
  height: number;
  /** Alpha included. */
  channels: number;
  depth: number;
  type: NumberType;
}

/** A strip or a tile. The last strip may be stored with its own rows only, or at full height. */
interface Block {
  packed: Buffer;
  length: number;
  fullLength: number;
  tags: Directory;
}

export const [UNCOMPRESSED, JPEG] = [1, 7];
const [HORIZONTAL, FLOATING] = [2, 3];
const inflateBlock = ({ packed, length, fullLength }: Block): Buffer => inflate(packed, length, fullLength);
const UNPACKERS: Partial<Record<number, (block: Block) => Buffer | Promise<Buffer>>> = {
  [UNCOMPRESSED]: ({ packed }) => packed,
  5: ({ packed, length }) => unpackLzw(packed, length, 'tiff'),
  [JPEG]: unpackJpeg,
  8: inflateBlock,
  32946: inflateBlock,
  32773: unpackBits,
};

function unpackBits({ packed, length }: Block): Buffer {
  const bytes = Buffer.alloc(length);
  for (let from = 0, to = 0; to < length;) {
    const count = packed.readInt8(from++);
    if (count >= 0) {
      to += span(packed, from, count + 1).copy(bytes, to);
      from += count + 1;
    } else if (count > -128)
      bytes.fill(packed.readUint8(from++), to, (to = Math.min(length, to + 1 - count)));
  }
  return bytes;
}

/** The blocks share their tables, which are stored as a JPEG with no picture. */
async function unpackJpeg({ packed, tags }: Block): Promise<Buffer> {
  const tables = tags.bytes('jpegTables')?.subarray(2, -2) ?? Buffer.alloc(0);
  // Adobe's segment tells the decoder whether the channels are RGB already.
  const isRgb = tags.first('photometric') === PHOTOMETRIC.rgb;
  const adobe = Buffer.from(isRgb ? '\xff\xee\0\x0eAdobe\0\x64\0\0\0\0\0' : '', 'latin1');
  const { decodeJpeg } = await import('./jpeg');
  const whole = Buffer.concat([packed.subarray(0, 2), adobe, tables, packed.subarray(2)]);
  return asBuffer((await decodeJpeg(whole)).samples);
}

/** Reads each row of a block in turn, into one array. `step` is the number of samples in a pixel. */
function rowReader({ tags, type, depth }: Page, length: number, step: number): (row: Buffer) => Samples {
  const size = sizeOf(type);
  const samples = new (NUMBER_TYPES[type] as new (length: number) => Samples)(length);
  const bytes = asBuffer(samples);
  const predictor = tags.first('predictor');
  const addUp = (values: Samples): void => {
    for (let k = step; k < values.length; k++) values[k] += values[k - step];
  };
  const integers = size === 4 ? new Uint32Array(samples.buffer) : samples;
  expectIntact(predictor !== HORIZONTAL || size < 8);
  return (row) => {
    if (depth !== 8 * size) for (let k = 0; k < length; k++) samples[k] = sampleAt(row, 0, k, depth);
    else if (predictor === FLOATING) {
      // The differences are between bytes, with the highest byte of every number first.
      const planes = Buffer.from(row);
      addUp(planes);
      for (let k = 0; k < length; k++) {
        for (let byte = 0; byte < size; byte++) bytes[(k + 1) * size - 1 - byte] = planes[byte * length + k];
      }
    } else {
      bytes.set(row);
      if (tags.bigEndian) swapBytes(bytes, size);
      if (predictor === HORIZONTAL) addUp(integers);
    }
    return samples;
  };
}

export async function readSamples(page: Page): Promise<Samples> {
  const { tags, width, height, channels, depth, type } = page;
  const compression = tags.first('compression') ?? UNCOMPRESSED;
  const unpack = UNPACKERS[compression];
  if (!unpack || tags.first('fillOrder') === 2) {
    throw new FormatError(
      'is compressed in a way that Lacuna does not read; save it again with LZW or Deflate',
    );
  }
  const isTiled = tags.first('tileOffsets') !== undefined;
  const offsets = tags.list(isTiled ? 'tileOffsets' : 'stripOffsets');
  const sizes = tags.list(isTiled ? 'tileByteCounts' : 'stripByteCounts');
  const blockWidth = tags.first('tileWidth') ?? width;
  const blockHeight = tags.first('tileHeight') ?? Math.min(height, tags.first('rowsPerStrip') || height);
  const planes = tags.first('planarConfiguration') === 2 ? channels : 1;
  const step = channels / planes;
  const [across, down] = [Math.ceil(width / blockWidth), Math.ceil(height / blockHeight)];
  const stride = Math.ceil((blockWidth * step * depth) / 8);
  const ratio = compression === UNCOMPRESSED ? 1 : LZW_RATIO;
  expectIntact(offsets.length === planes * across * down && sizes.length === offsets.length);
  expectIntact(planes * across * stride * height <= ratio * tags.file.length);
  const blocks = offsets.map((offset, index) => span(tags.file, offset, sizes[index]));

  const samples = sharedArray(NUMBER_TYPES[type] as ArrayType<Samples>, width * height * channels);
  const readRow = rowReader(page, blockWidth * step, step);
  for (const [index, packed] of blocks.entries()) {
    const plane = Math.floor(index / (across * down));
    const [top, left] = [(Math.floor(index / across) % down) * blockHeight, (index % across) * blockWidth];
    const [rows, cols] = [Math.min(blockHeight, height - top), Math.min(blockWidth, width - left)];
    const bytes = await unpack({ packed, length: rows * stride, fullLength: blockHeight * stride, tags });
    for (let y = 0; y < rows; y++) {
      const row = readRow(span(bytes, y * stride, stride));
      const to = ((top + y) * width + left) * channels + plane;
      if (planes === 1) samples.set(row.subarray(0, cols * channels), to);
      else for (let x = 0; x < cols; x++) samples[to + x * channels] = row[x];
    }
  }
  return type === 'f2' ? widenHalves(samples as Uint16Array) : samples;
}
