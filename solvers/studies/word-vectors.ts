/** Word vectors, as a weighted low-rank fit to pointwise mutual information (Li, Liang and Risteski 2016). */
import { allocate, type Reals, scoped } from '../engine/engine';
import { InputError } from '../errors';
import { symmetricEigen } from '../linalg/eigen';
import {
  columns,
  copyInto,
  entry,
  type Matrix,
  matrix,
  scaleColumns,
  tabulate,
  transposed,
} from '../linalg/matrix';
import { multiply, multiplyInto } from '../linalg/multiply';
import { partialSvd, startingGuess } from '../linalg/partial-svd';
import { qr } from '../linalg/qr';
import { solveRows, sparseOperator } from '../linalg/sparse';
import { sum } from '../linalg/vectors';
import { entriesAt, placesWhere, type SparseData } from '../problem/data';
import { knownMatrix } from '../problem/problem';
import { evaluate, factorModel } from '../problem/result';
import { Random } from '../random';
import { factorsOf } from '../trust/matrix-view';
import { fit } from './fit';
import { arrived, lowest, rounded, sentences, shown, times } from './numbers';
import { itemsOf, real, whole } from './parameters';
import { defineStudy, type Exhibit, type Inputs } from './study';

const ROUNDS = 15;
const HELD_SHARE = 0.1;
const FEWEST_WORDS = 20;
const NEIGHBOURS = 6;
const FITS = ['Weighted', 'Unweighted SVD'] as const;

export const wordVectors = defineStudy({
  id: 'word-vectors',
  name: 'Word vectors',
  group: 'On your own data',
  summary: 'Nearest neighbours from a text, by weighted low rank.',
  question:
    'How much more often than by chance two words stand near each other is their pointwise mutual information. It is well measured for frequent pairs and not at all for unseen ones, so a low-rank fit should weigh each pair by its count. Does that predict held-out pairs better than the unweighted SVD, and which words do the vectors put together?',
  citation: 'Li, Liang and Risteski 2016',
  takes: { what: 'text', example: 'text' },
  parameters: {
    words: {
      type: 'text',
      label: 'Words to look up',
      default: 'red, glass, water, three, inch, refracted, greater',
      help: 'Separated by commas. Changing them needs no new fit.',
    },
    vocabulary: whole('Vocabulary', 1000, FEWEST_WORDS, 5000, 'The most frequent words are kept.'),
    window: whole('Window', 5, 1, 50, 'How many words to either side count as near.'),
    rank: whole('Rank', 20, 1, 100, 'Of the vectors whose neighbours are listed.'),
    ranks: {
      type: 'numbers',
      label: 'Ranks to test',
      default: '1, 2, 3, 5, 10, 20, 40',
      min: 1,
      max: 100,
      whole: true,
      help: 'On a tenth of the pairs, held out.',
    },
    cap: real('Largest weight', 100, 1, 1e9, 'A higher count weighs no more than this.'),
  },

  plan({ words, rank, ranks, ...counting }, { seed, unit }) {
    if (2 * Math.max(rank, ...ranks) > counting.vocabulary)
      throw new InputError('A rank may be up to half the vocabulary.');
    const vectors = FITS.map((name) =>
      unit('vectors', findVectors, { ...counting, weighted: name === 'Weighted', rank, seed }),
    );
    const tests = ranks.map((tested) => unit('test', testRank, { ...counting, rank: tested, seed }));

    return () => {
      const curves = (['weighted', 'unweighted'] as const).map((field) =>
        tests.map((test) => test?.[field] ?? NaN),
      );
      const [weighted, unweighted] = curves.map((curve) => ({
        rank: ranks[lowest(curve)],
        error: curve[lowest(curve)],
      }));
      const constant = arrived(tests).at(0)?.constant;
      const text = arrived(vectors).at(0);
      return {
        findings: sentences(
          text &&
            `The text has ${shown(text.length)} words; its ${shown(text.words.length)} most frequent form ${shown(text.pairs)} different pairs.`,
          constant !== undefined &&
            `On held-out pairs the weighted fit’s error is least at rank ${weighted.rank} (${shown(weighted.error)}), and the unweighted SVD’s at rank ${unweighted.rank} (${shown(unweighted.error)}); one constant gives ${shown(constant)}.`,
        ),
        exhibits: [
          neighbourTable(itemsOf(words.toLowerCase()), vectors),
          {
            name: 'held-out',
            caption:
              'The root of the weighted mean square error on the held-out pairs. The SVD has no way to leave a pair out, so it counts unseen and held-out pairs as 0.',
            figure: {
              panels: [
                {
                  title: 'Held-out error against rank',
                  x: { label: 'Rank', log: true, ticks: ranks },
                  y: { label: 'Weighted error' },
                  marks: constant === undefined ? [] : [{ axis: 'y', at: constant, label: 'One constant' }],
                  series: FITS.map((name, k) => ({ name, x: ranks, y: curves[k], points: 'markers' })),
                },
              ],
            },
          },
        ],
      };
    };
  },
});

interface Vectors {
  /** Most frequent first. */
  words: string[];
  /** A row for each word. */
  values: number[];
  length: number;
  pairs: number;
}

function neighbourTable(asked: string[], fits: (Vectors | undefined)[]): Exhibit {
  const words = arrived(fits).at(0)?.words ?? [];
  const absent = words.length > 0 ? asked.filter((word) => !words.includes(word)) : [];
  const present = asked.filter((word) => words.includes(word)).slice(0, 50);
  // The very commonest words have no neighbours of interest.
  const chosen =
    present.length > 0 ? present : words.filter((_, k) => k % Math.ceil(words.length / 24) === 0).slice(2, 8);
  return {
    name: 'neighbours',
    caption: sentences(
      'The nearest words by cosine.',
      absent.length > 0 && `Not among the most frequent words: ${absent.join(', ')}.`,
    ),
    table: {
      columns: ['Word', ...FITS],
      rows: chosen.map((word) => [
        { value: word, bold: true },
        ...fits.map((found) => (found ? nearest(found, word).join(', ') : '…')),
      ]),
    },
  };
}

function nearest({ words, values }: Vectors, word: string): string[] {
  const rank = values.length / words.length;
  const product = (i: number, j: number): number =>
    sum(times(rank, (k) => values[i * rank + k] * values[j * rank + k]));
  const from = words.indexOf(word);
  const cosines = words.map((_, to) => product(from, to) / Math.sqrt(product(to, to)) || 0);
  const order = [...words.keys()].filter((to) => to !== from).sort((a, b) => cosines[b] - cosines[a]);
  return order.slice(0, NEIGHBOURS).map((to) => words[to]);
}

type Counting = Record<'vocabulary' | 'window' | 'cap', number>;

/** The mutual information of each pair that was seen, row by row, and its weight. */
type Pairs = SparseData & { weights: Float64Array };

export function countPairs(
  text: string,
  { vocabulary, window, cap }: Counting,
): { words: string[]; length: number; pairs: Pairs } {
  const tokens =
    text
      .normalize()
      .toLowerCase()
      .replaceAll('’', "'")
      .match(/\p{L}[\p{L}\p{M}]*(?:'\p{L}+)*/gu) ?? [];
  const frequency = new Map<string, number>();
  for (const token of tokens) frequency.set(token, (frequency.get(token) ?? 0) + 1);
  const words = [...frequency]
    .sort((a, b) => b[1] - a[1])
    .slice(0, vocabulary)
    .map(([word]) => word);
  const size = words.length;
  const indexes = new Map(words.map((word, index) => [word, index]));
  const ids = Int32Array.from(tokens, (token) => indexes.get(token) ?? -1);
  const [counts, totals] = [new Float64Array(size * size), new Float64Array(size)];
  for (let at = 0; at < ids.length; at++) {
    const i = ids[at];
    for (let near = Math.max(0, at - window); i >= 0 && near < at; near++) {
      const j = ids[near];
      if (j < 0) continue;
      counts[i * size + j]++;
      counts[j * size + i]++;
      totals[i]++;
      totals[j]++;
    }
  }
  const total = sum(totals);
  const shape = [size, size];
  const seen = entriesAt(
    { layout: 'dense', kind: 'tensor', shape, values: counts },
    placesWhere(counts.length, (place) => counts[place] > 0),
  );
  const values = seen.values.map((count, e) =>
    Math.log((count * total) / (totals[seen.rows[e]] * totals[seen.cols[e]])),
  );
  const weights = seen.values.map((count) => Math.min(cap, count));
  return {
    words,
    length: tokens.length,
    pairs: { layout: 'sparse', kind: 'tensor', shape, ...seen, values, weights },
  };
}

type Fitting = Counting & { rank: number; seed: number };

function countFor(args: Fitting, { text = '' }: Inputs): ReturnType<typeof countPairs> {
  const counted = countPairs(text, args);
  const wanted = Math.max(FEWEST_WORDS, 2 * args.rank);
  if (counted.words.length < wanted)
    throw new InputError(
      `The text has only ${counted.words.length} different words, and rank ${args.rank} needs ${wanted}.`,
    );
  return counted;
}

/**
 * Alternating least squares, without clipping, since such weights are far outside the guarantee. Each row's ridge is
 * a hundredth of its mean weight. The matrix is symmetric, so both half-steps are the same.
 */
function fitWeighted(pairs: Pairs, rank: number, seed: number): Matrix[] {
  const [size] = pairs.shape;
  const known = knownMatrix(pairs);
  const totals = new Float64Array(size);
  pairs.weights.forEach((weight, e) => (totals[pairs.rows[e]] += weight));
  const weights = knownMatrix({
    ...pairs,
    values: pairs.weights.map((weight, e) => (size * weight) / totals[pairs.rows[e]]),
  }).values;
  const ridges = allocate(Float64Array, rank).fill(0.01);
  const start = partialSvd(sparseOperator(known), startingGuess(size, rank, new Random(seed, 'start')), {
    maxSweeps: 10,
  });
  const [basis, fitted] = [matrix(size, rank), copyInto(matrix(size, rank), start.v)];
  for (let half = 0; half < 2 * ROUNDS; half++) {
    scoped(() => copyInto(basis, qr(fitted).q));
    solveRows(fitted, known.byRow, known.values, basis, ridges, { weights });
  }
  return [fitted, basis];
}

function fitUnweighted({ weights: _weights, ...pairs }: Pairs, rank: number, seed: number): Matrix[] {
  const { model } = fit(pairs, 'k-svd', { rank, tol: 1e-4, maxIterations: 200 }, seed);
  const { left, right } = factorsOf(model);
  return [left, right];
}

/** The rows of E·√e, for the positive eigenpairs of (XYᵀ + YXᵀ)/2. */
function vectorsOf([x, y]: Matrix[]): Matrix {
  const rank = x.cols;
  const { q, r } = qr(
    tabulate(x.rows, 2 * rank, (i, k) => (k < rank ? entry(x, i, k) : entry(y, i, k - rank))),
  );
  const [a, b] = [columns(r, 0, rank), columns(r, rank, 2 * rank)];
  const { values, vectors } = symmetricEigen(
    multiplyInto(multiply(a, transposed(b)), b, transposed(a), { beta: 1 }),
  );
  return scaleColumns(
    multiply(q, columns(vectors, 0, rank)),
    values.map((value) => Math.sqrt(Math.max(0, value / 2))),
  );
}

function findVectors(args: Fitting & { weighted: boolean }, inputs: Inputs): Vectors {
  const { words, length, pairs } = countFor(args, inputs);
  const vectors = vectorsOf((args.weighted ? fitWeighted : fitUnweighted)(pairs, args.rank, args.seed));
  return {
    words,
    length,
    pairs: pairs.rows.filter((row, e) => row <= pairs.cols[e]).length,
    values: rounded(vectors.data, 3),
  };
}

function testRank(args: Fitting, inputs: Inputs): Record<'weighted' | 'unweighted' | 'constant', number> {
  const { pairs } = countFor(args, inputs);
  const { rows, cols, shape } = pairs;
  const random = new Random(args.seed, 'hold-out');
  // A pair and its mirror image are one observation.
  const keyOf = (e: number): number => Math.min(rows[e], cols[e]) * shape[0] + Math.max(rows[e], cols[e]);
  const heldKeys = new Set<number>();
  rows.forEach((row, e) => row <= cols[e] && random.uniform() < HELD_SHARE && heldKeys.add(keyOf(e)));
  const [training, held] = [false, true].map((wanted): Pairs => {
    const places = placesWhere(rows.length, (e) => heldKeys.has(keyOf(e)) === wanted);
    return {
      ...pairs,
      ...entriesAt(pairs, places),
      weights: Float64Array.from(places, (e) => pairs.weights[e]),
    };
  });
  const weightedMean = ({ weights }: Pairs, values: Reals): number =>
    sum(values.map((value, e) => value * weights[e])) / sum(weights);
  const errorOf = (predicted: Reals): number =>
    Math.sqrt(
      weightedMean(
        held,
        predicted.map((value, e) => (value - held.values[e]) ** 2),
      ),
    );
  const [weighted, unweighted] = [fitWeighted, fitUnweighted].map((method) => {
    const [x, y] = method(training, args.rank, args.seed);
    const mirrored = evaluate(factorModel(y, x), held);
    return errorOf(evaluate(factorModel(x, y), held).map((value, e) => (value + mirrored[e]) / 2));
  });
  const constant = weightedMean(training, training.values);
  return { weighted, unweighted, constant: errorOf(held.values.map(() => constant)) };
}
