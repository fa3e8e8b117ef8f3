/** Category columns as numbers, so that they can inform a fit. */
import { type Matrix, matrix } from '../../linalg/matrix';
import { type Category, matrixShape } from '../../problem/data';
import type { DenseProblem } from '../../problem/problem';
import type { Indicator } from '../../problem/row-model';

const MOST_INDICATORS = 100;
/** A rarer level would only learn its own rows by heart. */
const FEWEST_ROWS = 3;

/** The commonest level of each category needs none. If there are too many, the rare ones go. */
export function indicatorsOf(categories: Category[] = []): Indicator[] {
  return categories
    .flatMap(({ levels, codes }, category) => {
      const counts = new Int32Array(levels);
      for (const code of codes) if (code >= 0) counts[code]++;
      const known = counts.reduce((total, count) => total + count, 0);
      const commonest = counts.indexOf(Math.max(...counts));
      return Array.from(counts, (count, level) => ({ category, level, share: count / known })).filter(
        ({ level }) => level !== commonest && counts[level] >= FEWEST_ROWS,
      );
    })
    .sort((a, b) => b.share - a.share)
    .slice(0, MOST_INDICATORS);
}

/** The matrix view and then the indicators, on the heap, with NaN at the gaps. */
export function withIndicators(
  { shape, values, categories = [] }: DenseProblem,
  indicators: Indicator[],
): Matrix {
  const [rows, cols] = matrixShape(shape);
  const table = matrix(rows, cols + indicators.length);
  for (let i = 0; i < rows; i++) table.data.set(values.subarray(i * cols, (i + 1) * cols), i * table.cols);
  indicators.forEach(({ category, level, share }, k) => {
    const deviation = Math.sqrt(share * (1 - share));
    categories[category].codes.forEach((code, i) => {
      table.data[i * table.cols + cols + k] = code < 0 ? NaN : (Number(code === level) - share) / deviation;
    });
  });
  return table;
}
