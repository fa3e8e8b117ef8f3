/** Encodings other than UTF-8, loaded only for a file that needs them. */
import { analyse } from 'chardet';
import iconv from 'iconv-lite';
import { FormatError } from '../dataset';

export function detectEncoding(chunk: Buffer): string {
  const best = analyse(chunk.subarray(0, 1 << 16)).at(0);
  // A table has too few words to tell one alphabet from another, unless the evidence is strong.
  return best && best.confidence > 50 && !/ASCII|8859-1$|UTF-8/.test(best.name) ? best.name : 'windows-1252';
}

export function decoderOf(encoding: string): ReturnType<typeof iconv.getDecoder> {
  if (iconv.encodingExists(encoding)) return iconv.getDecoder(encoding);
  throw new FormatError(`cannot be read as ${JSON.stringify(encoding)}, which is not a known encoding`);
}
