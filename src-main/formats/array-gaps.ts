/** Missing codes in arrays, whichever format they came from. */
import { type Data, entriesAt, entryCount, placesWhere } from '../../solvers/problem/data';
import { sharedArray, sharedCopy } from '../../solvers/shared-array';
import { type Contents, FormatError } from './dataset';
import type { Reading } from './preview';
import { askAboutCodes } from './suspects';
import { gapsOf } from './tables/cells';

export function settleArray(contents: Contents, reading: Reading): Contents {
  const { codes } = gapsOf(reading.options.missing);
  if (contents.source.type === 'picture' && !isFloat(contents.data)) {
    if (codes.length === 0) return contents;
    throw new FormatError('has no codes for gaps, being made of pictures; mark what is missing with a mask');
  }
  const data = withGaps(contents.data, codes);
  const { values, shape } = data;
  let place = 0;
  while (place < values.length && Math.abs(values[place]) !== Infinity) place++;
  if (place === values.length) askAboutCodes(values, reading);
  else {
    const index =
      data.layout === 'sparse'
        ? [data.rows[place], data.cols[place]]
        : shape.map((length, axis) => Math.floor(place / entryCount(shape.slice(axis + 1))) % length);
    reading.ask(`There is an infinite value at index (${index.join(', ')}), counting from 0`, [
      ['Treat it as a gap', { missing: [values[place] > 0 ? 'inf' : '-inf'] }],
    ]);
  }
  return { ...contents, data };
}

const isFloat = ({ values }: Data): boolean =>
  values instanceof Float32Array || values instanceof Float64Array;

function withGaps(data: Data, given: number[]): Data {
  if (given.length === 0) return data;
  const codes = data.values instanceof Float32Array ? given.map(Math.fround) : given;
  if (data.layout === 'sparse') {
    const kept = placesWhere(data.values.length, (place) => !codes.includes(data.values[place]));
    const { rows, cols, values } = entriesAt(data, kept);
    return { ...data, rows: sharedCopy(rows), cols: sharedCopy(cols), values: sharedCopy(values) };
  }
  const values = isFloat(data) ? data.values : sharedArray(Float64Array, data.values.length);
  for (let place = 0; place < values.length; place++) {
    values[place] = codes.includes(data.values[place]) ? NaN : data.values[place];
  }
  return { ...data, values };
}
