/** Small pictures, on which a study is quick. */
import { InputError } from '../errors';
import { type Data, type DenseData, type Hidden, peakOf } from '../problem/data';

const STRIPES = [
  [22, 110, 74],
  [244, 244, 240],
  [200, 36, 48],
];
const GOLD = [214, 160, 20];

/** Three upright stripes, of rank 3 or less in every unfolding, and perhaps a ring in the middle one. */
export function flag(withEmblem: boolean): DenseData {
  const [height, width] = [60, 90];
  const values = new Uint8Array(height * width * 3);
  for (let i = 0; i < height; i++) {
    for (let j = 0; j < width; j++) {
      const radius = Math.hypot(i + 0.5 - height / 2, j + 0.5 - width / 2);
      const isEmblem = withEmblem && radius < 7 && Math.abs(radius - 3.5) > 1;
      values.set(isEmblem ? GOLD : STRIPES[Math.floor((3 * j) / width)], 3 * (i * width + j));
    }
  }
  return { layout: 'dense', kind: 'picture', shape: [height, width, 3], values };
}

/** Averages square blocks of pixels, onto 0 to 255, until no side is longer than `side`. Gaps are left out. */
export function thumbnail(data: Data, side: number, unusable?: Hidden): DenseData<Float32Array> {
  const [height, width, depth = 1] = data.shape;
  if (data.kind !== 'picture' || data.shape.length > 3 || (depth !== 1 && depth !== 3))
    throw new InputError('This study needs a single picture, grey or in colour.');
  const step = Math.ceil(Math.max(height, width) / side);
  const [rows, cols] = [height, width].map((length) => Math.ceil(length / step));
  const [totals, counts] = [0, 1].map(() => new Float32Array(rows * cols * depth));
  for (let i = 0, place = 0; i < height; i++) {
    for (let j = 0; j < width; j++) {
      const first = (Math.floor(i / step) * cols + Math.floor(j / step)) * depth;
      for (let at = first; at < first + depth; at++, place++) {
        if (unusable?.[place] || Number.isNaN(data.values[place])) continue;
        totals[at] += data.values[place];
        counts[at]++;
      }
    }
  }
  const scale = 255 / peakOf(data);
  const values = totals.map((total, at) => Math.round((scale * total) / counts[at]));
  return { layout: 'dense', kind: 'picture', shape: [rows, cols, ...data.shape.slice(2)], values };
}
