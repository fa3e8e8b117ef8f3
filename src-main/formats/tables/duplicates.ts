import { entriesAt, placesWhere, type SparseData } from '../../../solvers/problem/data';
import { findPlaces } from '../../../solvers/problem/lookup';
import { sharedCopy } from '../../../solvers/shared-array';
import type { Reading } from '../preview';
import { quoteCell } from './cells';
import type { NumberList } from './number-list';
import type { TripletSource } from './source';

interface Weighted {
  data: SparseData;
  weights?: Float64Array;
}

/** Leaves one entry for each pair, as the options say; or, if they do not, asks. */
export function settleDuplicates(
  { data, weights }: Weighted,
  { rowIds, colIds }: TripletSource,
  lineList: NumberList<Int32Array>,
  reading: Reading,
): Weighted {
  const firsts = findPlaces(data, data);
  let second = 0;
  while (second < firsts.length && firsts[second] === second) second++;
  if (second === firsts.length) return { data, ...(weights && { weights }) };
  const { duplicates } = reading.options;
  if (duplicates) reading.choose({ duplicates });
  else {
    const lines = lineList.toShared();
    const pair = `${quoteCell(rowIds[data.rows[second]])}, ${quoteCell(colIds[data.cols[second]])}`;
    reading.ask(`The pair ${pair} is given twice, on lines ${lines[firsts[second]]} and ${lines[second]}`, [
      ['Keep the last of each', { duplicates: 'last' }],
      ['Keep the first', { duplicates: 'first' }],
      ['Take the mean', { duplicates: 'mean' }],
      ['Read the file as a table', { layout: 'table' }],
    ]);
  }
  for (const numbers of weights ? [data.values, weights] : [data.values]) {
    const repeats = new Int32Array(firsts.length);
    firsts.forEach((first, e) => {
      if (first === e || duplicates === 'first') return;
      if (duplicates === 'last') numbers[first] = numbers[e];
      else numbers[first] += (numbers[e] - numbers[first]) / (++repeats[first] + 1);
    });
  }
  const kept = placesWhere(firsts.length, (e) => firsts[e] === e);
  const { rows, cols, values } = entriesAt(data, kept);
  return {
    data: { ...data, rows: sharedCopy(rows), cols: sharedCopy(cols), values: sharedCopy(values) },
    ...(weights && { weights: sharedCopy(Float64Array.from(kept, (e) => weights[e])) }),
  };
}
