/** Seeded damage of the kinds that pictures suffer. */
import type { Random } from '../../random';
import { ADVANCE, lettering } from './lettering';
import type { Raster } from './raster';
import { type Point, rectangle, stroke } from './shapes';

const WORDS = 'THE QUICK BROWN FOX JUMPS OVER A LAZY DOG WHILE EVERY GAP WAITS TO BE FILLED'.split(' ');
const SCRATCH_PIECES = 24;

/** Squares of side `size`, apart from each other, until they cover the share. */
export function blocks(raster: Raster, share: number, size: number, random: Random): void {
  const [down, across] = [raster.bottom, raster.width].map((length) => Math.ceil(length / size));
  const order = new Int32Array(down * across).map((_, k) => k);
  random.shuffle(order);
  let wanted = share * raster.cells.length;
  for (let k = 0; wanted > 0 && k < order.length; k++) {
    const corner = { x: (order[k] % across) * size, y: Math.floor(order[k] / across) * size };
    wanted -= raster.add(rectangle(corner, { x: corner.x + size - 1, y: corner.y + size - 1 }));
  }
}

/** Gently curving lines `size` wide, until they cover the share. */
export function scratches(raster: Raster, share: number, size: number, random: Random): void {
  const { width, bottom } = raster;
  for (let wanted = share * raster.cells.length; wanted > 0;) {
    const step = ((0.15 + 0.45 * random.uniform()) * Math.max(width, bottom)) / SCRATCH_PIECES;
    const bend = 0.03 * random.normal();
    let heading = 2 * Math.PI * random.uniform();
    const points: Point[] = [{ x: width * random.uniform(), y: bottom * random.uniform() }];
    for (let k = 0; k < SCRATCH_PIECES; k++) {
      heading += bend + 0.05 * random.normal();
      points.push({ x: points[k].x + step * Math.cos(heading), y: points[k].y + step * Math.sin(heading) });
    }
    wanted -= raster.add(stroke(points, size / 2));
  }
}

/** Lines of words, in letters `size` tall, over the whole plane. */
export function text(raster: Raster, size: number, random: Random): void {
  for (let y = size * random.uniform(); y < raster.bottom; y += 1.8 * size) {
    for (let x = -3 * size * random.uniform(); x < raster.width;) {
      const word = WORDS[Math.floor(WORDS.length * random.uniform())];
      for (const path of lettering(word, { x, y }, size)) raster.add(stroke(path, Math.max(0.5, size / 16)));
      x += (word.length + 0.7) * ADVANCE * size;
    }
  }
}
