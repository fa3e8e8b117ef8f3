/** Where gradient descent on f(X) = ½‖P(XXᵀ − M)‖² + λ·R(X) ends, from many random starts (Ge, Lee and Ma 2016). */
import { scoped } from '../engine/engine';
import type { Plot, Series } from '../figure';
import { symmetricEigen } from '../linalg/eigen';
import { fromValues, type Matrix, tabulate, transposed } from '../linalg/matrix';
import { multiply } from '../linalg/multiply';
import { combine, dot } from '../linalg/vectors';
import { iterate } from '../methods/driver';
import { descend } from '../methods/factorised/factor-gd';
import { Landscape } from '../methods/factorised/landscape';
import { knownMatrix } from '../problem/problem';
import { Random } from '../random';
import { asMatrixData } from './fit';
import {
  arrived,
  evenSteps,
  mean,
  percent,
  ratioSteps,
  relativeError,
  rounded,
  seedOf,
  sentences,
  shown,
  times,
} from './numbers';
import { real, whole } from './parameters';
import { defineStudy, type Exhibit } from './study';

const LIMITS = { tol: 1e-8, maxIterations: 5000 };
const RECOVERED = 1e-4;
/** The slice's axes, in units of ‖z‖. */
const SLICE = evenSteps(-1.5, 1.5, 41);
const [SLICE_PATHS, SLICE_STEPS] = [8, 300];
const MOST_CURVES = 40;
const BATCH = 10;

export const noSpuriousMinima = defineStudy({
  id: 'no-spurious-minima',
  name: 'No spurious minima',
  group: 'On generated data',
  summary: 'Does descent on the factors reach the truth from any start?',
  question:
    'Fitting XXᵀ to the known entries of M = ZZᵀ is not a convex problem, yet with enough random entries every local minimum is the truth. Gradient descent is started from many random points, and the Hessian is checked wherever it stops. With too few entries, or badly placed ones, false minima do exist.',
  citation: 'Ge, Lee and Ma 2016',
  parameters: {
    size: whole('Size d', 40, 6, 150, 'M is d × d and symmetric.'),
    rank: whole('Rank r', 2, 1, 5, 'The slice is always of rank 1.'),
    known: real('Share known', 0.5, 0.02, 1, 'The chance that an entry and its mirror image are known.'),
    starts: whole('Starts', 100, 1, 2000, 'For this problem, and as many for the counter-example.'),
    trials: whole('Trials', 20, 1, 500, 'Problems for each share known, in the last figure.'),
  },

  plan({ size, rank, known, starts, trials }, { seed, unit }) {
    const problem = { size, rank, known, seed };
    const batches = times(Math.ceil(starts / BATCH), (k) => ({
      from: k * BATCH,
      to: Math.min(starts, (k + 1) * BATCH),
    }));
    const slices = [...new Set([1, known])].map((share) => ({
      share,
      slice: unit('slice', cutSlice, { size, rank: 1, known: share, seed }),
    }));
    const ends = batches.map((batch) => unit('starts', descendFrom, { problem, seed, ...batch }));
    const counter = batches.map((batch) => unit('counter-example', descendFrom, { seed, ...batch }));
    const shares = ratioSteps(0.04, 0.64, 9);
    const sparse = times(trials, (trial) =>
      unit('shares', tryShares, { size, rank, shares, seed: seedOf(seed, trial) }),
    );

    return () => {
      const [main, bad] = [ends, counter].map((done) => arrived(done).flatMap(unpack));
      const fates = shares.map((_, s) => arrived(sparse).map(({ fates: found }) => found[s]));
      const count = (found: End[], fate: Fate): End[] => found.filter((end) => fateOf(end) === fate);
      const spurious = count(bad, 'A false minimum');
      const least = (found: End[]): string => shown(Math.min(...found.map(({ beyond }) => beyond)));
      return {
        findings: sentences(
          main.length > 0 &&
            `${count(main, 'The truth').length} of ${main.length} starts reached the truth, and ${count(main, 'A false minimum').length} a false minimum; the smallest Hessian eigenvalue at any end${rank > 1 ? ', rotations aside,' : ''} was ${least(main)}.`,
          bad.length > 0 &&
            `In the counter-example ${spurious.length} of ${bad.length} stopped at a false minimum${spurious.length > 0 ? `, with f = ${shown(Math.min(...spurious.map(({ objective }) => objective)), 4)} and smallest eigenvalue ${least(spurious)}` : ''}.`,
        ),
        exhibits: [
          {
            name: 'slice',
            caption:
              'The objective f divided by the share known p, for rank 1, on the plane through the truth z and a random direction. The descents, in short steps, start in the plane and are projected onto it. The minima are at ±z, and 0 is a saddle. A slice illustrates; it proves nothing.',
            figure: { panels: slices.map(({ share, slice }) => slicePlot(share, slice)) },
          },
          endsFigure(
            'starts',
            `${percent(known)} known`,
            main,
            rank > 1
              ? 'Rotating X leaves f as it is, which makes r(r − 1)/2 eigenvalues 0 at any solution; the next one is shown.'
              : '',
          ),
          endsFigure(
            'counter-example',
            'Counter-example',
            bad,
            'M is the 6 × 6 matrix of ones, known on two diagonal blocks and one pair of entries between them.',
          ),
          {
            name: 'sampling',
            caption:
              'One start on each of many problems. Another exact fit matches the known entries but is not the truth, because they are too few to determine it.',
            figure: {
              panels: [
                {
                  title: 'Where descent ends, as the entries grow fewer',
                  x: { label: 'Share known', log: true, ticks: [0.04, 0.08, 0.16, 0.32, 0.64] },
                  y: { label: 'Share of the problems', min: 0, max: 1 },
                  series: FATES.map((name, k) => ({
                    name,
                    x: shares,
                    y: fates.map((found) => mean(found.map((fate) => Number(fate === k)))),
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

const FATES = ['The truth', 'A false minimum', 'Another exact fit', 'Still descending'] as const;
type Fate = (typeof FATES)[number];

interface End {
  objective: number;
  /** The objective over that at X = 0. */
  misfit: number;
  error: number;
  converged: number;
  /** The Hessian's smallest eigenvalue after those of the rotations. */
  beyond: number;
  curve: number[];
}

function fateOf({ error, misfit, converged }: Pick<End, 'error' | 'misfit' | 'converged'>): Fate {
  if (error < RECOVERED) return 'The truth';
  if (misfit < RECOVERED ** 2) return 'Another exact fit';
  return converged ? 'A false minimum' : 'Still descending';
}

type Problem = Record<'size' | 'rank' | 'known' | 'seed', number>;

interface Instance {
  landscape: Landscape;
  z: Matrix;
}

function instanceOf(z: Matrix, isKnown: (i: number, j: number) => boolean, lambda?: number): Instance {
  const size = z.rows;
  const data = asMatrixData(multiply(z, transposed(z), { symmetric: true }).data, size, size);
  for (let i = 0; i < size; i++)
    for (let j = 0; j <= i; j++)
      if (!isKnown(i, j)) data.values[i * size + j] = data.values[j * size + i] = NaN;
  return { landscape: new Landscape(knownMatrix(data), z.cols, true, { lambda }), z };
}

function randomInstance({ size, rank, known, seed }: Problem): Instance {
  const random = new Random(seed, 'sample');
  const z = tabulate(size, rank, () => random.normal() / Math.sqrt(size));
  // The first entry is always known, so that there is something to fit.
  return instanceOf(z, (i) => random.uniform() < known || i === 0);
}

function counterExample(): Instance {
  return instanceOf(
    tabulate(6, 1, () => 1),
    (i, j) => i < 3 === j < 3 || (i === 3 && j === 2),
    0,
  );
}

/** Moves X to where descent ends. */
function settle({ landscape, z }: Instance, x: Matrix, random: Random): Omit<End, 'beyond'> {
  const atZero = landscape.value(tabulate(x.rows, x.cols, () => 0));
  const curve = [landscape.value(x)];
  let converged = 0;
  for (const step of iterate(descend(landscape, x, LIMITS.tol, random), LIMITS)) {
    curve.push(step.objective ?? NaN);
    converged = Number(step.residual <= LIMITS.tol);
  }
  const [fitted, truth] = [x, z].map((factor) => multiply(factor, transposed(factor)).data);
  const objective = landscape.value(x);
  return { objective, misfit: objective / atZero, error: relativeError(fitted, truth), converged, curve };
}

function randomStart({ landscape: { size, rank, scale } }: Instance, random: Random): Matrix {
  return tabulate(size, rank, () => (random.normal() * scale) / Math.sqrt(size * rank));
}

/** Largest first, at the point last valued. */
function hessianValues(landscape: Landscape, x: Matrix): Float64Array {
  const unknowns = x.rows * x.cols;
  const hessian = tabulate(unknowns, unknowns, () => 0);
  for (let k = 0; k < unknowns; k++) {
    scoped(() => {
      const direction = tabulate(x.rows, x.cols, (i, j) => Number(i * x.cols + j === k));
      hessian.data.set(landscape.curvature(x, direction).data, k * unknowns);
    });
  }
  return symmetricEigen(hessian).values;
}

type Ends = Record<Exclude<keyof End, 'curve'> | 'curves' | 'lengths', number[]>;

/** Without a problem, on the counter-example. */
function descendFrom({
  problem,
  from,
  to,
  seed,
}: {
  problem?: Problem;
  from: number;
  to: number;
  seed: number;
}): Ends {
  const instance = problem ? randomInstance(problem) : counterExample();
  const { rank } = instance.landscape;
  const ends = times(to - from, (k): End =>
    scoped(() => {
      const random = new Random(seedOf(seed, from + k), 'start');
      const x = randomStart(instance, random);
      const end = settle(instance, x, random);
      const values = hessianValues(instance.landscape, x);
      const curve = from + k < MOST_CURVES ? end.curve.slice(0, 300) : [];
      return { ...end, curve, beyond: values[values.length - 1 - (rank * (rank - 1)) / 2] };
    }),
  );
  const all = (field: Exclude<keyof End, 'curve'>): number[] => ends.map((end) => end[field]);
  return {
    ...{
      objective: all('objective'),
      misfit: all('misfit'),
      error: all('error'),
      converged: all('converged'),
      beyond: all('beyond'),
    },
    curves: rounded(
      ends.flatMap(({ curve }) => curve),
      3,
    ),
    lengths: ends.map(({ curve }) => curve.length),
  };
}

function unpack({ objective, misfit, error, converged, beyond, curves, lengths }: Ends): End[] {
  let at = 0;
  return lengths.map((length, k) => ({
    ...{
      objective: objective[k],
      misfit: misfit[k],
      error: error[k],
      converged: converged[k],
      beyond: beyond[k],
    },
    curve: curves.slice(at, (at += length)),
  }));
}

function tryShares({ shares, ...problem }: Omit<Problem, 'known'> & { shares: number[] }): {
  fates: number[];
} {
  const random = new Random(problem.seed, 'start');
  const fateAt = (known: number): Fate => {
    const instance = randomInstance({ ...problem, known });
    return fateOf(settle(instance, randomStart(instance, random), random));
  };
  return { fates: shares.map((known) => FATES.indexOf(scoped(() => fateAt(known)))) };
}

type Slice = Record<'values' | 'along' | 'across', number[]>;

/** The paths follow each other in `along` and `across`, with a NaN after each. */
function cutSlice(problem: Problem): Slice {
  const instance = randomInstance(problem);
  const { landscape } = instance;
  const z = instance.z.data;
  const squares = dot(z, z);
  const random = new Random(problem.seed, 'start');
  const raw = z.map(() => random.normal());
  const apart = raw.map((value, k) => value - (dot(raw, z) / squares) * z[k]);
  const side = apart.map((value) => value * Math.sqrt(squares / dot(apart, apart)));
  const pointAt = (a: number, b: number): Matrix =>
    fromValues(
      z.map((value, k) => a * value + b * side[k]),
      z.length,
      1,
    );
  const values = SLICE.flatMap((b) =>
    SLICE.map((a) => scoped(() => landscape.value(pointAt(a, b))) / landscape.density),
  );
  const [along, across] = [[], []] as number[][];
  for (let k = 0; k < SLICE_PATHS; k++) {
    const angle = (2 * Math.PI * (k + 0.5)) / SLICE_PATHS;
    const x = pointAt(1.35 * Math.cos(angle), 1.35 * Math.sin(angle));
    const note = (): void => {
      const [a, b] = [z, side].map((axis) => dot(x.data, axis) / squares);
      if (Math.hypot(a - along[along.length - 1], b - across[across.length - 1]) < 0.02) return;
      along.push(a);
      across.push(b);
    };
    // Short steps of one length follow the slope, where the solver's long ones would zigzag.
    for (let step = 0; step < SLICE_STEPS; step++) {
      note();
      landscape.value(x);
      scoped(() =>
        combine(x.data, [1, x.data], [-0.03 / (landscape.density * squares), landscape.gradient(x).data]),
      );
    }
    along.push(NaN);
    across.push(NaN);
  }
  return { values: rounded(values, 4), along: rounded(along, 3), across: rounded(across, 3) };
}

function slicePlot(share: number, slice: Slice | undefined): Plot {
  const { values = [], along = [], across = [] } = slice ?? {};
  const starts = along.flatMap((_, k) => (k === 0 || Number.isNaN(along[k - 1]) ? [k] : []));
  return {
    title: share === 1 ? 'Everything known' : `${percent(share)} known`,
    x: { label: 'Along z' },
    y: { label: 'Across z' },
    heat: slice && { x: SLICE, y: SLICE, values, scale: { label: 'f / p', log: true, min: 0.01, max: 10 } },
    series: [
      { name: 'Descent', x: along, y: across, colour: 'white' },
      {
        name: 'Start',
        x: starts.map((k) => along[k]),
        y: starts.map((k) => across[k]),
        colour: 'white',
        line: 'none',
      },
      { name: 'Truth, ±z', x: [-1, 1], y: [0, 0], colour: 1, line: 'none' },
    ],
  };
}

function endsFigure(name: string, title: string, ends: End[], note: string): Exhibit {
  const colourOf = (end: End): number => FATES.indexOf(fateOf(end));
  const curves = ends.filter(({ curve }) => curve.length > 0);
  const clouds = FATES.map((fate, colour): Series => {
    const found = ends.filter((end) => fateOf(end) === fate);
    return {
      name: `${fate} (${found.length})`,
      x: found.map(({ error }) => Math.max(error, 1e-16)),
      y: found.map(({ beyond }) => beyond),
      colour,
      line: 'none',
    };
  });
  return {
    name,
    caption: sentences(
      `Up to ${MOST_CURVES} of the descents, and where all of them end. An eigenvalue above 0 proves a minimum, and one below 0 a saddle.`,
      note,
    ),
    figure: {
      title,
      panels: [
        {
          x: { label: 'Iteration' },
          y: { label: 'Objective f', log: true },
          series: curves.map((end) => ({
            x: end.curve.map((_, k) => k),
            y: end.curve,
            colour: colourOf(end),
            opacity: 0.35,
          })),
        },
        {
          x: { label: 'Relative error at the end', log: true, min: 1e-10, max: 10 },
          y: { label: 'Smallest Hessian eigenvalue' },
          marks: [{ axis: 'y', at: 0 }],
          series: clouds.filter(({ x }) => x.length > 0),
        },
      ],
    },
  };
}
