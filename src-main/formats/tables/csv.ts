import type { Contents, ReadOptions } from '../dataset';
import { openSheet } from './delimited';
import { outline } from './outline';
import { readTable } from './table';
import { looksLikeTriplets, readTriplets } from './triplets';

export function readCsv(bytes: Buffer, options: ReadOptions): Contents {
  const sheet = openSheet(bytes, options);
  const parts = outline(sheet, options.header);
  const layout = options.layout ?? (looksLikeTriplets(sheet, parts) ? 'triplets' : 'table');
  return layout === 'triplets' ? readTriplets(sheet, parts) : readTable(sheet, parts);
}
