/** Turning numbers into pixels, and the key that explains them. */
import { interpolateInferno, interpolateRdBu, interpolateViridis } from 'd3-scale-chromatic';

export type Pixels = Uint8ClampedArray<ArrayBuffer>;

/** `size` is for errors and widths, and `signed` for differences, with `low` at minus `high`. */
export interface Ramp {
  type: 'heat' | 'size' | 'signed';
  title: string;
  low: number;
  high: number;
}

/** A value is an index into `classes`; any other is left clear. Colours are written #rrggbb. */
export interface Classes {
  type: 'classes';
  classes: { name: string; colour: string }[];
}

export type Scale = Ramp | Classes;
/** A ramp comes with its CSS colours, from low to high. */
export type Legend = (Ramp & { stops: string[] }) | Classes;

const RAMPS = {
  heat: interpolateViridis,
  size: interpolateInferno,
  signed: (share: number) => interpolateRdBu(1 - share),
};
const LEVELS = 256;
const STOPS = 9;

export function legendOf(scale: Scale): Legend {
  return scale.type === 'classes' ? scale : { ...scale, stops: coloursOf(scale.type, STOPS) };
}

function coloursOf(ramp: Ramp['type'], count: number): string[] {
  return Array.from({ length: count }, (_, k) => RAMPS[ramp](k / (count - 1)));
}

/** d3 writes some ramps as #rrggbb and others as rgb(r, g, b). */
function channelsOf(colour: string): number[] {
  return colour.startsWith('#')
    ? [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16))
    : colour.slice(4, -1).split(',').map(Number);
}

/** One number for each pixel, with its bytes in the order of `Pixels`. */
function paletteOf(colours: string[]): Uint32Array {
  return new Uint32Array(Uint8Array.from(colours.flatMap((colour) => [...channelsOf(colour), 255])).buffer);
}

/** `lows` and `highs` are the ends of the ramp in each column of the tile. */
export function paintRamp(values: Float64Array, ramp: Ramp['type'], lows: number[], highs: number[]): Pixels {
  const palette = paletteOf(coloursOf(ramp, LEVELS));
  const pixels = new Uint32Array(values.length);
  for (let at = 0; at < values.length;) {
    for (let j = 0; j < lows.length; j++, at++) {
      if (Number.isNaN(values[at])) continue;
      const share =
        highs[j] > lows[j] ? (values[at] - lows[j]) / (highs[j] - lows[j]) : ramp === 'size' ? 0 : 0.5;
      pixels[at] = palette[((LEVELS - 1) * Math.max(0, Math.min(1, share)) + 0.5) | 0];
    }
  }
  return new Uint8ClampedArray(pixels.buffer);
}

export function paintClasses(values: Float64Array, { classes }: Classes): Pixels {
  const palette = paletteOf(classes.map(({ colour }) => colour));
  const pixels = new Uint32Array(values.length);
  for (let at = 0; at < values.length; at++) {
    if (values[at] >= 0 && values[at] < palette.length) pixels[at] = palette[values[at]];
  }
  return new Uint8ClampedArray(pixels.buffer);
}

export function paintPicture(values: Float64Array, channels: number, low: number, high: number): Pixels {
  const rgba = new Uint8ClampedArray((4 * values.length) / channels);
  const next = channels === 1 ? 0 : 1;
  const gain = 255 / (high - low || 1);
  for (let from = 0, to = 0; from < values.length; from += channels, to += 4) {
    rgba[to] = (values[from] - low) * gain;
    rgba[to + 1] = (values[from + next] - low) * gain;
    rgba[to + 2] = (values[from + 2 * next] - low) * gain;
    // A pixel that lacks one channel still shows the others.
    const isEmpty =
      Number.isNaN(values[from]) &&
      Number.isNaN(values[from + next]) &&
      Number.isNaN(values[from + 2 * next]);
    rgba[to + 3] = isEmpty ? 0 : 255;
  }
  return rgba;
}
