/** A picture or tensor as the patch kernels take it: planes of frames, in float32, of about unit variance. */
import { allocate, allocateZeros, type Reals, scoped } from '../../engine/engine';
import { symmetricEigen } from '../../linalg/eigen';
import { entry, zeros } from '../../linalg/matrix';
import { sum } from '../../linalg/vectors';
import { entryCount, placesWhere } from '../../problem/data';
import type { Problem } from '../../problem/problem';
import { moments } from '../../problem/statistics';

/** Frames, rows and columns. */
export type Extent = [number, number, number];

export interface Canvas {
  extent: Extent;
  /** Channels that go missing together are planes, which share their gaps and their groups. Others are frames. */
  planes: number;
  /** Plane after plane, with the gaps filled so far. */
  x: Float32Array;
  /** For the places of one plane: 1 where the value is known, and less at a gap. */
  trust: Float32Array;
  gaps: Int32Array;
}

/** How much a difference at a gap counts in comparing patches. */
export const GAP_TRUST = 0.63;
const MOST_PLANES = 4;
const COLOUR_PROBES = 20_000;

function blankCanvas(extent: Extent, planes: number, isGap: (place: number) => boolean): Canvas {
  const area = entryCount(extent);
  const gaps = placesWhere(area, isGap);
  const trust = allocate(Float32Array, area).fill(1);
  for (const gap of gaps) trust[gap] = GAP_TRUST;
  return { extent, planes, x: allocateZeros(Float32Array, planes * area), trust, gaps };
}

/** `filled` is the problem's values with a first guess in the gaps. `store` writes the canvas's gaps back there. */
export function canvasOf(
  problem: Problem,
  filled: Float64Array | Float32Array,
): { canvas: Canvas; store: () => void } {
  const { shape, values } = problem;
  const [height, width] = shape;
  const depth = entryCount(shape.slice(2));
  const planes = depth <= MOST_PLANES && areLostTogether(values, depth) ? depth : 1;
  const frames = depth / planes;
  const pixels = height * width;
  const sourceOf = (place: number): number =>
    frames === 1 ? place * planes : (place % pixels) * depth + Math.floor(place / pixels);
  const canvas = blankCanvas([frames, height, width], planes, (place) =>
    Number.isNaN(values[sourceOf(place)]),
  );
  const { x, gaps } = canvas;
  const area = frames * pixels;
  const { means, deviations } = moments(problem, 'all');
  const [mean, unit] = [means[0], (deviations[0] || 1) * Math.sqrt(planes)];
  const colours = principalColours(filled, planes, mean);
  for (let plane = 0; plane < planes; plane++) {
    const shares = Float64Array.from({ length: planes }, (_, k) => colours[k * planes + plane] / unit);
    const shift = mean * sum(shares);
    for (let frame = 0; frame < frames; frame++) {
      const start = plane * area + frame * pixels;
      mix(x.subarray(start, start + pixels), filled.subarray(frame), depth, shares, shift);
    }
  }
  function store(): void {
    for (const gap of gaps) {
      const target = sourceOf(gap);
      for (let k = 0; k < planes; k++) {
        let value = 0;
        for (let plane = 0; plane < planes; plane++)
          value += colours[k * planes + plane] * x[plane * area + gap];
        filled[target + k] = mean + unit * value;
      }
    }
  }
  return { canvas, store };
}

/** For each pixel, of which one starts every `stride` values, a weighted sum of its channels less `shift`. */
function mix(target: Float32Array, source: Reals, stride: number, shares: Float64Array, shift: number): void {
  for (let pixel = 0; pixel < target.length; pixel++) {
    let value = -shift;
    for (let k = 0; k < shares.length; k++) value += shares[k] * source[pixel * stride + k];
    target[pixel] = value;
  }
}

function areLostTogether(values: ArrayLike<number>, channels: number): boolean {
  for (let pixel = 0; pixel < values.length; pixel += channels) {
    for (let k = 1; k < channels; k++)
      if (Number.isNaN(values[pixel + k]) !== Number.isNaN(values[pixel])) return false;
  }
  return true;
}

/** As columns, strongest first: patches are compared on the first plane alone. */
function principalColours(filled: ArrayLike<number>, planes: number, mean: number): Float64Array {
  return scoped(() => {
    const products = zeros(planes, planes);
    const pixels = filled.length / planes;
    for (let at = 0; at < pixels; at += Math.max(1, pixels / COLOUR_PROBES)) {
      const first = Math.floor(at) * planes;
      for (let k = 0; k < planes * planes; k++)
        products.data[k] +=
          (filled[first + Math.floor(k / planes)] - mean) * (filled[first + (k % planes)] - mean);
    }
    const { vectors } = symmetricEigen(products);
    return new Float64Array(planes * planes).map((_, k) =>
      entry(vectors, Math.floor(k / planes), k % planes),
    );
  });
}

/** Each pixel is the mean of four, and is a gap only if they all are. */
export function halved({ extent: [frames, height, width], planes, x, trust }: Canvas): Canvas {
  const [rows, cols] = [Math.ceil(height / 2), Math.ceil(width / 2)];
  const meanBelow = (values: Float32Array, place: number): number => {
    const [line, col] = [Math.floor(place / cols), place % cols];
    const row = line % rows;
    const first = (Math.floor(line / rows) * height + 2 * row) * width + 2 * col;
    const [right, down] = [Number(2 * col + 1 < width), 2 * row + 1 < height ? width : 0];
    return (values[first] + values[first + right] + values[first + down] + values[first + right + down]) / 4;
  };
  const half = blankCanvas(
    [frames, rows, cols],
    planes,
    (place) => meanBelow(trust, place) < GAP_TRUST + 0.01,
  );
  for (let place = 0; place < half.x.length; place++) half.x[place] = meanBelow(x, place);
  return half;
}

/** The value of a halved canvas at a place of the whole one, by bilinear interpolation. */
export function enlarged(
  { extent: [, rows, cols], x }: Canvas,
  [, height, width]: Extent,
  place: number,
): number {
  const [line, col] = [Math.floor(place / width), place % width];
  const row = line % height;
  const beside = (fine: number, size: number): number =>
    Math.max(0, Math.min(size - 1, (fine >> 1) + (fine & 1 ? 1 : -1)));
  const first = Math.floor(line / height) * rows * cols;
  const [near, far] = [first + (row >> 1) * cols, first + beside(row, rows) * cols];
  const other = beside(col, cols);
  return (9 * x[near + (col >> 1)] + 3 * (x[near + other] + x[far + (col >> 1)]) + x[far + other]) / 16;
}
