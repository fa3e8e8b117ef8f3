import { allocate, allocateZeros, type Reals, scoped, widthOf } from '../engine/engine';
import { around } from '../linalg/tensor';
import { combine, whereKnown } from '../linalg/vectors';

const SAMPLED_PAIRS = 50_000;
/** How much the mean counts, beside a known neighbour that is just like the gap. */
const PRIOR_WEIGHT = 0.02;

/**
 * A starting point for iterative methods: each gap gets a blend of its known neighbours, along the axes
 * on which neighbours are alike, and otherwise the mean. Both arrays are on the heap.
 */
export function roughFill(target: Reals, data: Reals, shape: readonly number[], mean: number): void {
  const { length } = data;
  scoped(() => {
    const axes = shape
      .map((_, axis) => around(shape, axis).inner)
      .map((stride) => ({ stride, likeness: correlation(data, stride, mean) }))
      .filter(({ likeness }, axis) => likeness > 0.5 && shape[axis] > 4);
    let [sums, weights, spare] = [0, 1, 2].map(() => allocate(widthOf(data), length));
    whereKnown(sums, data, 1, -mean);
    whereKnown(weights, data, 0, 1);
    for (const { stride, likeness } of axes) {
      [sums, spare] = [blur(spare, sums, stride, likeness ** 4), sums];
      [weights, spare] = [blur(spare, weights, stride, likeness ** 4), weights];
    }
    average(sums, weights, mean);
    whereKnown(target, data, 1, 0, sums);
  });
}

function average(sums: Reals, weights: Reals, mean: number): void {
  for (let i = 0; i < sums.length; i++) sums[i] = mean + sums[i] / (weights[i] + PRIOR_WEIGHT);
}

/** At a border the neighbour is taken from the next line, which is near enough for a start. */
function blur(target: Reals, source: Reals, stride: number, weight: number): Reals {
  const { length } = source;
  const shifted = (by: number): Reals => source.subarray(stride + by, length - stride + by);
  combine(target, [1, source.subarray(0, stride)], [weight, source.subarray(stride)]);
  combine(target.subarray(stride), [1, shifted(0)], [weight, shifted(-stride)], [weight, shifted(stride)]);
  combine(target.subarray(-stride), [1, source.subarray(-stride)], [weight, source.subarray(-2 * stride)]);
  return target;
}

/** Between known entries that are `stride` apart; NaN if there are none. */
function correlation(data: Reals, stride: number, mean: number): number {
  let [products, squares] = [0, 0];
  const pairs = data.length - stride;
  // A step that is not a whole number cannot stay on one channel or column.
  for (let at = 0; at < pairs; at += Math.max(1, pairs / SAMPLED_PAIRS + Math.SQRT1_2)) {
    const [a, b] = [data[Math.floor(at)] - mean, data[Math.floor(at) + stride] - mean];
    if (Number.isNaN(a + b)) continue;
    products += 2 * a * b;
    squares += a * a + b * b;
  }
  return products / squares;
}

/** `roughFill` of what is left after an effect for each slice and each fibre, for centred data. */
export function additiveFill(target: Reals, data: Reals, shape: readonly number[]): void {
  scoped(() => {
    const rest = allocate(widthOf(data), data.length);
    rest.set(data);
    const effects = allocateZeros(widthOf(data), data.length);
    const axes = shape.map((_, axis) => around(shape, axis));
    for (const axis of [...axes, ...axes]) moveMeans(effects, rest, axis, false);
    for (const axis of axes.toSorted((a, b) => a.length - b.length)) moveMeans(effects, rest, axis, true);
    roughFill(target, rest, shape, 0);
    combine(effects, [1, effects], [1, target]);
    whereKnown(target, data, 1, 0, effects);
  });
}

/** Moves the mean of each slice across an axis, or of each fibre along it, from `rest` to `effects`. */
function moveMeans(
  effects: Reals,
  rest: Reals,
  { outer, length, inner }: ReturnType<typeof around>,
  byFibre: boolean,
): void {
  const [sums, counts] = [0, 1].map(() => new Float64Array(byFibre ? outer * inner : length));
  const step = Number(byFibre);
  for (const isSumming of [true, false]) {
    for (let line = 0, place = 0; line < outer * length; line++) {
      let group = byFibre ? Math.floor(line / length) * inner : line % length;
      for (const end = place + inner; place < end; place++, group += step) {
        if (isSumming) {
          sums[group] += rest[place] || 0;
          counts[group] += Number(!Number.isNaN(rest[place]));
        } else {
          const mean = sums[group] / (counts[group] + 1 + step);
          effects[place] += mean;
          rest[place] -= mean;
        }
      }
    }
  }
}
