/** JPEG, through MozJPEG. The segments before the picture are read here, to learn its size first. */
import decode, { init as startDecoder } from '@jsquash/jpeg/decode.js';
import encode, { init as startEncoder } from '@jsquash/jpeg/encode.js';
import { InputError } from '../../../solvers/errors';
import { asBuffer, expectIntact, span } from '../binary';
import { checkEntryCount, FormatError } from '../dataset';
import { runCodec } from './codec';
import { opaqueLevel } from './picture';
import { pickChannels, type Pixels, upright } from './pixels';
import { exifOrientation } from './tiff-tags';

/** Baseline, extended and progressive frames; the markers up to 0xcf that follow are for rarer codings. */
const FRAMES = [0xc0, 0xc1, 0xc2];
const [START_OF_SCAN, EXIF, PROFILE] = [0xda, 0xe1, 0xe2];
const PROFILE_NAME = 'ICC_PROFILE\0';
/** What is left of a segment after its length, the name, and its number out of how many. */
const PROFILE_PART = 65535 - 2 - PROFILE_NAME.length - 2;
const LONGEST_SIDE = 65500;
/** The codec's numbers for its two colour spaces, and for the quantisation that other programs use. */
const [GREY, Y_CB_CR, STANDARD_TABLES] = [1, 3, 0];

function readSegments(bytes: Buffer): { marker: number; body: Buffer }[] {
  const segments = [];
  for (let at = 2; ;) {
    // Padding, and stray bytes that decoders pass over, may come before a marker.
    while (bytes.readUint8(at) !== 0xff || bytes[at + 1] === 0xff || bytes[at + 1] === 0) at++;
    const marker = bytes[at + 1];
    if (marker === START_OF_SCAN) return segments;
    const body = span(bytes, at + 4, bytes.readUint16BE(at + 2) - 2);
    segments.push({ marker, body });
    at += 4 + body.length;
  }
}

export async function decodeJpeg(bytes: Buffer): Promise<Pixels> {
  const segments = readSegments(bytes);
  const named = (wanted: number, name: string): Buffer[] =>
    segments
      .filter(({ marker, body }) => marker === wanted && body.toString('latin1', 0, name.length) === name)
      .map(({ body }) => body.subarray(name.length));
  const frame = segments.find(({ marker }) => FRAMES.includes(marker))?.body;
  if (frame?.[0] !== 8) throw new FormatError('is damaged, or is a lossless, arithmetic or 12-bit JPEG');
  const [height, width, channels] = [frame.readUint16BE(1), frame.readUint16BE(3), frame[5]];
  if (channels === 4) throw new FormatError('is in CMYK; save it again as RGB');
  checkEntryCount(height * width * channels);
  // Each block of 8 × 8 pixels takes at least one bit.
  expectIntact((channels === 1 || channels === 3) && height * width <= 8 * 64 * bytes.length);

  const { made, warnings } = await runCodec('jpeg-decoder.wasm', startDecoder, () =>
    decode(new Uint8Array(bytes).buffer),
  );
  // The decoder only warns of missing data, and paints that part grey.
  expectIntact(!warnings.some((line) => /premature|corrupt/i.test(line) && !/extraneous/.test(line)));
  expectIntact(made.width === width && made.height === height);
  const parts = named(PROFILE, PROFILE_NAME).sort((a, b) => a[0] - b[0]);
  const profile = parts.length > 0 ? Buffer.concat(parts.map((part) => part.subarray(2))) : undefined;
  const samples = pickChannels(asBuffer(made.data), 4, 0, channels);
  return upright(
    { width, height, channels, samples, profile },
    exifOrientation(named(EXIF, 'Exif\0\0').at(0)),
  );
}

function profileSegments(profile: Uint8Array = new Uint8Array()): Buffer[] {
  const count = Math.ceil(profile.length / PROFILE_PART);
  return Array.from({ length: count }, (_, index) => {
    const part = profile.subarray(index * PROFILE_PART, (index + 1) * PROFILE_PART);
    const start = [Buffer.of(0xff, PROFILE, 0, 0), Buffer.from(PROFILE_NAME), Buffer.of(index + 1, count)];
    const segment = Buffer.concat([...start, part]);
    segment.writeUint16BE(segment.length - 2, 2);
    return segment;
  });
}

/** A JPEG has 8 bits and no alpha, so deeper samples are scaled and clear pixels are laid on white. */
export async function encodeJpeg({
  width,
  height,
  channels,
  samples,
  alpha,
  profile,
}: Pixels): Promise<Uint8Array> {
  if (Math.max(width, height) > LONGEST_SIDE) {
    throw new InputError(`A JPEG cannot be over ${LONGEST_SIDE.toLocaleString('en')} pixels long; use .png.`);
  }
  const peak = opaqueLevel(samples);
  const data = new Uint8ClampedArray(4 * width * height);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const cover = alpha ? alpha[pixel] / peak : 1;
    for (let k = 0; k < 3; k++) {
      data[4 * pixel + k] = 255 * ((cover * samples[pixel * channels + (k % channels)]) / peak + 1 - cover);
    }
  }
  const { made } = await runCodec('jpeg-encoder.wasm', startEncoder, () =>
    encode(
      { width, height, data },
      {
        quality: 95,
        quant_table: STANDARD_TABLES,
        progressive: false,
        auto_subsample: false,
        chroma_subsample: 1,
        // eslint-disable-next-line @typescript-eslint/no-unsafe-enum-assignment -- the enum exists only as a type
        color_space: channels === 1 ? GREY : Y_CB_CR,
      },
    ),
  );
  const bytes = Buffer.from(made);
  const afterJfif = 4 + bytes.readUint16BE(4);
  return Buffer.concat([
    bytes.subarray(0, afterJfif),
    ...profileSegments(profile),
    bytes.subarray(afterJfif),
  ]);
}
