import { expectIntact } from '../binary';

const MOST_CODES = 4096;
/** No stream unpacks to more than this many times its size. */
export const LZW_RATIO = MOST_CODES;

/**
 * Unpacks exactly `length` symbols of `symbolBits` each. GIF stores the lowest bit of a code first;
 * TIFF stores the highest, and widens its codes one step sooner.
 */
export function unpackLzw(
  packed: Uint8Array,
  length: number,
  flavour: 'gif' | 'tiff',
  symbolBits = 8,
): Buffer {
  expectIntact(symbolBits >= 1 && symbolBits <= 8 && length <= packed.length * LZW_RATIO);
  const isTiff = flavour === 'tiff';
  const clear = 1 << symbolBits;
  const bytes = Buffer.alloc(length);
  // The string of each code is a stretch of what has already been unpacked.
  const [starts, lengths] = [new Uint32Array(MOST_CODES), new Uint16Array(MOST_CODES)];
  let [width, next, lastLength] = [symbolBits + 1, clear + 2, 0];
  for (let to = 0, from = 0, held = 0, bits = 0; to < length;) {
    for (; bits < width; bits += 8) {
      expectIntact(from < packed.length);
      held = isTiff ? (held << 8) | packed[from++] : held | (packed[from++] << bits);
    }
    bits -= width;
    const code = (isTiff ? held >> bits : held) & ((1 << width) - 1);
    if (!isTiff) held >>= width;
    if (code === clear) {
      [width, next, lastLength] = [symbolBits + 1, clear + 2, 0];
      continue;
    }
    if (lastLength > 0 && next < MOST_CODES) {
      starts[next] = to - lastLength;
      lengths[next++] = lastLength + 1;
      if (next + Number(isTiff) >= 1 << width && width < 12) width++;
    }
    expectIntact(code !== clear + 1 && code < next);
    lastLength = code < clear ? 1 : Math.min(lengths[code], length - to);
    if (code < clear) bytes[to++] = code;
    else for (let k = 0, start = starts[code]; k < lastLength; k++) bytes[to++] = bytes[start + k];
  }
  return bytes;
}
