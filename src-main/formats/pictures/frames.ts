/** A folder of pictures, as a video. */
import { readdir } from 'node:fs/promises';
import { extname, join, parse } from 'node:path';
import { checkEntryCount, type Contents, FormatError } from '../dataset';
import { safeFileName } from '../file-names';
import { decodeFile } from '../files';
import type { Finished } from '../format';
import type { Reading } from '../preview';
import { checkFrameCount, numberedFrames, pictureContents, resultFrames, suitsPng } from './picture';
import { describePixels, type Pixels } from './pixels';
import { encodePng } from './png';
import type { PictureSource } from './source';
import { encodeTiff } from './tiff-writer';

/** So that frame 9 comes before frame 10. */
const NATURAL = new Intl.Collator('en', { numeric: true });

/** `decode` gives the frames of one file. Hidden files, such as macOS leaves, are passed over. */
export async function readFrames(
  folder: string,
  extensions: string[],
  decode: (bytes: Buffer) => Promise<Pixels[]>,
  reading: Reading,
): Promise<Contents> {
  const names = (await readdir(folder))
    .filter((name) => !name.startsWith('.') && extensions.includes(extname(name).slice(1).toLowerCase()))
    .sort((a, b) => NATURAL.compare(parse(a).name, parse(b).name) || NATURAL.compare(a, b));
  if (names.length === 0) throw new FormatError('is a folder with no pictures in it');
  checkFrameCount(names.length);
  const frames: Pixels[] = [];
  for (const name of names) {
    const found = await decodeFile(join(folder, name), decode);
    if (found.length > 1) throw new FormatError(`holds ${name}, which has several frames of its own`);
    const [frame, first] = [found[0], frames.at(0) ?? found[0]];
    const isGreyAndColour = frame.channels * first.channels === 3;
    if (
      describePixels(frame) !==
      describePixels(isGreyAndColour ? { ...first, channels: frame.channels } : first)
    ) {
      throw new FormatError(
        `has frames that differ: ${names[0]} is ${describePixels(first)}, but ${name} is ${describePixels(frame)}`,
      );
    }
    checkEntryCount(frame.samples.length * names.length);
    reading.progress(frames.push(frame) / names.length);
  }
  const notes = [`Frames run from ${names[0]} to ${names[names.length - 1]}.`];
  return { ...pictureContents(frames, names), notes };
}

/** Frames keep their names. They are PNG, unless they came as TIFF or only TIFF can hold them. */
export function* encodeFrames(content: Finished): Generator<[string, Uint8Array]> {
  const source = content.dataset.source as PictureSource;
  const { frames = [] } = source;
  const own = frames.map((name) => safeFileName(parse(name).name));
  const areDistinct = new Set(own.map((name) => name.toLowerCase())).size === own.length;
  const stems = areDistinct ? own : numberedFrames(own.length);
  const otherwise = suitsPng(content.dataset.data, source) ? '.png' : '.tif';
  let index = 0;
  for (const pixels of resultFrames(content)) {
    const extension = /\.tiff?$/i.exec(frames[index])?.[0] ?? otherwise;
    yield [stems[index++] + extension, extension === '.png' ? encodePng(pixels) : encodeTiff([pixels])];
  }
}
