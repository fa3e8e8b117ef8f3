/** A truth file that stays attached to a dataset while its masks change. */
import { InputError } from '../../solvers/errors';
import { entriesAt, placesWhere } from '../../solvers/problem/data';
import type { Dataset } from '../formats/dataset';
import { readTruth } from '../formats/companions';
import type { ReadOptions } from '../formats/read-options';
import type { Truth } from './project';

/** A dataset is never modified, so entries with an id that it lacks are left out. */
export async function attachedTruth(
  path: string,
  dataset: Dataset,
  options: ReadOptions,
): Promise<Omit<Truth, 'name'>> {
  const { data } = (await readTruth(path, dataset, undefined, {}, options)).truth;
  if (data.layout === 'dense') return { data, leftOut: 0 };
  const { shape } = dataset.data;
  const kept = placesWhere(data.values.length, (e) => data.rows[e] < shape[0] && data.cols[e] < shape[1]);
  if (kept.length === 0) throw new InputError('The truth has no row and column in common with the data.');
  return { data: { ...data, ...entriesAt(data, kept), shape }, leftOut: data.values.length - kept.length };
}
