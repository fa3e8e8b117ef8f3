/** Low-rank matrices whose truth is known, with noise and a pattern of known entries. */
import { scoped } from '../engine/engine';
import { InputError } from '../errors';
import { entry, type Matrix, scaleColumns, tabulate, transposed } from '../linalg/matrix';
import { multiply } from '../linalg/multiply';
import { qr } from '../linalg/qr';
import { sum } from '../linalg/vectors';
import { choice } from '../methods/parameters';
import type { DenseData, Hidden } from '../problem/data';
import { Random } from '../random';
import { coherence } from '../trust/coherence';
import { asMatrixData } from './fit';
import { ratioSteps, shown, times } from './numbers';
import { real, type ValuesOf, whole } from './parameters';

export const GENERATOR = {
  rows: whole('Rows', 200, 2, 100_000, 'Rows times columns may be up to 25 million.'),
  cols: whole('Columns', 150, 2, 100_000, 'The entries have a root mean square of 1.'),
  rank: whole('Rank', 5, 1, 400, 'Of the matrix without its noise.'),
  condition: real(
    'Condition',
    1,
    1,
    1e8,
    'The largest singular value over the smallest. They fall by equal ratios.',
  ),
  coherence: {
    type: 'number',
    label: 'Coherence μ₀',
    min: 1,
    default: null,
    help: 'Larger puts the structure into fewer rows and columns. By default that of Gaussian factors.',
  },
  noise: real('Noise', 0, 0, 100, 'The deviation of the Gaussian noise on each entry.'),
  known: real('Share known', 0.3, 0.001, 1, 'The rest is hidden by a test mask.'),
  pattern: choice(
    'Sampling',
    ['uniform', 'uneven', 'band', 'blocks', 'rows'],
    'Uneven favours some rows and columns; band keeps to the diagonal; blocks fills two unconnected blocks first; rows takes whole rows.',
  ),
} as const;

export type Generation = ValuesOf<typeof GENERATOR>;

export interface Generated {
  /** Without and with the noise. Neither has a gap. */
  truth: DenseData<Float64Array>;
  data: DenseData<Float64Array>;
  hidden: Hidden;
  /** As measured. */
  coherence: number;
}

const MOST_ENTRIES = 25e6;

export function generate(settings: Generation, seed: number): Generated {
  const { rows, cols, rank, condition, noise } = settings;
  if (rows * cols > MOST_ENTRIES)
    throw new InputError('A generated matrix may have up to 25 million entries.');
  if (rank > Math.min(rows, cols))
    throw new InputError(`A ${rows} × ${cols} matrix cannot have rank ${rank}.`);
  const random = new Random(seed, 'sample');
  return scoped(() => {
    const [u, v] = [rows, cols].map((length) => basis(length, rank, settings.coherence, random));
    const falling = ratioSteps(1, 1 / condition, rank);
    const scale = Math.sqrt((rows * cols) / sum(falling.map((value) => value ** 2)));
    const values = Float64Array.from(falling, (value) => value * scale);
    const measured = coherence({ u, values, v }, rank).mu0;
    const truth = asMatrixData(multiply(scaleColumns(u, values), transposed(v)).data, rows, cols);
    const data =
      noise > 0 ? { ...truth, values: truth.values.map((value) => value + noise * random.normal()) } : truth;
    return { truth, data, hidden: sample(settings, new Random(seed, 'mask')), coherence: measured };
  });
}

/** The known entries, with NaN elsewhere. */
export function observed({ data, hidden }: Pick<Generated, 'data' | 'hidden'>): DenseData<Float64Array> {
  return { ...data, values: data.values.map((value, place) => (hidden[place] ? NaN : value)) };
}

export function describeGenerated({ rank, condition, noise }: Generation, made: Generated): string {
  return `Synthetic: rank ${rank}, condition ${shown(condition)}, coherence μ₀ ${shown(made.coherence)}, noise ${shown(noise)}.`;
}

/** Orthonormal columns, as near to the coherence wanted as the size allows. */
function basis(length: number, rank: number, wanted: number | null, random: Random): Matrix {
  const gaussian = tabulate(length, rank, () => random.normal());
  if (wanted === null) return qr(gaussian).q;
  const rowLengths = (a: Matrix): number[] =>
    times(length, (i) => Math.hypot(...times(rank, (k) => entry(a, i, k))));
  // Rows of equal length are as incoherent as can be; lengths that fall by a power law are ever less so.
  const lengths = rowLengths(gaussian);
  const at = (power: number): Matrix =>
    qr(tabulate(length, rank, (i, k) => (entry(gaussian, i, k) / lengths[i]) * (i + 1) ** -power)).q;
  let [low, high] = [0, 4];
  while (high - low > 1e-4) {
    const middle = (low + high) / 2;
    const longest = scoped(() => rowLengths(at(middle)).reduce((a, b) => Math.max(a, b)));
    if ((length / rank) * longest ** 2 > wanted) high = middle;
    else low = middle;
  }
  return at(low);
}

/** Exactly the share asked for is known: the entries that come first in an order that the pattern sets. */
function sample({ rows, cols, known, pattern }: Generation, random: Random): Hidden {
  const hidden = new Uint8Array(rows * cols).fill(1);
  const count = Math.max(1, Math.round(known * rows * cols));
  if (pattern === 'uniform') {
    random.choose(count, hidden.length, (place) => (hidden[place] = 0));
    return hidden;
  }
  const [ofRow, ofColumn] = [rows, cols].map((length) => times(length, () => random.uniform()));
  const order = {
    uneven: (i: number, j: number) =>
      -Math.log(1 - random.uniform()) * Math.exp(3 * (ofRow[i] + ofColumn[j])),
    band: (i: number, j: number) => Math.abs((i + 0.5) / rows - (j + 0.5) / cols),
    blocks: (i: number, j: number) => Number(i < rows / 2 !== j < cols / 2) + random.uniform(),
    rows: (i: number) => ofRow[i],
  }[pattern];
  const keys = new Float64Array(hidden.length).map((_, place) =>
    order(Math.floor(place / cols), place % cols),
  );
  const last = keys.slice().sort()[count - 1];
  let ties = count - keys.reduce((below, key) => below + Number(key < last), 0);
  keys.forEach((key, place) => (hidden[place] = Number(!(key < last || (key === last && ties-- > 0)))));
  return hidden;
}
