import type { Contents } from '../dataset';
import { PREVIEW_COLUMNS, PREVIEW_ROWS, type Reading } from '../preview';
import { columnsOf } from './columns';
import { outline } from './outline';
import type { Sheet } from './sheet';
import { readTable } from './table';
import { looksLikeTriplets, readTriplets } from './triplets';

export function readSheet(sheet: Sheet, reading: Reading): Promise<Contents> {
  const { options, preview } = reading;
  const show = (rows: string[][]): void => {
    preview.rows = rows
      .slice(0, PREVIEW_ROWS)
      .map((cells) => cells.slice(0, PREVIEW_COLUMNS).map((cell) => cell.slice(0, 200)));
  };
  // If no outline is found, the lines as they stand show why.
  show(sheet.sample.map(({ cells }) => cells));
  if (!sheet.header) reading.choose({ header: options.header ?? false, titleRows: options.titleRows ?? 0 });
  const parts = outline(sheet, options);
  show(parts.body);
  if (!sheet.header) reading.choose({ header: parts.header !== undefined, titleRows: parts.titleRows });
  const layout = options.layout ?? (looksLikeTriplets(sheet, parts) ? 'triplets' : 'table');
  reading.choose({ layout });
  return (layout === 'triplets' ? readTriplets : readTable)(sheet, parts, columnsOf(parts, options), reading);
}
