/** The bytes of a file, unpacked if it is gzipped, in chunks that can be gone through more than once. */
import { createReadStream } from 'node:fs';
import { readFile, stat } from 'node:fs/promises';
import { pipeline, Readable } from 'node:stream';
import { createGunzip } from 'node:zlib';
import { FormatError } from './dataset';

const CHUNK = 1 << 19;
const MAX_BYTES = 2 ** 34;
const MAX_WHOLE_BYTES = 2 ** 31;
/** Real data seldom packs to a twentieth of its size; a file made to exhaust memory packs to a thousandth. */
const MAX_RATIO = 200;
const MAX_BYTES_AT_ANY_RATIO = 2 ** 26;

export interface ByteSource {
  /** As stored. */
  size: number;
  chunks: () => AsyncIterable<Buffer> | Iterable<Buffer>;
  whole: () => Promise<Buffer>;
}

export function bufferSource(bytes: Buffer): ByteSource {
  return {
    size: bytes.length,
    *chunks() {
      for (let at = 0; at < bytes.length; at += CHUNK) yield bytes.subarray(at, at + CHUNK);
    },
    whole: () => Promise.resolve(bytes),
  };
}

export async function fileSource(path: string, onProgress?: (share: number) => void): Promise<ByteSource> {
  const { size } = await stat(path);
  if (size > MAX_BYTES) throw new FormatError('is over the limit of 16 GiB');
  // A pipe, which can be read only once, has no size.
  const stored = size <= CHUNK ? bufferSource(await readFile(path)) : streamedSource(path, size, onProgress);
  return (await firstChunk(stored)).toString('hex', 0, 2) === '1f8b' ? gunzipped(stored) : stored;
}

export async function firstChunk(source: ByteSource): Promise<Buffer> {
  for await (const chunk of source.chunks()) return chunk;
  throw new FormatError('is empty');
}

function streamedSource(path: string, size: number, onProgress?: (share: number) => void): ByteSource {
  return {
    size,
    async *chunks() {
      const stream = createReadStream(path, { highWaterMark: CHUNK });
      for await (const chunk of stream) {
        yield chunk as Buffer;
        onProgress?.(stream.bytesRead / size);
      }
    },
    whole: () => readFile(path),
  };
}

function gunzipped(stored: ByteSource): ByteSource {
  async function* chunks(limit = MAX_BYTES): AsyncGenerator<Buffer> {
    const gunzip = createGunzip({ chunkSize: CHUNK });
    let length = 0;
    try {
      // The pipeline's errors come out of the loop.
      for await (const chunk of pipeline(
        Readable.from(stored.chunks(), { highWaterMark: 1 }),
        gunzip,
        () => undefined,
      )) {
        length += (chunk as Buffer).length;
        const ratio = length / gunzip.bytesWritten;
        if (length > limit || (ratio > MAX_RATIO && ratio * stored.size > MAX_BYTES_AT_ANY_RATIO)) {
          throw new FormatError(
            length > limit
              ? `unpacks to over the limit of ${limit / 2 ** 30} GiB`
              : `unpacks to over ${MAX_RATIO} times its size, which is the limit; unpack it first if it is sound`,
          );
        }
        yield chunk as Buffer;
      }
    } catch (error) {
      const { code } = error as NodeJS.ErrnoException;
      throw code?.startsWith('Z_')
        ? new FormatError(code === 'Z_BUF_ERROR' ? 'is cut short' : 'is damaged')
        : error;
    }
  }
  return {
    size: stored.size,
    chunks,
    async whole() {
      const all: Buffer[] = [];
      for await (const chunk of chunks(MAX_WHOLE_BYTES)) all.push(chunk);
      return Buffer.concat(all);
    },
  };
}
