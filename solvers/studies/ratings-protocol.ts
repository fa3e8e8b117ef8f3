/** The test of Shi and Yu (2011): mean absolute error per user against the rank of the fit. */
import { scoped } from '../engine/engine';
import { InputError } from '../errors';
import type { Series } from '../figure';
import { sum } from '../linalg/vectors';
import { EFFORTS } from '../methods/auto/effort';
import { ProximalSteps } from '../methods/convex/proximal';
import { iterate } from '../methods/driver';
import type { Step } from '../methods/method';
import { choice, type Params } from '../methods/parameters';
import { type Entries, entriesAt, matrixShape, placesWhere, type SparseData } from '../problem/data';
import { evaluate, predictEntries } from '../problem/result';
import { extent, type Extent } from '../problem/statistics';
import { Random } from '../random';
import { run } from '../run';
import { planOf } from './fit';
import {
  arrived,
  listed,
  lowest,
  percent,
  rounded,
  seedOf,
  sentences,
  shown,
  times,
  withBars,
} from './numbers';
import { real, whole } from './parameters';
import { defineStudy, type Inputs } from './study';

const [SVT_STEPS, APG_STEPS] = [300, 30];
/** APG's penalty starts just below that at which the fit is 0, and falls by this ratio. */
const PENALTY_RATIO = 0.8;
const PENALTIES = 20;

export const ratingsProtocol = defineStudy({
  id: 'ratings-protocol',
  name: 'Ratings protocol',
  group: 'On your own data',
  summary: 'Error per user against rank, beside guessing and Auto.',
  question:
    'Most of the known ratings are hidden, and the rest are completed by the two trace-norm methods, at every rank along their paths. The error is averaged over each user’s hidden ratings, and then over the users. At which rank is each method best, and does it beat guessing, the mean of each column, and Auto? Rows must be users.',
  citation: 'Shi and Yu 2011',
  takes: { what: 'dataset', kinds: ['ratings', 'table', 'tensor'], example: 'ratings' },
  parameters: {
    hidden: real('Share hidden', 0.7, 0.01, 0.99, 'Of the known ratings, at random.'),
    repeats: whole('Repeats', 10, 1, 100, 'Each hides other ratings.'),
    maxRank: whole('Highest rank', 100, 2, 400, 'Each path ends once it has reached this.'),
    centre: choice(
      'Centring',
      ['none', 'mean'],
      'Whether SVT and APG get the raw ratings, or their differences from the overall mean.',
    ),
    effort: { ...choice('Auto’s effort', EFFORTS, 'Auto runs once for each repeat.'), default: 'quick' },
  },

  plan({ hidden, repeats, maxRank, centre, effort }, { seed, sources: [{ name }], unit }) {
    const rounds = times(repeats, (repeat) => {
      const split = { hidden, seed: seedOf(seed, repeat) };
      const path = { ...split, maxRank, centred: centre === 'mean' };
      return {
        baselines: unit('baselines', tryBaselines, split),
        apg: unit('apg', followApg, path),
        svt: unit('svt', followSvt, path),
        auto: unit('auto', tryAuto, { ...split, effort }),
      };
    });

    return () => {
      const paths = (['svt', 'apg'] as const).map((id) => ({
        name: id.toUpperCase(),
        ...byRank(arrived(rounds.map((round) => round[id]))),
      }));
      const baselines = arrived(rounds.map((round) => round.baselines));
      const levels = [
        { name: 'Random guessing', errors: baselines.map(({ guessing }) => guessing) },
        { name: 'Column means', errors: baselines.map(({ means }) => means) },
        { name: 'Auto', errors: arrived(rounds.map(({ auto }) => auto?.error)) },
      ].map((level) => ({ ...level, ...withBars([level.errors]) }));
      const ends = [0, Math.max(1, ...paths.flatMap(({ x }) => x))];
      const series: Series[] = [
        ...paths.map((path) => ({ ...path, points: 'markers' as const })),
        ...levels.map(({ name: label, y: [error] }, k) => ({
          name: label,
          x: ends,
          y: [error, error],
          colour: (['muted', 'ink', 2] as const)[k],
          line: 'dashed' as const,
        })),
      ];
      const bests = paths.flatMap((path) => {
        const at = lowest(path.y);
        return at < 0
          ? []
          : [
              {
                name: path.name,
                rank: path.x[at],
                error: path.y[at],
                spread: path.y[at] - (path.low?.[at] ?? NaN),
              },
            ];
      });
      const known = levels.filter(({ errors }) => errors.length > 0);
      const worst = Math.max(...paths.flatMap(({ y }) => y));
      const x = { label: 'Rank of the fit', min: 0 };
      const y = { label: 'Mean absolute error per user' };
      return {
        findings: sentences(
          bests.length > 0 &&
            `${listed(bests.map((best) => `${best.name} is best at rank ${best.rank} (${shown(best.error, 4)})`))}.`,
          known.length > 0 &&
            `The error is ${listed(known.map((level) => `${shown(level.y[0], 4)} for ${level.name === 'Auto' ? 'Auto' : level.name.toLowerCase()}`))}.`,
          bests.length === 2 &&
            baselines.length > 0 &&
            (worst < levels[0].y[0]
              ? 'Both paths beat guessing at every rank.'
              : 'At some ranks a path is worse than guessing.'),
        ),
        exhibits: [
          {
            name: 'error-against-rank',
            caption: `${percent(hidden)} of the ratings hidden; bars are one standard deviation over the repeats. SVT’s path is its iterations, and APG’s a falling λ. Guesses are uniform over the range of the ratings, to which all predictions are clipped.`,
            figure: {
              title: name,
              panels: [
                {
                  title: 'Beside guessing',
                  x,
                  y: { ...y, min: 0 },
                  series: series.map(({ points: _points, low: _low, high: _high, ...line }) => line),
                },
                {
                  title: 'In detail',
                  x,
                  y,
                  series: series.flatMap((line, k) => (k === paths.length ? [] : [{ colour: k, ...line }])),
                },
              ],
            },
          },
          {
            name: 'best',
            caption: `The best rank is picked on the hidden ratings, which flatters SVT and APG. Auto, at ${effort} effort, never sees them.`,
            table: {
              columns: ['Method', 'Best rank', 'Error', 'Deviation'],
              rows: [
                ...bests.map(({ name: label, rank, error, spread }) => [
                  label,
                  rank,
                  error,
                  { value: spread, text: spread >= 0 ? shown(spread, 2) : '–' },
                ]),
                ...known.map(({ name: label, y: [error], low }) => {
                  const spread = error - (low?.[0] ?? NaN);
                  return [label, NaN, error, { value: spread, text: spread >= 0 ? shown(spread, 2) : '–' }];
                }),
              ],
            },
          },
        ],
      };
    };
  },
});

interface Path {
  ranks: number[];
  errors: number[];
}

/** Each repeat reaches its own ranks, so they are joined by straight lines, and compared where all of them reach. */
function byRank(paths: Path[]): ReturnType<typeof withBars> & { x: number[] } {
  const top = Math.min(...paths.map(({ ranks }) => ranks[ranks.length - 1]));
  const usual = (rank: number): boolean =>
    rank <= 6 || rank === top || rank % (rank <= 20 ? 2 : rank <= 40 ? 5 : 10) === 0;
  const x = paths.length > 0 ? times(Math.min(top, 400) + 1, (rank) => rank).filter(usual) : [];
  const at = ({ ranks, errors }: Path, rank: number): number => {
    const k = ranks.findIndex((reached) => reached >= rank);
    return k === 0
      ? errors[0]
      : errors[k] + ((errors[k - 1] - errors[k]) * (ranks[k] - rank)) / (ranks[k] - ranks[k - 1]);
  };
  return { x, ...withBars(x.map((rank) => paths.map((path) => at(path, rank)))) };
}

interface SplitArgs {
  hidden: number;
  seed: number;
}

interface Split {
  training: SparseData;
  held: Entries;
  range: Extent;
  /** The mean over the users of their mean of `error`, which is given each held rating's place. */
  perUser: (error: (place: number) => number) => number;
  judge: (predicted: Float64Array) => number;
}

function splitOf({ hidden, seed }: SplitArgs, { sources: [{ data, unusable, name }] }: Inputs): Split {
  if (data.shape.length > 2)
    throw new InputError(`The ratings protocol needs a matrix, but ${name} has ${data.shape.length} axes.`);
  const known = placesWhere(
    data.values.length,
    (place) => !Number.isNaN(data.values[place]) && !unusable?.[place],
  );
  const count = Math.round(hidden * known.length);
  if (count < 1 || known.length - count < 10)
    throw new InputError(`${name} has too few ratings to hide ${percent(hidden)} of them.`);
  const isHeld = new Uint8Array(known.length);
  new Random(seed, 'mask').choose(count, known.length, (k) => (isHeld[k] = 1));
  const [kept, held] = [0, 1].map((flag) =>
    entriesAt(
      data,
      placesWhere(known.length, (k) => isHeld[k] === flag).map((k) => known[k]),
    ),
  );
  const counts = new Float64Array(matrixShape(data.shape)[0]);
  for (const row of held.rows) counts[row]++;
  const users = sum(counts.map(Math.sign));
  const range = extent(kept);
  const perUser: Split['perUser'] = (error) => {
    let total = 0;
    for (let place = 0; place < count; place++) total += error(place) / counts[held.rows[place]];
    return total / users;
  };
  const middle = sum(kept.values) / kept.values.length;
  const clipped = (value: number): number =>
    Number.isNaN(value) ? middle : Math.min(range.high, Math.max(range.low, value));
  return {
    training: { layout: 'sparse', kind: 'ratings', shape: data.shape, ...kept },
    ...{ held, range, perUser },
    judge: (predicted) => perUser((place) => Math.abs(clipped(predicted[place]) - held.values[place])),
  };
}

function errorOf(method: string, params: Params, { training, held, judge }: Split, seed: number): number {
  return judge(
    predictEntries(run({ data: training, settings: { method, params, scale: 'auto', seed } }).result, held),
  );
}

function tryBaselines(args: SplitArgs, inputs: Inputs): { guessing: number; means: number } {
  const split = splitOf(args, inputs);
  const { low, high } = split.range;
  const random = new Random(args.seed, 'sample');
  const guesses = split.held.values.map(() => low + (high - low) * random.uniform());
  return { guessing: split.judge(guesses), means: errorOf('column-mean', {}, split, args.seed) };
}

function tryAuto(args: SplitArgs & { effort: string }, inputs: Inputs): { error: number } {
  return { error: errorOf('auto', { effort: args.effort }, splitOf(args, inputs), args.seed) };
}

type PathArgs = SplitArgs & { maxRank: number; centred: boolean };

/** Scores each fit whose rank is over a tenth above the last one scored, from rank 0 until `maxRank`. */
function follow(
  args: PathArgs,
  inputs: Inputs,
  fits: (training: SparseData) => Iterable<Pick<Step, 'rank' | 'model'>>,
): Path {
  const { training, held, judge } = splitOf(args, inputs);
  const offset = args.centred ? sum(training.values) / training.values.length : 0;
  const highest = Math.min(args.maxRank, ...training.shape);
  const [ranks, errors] = [[0], [judge(held.values.map(() => offset))]];
  for (const { rank = 0, model } of fits({
    ...training,
    values: training.values.map((value) => value - offset),
  })) {
    if (rank < Math.min(highest, Math.floor(1.1 * ranks[ranks.length - 1]) + 1)) continue;
    ranks.push(rank);
    errors.push(scoped(() => judge(evaluate(model(), held).map((value) => value + offset))));
    if (rank >= highest) break;
  }
  return { ranks, errors: rounded(errors, 6) };
}

/** The published iteration, with a step that is sure to converge. */
function followSvt(args: PathArgs, inputs: Inputs): Path {
  return follow(args, inputs, (training) => {
    const { solve, params } = planOf(
      training,
      'svt',
      { step: 1.9, momentum: 0, maxIterations: SVT_STEPS },
      args.seed,
    );
    return iterate(solve(training), params);
  });
}

/** Each penalty starts from the last one's solution, and is left once the objective has all but stopped falling. */
function followApg(args: PathArgs, inputs: Inputs): Path {
  return follow(args, inputs, function* (training) {
    const steps = new ProximalSteps(training, args.seed);
    for (let k = 1; k <= PENALTIES; k++) {
      const lambda = (steps.largestPenalty || 1) * PENALTY_RATIO ** k;
      for (let count = 0; count < APG_STEPS; count++) {
        const before = steps.current.objective(lambda);
        const after = steps.propose(lambda, count / (count + 3), 1, true).objective(lambda);
        steps.accept();
        if (count > 1 && before - after < 1e-4 * after) break;
      }
      yield steps.step(lambda, 0, 0);
    }
  });
}
