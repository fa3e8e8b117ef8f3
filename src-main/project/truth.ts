/** A truth file that stays attached to a dataset while its masks change. */
import { InputError } from '../../solvers/errors';
import { type Data, entriesAt, type Hidden, placesWhere } from '../../solvers/problem/data';
import { findPlaces } from '../../solvers/problem/lookup';
import { sharedArray } from '../../solvers/shared-array';
import type { Dataset } from '../formats/dataset';
import { readTruth } from '../formats/pairs';
import type { ReadOptions } from '../formats/read-options';
import type { Truth } from './project';

/** A dataset is never modified, so entries with an id that it lacks are left out. */
export async function attachedTruth(
  path: string,
  dataset: Dataset,
  options: ReadOptions,
): Promise<Omit<Truth, 'name'>> {
  const { data } = (await readTruth(path, dataset, undefined, options)).truth;
  if (data.layout === 'dense') return { data, leftOut: 0 };
  const { shape } = dataset.data;
  const kept = placesWhere(data.values.length, (e) => data.rows[e] < shape[0] && data.cols[e] < shape[1]);
  if (kept.length === 0) throw new InputError('The truth has no row and column in common with the data.');
  return { data: { ...data, ...entriesAt(data, kept), shape }, leftOut: data.values.length - kept.length };
}

/** The true entries that a run is not shown. Absent if there are none: it is then scored on all, as a denoiser. */
export function unseenIn(truth: Data, data: Data, hidden?: Hidden): Hidden | undefined {
  const places = truth.layout === 'sparse' ? findPlaces(data, truth) : undefined;
  const unseen = sharedArray(Uint8Array, truth.values.length);
  for (let e = 0; e < unseen.length; e++) {
    const place = places?.[e] ?? e;
    unseen[e] = Number(place < 0 || hidden?.[place] === 1 || Number.isNaN(data.values[place]));
  }
  return unseen.includes(1) ? unseen : undefined;
}
