import { uniformFloat64 } from 'pure-rand/distribution/uniformFloat64';
import { xoroshiro128plus } from 'pure-rand/generator/xoroshiro128plus';

/** Each use of a seed has its own stream, so a hold-out never lines up with a mask of that seed. */
const STREAMS = ['mask', 'hold-out', 'start', 'sample'] as const;

export const MAX_SEED = 2 ** 31 - 1;

export class Random {
  private readonly generator;

  constructor(seed: number, stream: (typeof STREAMS)[number]) {
    this.generator = xoroshiro128plus(seed);
    // Nearby seeds begin with similar numbers, so even the first stream jumps ahead.
    for (let jumps = STREAMS.indexOf(stream); jumps >= 0; jumps--) this.generator.jump();
  }

  /** In [0, 1). */
  uniform(): number {
    return uniformFloat64(this.generator);
  }

  normal(): number {
    return Math.sqrt(-2 * Math.log(1 - this.uniform())) * Math.cos(2 * Math.PI * this.uniform());
  }

  fillNormal(values: Float32Array | Float64Array): void {
    for (let k = 0; k < values.length; k += 2) {
      const [radius, angle] = [Math.sqrt(-2 * Math.log(1 - this.uniform())), 2 * Math.PI * this.uniform()];
      values[k] = radius * Math.cos(angle);
      if (k + 1 < values.length) values[k + 1] = radius * Math.sin(angle);
    }
  }

  shuffle(items: Int32Array): void {
    for (let last = items.length - 1; last > 0; last--) {
      const other = Math.floor(this.uniform() * (last + 1));
      [items[last], items[other]] = [items[other], items[last]];
    }
  }

  /** Visits exactly `wanted` of the numbers below `total`, in order, every subset equally likely. */
  choose(wanted: number, total: number, visit: (index: number) => void): void {
    for (let index = 0; wanted > 0 && index < total; index++) {
      if (this.uniform() * (total - index) < wanted) {
        visit(index);
        wanted--;
      }
    }
  }
}
