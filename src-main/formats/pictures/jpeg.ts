import { readFile } from 'node:fs/promises';
import decode, { init } from '@jsquash/jpeg/decode.js';
import { builtFile } from '../../built-file';
import { checkEntryCount, type Contents, FormatError } from '../dataset';
import { pickChannels, pictureContents } from './picture';

interface Frame {
  height: number;
  width: number;
  components: number;
}

/** Finds the start-of-frame segment, to learn the size before the decoder allocates for it. */
function readFrame(bytes: Buffer): Frame {
  for (let at = 2; at + 10 <= bytes.length && bytes[at] === 0xff;) {
    const marker = bytes[at + 1];
    if (marker >> 4 === 0xc && ![0xc4, 0xc8, 0xcc].includes(marker)) {
      return {
        height: bytes.readUint16BE(at + 5),
        width: bytes.readUint16BE(at + 7),
        components: bytes[at + 9],
      };
    }
    at += marker === 0xff ? 1 : 2 + bytes.readUint16BE(at + 2);
  }
  throw new FormatError('is damaged or cut short');
}

export async function readJpeg(bytes: Buffer): Promise<Contents> {
  const frame = readFrame(bytes);
  if (frame.components === 4) throw new FormatError('is in CMYK; save it again as RGB');
  checkEntryCount(frame.height * frame.width * frame.components);
  // The decoder only warns of missing data, and paints that part grey.
  const warnings: string[] = [];
  await init({
    wasmBinary: await readFile(builtFile('jpeg-decoder.wasm')),
    locateFile: (name: string) => name,
    printErr: (line: string) => warnings.push(line),
  } as Parameters<typeof init>[0]);
  const exitCode = process.exitCode;
  const image = await decode(new Uint8Array(bytes).buffer, { preserveOrientation: true }).catch(() => null);
  process.exitCode = exitCode;
  if (!image || warnings.some((line) => /premature|corrupt/i.test(line) && !/extraneous/.test(line))) {
    throw new FormatError('is damaged or cut short');
  }
  const { width, height, data } = image;
  const rgba = {
    width,
    height,
    channels: 4,
    samples: new Uint8Array(data.buffer, data.byteOffset, data.length),
  };
  const channels = frame.components;
  return pictureContents({ width, height, channels, samples: pickChannels(rgba, 0, channels) });
}
