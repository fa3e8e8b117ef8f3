import { isAscii, isUtf8 } from 'node:buffer';
import { StringDecoder } from 'node:string_decoder';
import { FormatError } from '../dataset';
import type { Reading } from '../preview';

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
    if (reading.options.encoding || !isAscii(chunk) || chunk.includes(0))
      decoder ??= await decoderFor(chunk, reading);
    const text = decoder ? decoder.write(chunk) : chunk.toString('latin1');
    if (text.includes('\0')) throw new FormatError('is not in a format that Lacuna reads');
    yield text;
  }
  yield decoder?.end() ?? '';
}

async function decoderFor(chunk: Buffer, reading: Reading): Promise<Decoder> {
  const encoding = reading.options.encoding ?? (await detect(chunk));
  reading.choose({ encoding });
  if (encoding === 'UTF-8') return new StringDecoder();
  const { default: iconv } = await import('iconv-lite');
  if (iconv.encodingExists(encoding)) return iconv.getDecoder(encoding);
  throw new FormatError(`cannot be read as ${JSON.stringify(encoding)}, which is not a known encoding`);
}

async function detect(chunk: Buffer): Promise<string> {
  // A chunk may end in the middle of a character.
  const whole = chunk.subarray(0, chunk.findLastIndex((byte) => byte < 0x80) + 1);
  if (isUtf8(whole) && !chunk.includes(0)) return 'UTF-8';
  const best = (await import('chardet')).analyse(chunk.subarray(0, 1 << 16)).at(0);
  // A table has too few words to tell one alphabet from another, unless the evidence is strong.
  return best && best.confidence > 50 && !/ASCII|8859-1$|UTF-8/.test(best.name) ? best.name : 'windows-1252';
}
