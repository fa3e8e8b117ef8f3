/** Filling category columns, by linear discriminant analysis on the filled numbers and the other categories. */
import { scoped } from '../../engine/engine';
import { invert } from '../../linalg/cholesky';
import { fromValues, type Matrix, transposed } from '../../linalg/matrix';
import { gram, multiply } from '../../linalg/multiply';
import { type Category, type Data, type DenseData, type Hidden, placesWhere } from '../../problem/data';
import type { DenseProblem } from '../../problem/problem';
import { predictAll, type Result } from '../../problem/result';
import type { Classifier, Indicator } from '../../problem/row-model';
import { moments } from '../../problem/statistics';
import { indicatorsOf, withIndicators } from './indicators';

/** Of a wider table, the first this many columns are used. */
const MOST_COLUMNS = 380;
const MOST_LEARNT = 20_000;
/** In variances. */
const LEAST_RIDGE = 0.01;

/** `table` has its numbers filled, in the data's own units. Whatever is still missing counts as average. */
function featuresOf(
  table: DenseProblem,
  rows: Int32Array,
  { means, deviations, indicators }: Omit<Classifier, 'weights'>,
): Matrix {
  const width = table.shape[1];
  const values = new Float64Array(rows.length * means.length);
  values.forEach((_, k) => {
    const col = k % means.length;
    values[k] =
      (table.values[rows[Math.floor(k / means.length)] * width + col] - means[col]) / (deviations[col] || 1);
  });
  const categories = table.categories?.map(({ levels, codes }) => ({
    levels,
    codes: rows.map((row) => codes[row]),
  }));
  const features = withIndicators(
    { ...table, shape: [rows.length, means.length], values, categories },
    indicators,
  );
  features.data.forEach((value, place) => (features.data[place] = value || 0));
  return features;
}

export function learnLevels(table: DenseProblem, category: number): Classifier {
  const { categories = [] } = table;
  const { levels, codes } = categories[category];
  const all = moments(table, 'column');
  const [means, deviations] = [all.means, all.deviations].map((each) => each.slice(0, MOST_COLUMNS));
  const indicators: Indicator[] = indicatorsOf(categories).filter((other) => other.category !== category);
  const known = placesWhere(codes.length, (row) => codes[row] >= 0);
  const rows = known.filter((_, k) => k % Math.ceil(known.length / MOST_LEARNT) === 0);
  return scoped(() => {
    const features = featuresOf(table, rows, { means, deviations, indicators });
    const { cols, data } = features;
    const counts = new Float64Array(levels);
    for (const row of rows) counts[codes[row]]++;
    const centres = fromValues(new Float64Array(levels * cols), levels, cols);
    const centreOf = (place: number): number => codes[rows[Math.floor(place / cols)]] * cols + (place % cols);
    data.forEach(
      (value, place) => (centres.data[centreOf(place)] += value / counts[Math.floor(centreOf(place) / cols)]),
    );
    data.forEach(
      (value, place) => (data[place] = (value - centres.data[centreOf(place)]) / Math.sqrt(rows.length)),
    );
    const precision = gram(features);
    for (let j = 0; j < cols; j++) precision.data[j * cols + j] += LEAST_RIDGE + (0.3 * cols) / rows.length;
    invert(precision);
    const slopes = multiply(centres, precision).data;
    const weights = new Float64Array(levels * (cols + 1));
    counts.forEach((count, level) => {
      const own = slopes.subarray(level * cols, (level + 1) * cols);
      weights.set(own, level * (cols + 1));
      let offset = Math.log(count || Number.MIN_VALUE);
      own.forEach((slope, j) => (offset -= (slope * centres.data[level * cols + j]) / 2));
      weights[level * (cols + 1) + cols] = offset;
    });
    return { means, deviations, indicators, weights: { shape: [levels, cols + 1], values: weights } };
  });
}

/** The category's codes, with the likeliest level at each gap, except in the rows that `blank` marks. */
export function fillLevels(
  table: DenseProblem,
  { codes }: Category,
  classifier: Classifier,
  blank?: Uint8Array,
): Int32Array {
  const filled = codes.slice();
  const rows = placesWhere(codes.length, (row) => codes[row] === -1 && !blank?.[row]);
  const {
    shape: [levels, width],
    values,
  } = classifier.weights;
  scoped(() => {
    const slopes = { ...fromValues(values, levels, width), cols: width - 1 };
    const scores = multiply(featuresOf(table, rows, classifier), transposed(slopes)).data;
    rows.forEach((row, i) => {
      const own = Array.from(
        { length: levels },
        (_, level) => scores[i * levels + level] + values[(level + 1) * width - 1],
      );
      filled[row] = own.indexOf(Math.max(...own));
    });
  });
  return filled;
}

/** The table with its numbers filled. */
export function filledTable(result: Result, data: DenseData, hidden?: Hidden): DenseProblem {
  return { ...data, values: predictAll(result, data, 'filled', hidden) };
}

/** Undefined unless some category has a gap. */
export function levelsFor(result: Result, data: Data, hidden?: Hidden): Int32Array[] | undefined {
  if (data.layout === 'sparse' || !data.categories?.some(({ codes }) => codes.includes(-1))) return undefined;
  const table = filledTable(result, data, hidden);
  return data.categories.map((category, k) =>
    category.codes.includes(-1)
      ? fillLevels(table, category, learnLevels(table, k), result.finishing.blankRows)
      : category.codes,
  );
}
