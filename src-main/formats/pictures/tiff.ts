/** Reading TIFF: what its pages are, and what their samples mean. */
import { counted } from '../../counted';
import { expectIntact, isNumberType } from '../binary';
import { checkEntryCount, FormatError } from '../dataset';
import type { Reading } from '../preview';
import { checkFrameCount, opaqueLevel } from './picture';
import { applyPalette, describeLayout, type Pixels, splitAlpha, spreadLevels, upright } from './pixels';
import { JPEG, type Page, readSamples } from './tiff-samples';
import { Directory, EXTRA_SAMPLE, PHOTOMETRIC, SAMPLE_FORMATS } from './tiff-tags';

/** The bits of `subfileType` for a thumbnail or overview of another page, and for its stencil. */
const NOT_A_PAGE = 0b101;

function describePage(tags: Directory): Page {
  const [width, height] = [tags.first('width'), tags.first('height')];
  const [depth, channels] = [tags.first('bitsPerSample') ?? 1, tags.first('samplesPerPixel') ?? 1];
  expectIntact(width && height && depth && channels);
  const kind = SAMPLE_FORMATS.charAt(tags.first('sampleFormat') ?? 1);
  const type = `${kind}${kind === 'u' && depth < 16 ? Math.ceil(depth / 8) : depth / 8}`;
  if (!isNumberType(type) || type === 'u8' || type === 'i8') {
    throw new FormatError(`has ${depth}-bit samples of a type that Lacuna does not read`);
  }
  return { tags, width, height, channels, depth, type };
}

function listPages(bytes: Buffer): Page[] {
  const all = [new Directory(bytes)];
  const seen = new Set<number>();
  for (let { next } = all[0]; next !== 0; { next } = all[all.length - 1]) {
    expectIntact(!seen.has(next));
    seen.add(next);
    checkFrameCount(all.push(new Directory(bytes, next)));
  }
  const pages = all.filter((tags) => !((tags.first('subfileType') ?? 0) & NOT_A_PAGE));
  return (pages.length > 0 ? pages : all).map(describePage);
}

/** Some programs add a fourth channel to RGB without saying what it is. */
function hasAlpha({ tags, channels }: Page): boolean {
  const extra = tags.list('extraSamples').at(-1);
  if (extra !== undefined) return channels > 1 && extra !== EXTRA_SAMPLE.band;
  return channels === 4 && tags.first('photometric') === PHOTOMETRIC.rgb;
}

function colourCount(page: Page): number {
  return page.tags.first('photometric') === PHOTOMETRIC.palette ? 3 : page.channels - Number(hasAlpha(page));
}

function unpremultiply({ samples, channels, alpha }: Pixels): void {
  const opaque = opaqueLevel(samples);
  alpha?.forEach((level, pixel) => {
    for (let at = pixel * channels; level > 0 && at < (pixel + 1) * channels; at++) {
      samples[at] = Math.min(opaque, (samples[at] * opaque) / level);
    }
  });
}

async function decodePage(page: Page): Promise<Pixels> {
  const { tags, width, height, channels, depth, type } = page;
  const photometric = tags.first('photometric') ?? PHOTOMETRIC.blackIsZero;
  const isDecodedToRgb = photometric === PHOTOMETRIC.yCbCr && tags.first('compression') === JPEG;
  if (photometric > PHOTOMETRIC.palette && !isDecodedToRgb) {
    throw new FormatError(
      'is in CMYK or another colour model that Lacuna does not read; save it again as RGB',
    );
  }

  let pixels: Pixels = { width, height, channels, samples: await readSamples(page) };
  if (depth < 8 && photometric !== PHOTOMETRIC.palette) {
    spreadLevels(pixels.samples, depth);
    if (8 % depth === 0) pixels.depth = depth;
  }
  if (hasAlpha(page)) pixels = splitAlpha(pixels);
  if (tags.list('extraSamples').at(-1) === EXTRA_SAMPLE.premultipliedAlpha) unpremultiply(pixels);
  const { samples } = pixels;
  if (photometric === PHOTOMETRIC.whiteIsZero && type.startsWith('u')) {
    const white = 2 ** Math.max(8, depth) - 1;
    for (let at = 0; at < samples.length; at++) samples[at] = white - samples[at];
  }
  if (photometric === PHOTOMETRIC.palette) {
    // All the reds come first, in 16 bits each.
    const map = tags.list('colourMap');
    expectIntact(pixels.channels === 1 && type.startsWith('u') && map.length === 3 * 2 ** depth);
    const palette = Uint8Array.from(map, (_, at) => map[(at % 3) * 2 ** depth + Math.floor(at / 3)] >> 8);
    Object.assign(pixels, applyPalette(samples, palette));
  }
  const noData = parseFloat(tags.bytes('noData')?.toString('latin1') ?? '');
  return upright({ ...pixels, noData, profile: tags.bytes('profile') }, tags.first('orientation'));
}

/** Pages of one size and type are a stack. Where a file has several stacks, the first is read unless another is named. */
function chooseStack(pages: Page[], reading: Reading): Page[] {
  const stacks = new Map<string, { name: string; pages: Page[] }>();
  pages.forEach((page, index) => {
    const layout = describeLayout(page.height, page.width, colourCount(page), page.type);
    if (!stacks.has(layout)) stacks.set(layout, { name: String(index + 1), pages: [] });
    stacks.get(layout)?.pages.push(page);
  });
  if (stacks.size === 1) return pages;
  const parts = [...stacks].map(([layout, stack]) => ({
    ...stack,
    detail: `${counted(stack.pages.length, 'page')} of ${layout}`,
  }));
  const chosen = reading.choosePart('variable', parts, parts[0]);
  reading.preview.notes.push(`The ${pages.length} pages differ in size or type. Read: ${chosen.detail}.`);
  return chosen.pages;
}

export async function decodeTiff(bytes: Buffer, reading?: Reading): Promise<Pixels[]> {
  const pages = reading ? chooseStack(listPages(bytes), reading) : listPages(bytes);
  checkEntryCount(pages.reduce((sum, page) => sum + page.width * page.height * colourCount(page), 0));
  const frames: Pixels[] = [];
  for (const page of pages) {
    frames.push(await decodePage(page));
    reading?.progress(frames.length / pages.length);
  }
  expectIntact(!reading || frames.every(({ width }) => width === frames[0].width));
  return frames;
}
