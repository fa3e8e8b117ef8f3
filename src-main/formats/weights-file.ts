import { InputError } from '../../solvers/errors';
import { findPlaces } from '../../solvers/problem/lookup';
import { sharedArray } from '../../solvers/shared-array';
import type { Dataset } from './dataset';
import { readTruth } from './pairs';

/** One weight for each stored value, from a file laid out like the data. */
export async function readWeights(path: string, dataset: Dataset): Promise<Float64Array> {
  const { data } = dataset;
  const given = (await readTruth(path, dataset, undefined, { missing: ['none'] })).truth.data;
  const places = data.layout === 'sparse' ? findPlaces(given, data) : undefined;
  const weights = sharedArray(Float64Array, data.values.length);
  for (let place = 0; place < weights.length; place++) {
    if (Number.isNaN(data.values[place])) continue;
    weights[place] = given.values[places?.[place] ?? place];
    if (!(weights[place] >= 0)) throw new InputError('Every known entry needs a weight of 0 or more.');
  }
  return weights;
}
