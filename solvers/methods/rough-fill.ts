import { allocate, type Reals, scoped, widthOf } from '../engine/engine';
import { around } from '../linalg/tensor';
import { combine } from '../linalg/vectors';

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
    // One array holds the known values and then their weights, so that one filter serves for both.
    let [field, spare] = [0, 1].map(() => allocate(widthOf(data), 2 * length));
    for (let i = 0; i < length; i++) {
      const isKnown = !Number.isNaN(data[i]);
      field[i] = isKnown ? data[i] - mean : 0;
      field[length + i] = isKnown ? 1 : 0;
    }
    for (const { stride, likeness } of axes) {
      // At a border the neighbour is taken from the next line, which is near enough for a start.
      const shifted = (by: number): Reals => field.subarray(stride + by, 2 * length - stride + by);
      spare.set(field.subarray(0, stride));
      spare.set(field.subarray(-stride), 2 * length - stride);
      combine(
        spare.subarray(stride),
        [1, shifted(0)],
        [likeness ** 4, shifted(-stride)],
        [likeness ** 4, shifted(stride)],
      );
      [field, spare] = [spare, field];
    }
    for (let i = 0; i < length; i++) {
      target[i] = Number.isNaN(data[i]) ? mean + field[i] / (field[length + i] + PRIOR_WEIGHT) : data[i];
    }
  });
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
