/** A file that names the entries to predict, one row and column on each line. */
import { InputError } from '../../solvers/errors';
import type { Positions } from '../../solvers/problem/data';
import { fileSource } from './byte-source';
import { type Dataset, FormatError } from './dataset';
import { explain } from './files';
import { Locator } from './locator';
import { Reading } from './preview';
import { isBlank, quoteCell } from './tables/cells';
import { openDelimited } from './tables/delimited';
import { NumberList } from './tables/number-list';
import { namesIds } from './tables/triplets';

export async function readPairs(
  path: string,
  dataset: Dataset,
): Promise<{ dataset: Dataset; pairs: Positions }> {
  const { data, source } = dataset;
  if (data.shape.length > 2) throw new InputError('Pairs can only be predicted for data with two axes.');
  const locator = new Locator(dataset);
  const lists = [new NumberList(Int32Array), new NumberList(Int32Array)];
  const isNumbered = source.type !== 'triplets' || source.rowIds.every((id) => /^\d+$/.test(id));
  const ownHeader = source.type === 'triplets' ? source.header : undefined;
  const isHeading = (cells: string[]): boolean =>
    !locator.knows(0, cells[0]) &&
    (cells.length < 2 ||
      namesIds(cells) ||
      cells[0] === ownHeader?.[0] ||
      (isNumbered && Number.isNaN(+cells[0])));
  try {
    const sheet = await openDelimited(await fileSource(path), new Reading(path, { decimal: '.' }));
    await sheet.eachRow((row) => {
      const cells = row.length < 2 ? [row.text(0)] : [row.text(0), row.text(1)];
      if (cells.every(isBlank) || (lists[0].length === 0 && isHeading(cells))) return;
      if (cells.length < 2 || cells.some(isBlank))
        throw new FormatError(`needs a row and a column on line ${row.line}`);
      cells.forEach((cell, axis) => {
        const index = locator.find(axis, cell);
        const what = axis === 0 ? 'row' : 'column';
        if (index >= 0) return lists[axis].push(index);
        throw new FormatError(
          `names the ${what} ${quoteCell(cell)} on line ${row.line}, but the ${what}s run from 1 to ${data.shape[axis]}`,
        );
      });
    });
    if (lists[0].length === 0) throw new FormatError('names no pairs');
  } catch (error) {
    throw explain(error, 'read', path);
  }
  return { dataset: locator.dataset, pairs: { rows: lists[0].toShared(), cols: lists[1].toShared() } };
}
