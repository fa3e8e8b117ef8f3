/** Weighted low rank by alternating least squares: what it gains, and why it converges (Li, Liang and Risteski 2016). */
import { InputError } from '../errors';
import type { Axis, Plot, Series } from '../figure';
import {
  columns,
  copyOf,
  fromValues,
  type Matrix,
  scaleColumns,
  tabulate,
  transposed,
} from '../linalg/matrix';
import { multiply, multiplyInto } from '../linalg/multiply';
import { factoredSvd } from '../linalg/partial-svd';
import { thinSpectralNorm } from '../linalg/spectral-norm';
import { type SVD, svd } from '../linalg/svd';
import { dot } from '../linalg/vectors';
import type { Params } from '../methods/parameters';
import { makeProblem } from '../problem/problem';
import { type Model, range } from '../problem/result';
import { Random } from '../random';
import { factorsOf } from '../trust/matrix-view';
import { everyEntry, fit } from './fit';
import { generate, type Generated } from './generator';
import {
  arrived,
  listed,
  percent,
  ratioSteps,
  relativeError,
  rounded,
  seedOf,
  sentences,
  shown,
  slope,
  times,
  withBars,
} from './numbers';
import { real, whole } from './parameters';
import { defineStudy, type Exhibit } from './study';

const EXACT = 1e-10;
const GAPS = [0.3, 0.1, 0.03, 0.01, 0.003];
const EIGEN_METHODS = [
  { id: 'power', name: 'Power method' },
  { id: 'lanczos', name: 'Lanczos' },
];

const VARIANTS: (Pick<Series, 'name' | 'colour' | 'line'> & { params: Params })[] = [
  { name: 'SVD start', params: { start: 'svd', clip: 'on' }, colour: 0 },
  { name: 'Random start', params: { start: 'random', clip: 'on' }, colour: 1 },
  { name: 'SVD start, no clipping', params: { start: 'svd', clip: 'off' }, colour: 2, line: 'dashed' },
  { name: 'Random start, no clipping', params: { start: 'random', clip: 'off' }, colour: 3, line: 'dashed' },
  {
    name: 'SVD start, μ too small',
    params: { start: 'svd', clip: 'on', mu: 1 },
    colour: 'muted',
    line: 'dotted',
  },
];

export const unevenNoise = defineStudy({
  id: 'uneven-noise',
  name: 'Uneven noise',
  group: 'On generated data',
  summary: 'What weights gain, and why alternating least squares converges.',
  question:
    'When some entries are noisier than others, the best fit weighs each by the inverse of its variance. That problem is NP-hard, yet least squares on each factor in turn solves it, with an error that falls by a fixed ratio each round. How much do the weights gain, and what makes it converge? With equal weights and rank 1 it is the power method, which Lanczos improves on.',
  citation: 'Li, Liang and Risteski 2016',
  parameters: {
    size: whole('Size n', 100, 10, 1000, 'The matrix is n × n, with entries of size 1.'),
    rank: whole('Rank', 3, 1, 20, 'The fits are told it.'),
    noise: real('Noise', 0.5, 0.001, 10, 'Its root mean square over all entries.'),
    unevenness: real(
      'Most unevenness',
      100,
      2,
      10_000,
      'The largest deviation of the noise over the smallest.',
    ),
    known: real('Share known', 0.3, 0.02, 1, 'For the weights of 0 and 1.'),
    repeats: whole('Repeats', 10, 1, 200, 'Matrices at each unevenness.'),
  },

  plan({ size, rank, noise, unevenness, known, repeats }, { seed, unit }) {
    if (2 * rank > size) throw new InputError('The rank may be up to half the size.');
    const ratios = ratioSteps(1, unevenness, 7);
    const gains = times(repeats, (repeat) =>
      unit('gain', compareFits, { size, rank, noise, ratios, seed: seedOf(seed, repeat) }),
    );
    const descents = [null, known].map((share) =>
      VARIANTS.map(({ params }) => unit('rounds', followRounds, { size, rank, known: share, params, seed })),
    );
    const products = EIGEN_METHODS.map(({ id }) =>
      GAPS.map((gap) => unit('products', countProducts, { method: id, gap, seed })),
    );

    return () => {
      const [weighted, unweighted] = (['weighted', 'unweighted'] as const).map((field) =>
        withBars(ratios.map((_, k) => arrived(gains).map((gain) => gain[field][k]))),
      );
      const rounds = arrived(descents[0].slice(0, 2)).map(
        ({ error }) => error.findIndex((value) => value <= EXACT) + 1,
      );
      const counts = products.map((row) => row.map((found) => found?.count ?? NaN));
      const powers = counts.map((row) => -slope(GAPS.map(Math.log), row.map(Math.log)));
      const last = ratios.length - 1;
      return {
        findings: sentences(
          weighted.y[last] >= 0 &&
            `Where the noise varies ${shown(unevenness)}-fold, weights take the error from ${shown(unweighted.y[last], 2)} to ${shown(weighted.y[last], 2)}.`,
          rounds.length === 2 &&
            `Without noise, the error reaches ${shown(EXACT)} ${listed(['the SVD start', 'a random one'].map((start, k) => `${rounds[k] > 0 ? `in ${rounds[k]} rounds` : 'never'} from ${start}`))}.`,
          powers.every(Number.isFinite) &&
            `The power method’s products grow as 1/gap to the power ${powers[0].toFixed(2)}, and Lanczos’s to the power ${powers[1].toFixed(2)}.`,
        ),
        exhibits: [
          {
            name: 'weights',
            caption:
              'The total noise is the same throughout; only its spread over the entries changes. Bars are one standard deviation.',
            figure: {
              panels: [
                {
                  title: 'Weighted against unweighted',
                  x: { label: 'Largest deviation of the noise over the smallest', log: true },
                  y: { label: 'Relative error', min: 0 },
                  series: [
                    { name: 'Weighted', x: ratios, ...weighted, points: 'markers' },
                    { name: 'Unweighted (truncated SVD)', x: ratios, ...unweighted, points: 'markers' },
                  ],
                },
              ],
            },
          },
          ...convergenceFigures(descents, known),
          {
            name: 'power-and-lanczos',
            caption:
              'Finding the top eigenvector of a 1,000 × 1,000 matrix to 1e-10. The gap is (λ₁ − λ₂)/λ₁. Theory gives 1/gap products for the power method, and 1/√gap for Lanczos.',
            figure: {
              panels: [
                {
                  title: `Gap ${GAPS[1]}`,
                  x: { label: 'Products' },
                  y: { label: 'Residual', log: true },
                  series: EIGEN_METHODS.map(({ name }, m) => byStep(name, products[m][1]?.residuals ?? [])),
                },
                {
                  title: 'Every gap',
                  x: { label: 'Gap', log: true },
                  y: { label: 'Products', log: true },
                  series: EIGEN_METHODS.map(({ name }, m) => ({
                    name,
                    x: GAPS,
                    y: counts[m],
                    points: 'markers',
                  })),
                },
              ],
            },
          },
        ],
      };
    };
  },
});

type Size = Record<'size' | 'rank' | 'seed', number>;

function lowRank({ size, rank, seed }: Size, known = 1): Generated {
  return generate(
    { rows: size, cols: size, rank, condition: 1, coherence: null, noise: 0, known, pattern: 'uniform' },
    seed,
  );
}

function compareFits({
  noise,
  ratios,
  ...size
}: Size & { noise: number; ratios: number[] }): Record<'weighted' | 'unweighted', number[]> {
  const { truth } = lowRank(size);
  const { rank, seed } = size;
  const random = new Random(seed, 'hold-out');
  const errors = ratios.map((ratio) => {
    const spread = truth.values.map(() => ratio ** random.uniform());
    const scale = noise * Math.sqrt(spread.length / dot(spread, spread));
    const data = {
      ...truth,
      values: truth.values.map((value, k) => value + scale * spread[k] * random.normal()),
    };
    const weights = spread.map((deviation) => deviation ** -2);
    const fits = [
      fit({ ...data, weights }, 'weighted-als', { rank, tol: 1e-5 }, seed),
      fit(data, 'k-svd', { rank, tol: 1e-5 }, seed),
    ];
    return fits.map(({ model }) => relativeError(everyEntry(model, truth), truth.values));
  });
  return { weighted: errors.map(([error]) => error), unweighted: errors.map(([, error]) => error) };
}

type Round = Record<'error' | 'divergence' | 'alignment' | 'slope', number>;
type Rounds = Record<keyof Round, number[]> & { clipped: number; gamma: number };

/** The weights are uniform on [0.1, 1.9], or else 1 on a share of the entries. */
function followRounds({ known, params, ...size }: Size & { known: number | null; params: Params }): Rounds {
  const { truth, hidden } = lowRank(size, known ?? 1);
  const random = new Random(size.seed, 'hold-out');
  const weights = truth.values.map((_, k) =>
    known === null ? 0.1 + 1.8 * random.uniform() : (1 - hidden[k]) / known,
  );
  const m = fromValues(truth.values, size.size, size.size);
  const whole = svd(m);
  const best = { u: columns(whole.u, 0, size.rank), values: whole.values, v: columns(whole.v, 0, size.rank) };
  const rounds: Round[] = [];
  const settings = { ...params, rank: size.rank, tol: EXACT / 100, maxIterations: 80 };
  const { facts = [] } = fit(
    makeProblem(truth, undefined, weights),
    'weighted-als',
    settings,
    size.seed,
    (step) => {
      if (!(rounds[rounds.length - 1]?.error <= EXACT)) rounds.push(measure(step.model(), m, best, weights));
    },
  );
  const all = (field: keyof Round): number[] => rounded(rounds.map((round) => round[field]));
  const fact = (wanted: string): number => facts.find(({ name }) => name === wanted)?.value ?? NaN;
  return {
    ...{
      error: all('error'),
      divergence: all('divergence'),
      alignment: all('alignment'),
      slope: all('slope'),
    },
    clipped: fact('rowsClipped'),
    gamma: fact('gamma'),
  };
}

/** F is the weighted sum of squares over n, as a function of x = (A, B) with AᵀA = BᵀB. */
function measure(model: Model, m: Matrix, best: SVD, weights: Float64Array): Round {
  const n = m.rows;
  const { left: x, right: y } = factorsOf(model);
  const balanced = ({ u, values, v }: SVD): Matrix[] =>
    [u, v].map((side) => scaleColumns(copyOf(side), values.map(Math.sqrt)));
  const [[a, b], [bestA, bestB]] = [factoredSvd(x, y), best].map(balanced);
  /** A·Q − B, where Q is `overlap` with its singular values clamped. */
  const apart = (from: Matrix, to: Matrix, overlap: Matrix, low: number, high: number): Matrix => {
    const { u, values, v } = svd(overlap);
    const q = multiply(
      scaleColumns(
        u,
        values.map((value) => Math.min(high, Math.max(low, value))),
      ),
      transposed(v),
    );
    return multiplyInto(copyOf(to), from, q, { alpha: -1, beta: 1 });
  };
  const overlap = multiplyInto(multiply(transposed(bestA), a), transposed(bestB), b, { beta: 1 });
  const offsets = [apart(bestA, a, overlap, 1, 1), apart(bestB, b, overlap, 1, 1)];
  const errors = multiplyInto(copyOf(m), a, transposed(b), { beta: -1 });
  const pull = tabulate(n, n, (i, j) => (2 * weights[i * n + j] * errors.data[i * n + j]) / n);
  const gradients = [multiply(pull, b), multiply(transposed(pull), a)];
  const inner = (first: Matrix[], second: Matrix[]): number =>
    dot(first[0].data, second[0].data) + dot(first[1].data, second[1].data);
  return {
    error: Math.sqrt(dot(errors.data, errors.data) / dot(m.data, m.data)),
    divergence: thinSpectralNorm(apart(best.u, x, multiply(transposed(best.u), x), 0.5, 2)),
    alignment: inner(gradients, offsets) / inner(offsets, offsets),
    slope: inner(gradients, gradients) / (dot(pull.data, errors.data) / 2),
  };
}

function byStep(name: string | undefined, y: number[]): Series {
  return { name, x: y.map((_, k) => k + 1), y };
}

function convergenceFigures(descents: (Rounds | undefined)[][], known: number): Exhibit[] {
  const titles = ['Weights from 0.1 to 1.9', `Weights 0 and 1, ${percent(known)} known`];
  const plot = (d: number, field: keyof Round, y: Axis, variants: number): Plot => ({
    x: { label: 'Round' },
    y,
    series: VARIANTS.slice(0, variants).map(({ name, colour, line }, k) => ({
      ...byStep(name, descents[d][k]?.[field] ?? []),
      colour,
      line,
    })),
  });
  const [usual, tight] = [0, VARIANTS.length - 1].map((k) => arrived(descents.map((row) => row[k])));
  return [
    {
      name: 'convergence',
      caption: sentences(
        'No noise. A straight line is geometric convergence.',
        tight.length === 2 &&
          usual.length === 2 &&
          `The unevenness of the weights, γ, is ${listed(usual.map(({ gamma }) => shown(gamma, 2)))}. In the last round, clipping removes ${listed(usual.map(({ clipped }) => String(clipped)))} rows at its default μ, and ${listed(tight.map(({ clipped }) => String(clipped)))} at μ = 1.`,
      ),
      figure: {
        panels: titles.map((title, d) => ({
          title,
          ...plot(d, 'error', { label: 'Relative error', log: true }, VARIANTS.length),
        })),
      },
    },
    {
      name: 'three-quantities',
      caption:
        'Why it converges, with weights from 0.1 to 1.9 above and of 0 and 1 below. The divergence from the true basis falls each round; the gradient keeps pointing away from the nearest optimum x*; and it is never small unless the objective F is.',
      figure: {
        columns: 3,
        panels: titles.flatMap((_, d) => [
          { title: 'Divergence', ...plot(d, 'divergence', { label: 'Div(U, X)', log: true }, 2) },
          { title: 'Alignment', ...plot(d, 'alignment', { label: '∇F·(x − x*) / ‖x − x*‖²', min: 0 }, 2) },
          { title: 'Slope', ...plot(d, 'slope', { label: '‖∇F‖² / (F − F*)', min: 0 }, 2) },
        ]),
      },
    },
  ];
}

/** Both methods are indifferent to rotation, so a diagonal matrix stands for any with its eigenvalues. */
function countProducts({ method, gap, seed }: { method: string; gap: number; seed: number }): {
  count: number;
  residuals: number[];
} {
  const size = 1000;
  const values = new Float64Array(size).map((_, k) => (k === 0 ? 1 : (1 - gap) * (1 - (k - 1) / size)));
  const residuals: number[] = [];
  const problem = {
    layout: 'sparse' as const,
    kind: 'tensor' as const,
    shape: [size, size],
    rows: range(size),
    cols: range(size),
    values,
  };
  const { iterations } = fit(problem, method, { tol: EXACT, maxIterations: 100_000 }, seed, ({ residual }) =>
    residuals.push(residual),
  );
  return { count: iterations, residuals: rounded(residuals.slice(0, 400), 3) };
}
