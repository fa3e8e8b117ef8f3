import { type Data, eachBlock, eachPresent, matrixShape } from './data';

/** Of the entries that are present. A group with none has a count of 0 and zeros elsewhere. */
export interface Moments {
  counts: Float64Array;
  means: Float64Array;
  deviations: Float64Array;
}

/** One group for each column of the matrix view, or a single group of everything. */
export function moments(data: Data, by: 'column' | 'all'): Moments {
  const groups = by === 'column' ? matrixShape(data.shape)[1] : 1;
  const [counts, firsts, sums, squares] = [0, 1, 2, 3].map(() => new Float64Array(groups));
  // Measuring from each group's first value keeps a large offset from swamping a small spread.
  if (by === 'all') [counts[0], firsts[0], sums[0], squares[0]] = totals(data.values);
  else {
    eachPresent(data, (value, _row, col) => {
      if (counts[col]++ === 0) firsts[col] = value;
      const distance = value - firsts[col];
      sums[col] += distance;
      squares[col] += distance * distance;
    });
  }
  const shifts = sums.map((sum, group) => sum / (counts[group] || 1));
  return {
    counts,
    means: shifts.map((shift, group) => firsts[group] + shift),
    deviations: shifts.map((shift, group) =>
      Math.sqrt(Math.max(0, squares[group] / (counts[group] || 1) - shift * shift)),
    ),
  };
}

function totals(values: Data['values']): [count: number, first: number, sum: number, squares: number] {
  const first = values.find((value) => !Number.isNaN(value)) ?? 0;
  const all = new Float64Array(3);
  eachBlock(values, (block) => addTotals(all, block, first));
  return [all[0], first, all[1], all[2]];
}

function addTotals(all: Float64Array, block: Float64Array, first: number): void {
  let count = 0;
  let sum = 0;
  let squares = 0;
  for (let k = 0; k < block.length; k++) {
    const distance = block[k] - first;
    if (Number.isNaN(distance)) continue;
    count++;
    sum += distance;
    squares += distance * distance;
  }
  all[0] += count;
  all[1] += sum;
  all[2] += squares;
}

export interface Extent {
  low: number;
  high: number;
}

export function extent({ values }: Pick<Data, 'values'>): Extent {
  let low = Infinity;
  let high = -Infinity;
  for (let place = 0; place < values.length; place++) {
    if (values[place] < low) low = values[place];
    if (values[place] > high) high = values[place];
  }
  return { low, high };
}
