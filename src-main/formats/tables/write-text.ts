import type { Entries } from '../../../solvers/problem/data';
import { range } from '../../../solvers/problem/result';
import { allValues, type Export, valuesAt } from '../format';
import { labelsOf } from '../labels';
import { type Dialect, PLAIN } from './source';
import { encodeTable } from './table';
import { encodeTriplets } from './triplets';

export function encodeText(content: Export, extension: string): Uint8Array {
  const { dataset, pairs } = content;
  const { data, source } = dataset;
  const dialect = dialectFor(extension, 'dialect' in source && !pairs ? source.dialect : PLAIN);
  if (pairs) {
    const values = valuesAt(pairs, content);
    return encodeTriplets(
      [{ ...pairs, values }],
      { ...labelsOf(dataset), header: ['row', 'col', 'value'] },
      dialect,
    );
  }
  const values = allValues(content);
  if (source.type === 'triplets') return encodeTriplets(rowByRow(values, data.shape[1]), source, dialect);
  const columns = new Array<null>(data.shape[1]).fill(null);
  return encodeTable(
    values,
    source.type === 'table' ? { ...source, dialect } : { type: 'table', dialect, columns },
  );
}

/** The source's way of writing, as far as the extension allows. */
function dialectFor(extension: string, source: Dialect): Dialect {
  if (extension === 'tsv') return { ...source, separator: '\t' };
  if (extension === 'txt' || [',', ';'].includes(source.separator)) return source;
  return { ...source, separator: source.decimal === ',' ? ';' : ',' };
}

function* rowByRow(values: Float64Array, width: number): Generator<Entries> {
  const cols = range(width);
  for (let row = 0; row * width < values.length; row++) {
    yield {
      rows: new Int32Array(width).fill(row),
      cols,
      values: values.subarray(row * width, (row + 1) * width),
    };
  }
}
