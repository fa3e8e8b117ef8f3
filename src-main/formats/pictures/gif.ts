/** GIF. Each frame is returned as it is seen, drawn over what the earlier ones left. */
import { expectIntact, span } from '../binary';
import { checkEntryCount } from '../dataset';
import { unpackLzw } from './lzw';
import { checkFrameCount } from './picture';
import { pickChannels, type Pixels } from './pixels';

const [EXTENSION, IMAGE, TRAILER, CONTROL] = [0x21, 0x2c, 0x3b, 0xf9];
const [CLEAR_AFTER, RESTORE_AFTER] = [2, 3];

interface Patch {
  left: number;
  top: number;
  width: number;
  height: number;
  isInterlaced: boolean;
  palette: Buffer;
  symbolBits: number;
  packed: Buffer;
  disposal?: number;
  clearIndex?: number;
}

function readPatches(bytes: Buffer): Patch[] {
  let at = 13;
  const take = (length: number): Buffer => span(bytes, (at += length) - length, length);
  const takePalette = (flags: number): Buffer | undefined =>
    flags & 0x80 ? take(6 << (flags & 7)) : undefined;
  const takeBlocks = (): Buffer => {
    const blocks = [];
    for (let length = take(1)[0]; length > 0; length = take(1)[0]) blocks.push(take(length));
    return Buffer.concat(blocks);
  };
  const sharedPalette = takePalette(bytes[10]);
  const patches: Patch[] = [];
  let control: Pick<Patch, 'disposal' | 'clearIndex'> = {};
  for (let type = take(1)[0]; type !== TRAILER; type = take(1)[0]) {
    if (type === EXTENSION) {
      const [label, body] = [take(1)[0], takeBlocks()];
      if (label === CONTROL)
        control = { disposal: (body[0] >> 2) & 7, clearIndex: body[0] & 1 ? body[3] : undefined };
      continue;
    }
    const head = take(9);
    const [left, top, width, height] = [0, 2, 4, 6].map((offset) => head.readUint16LE(offset));
    const palette = takePalette(head[8]) ?? sharedPalette;
    expectIntact(type === IMAGE && palette);
    const place = { left, top, width, height, isInterlaced: (head[8] & 0x40) !== 0 };
    checkFrameCount(
      patches.push({ ...place, ...control, palette, symbolBits: take(1)[0], packed: takeBlocks() }),
    );
    control = {};
  }
  return patches;
}

function draw(patch: Patch, canvas: Uint8Array, canvasWidth: number): void {
  const { left, top, width, height, palette, clearIndex } = patch;
  const indexes = unpackLzw(patch.packed, width * height, 'gif', patch.symbolBits);
  const [firstRows, steps] = patch.isInterlaced
    ? [
        [0, 4, 2, 1],
        [8, 8, 4, 2],
      ]
    : [[0], [1]];
  let from = 0;
  firstRows.forEach((first, pass) => {
    for (let row = first; row < height; row += steps[pass]) {
      for (let col = 0, to = 4 * ((top + row) * canvasWidth + left); col < width; col++, to += 4) {
        const index = indexes[from++];
        // A clear pixel shows what is under it. Over nothing, it keeps its colour and stays clear.
        if (index === clearIndex && canvas[to + 3]) continue;
        for (let k = 0; k < 3; k++) canvas[to + k] = palette[3 * index + k];
        if (index !== clearIndex) canvas[to + 3] = 255;
      }
    }
  });
}

export function decodeGif(bytes: Buffer): Pixels[] {
  const patches = readPatches(bytes);
  const width = patches.reduce(
    (most, patch) => Math.max(most, patch.left + patch.width),
    bytes.readUint16LE(6),
  );
  const height = patches.reduce(
    (most, patch) => Math.max(most, patch.top + patch.height),
    bytes.readUint16LE(8),
  );
  checkEntryCount(3 * width * height * patches.length);
  const isGrey = patches.every(({ palette }) =>
    palette.every((value, at) => value === palette[at - (at % 3)]),
  );
  const channels = isGrey ? 1 : 3;
  let canvas = new Uint8Array(4 * width * height);
  return patches.map((patch) => {
    const before = patch.disposal === RESTORE_AFTER ? canvas.slice() : canvas;
    draw(patch, canvas, width);
    const [samples, alpha] = [pickChannels(canvas, 4, 0, channels), pickChannels(canvas, 4, 3, 1)];
    canvas = before;
    for (let row = patch.top; patch.disposal === CLEAR_AFTER && row < patch.top + patch.height; row++) {
      const start = 4 * (row * width + patch.left);
      canvas.fill(0, start, start + 4 * patch.width);
    }
    return { width, height, channels, samples, alpha: alpha.includes(0) ? alpha : undefined };
  });
}
