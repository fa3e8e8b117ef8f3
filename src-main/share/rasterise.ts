/** Turns SVG into PNG through resvg, which needs no display. Its one font gives the same pixels everywhere. */
import { readFile } from 'node:fs/promises';
import { initWasm, Resvg } from '@resvg/resvg-wasm';
import { InputError } from '../../solvers/errors';
import { builtFile } from '../built-file';
import { splitAlpha } from '../formats/pictures/pixels';
import { encodePng } from '../formats/pictures/png';

const MAX_PIXELS = 150e6;

let loading: Promise<[Buffer, unknown]> | undefined;

export function checkPixelCount(width: number, height: number): void {
  if (width * height > MAX_PIXELS)
    throw new InputError(
      `This figure would be ${Math.round(width)} × ${Math.round(height)} pixels, over the limit of ${MAX_PIXELS / 1e6} million.`,
    );
}

export async function rasterise(svg: string, scale: number): Promise<Uint8Array> {
  loading ??= Promise.all([
    readFile(builtFile('figure-font.ttf')),
    initWasm(readFile(builtFile('resvg.wasm'))),
  ]);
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
    const pixels = splitAlpha({ width, height, channels: 4, samples });
    return encodePng({ ...pixels, alpha: undefined });
  } finally {
    renderer.free();
  }
}
