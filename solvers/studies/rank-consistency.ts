/** Whether trace-norm regression finds the true rank as the sample grows (Bach 2008). */
import { scoped } from '../engine/engine';
import { InputError } from '../errors';
import type { Cell, Plot } from '../figure';
import { fromValues } from '../linalg/matrix';
import { svd } from '../linalg/svd';
import { sum } from '../linalg/vectors';
import { choice } from '../methods/parameters';
import { Random } from '../random';
import { AdaptiveProblem } from '../regression/adaptive';
import type { Loss } from '../regression/loss';
import {
  type BilinearDesign,
  checkDesign,
  drawMoments,
  lossOf,
  rankOf,
  type Theory,
  theoryOf,
} from './bilinear-design';
import {
  arrived,
  listed,
  percent,
  ratioSteps,
  relativeError,
  rounded,
  seedOf,
  shown,
  times,
} from './numbers';
import { real, resolveValues, whole } from './parameters';
import { defineStudy, type Exhibit } from './study';

const OWN = ['design', 'own'] as const;

const DESIGN = {
  w: {
    type: 'grid',
    label: 'True W',
    default: '1 0.5 0 -0.5; 0.5 0.75 1 0.25; -0.5 0 0.5 0.5; 1 0.25 -0.5 -0.75',
    help: 'It must have less than full rank.',
    when: OWN,
  },
  sigmaX: {
    type: 'grid',
    label: 'Covariance of x',
    default:
      '1.6541 -0.1426 -0.0625 -0.2457; -0.1426 0.6248 0.2221 0.0636; -0.0625 0.2221 1.1471 0.1769; -0.2457 0.0636 0.1769 0.574',
    help: 'Symmetric and positive definite, with a row for each row of W.',
    when: OWN,
  },
  sigmaY: {
    type: 'grid',
    label: 'Covariance of y',
    default:
      '1.4686 -0.4311 0.0471 0.2809; -0.4311 1.0632 -0.0267 0.2589; 0.0471 -0.0267 0.5398 -0.0153; 0.2809 0.2589 -0.0153 0.9283',
    help: 'Likewise, for the columns of W.',
    when: OWN,
  },
} as const;

/** Chosen so that ‖Λ‖₂ is the paper's 0.49 and 4.78. */
const DESIGNS = {
  consistent: resolveValues('', DESIGN, {}),
  inconsistent: resolveValues('', DESIGN, {
    sigmaX:
      '1.9695 -0.4893 -0.0105 -0.8891; -0.4893 0.2733 0.1127 0.279; -0.0105 0.1127 1.0476 0.3867; -0.8891 0.279 0.3867 0.7096',
    sigmaY:
      '1.4283 -0.9908 0.1255 0.6848; -0.9908 1.3941 -0.3097 -0.0312; 0.1255 -0.3097 0.2334 -0.1397; 0.6848 -0.0312 -0.1397 0.9442',
  }),
};

const PENALTIES = [
  { name: 'Plain', gamma: 0 },
  { name: 'Adaptive, γ = ½', gamma: 0.5 },
  { name: 'Adaptive, γ = 1', gamma: 1 },
];

const C = 3;
const REGIMES = [
  { name: '1: λ = 0.3', at: () => 0.3 },
  { name: '2: λ = 1/n', at: (n: number) => 1 / n },
  { name: `3: λ = ${C}/√n`, at: (n: number) => C / Math.sqrt(n) },
  { name: '4: λ = 1/∛n', at: (n: number) => n ** (-1 / 3) },
];

const PATH = ratioSteps(10, 1e-5, 49);
const BATCH = 5;

/** The penalty's default λ, then the values along the curve, then for the plain penalty the regimes. */
function lambdasFor(gamma: number, n: number, curve: number[]): number[] {
  return gamma === 0
    ? [n ** (-1 / 3), ...curve, ...REGIMES.map(({ at }) => at(n))]
    : [n ** (-1 / 2 - gamma / 4), ...curve];
}

export const rankConsistency = defineStudy({
  id: 'rank-consistency',
  name: 'Rank consistency',
  group: 'On generated data',
  summary: 'Does the trace norm find the true rank as the sample grows?',
  question:
    'A matrix W of low rank is measured n times, as z = xᵀW·y plus noise. The trace-norm penalty finds its rank, with an error that vanishes, if one number of the design, ‖Λ‖₂, is below 1, and cannot if it is above. The adaptive penalty needs no such condition. A path can pass through the right rank while far from W, so rank and error are always shown together.',
  citation: 'Bach 2008',
  parameters: {
    design: choice(
      'Design',
      ['both', 'consistent', 'inconsistent', 'own'],
      'Two covariances of x and y, either side of ‖Λ‖₂ = 1; or your own.',
    ),
    ...DESIGN,
    noise: real('Noise', 1, 0.001, 100, 'Its standard deviation.'),
    sizes: {
      type: 'numbers',
      label: 'Sample sizes n',
      default: '100, 1000, 10000, 100000',
      min: 10,
      max: 1e7,
      whole: true,
      help: 'For the replications.',
    },
    replications: whole('Replications', 200, 1, 2000, 'Samples of each size.'),
    lambdas: whole(
      'Values of λ',
      10,
      0,
      50,
      'Along the curves of the replications. 0 leaves those out, which is quicker.',
    ),
    pathSize: whole('n for the paths', 1000, 10, 1e7, 'The paths are those of one sample.'),
  },

  plan({ design, w, sigmaX, sigmaY, noise, sizes, replications, lambdas, pathSize }, { seed, unit }) {
    const chosen =
      design === 'own'
        ? [{ w, sigmaX, sigmaY }]
        : design === 'both'
          ? Object.values(DESIGNS)
          : [DESIGNS[design]];
    const designs = chosen.map((one) => ({ ...one, noise }));
    designs.forEach(checkDesign);
    const unknowns = designs[0].w.flat().length;
    if (Math.min(pathSize, ...sizes) < 2 * unknowns)
      throw new InputError(
        `W has ${unknowns} entries, so every sample size must be at least ${2 * unknowns}.`,
      );
    const curve = ratioSteps(10 ** 0.5, 1e-4, lambdas);
    const theories = designs.map((one) => unit('theory', findTheory, { design: one, seed }));
    const paths = designs.map((one) =>
      PENALTIES.map(({ gamma }) => unit('path', followPath, { design: one, gamma, n: pathSize, seed })),
    );
    const batches = times(Math.ceil(replications / BATCH), (batch) =>
      sizes.map((n) =>
        unit('batch', replicate, {
          designs,
          n,
          curve,
          count: Math.min(BATCH, replications - batch * BATCH),
          seed: seedOf(seed, n, batch),
        }),
      ),
    );

    return () => {
      const tallies = sizes.map((_, s) => arrived(batches.map((batch) => batch[s])));
      const widths = PENALTIES.map(({ gamma }) => lambdasFor(gamma, 1, curve).length);
      const results = theories.flatMap((theory, d): Results[] => {
        const average: Results['average'] = (field, s, penalty, k) => {
          const at = d * sum(widths) + sum(widths.slice(0, penalty)) + k;
          return sum(tallies[s].map((tally) => tally[field][at])) / sum(tallies[s].map(({ count }) => count));
        };
        const typical = Math.hypot(...designs[d].w.flat()) / Math.sqrt(unknowns);
        return theory
          ? [
              {
                ...theory,
                stem: `design-${d + 1}`,
                title: `‖Λ‖₂ = ${theory.norm.toFixed(2)}`,
                typical,
                paths: paths[d],
                average,
              },
            ]
          : [];
      });
      const last = tallies.findLastIndex((done) => done.length > 0);
      return {
        findings: last < 0 ? '' : results.map((one) => conclusion(one, last, sizes[last])).join(' '),
        exhibits: [
          ...results.map((one) => pathFigure(one, pathSize)),
          rankTable(results, sizes),
          ...(lambdas > 0 ? results.map((one) => replicationFigure(one, sizes, curve)) : []),
          regimeFigure(results, sizes, 1 + lambdas),
        ],
      };
    };
  },
});

function findTheory({ design, seed }: { design: BilinearDesign; seed: number }): Theory {
  return theoryOf(design, C, new Random(seed, 'start'));
}

/** Newton's method serves the plain penalty too, since gradient steps crawl on a badly conditioned design. */
function estimates({ w: truth }: BilinearDesign, loss: Loss, gamma: number, lambdas: number[]): Estimate[] {
  const problem = new AdaptiveProblem(loss, gamma);
  const found = new Map<number, Estimate>();
  for (const lambda of new Set(lambdas)) {
    const { w } = problem.solve(lambda);
    const singularValues = scoped(() => Array.from(svd(fromValues(w, truth.length, truth[0].length)).values));
    const rank = singularValues.filter((value) => value > 1e-6 * problem.scale).length;
    found.set(lambda, { singularValues, rank, error: relativeError(w, truth.flat()) });
  }
  return lambdas.flatMap((lambda) => found.get(lambda) ?? []);
}

interface Estimate {
  singularValues: number[];
  rank: number;
  error: number;
}

type Path = Record<'values' | 'ranks' | 'errors', number[]>;

function followPath({
  design,
  gamma,
  n,
  seed,
}: {
  design: BilinearDesign;
  gamma: number;
  n: number;
  seed: number;
}): Path {
  const moments = drawMoments(design.w.length, design.w[0].length, n, new Random(seed, 'sample'));
  const found = estimates(design, lossOf(design, moments, n), gamma, PATH);
  return {
    values: rounded(found.flatMap(({ singularValues }) => singularValues)),
    ranks: found.map(({ rank }) => rank),
    errors: rounded(found.map(({ error }) => error)),
  };
}

interface Batch {
  designs: BilinearDesign[];
  n: number;
  curve: number[];
  count: number;
  seed: number;
}

/** Totals over the batch, for each design, then penalty, then λ. The designs share their random draws. */
function replicate({ designs, n, curve, count, seed }: Batch): {
  count: number;
  right: number[];
  errors: number[];
} {
  const random = new Random(seed, 'sample');
  const ranks = designs.map(({ w }) => rankOf(w));
  const samples = times(count, () =>
    scoped(() => {
      const moments = drawMoments(designs[0].w.length, designs[0].w[0].length, n, random);
      return designs.flatMap((design, d) => {
        const loss = lossOf(design, moments, n);
        const found = PENALTIES.flatMap(({ gamma }) =>
          estimates(design, loss, gamma, lambdasFor(gamma, n, curve)),
        );
        return found.map(({ rank, error }) => ({ right: Number(rank === ranks[d]), error }));
      });
    }),
  );
  const total = (field: 'right' | 'error'): number[] =>
    samples[0].map((_, k) => sum(samples.map((sample) => sample[k][field])));
  return { count, right: total('right'), errors: rounded(total('error')) };
}

/** All that is known of one design so far. */
interface Results extends Theory {
  stem: string;
  title: string;
  /** The root mean square of W. */
  typical: number;
  paths: (Path | undefined)[];
  /** At a sample size, a penalty and a place in `lambdasFor`. The errors are relative. */
  average: (field: 'right' | 'errors', size: number, penalty: number, lambda: number) => number;
}

const SHARE = { label: 'Share with the true rank', min: 0, max: 1 };
const LAMBDA = { label: 'λ', log: true, reversed: true };

function conclusion({ title, average }: Results, s: number, n: number): string {
  const [plain, ...adaptive] = PENALTIES.map((_, p) => ({
    right: percent(average('right', s, p, 0)),
    error: shown(average('errors', s, p, 0), 2),
  }));
  return `With ${title} and n = ${shown(n)}, the plain penalty finds the rank in ${plain.right} of samples, with relative error ${plain.error}; the adaptive ones in ${listed(adaptive.map(({ right }) => right))}, with ${listed(adaptive.map(({ error }) => error))}.`;
}

function pathFigure({ stem, title, paths, singularValues, rank }: Results, n: number): Exhibit {
  const size = singularValues.length;
  const x = { ...LAMBDA, min: 1e-5, max: 10 };
  const stretches = paths.map((path) => stretchesOf(path?.ranks.map((found) => found === rank) ?? []));
  const marks = stretches.map((found) =>
    found.map(([from, to]) => ({ axis: 'x' as const, at: PATH[from], to: PATH[to], colour: 2 })),
  );
  const decades = paths.map(
    (path) => ((path?.ranks.filter((found) => found === rank).length ?? NaN) * 6) / (PATH.length - 1),
  );
  const values = PENALTIES.map(({ name }, p): Plot => ({
    title: name,
    x,
    y: { label: 'Singular values', min: 0 },
    marks: marks[p],
    series: [
      ...times(size, (k) => ({
        name: 'Estimate',
        x: PATH,
        y: PATH.map((_, at) => paths[p]?.values[at * size + k] ?? NaN),
        colour: 0,
      })),
      ...singularValues.slice(0, rank).map((value) => ({
        name: 'Truth',
        x: [10, 1e-5],
        y: [value, value],
        colour: 'ink' as const,
        line: 'dotted' as const,
      })),
    ],
  }));
  const errors = PENALTIES.map((_, p): Plot => ({
    x,
    y: { label: 'Relative error', min: 0, max: 1 },
    marks: marks[p],
    series: [{ name: 'Error', x: PATH, y: PATH.map((_, at) => paths[p]?.errors[at] ?? NaN), colour: 1 }],
  }));
  const widths = decades.every((count) => count >= 0)
    ? `: ${listed(decades.map((count) => count.toFixed(1)))} decades of λ`
    : '';
  return {
    name: `paths-${stem}`,
    caption: `One sample of ${shown(n)} measurements. Shaded where the rank is ${rank}, as it should be${widths}.`,
    figure: { title: `Paths, ${title}`, panels: [...values, ...errors], columns: 3 },
  };
}

/** The first and last place of each run of true values. */
function stretchesOf(flags: boolean[]): [from: number, to: number][] {
  const ends = flags.flatMap((flag, k) => (flag && !flags[k + 1] ? [k] : []));
  return flags.flatMap((flag, k) => (flag && !flags[k - 1] ? [k] : [])).map((from, k) => [from, ends[k]]);
}

function rankTable(results: Results[], sizes: number[]): Exhibit {
  const cell = (value: number, text: string): Cell => (Number.isNaN(value) ? NaN : { value, text });
  return {
    name: 'table',
    caption:
      'The share of samples with the true rank, and the mean relative error, at the default λ: n^(−1/3) for the plain penalty, and n^(−1/2 − γ/4) for the adaptive.',
    table: {
      columns: [
        '‖Λ‖₂',
        'n',
        ...['Plain', 'γ = ½', 'γ = 1'].flatMap((name) => [`${name}: rank`, `${name}: error`]),
      ],
      rows: results.flatMap(({ norm, average }) =>
        sizes.map((n, s) => [
          cell(norm, norm.toFixed(2)),
          n,
          ...PENALTIES.flatMap((_, p) => {
            const [right, error] = [average('right', s, p, 0), average('errors', s, p, 0)];
            return [cell(right, right.toFixed(2)), cell(error, error.toFixed(3))];
          }),
        ]),
      ),
    },
  };
}

function replicationFigure(
  { stem, title, average, typical }: Results,
  sizes: number[],
  curve: number[],
): Exhibit {
  const panels = (['right', 'errors'] as const).flatMap((field) =>
    PENALTIES.map(({ name }, p): Plot => ({
      title: field === 'right' ? name : undefined,
      x: LAMBDA,
      y: field === 'right' ? SHARE : { label: 'Mean RMS error', log: true },
      series: sizes.map((n, s) => ({
        name: `n = ${shown(n)}`,
        x: curve,
        y: curve.map((_, k) => average(field, s, p, 1 + k) * (field === 'right' ? 1 : typical)),
      })),
    })),
  );
  return {
    name: `replications-${stem}`,
    caption: 'A useful λ has both the true rank, above, and a small error, below.',
    figure: { title: `Replications, ${title}`, panels, columns: 3 },
  };
}

function regimeFigure(results: Results[], sizes: number[], first: number): Exhibit {
  const panels = results.flatMap(({ title, average, limit }) =>
    (['right', 'errors'] as const).map((field): Plot => ({
      title,
      x: { label: 'n', log: true },
      y: field === 'right' ? SHARE : { label: 'Mean relative error', log: true },
      series: [
        ...REGIMES.map(({ name }, k) => ({
          name,
          x: sizes,
          y: sizes.map((_, s) => average(field, s, 0, first + k)),
          points: 'markers' as const,
        })),
        ...(field === 'right'
          ? [
              {
                name: 'Limit of regime 3',
                x: sizes,
                y: sizes.map(() => limit),
                colour: 2,
                line: 'dotted' as const,
              },
            ]
          : []),
      ],
    })),
  );
  return {
    name: 'regimes',
    caption:
      'The plain penalty, with λ falling in four ways. Theory: in 1 the error stays; in 2 the rank is lost; in 3 it is found with some fixed chance; in 4 it is found for certain if ‖Λ‖₂ < 1, and never if ‖Λ‖₂ > 1.',
    figure: { title: 'Four regimes', panels, columns: 2 },
  };
}
