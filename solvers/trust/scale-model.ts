/**
 * Learns how large an entry's error is from clues about the entry. The mean absolute error is taken to be the
 * exponential of a weighted sum of the clues, times a factor for each group (a row, a column) that it is in.
 */
import { scoped } from '../engine/engine';
import { solvePositiveDefinite } from '../linalg/cholesky';
import { fromValues, tabulate } from '../linalg/matrix';

export interface Clues {
  /** Each has one number for each entry. */
  measures: Float32Array[];
  groupings: { groups: number; indexes: Int32Array }[];
}

export type ScaleModel = (clues: Clues) => Float64Array;

const ROUNDS = 4;
/** The ridge on the weights of standardised measures, in entries. */
const RIDGE = 30;
/** No one error may count as more than this many times its expected size. */
const MOST_RATIO = 8;

/** Learns from the entries that `used` lists. The errors must not all be 0. */
export function learnScale(clues: Clues, errors: Float64Array, used: Int32Array): ScaleModel {
  const count = used.length;
  const ranges = clues.measures.map((measure) => rangeOf(measure, used));
  const design = clues.measures.map((measure, k) => {
    const { mean, deviation } = ranges[k];
    const column = new Float32Array(count);
    for (let e = 0; e < count; e++) column[e] = (measure[used[e]] - mean) / deviation;
    return column;
  });
  const inverse = ridgeInverse(design);
  const members = clues.groupings.map(({ indexes }) => used.map((e) => indexes[e]));
  const factors = clues.groupings.map(({ groups }) => new Float64Array(groups).fill(1));
  const weights = new Float64Array(design.length);

  // Each error over the size that the model so far expects of it.
  const ratios = new Float64Array(count);
  for (let e = 0; e < count; e++) ratios[e] = Math.abs(errors[used[e]]);
  let level = rescale(ratios);
  for (let round = 0; round < ROUNDS; round++) {
    members.forEach((indexes, g) => refitFactors(factors[g], indexes, ratios));
    level *= rescale(ratios);
    const excess = Float32Array.from(ratios);
    let total = 0;
    for (let e = 0; e < count; e++) total += excess[e] = Math.min(excess[e], MOST_RATIO);
    // A scoring step for the likelihood of Laplace errors, whose expected curvature never changes.
    const gradient = design.map(
      (column, k) => (product(column, excess) * count) / total - RIDGE * weights[k],
    );
    const change = new Float32Array(count);
    design.forEach((column, k) => {
      const step = gradient.reduce((sum, slope, j) => sum + slope * inverse[k * design.length + j], 0);
      weights[k] += step;
      for (let e = 0; e < count; e++) change[e] += step * column[e];
    });
    for (let e = 0; e < count; e++) ratios[e] *= Math.exp(-change[e]);
    level *= rescale(ratios);
  }

  return ({ measures, groupings }) => {
    const scales = new Float64Array((measures.at(0) ?? groupings[0].indexes).length);
    measures.forEach((measure, k) => {
      const { mean, deviation, low, high } = ranges[k];
      const weight = weights[k] / deviation;
      for (let e = 0; e < scales.length; e++) {
        const value = measure[e];
        scales[e] += weight * ((value < low ? low : value > high ? high : value) - mean);
      }
    });
    for (let e = 0; e < scales.length; e++) scales[e] = level * Math.exp(scales[e]);
    groupings.forEach(({ indexes }, g) => {
      for (let e = 0; e < scales.length; e++) scales[e] *= factors[g][indexes[e]];
    });
    return scales;
  };
}

function rangeOf(
  measure: Float32Array,
  used: Int32Array,
): { mean: number; deviation: number; low: number; high: number } {
  let [sum, squares, low, high] = [0, 0, Infinity, -Infinity];
  for (let e = 0; e < used.length; e++) {
    const value = measure[used[e]];
    sum += value;
    squares += value * value;
    if (value < low) low = value;
    if (value > high) high = value;
  }
  const mean = sum / used.length;
  const deviation = Math.sqrt(squares / used.length - mean * mean);
  return { mean, deviation: deviation > 1e-4 ? deviation : Infinity, low, high };
}

function product(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let e = 0; e < a.length; e++) sum += a[e] * b[e];
  return sum;
}

function ridgeInverse(design: Float32Array[]): Float64Array {
  const size = design.length;
  const normal = new Float64Array(size * size);
  for (let i = 0; i < size; i++) {
    for (let j = 0; j <= i; j++) normal[i * size + j] = product(design[i], design[j]) + (i === j ? RIDGE : 0);
  }
  return scoped(() => {
    const identity = tabulate(size, size, (i, j) => Number(i === j));
    return Float64Array.from(
      solvePositiveDefinite(fromValues(normal, size, size), identity)?.data ?? normal.fill(0),
    );
  });
}

/** Divides by the mean, and returns it. */
function rescale(ratios: Float64Array): number {
  let sum = 0;
  for (let e = 0; e < ratios.length; e++) sum += ratios[e];
  const mean = sum / ratios.length;
  for (let e = 0; e < ratios.length; e++) ratios[e] /= mean;
  return mean;
}

/** Each group's mean ratio, drawn towards 1 as far as the groups differ no more than chance would have them. */
function refitFactors(factors: Float64Array, indexes: Int32Array, ratios: Float64Array): void {
  const [counts, sums] = [new Float64Array(factors.length), new Float64Array(factors.length)];
  let squares = 0;
  for (let e = 0; e < ratios.length; e++) ratios[e] *= factors[indexes[e]];
  const mean = ratios.reduce((sum, ratio) => sum + ratio) / ratios.length;
  for (let e = 0; e < ratios.length; e++) {
    counts[indexes[e]]++;
    sums[indexes[e]] += ratios[e] / mean;
    squares += (ratios[e] / mean - 1) ** 2;
  }
  let [groups, between] = [0, 0];
  counts.forEach((count, g) => {
    if (count === 0) return;
    groups++;
    between += count * (sums[g] / count - 1) ** 2;
  });
  const noise = ratios.length > groups ? (squares - between) / (ratios.length - groups) : Infinity;
  const signal = (between - (groups - 1) * noise) / ratios.length;
  const prior = signal > 0 ? Math.max(0.5, noise / signal) : Infinity;
  factors.forEach((_, g) => (factors[g] = 1 + (sums[g] - counts[g]) / (counts[g] + prior)));
  for (let e = 0; e < ratios.length; e++) ratios[e] /= factors[indexes[e]];
}
