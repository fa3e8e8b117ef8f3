/** Problems on which the trace norm converges to a wrong answer (Shi and Yu 2011; Liu et al. 2013). */
import { scoped } from '../engine/engine';
import { InputError } from '../errors';
import type { Cell, Picture, Plot } from '../figure';
import { fromValues } from '../linalg/matrix';
import { svd } from '../linalg/svd';
import { numericalRank, sum } from '../linalg/vectors';
import { type DenseData, entriesAt, peakOf } from '../problem/data';
import { predictAll, range } from '../problem/result';
import { Random } from '../random';
import { type Outcome, run } from '../run';
import { studyRank } from '../trust/low-rank';
import { matrixView } from '../trust/matrix-view';
import { breakTies } from '../trust/tie-break';
import { standingsAt, studyUniqueness } from '../trust/uniqueness';
import { LEVELS } from '../trust/verdict';
import { asMatrixData, everyEntry, fit } from './fit';
import {
  arrived,
  evenSteps,
  listed,
  mean,
  percent,
  relativeError,
  rounded,
  seedOf,
  sentences,
  shown,
  times,
} from './numbers';
import { real, whole } from './parameters';
import { flag, thumbnail } from './pictures';
import { defineStudy, type Exhibit, type Inputs } from './study';

const SPIKE_SHAPE = [3, 4] as const;
const SPIKE_COUNTS = times(SPIKE_SHAPE[0] * SPIKE_SHAPE[1], (k) => k + 1);
const COLUMN_TRUTH = [1, 2, 3].map((row) => [1, 2, 3, 4].map((col) => row * col));
const SCENES = {
  stripes: 'A small hole, and missing rows',
  emblem: 'An emblem inside the hole',
  photograph: 'A photograph with a hole',
};
const SOLVERS = { halrtc: 'HaLRTC', auto: 'Auto' };
type Scene = keyof typeof SCENES;

export const traceNormFailures = defineStudy({
  id: 'trace-norm-failures',
  name: 'Where the trace norm fails',
  group: 'On generated data',
  summary: 'Small matrices, a flag and a photograph: converged, and wrong.',
  question:
    'A solver that converges has found the matrix of least nuclear norm, which need not be the truth. The norm leans towards 0, and knows nothing of a column, a spike or an emblem that lies wholly in the gaps. Edit the two small matrices, with ? for a gap, and see what it makes of them.',
  citation: 'Shi and Yu 2011; Liu, Musialski, Wonka and Ye 2013',
  takes: { what: 'dataset', kinds: ['picture'], example: 'photograph' },
  parameters: {
    first: {
      type: 'grid',
      gaps: true,
      label: 'First matrix',
      default: '1 2 3; 1 2 3; 1 2 3; 1 4 3; 1 ? 3',
      help: 'Shi and Yu’s Eq. 4.',
    },
    second: {
      type: 'grid',
      gaps: true,
      label: 'Second matrix',
      default: '2 2 1 1; 2 2 1 1; ? ? ? 1; 1 ? ? 1; 1 1 2 1',
      help: 'Their Eq. 6.',
    },
    gap: whole('Gap to vary', 1, 1, 64, 'Counting along the rows. A matrix with fewer gaps varies its last.'),
    hole: real('Hole', 0.3, 0.05, 0.8, 'Its side, as a share of the photograph’s shorter one.'),
    trials: whole('Trials', 200, 10, 10_000, 'For the spike, at each number of known entries.'),
  },

  plan({ first, second, gap, hole, trials }, { seed, unit }) {
    const matrices = [first, second].map((cells) => {
      const gaps = cells.flat().flatMap((value, place) => (Number.isNaN(value) ? [place] : []));
      if (gaps.length === 0 || gaps.length === cells.flat().length)
        throw new InputError('Each matrix needs a gap, written ?, and a number.');
      const place = gaps[Math.min(gap, gaps.length) - 1];
      return { cells, place, found: unit('matrix', examine, { cells, place }) };
    });
    const column = unit('column', loseColumn, { seed });
    const spike = unit('spike', seekSpike, { trials, seed });
    const scenes = (Object.keys(SCENES) as Scene[]).map((scene) => {
      const staging = { scene, hole: scene === 'photograph' ? hole : 0 };
      return {
        scene,
        given: unit('scene', showScene, staging),
        fills: Object.keys(SOLVERS).map((method) => unit('fill', fillScene, { ...staging, method, seed })),
      };
    });

    return () => {
      const [{ found, place }] = matrices;
      const ranks = found && [...new Set(found.ranks)].sort();
      const [convex, auto] = scenes[2].fills;
      return {
        findings: sentences(
          found &&
            `In the first matrix the nuclear norm puts ${tidy(found.least[place])} in the gap and SVT ${tidy(found.svt[place])}, while ${ranks?.length === 1 ? `every value tried gives rank ${ranks[0]}` : `the rank is ${ranks?.join(' or ')}, depending on the value`}.`,
          column && `It fills the missing column with ${listed(column.least.map((value) => tidy(value)))}.`,
          spike &&
            `With half the entries known it finds the spike ${percent(spike.found[SPIKE_COUNTS.length / 2 - 1])} of the time.`,
          convex &&
            `In the photograph’s hole HaLRTC ${convex.converged ? 'converges' : 'stops'} with an error of ${shown(convex.error)} of 255${auto ? `, against Auto’s ${shown(auto.error)}` : ''}.`,
        ),
        exhibits: [
          ...matrices.flatMap((matrix, k) =>
            matrix.found
              ? matrixExhibits(['First', 'Second'][k], matrix.cells, matrix.place, matrix.found)
              : [],
          ),
          {
            name: 'missing-column',
            caption: sentences(
              'Any multiple of the other columns fits at rank 1, and 0 has the least norm.',
              column && verdictOf(column.level) && `Auto calls its own answer ${verdictOf(column.level)}.`,
            ),
            table: {
              title: 'The missing column',
              columns: ['Row', 'Known columns', 'Truth', 'Least nuclear norm', 'Auto'],
              rows: COLUMN_TRUTH.map(([lost, ...rest], i) => [
                i + 1,
                rest.join(', '),
                lost,
                ...[column?.least[i], column?.auto[i]].map(cellOf),
              ]),
            },
          },
          {
            name: 'spike',
            caption:
              'A 3 × 4 matrix with a single 1 has rank 1, but is found only if that very entry is among the known ones.',
            figure: {
              panels: [
                {
                  title: 'The spike',
                  x: { label: 'Known entries' },
                  y: { label: 'Share recovered', min: 0, max: 1 },
                  series: [
                    {
                      name: 'Measured',
                      x: SPIKE_COUNTS,
                      y: SPIKE_COUNTS.map((_, k) => spike?.found[k] ?? NaN),
                      line: 'none',
                    },
                    {
                      name: 'Chance that the spike is known',
                      x: SPIKE_COUNTS,
                      y: SPIKE_COUNTS.map((count) => count / SPIKE_COUNTS.length),
                      colour: 'ink',
                      line: 'dashed',
                    },
                  ],
                },
              ],
            },
          },
          ...scenes.flatMap(({ scene, given, fills }) => (given ? [sceneExhibit(scene, given, fills)] : [])),
        ],
      };
    };
  },
});

const tidy = (value: number): string => shown(Number(value.toFixed(3)) || 0, 4);
const cellOf = (value = NaN): Cell => (Number.isNaN(value) ? NaN : { value, text: tidy(value) });
const levelOf = ({ trust }: Outcome): number => (trust ? LEVELS.indexOf(trust.verdict.level) : -1);
const verdictOf = (level: number): string | undefined => (level >= 0 ? LEVELS[level] : undefined);

function leastNorm(data: DenseData<Float64Array>): Float64Array {
  return everyEntry(fit(data, 'nuclear-exact', { tol: 1e-9 }, 0).model, data);
}

interface LowestRank {
  /** 0 if no rank that the known entries could determine fits them exactly. */
  lowestRank: number;
  /** For each entry: whether it has other values at that rank, and its value once ties are broken by majority. */
  open: number[];
  majority: number[];
}

function atLowestRank(data: DenseData): LowestRank {
  const view = matrixView(data);
  const quietly = (): void => undefined;
  const { rank, isExact, fit: exact } = studyRank(view, quietly);
  if (!isExact) return { lowestRank: 0, open: [], majority: [] };
  const found = studyUniqueness(view, rank, exact, quietly);
  const { result } = breakTies(view, found, data.shape, quietly);
  const open = Array.from(standingsAt(found, entriesAt(data, range(data.values.length))));
  return { lowestRank: rank, open, majority: Array.from(predictAll(result, data, 'filled')) };
}

type Examined = LowestRank & Record<'least' | 'svt' | 'values' | 'norms' | 'ranks', number[]>;

/** Fixes one gap at each of many values, and fills the others with the least nuclear norm. */
function examine({ cells, place }: { cells: number[][]; place: number }): Examined {
  const [rows, cols] = [cells.length, cells[0].length];
  const data = asMatrixData(cells.flat(), rows, cols);
  const least = leastNorm(data);
  const known = cells.flat().filter((value) => !Number.isNaN(value));
  const [low, high] = [Math.min(0, least[place], ...known), Math.max(0, least[place], ...known)];
  const margin = (high - low) / 4 || 1;
  // The rank drops only at single values, and those are usually among the known ones.
  const values = [...new Set([...evenSteps(low - margin, high + margin, 31), ...known, least[place]])].sort(
    (a, b) => a - b,
  );
  const spectra = values.map((value) =>
    scoped(
      () =>
        svd(fromValues(leastNorm({ ...data, values: data.values.with(place, value) }), rows, cols)).values,
    ),
  );
  const svt = everyEntry(fit(data, 'svt', { tau: 5 * Math.sqrt(rows * cols), tol: 1e-8 }, 0).model, data);
  return {
    ...atLowestRank(data),
    least: Array.from(least),
    svt: Array.from(svt),
    values,
    norms: spectra.map(sum),
    ranks: spectra.map(numericalRank),
  };
}

function matrixExhibits(
  name: string,
  cells: number[][],
  place: number,
  { least, svt, values, norms, ranks, lowestRank, open, majority }: Examined,
): Exhibit[] {
  const cols = cells[0].length;
  const position = (at: number): string => `row ${Math.floor(at / cols) + 1}, column ${(at % cols) + 1}`;
  const gaps = cells.flat().flatMap((value, at) => (Number.isNaN(value) ? [at] : []));
  const x = { label: `The entry at ${position(place)}` };
  const at = values.indexOf(least[place]);
  const marks = [{ axis: 'x' as const, at: least[place], label: tidy(least[place]) }];
  const most = Math.min(cells.length, cols);
  const panels: Plot[] = [
    { x, y: { label: 'Nuclear norm' }, marks, series: [{ x: values, y: norms }] },
    {
      x,
      y: { label: 'Rank', min: 0, max: most + 0.5, ticks: times(most + 1, (rank) => rank) },
      marks,
      series: [{ x: values, y: ranks, colour: 1, line: 'none' }],
    },
  ];
  const stem = `${name.toLowerCase()}-matrix`;
  return [
    {
      name: stem,
      caption: sentences(
        `The least nuclear norm is ${shown(norms[at], 7)}, at rank ${ranks[at]}.`,
        gaps.length > 1 && 'At each value, the other gaps are filled with the least norm.',
      ),
      figure: { title: `${name} matrix`, panels },
    },
    {
      name: `${stem}-gaps`,
      caption: sentences(
        'SVT, at the published τ = 5·√(entries), also penalises ½‖X‖².',
        lowestRank > 0 &&
          `Rank ${lowestRank} fits exactly. Where it leaves a gap open, the commonest value of the column is taken: a convention, not an inference.`,
      ),
      table: {
        columns: [
          'Gap',
          'Least nuclear norm',
          'SVT',
          ...(lowestRank > 0 ? [`At rank ${lowestRank}`, 'By majority'] : []),
        ],
        rows: gaps.map((gap) => [
          position(gap),
          cellOf(least[gap]),
          cellOf(svt[gap]),
          ...(lowestRank > 0 ? [open[gap] ? 'open' : 'forced', cellOf(majority[gap])] : []),
        ]),
      },
    },
  ];
}

function loseColumn({ seed }: { seed: number }): { least: number[]; auto: number[]; level: number } {
  const data = asMatrixData(
    COLUMN_TRUTH.flatMap((row) => row.with(0, NaN)),
    3,
    4,
  );
  const outcome = run({ data, settings: { method: 'auto', params: {}, scale: 'auto', seed } });
  const firstColumn = (values: Float64Array): number[] => times(3, (i) => values[4 * i]);
  return {
    least: firstColumn(leastNorm(data)),
    auto: firstColumn(predictAll(outcome.result, data, 'filled')),
    level: levelOf(outcome),
  };
}

function seekSpike({ trials, seed }: { trials: number; seed: number }): { found: number[] } {
  const truth = SPIKE_COUNTS.map((count) => Number(count === 1));
  const random = new Random(seedOf(seed), 'mask');
  const succeeds = (count: number): number => {
    const data = asMatrixData(
      truth.map(() => NaN),
      ...SPIKE_SHAPE,
    );
    random.choose(count, truth.length, (place) => (data.values[place] = truth[place]));
    return Number(relativeError(leastNorm(data), truth) < 1e-4);
  };
  return { found: SPIKE_COUNTS.map((count) => mean(times(trials, () => succeeds(count)))) };
}

interface Staging {
  scene: Scene;
  hole: number;
}

function stage({ scene, hole }: Staging, { sources }: Inputs): { data: DenseData; hidden: Uint8Array } {
  const data =
    scene === 'photograph' ? thumbnail(sources[0].data, 226, sources[0].unusable) : flag(scene === 'emblem');
  const [height, width] = data.shape;
  const isWithin = (i: number, j: number, side: number): boolean =>
    Math.max(Math.abs(i + 0.5 - height / 2), Math.abs(j + 0.5 - width / 2)) < side / 2;
  const covers = {
    stripes: (i: number, j: number) =>
      isWithin(i, j + width / 6, height / 4) || Math.abs(i + 0.5 - 0.85 * height) < 2,
    emblem: (i: number, j: number) => isWithin(i, j, 0.27 * height),
    photograph: (i: number, j: number) => isWithin(i, j, Math.max(2, hole * Math.min(height, width))),
  }[scene];
  const depth = data.values.length / (height * width);
  const hidden = new Uint8Array(data.values.length).map((_, place) =>
    Number(covers(Math.floor(place / depth / width), Math.floor(place / depth) % width)),
  );
  return { data, hidden };
}

const bytesOf = (values: ArrayLike<number>, data: DenseData): Uint8Array =>
  new Uint8Array(Uint8ClampedArray.from(values, (value) => (255 * value) / peakOf(data)).buffer);

type Shown = Record<'width' | 'height', number> & Record<'truth' | 'holed', Uint8Array>;

function showScene(staging: Staging, inputs: Inputs): Shown {
  const { data, hidden } = stage(staging, inputs);
  const truth = bytesOf(data.values, data);
  return {
    height: data.shape[0],
    width: data.shape[1],
    truth,
    holed: truth.map((value, place) => (hidden[place] ? 128 : value)),
  };
}

type Fill = Record<'converged' | 'error' | 'level', number> & { pixels: Uint8Array };

/** HaLRTC solves its stated objective, on the raw values. */
function fillScene(
  { method, seed, ...staging }: Staging & { method: string; seed: number },
  inputs: Inputs,
): Fill {
  const { data, hidden } = stage(staging, inputs);
  const settings = {
    method,
    params: {},
    scale: method === 'auto' ? ('auto' as const) : ('none' as const),
    seed,
  };
  const outcome = run({ data, hidden, truth: { data, scored: hidden }, settings });
  const pixels = bytesOf(predictAll(outcome.result, data, 'filled', hidden), data);
  return {
    pixels,
    converged: Number(outcome.stop === 'converged'),
    error: rounded([outcome.scores?.rmse ?? NaN])[0],
    level: levelOf(outcome),
  };
}

function sceneExhibit(
  scene: Scene,
  { width, height, truth, holed }: Shown,
  fills: (Fill | undefined)[],
): Exhibit {
  const picture = (title: string, pixels: Uint8Array): Picture => ({ title, width, height, pixels });
  const names = Object.values(SOLVERS);
  const notes = fills.map((fill, k) => {
    const verdict = fill && verdictOf(fill.level);
    return (
      fill &&
      `${names[k]}: ${fill.converged ? 'converged' : 'not converged'}, RMSE ${fill.error.toFixed(1)} in the gaps${verdict ? `, judged ${verdict}` : ''}.`
    );
  });
  return {
    name: scene,
    caption: sentences(
      ...notes,
      scene === 'emblem' && 'No method and no verdict can know of what lies wholly inside a gap.',
    ),
    figure: {
      title: SCENES[scene],
      columns: 4,
      panels: [
        picture('Truth', truth),
        picture('Given', holed),
        ...arrived(fills.map((fill, k) => fill && picture(names[k], fill.pixels))),
      ],
    },
  };
}
