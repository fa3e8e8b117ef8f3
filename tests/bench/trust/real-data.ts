/** The real tables, ratings and tensors in the folder that LACUNA_DATA names, as the peer benchmarks use. */
import { join } from 'node:path';
import { entriesAt, placesWhere } from '../../../solvers/problem/data';
import { makeProblem } from '../../../solvers/problem/problem';
import { Random } from '../../../solvers/random';
import { readDataset } from '../../../src-main/formats/read';

/** Each with how it is read, and the share that is hidden. */
export const FILES = {
  'tables/AirQualityUCI.xlsx': [{ missing: ['-200'] }, 0.2],
  'tables/breast_cancer.csv': [{}, 0.2],
  'tables/khan_gene_expression.csv': [{}, 0.2],
  'tables/worldbank_fertility.csv': [{}, 0.2],
  'tables/wine.csv': [{}, 0.2],
  'tables/penguins.csv': [{}, 0.2],
  'ratings/ml-100k/u.data': [{}, 0.2],
  'ratings/ml-1m/movielens1m.mat': [{}, 0.1],
  'ratings/jester/jester-data-1.csv': [{ missing: ['99'], roles: { '#1': 'ignored' } }, 0.7],
  'tensors/birmingham/tensor.mat': [{ missing: ['0'] }, 0.4],
  'tensors/hangzhou/tensor.mat': [{ missing: ['0'] }, 0.4],
  'tensors/il2_response.npy': [{ keep: ['0'] }, 0.5],
  'tensors/kinetic_fluorescence.npy': [{ missing: ['none'] }, 0.8],
  'tensors/hall_monitor_grey.mat': [{ missing: ['none'] }, 0.8],
  'tensors/hall_monitor_frames': [{}, 0.8],
  'tensors/indian_pines.npy': [{ missing: ['none'] }, 0.8],
  'images/classic/house.bmp': [{}, 0.5],
  'images/classic/barbara.bmp': [{}, 0.8],
  'images/kodak/kodim19.png': [{}, 0.5],
};

/** The data with random entries, or a picture's pixels, taken out; and those entries. */
export async function hideSome(name, seed) {
  const [options, share] = FILES[name];
  const { data } = await readDataset(join(process.env.LACUNA_DATA, name), options);
  const random = new Random(seed, 'mask');
  const unit = data.kind === 'picture' ? (data.shape[2] ?? 1) : 1;
  const hidden = new Uint8Array(data.values.length);
  for (let place = 0; place < hidden.length; place += unit)
    hidden.fill(+(random.uniform() < share), place, place + unit);
  const places = placesWhere(
    hidden.length,
    (place) => hidden[place] === 1 && !Number.isNaN(data.values[place]),
  );
  return { data: makeProblem(data, hidden), hidden: entriesAt(data, places) };
}
