/** Turns SVG into PNG through resvg, which needs no display. Its one font gives the same pixels everywhere. */
import { readFile } from 'node:fs/promises';
import { gunzipSync } from 'node:zlib';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { builtFile } from '../built-file';
import { splitAlpha } from '../formats/pictures/pixels';
import { chunk, encodePng } from '../formats/pictures/png';
import { checkPixelCount } from './drawing';

const CSS_PIXELS_PER_METRE = 96 / 0.0254;

const unpacked = async (name: string): Promise<Buffer> => gunzipSync(await readFile(builtFile(name)));
let loading: Promise<[Buffer, unknown]> | undefined;

/** The file records its resolution, so that it prints at the SVG's size whatever the `scale`. */
export async function rasterise(svg: string, scale: number): Promise<Uint8Array> {
  loading ??= Promise.all([unpacked('figure-font.ttf.gz'), initWasm(unpacked('resvg.wasm.gz'))]);
  const [font] = await loading;
  // resvg takes the CSS word for unsmoothed as a mistake, and would smooth.
  const renderer = new Resvg(svg.replaceAll(' style="image-rendering:pixelated"', ''), {
    font: { fontBuffers: [font] },
    fitTo: { mode: 'zoom', value: scale },
    background: '#fff',
  });
  try {
    checkPixelCount(renderer.width * scale, renderer.height * scale);
    const rendered = renderer.render();
    const { width, height, pixels: samples } = rendered;
    rendered.free();
    const density = Buffer.alloc(9, 1);
    for (const at of [0, 4]) density.writeUint32BE(Math.round(scale * CSS_PIXELS_PER_METRE), at);
    const pixels = splitAlpha({ width, height, channels: 4, samples });
    return encodePng({ ...pixels, alpha: undefined, pngChunks: chunk('pHYs', density) });
  } finally {
    renderer.free();
  }
}
