import { isAscii, isUtf8 } from 'node:buffer';
import { StringDecoder } from 'node:string_decoder';
import { FormatError } from '../dataset';
import type { Reading } from '../preview';

/** Small enough to stay in the processor's cache, and to be collected young. */
const PIECE = 1 << 16;

interface Decoder {
  write: (bytes: Buffer) => string;
  end: () => string | undefined;
}

/** Bytes as text. The encoding is chosen at the first chunk that is not ASCII, however late that comes. */
export async function* decode(
  chunks: AsyncIterable<Buffer> | Iterable<Buffer>,
  reading: Reading,
): AsyncGenerator<string> {
  let decoder: Decoder | undefined;
  for await (const chunk of chunks) {
    if (reading.options.encoding || !isAscii(chunk)) decoder ??= await decoderFor(chunk, reading);
    for (let at = 0; at < chunk.length; at += PIECE) {
      const piece = chunk.subarray(at, at + PIECE);
      const text = decoder ? decoder.write(piece) : piece.toString('latin1');
      if (text.includes('\0'))
        throw new FormatError('has NUL bytes, so it is neither text nor another format that Lacuna reads');
      yield text;
    }
  }
  yield decoder?.end() ?? '';
}

async function decoderFor(chunk: Buffer, reading: Reading): Promise<Decoder> {
  // A chunk may end in the middle of a character.
  const whole = chunk.subarray(0, chunk.findLastIndex((byte) => byte < 0x80) + 1);
  const given = reading.options.encoding;
  if (!given && isUtf8(whole)) return new StringDecoder();
  const { decoderOf, detectEncoding } = await import('./encodings');
  const encoding = given ?? detectEncoding(chunk);
  reading.choose({ encoding });
  return decoderOf(encoding);
}
