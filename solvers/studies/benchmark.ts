/** Datasets × masks × methods × seeds, as the tables that a paper prints. */
import { InputError } from '../errors';
import type { Cell } from '../figure';
import { findMethod, METHODS } from '../methods/list';
import { choice, openNumber } from '../methods/parameters';
import { SCALE_MODES } from '../problem/scaling';
import { checkSettings } from '../run';
import { arrived, lowest, mean, seedOf, sentences, shown, times } from './numbers';
import { whole } from './parameters';
import {
  caveats,
  type MaskChoice,
  maskName,
  METHOD_SETTINGS,
  PATTERNS,
  type Recipe,
  score,
  type Scored,
  settingsIn,
} from './recipe';
import { defineStudy, type Exhibit } from './study';

export const RUN_PARAMETERS = {
  settings: METHOD_SETTINGS,
  seeds: whole('Seeds', 3, 1, 100, 'Each draws new masks and new starts.'),
  scale: choice('Scaling', SCALE_MODES, 'None solves each method’s objective on the raw values.'),
  timeLimit: openNumber(
    'Time limit (s)',
    'For each run. By default none, since with one the results depend on the machine.',
  ),
} as const;

export const MEASURES = {
  psnr: {
    label: 'PSNR (dB)',
    sign: -1,
    text: (value: number) => (value === Infinity ? '∞' : value.toFixed(2)),
    about: 'Over the whole filled picture.',
  },
  ssim: {
    label: 'SSIM',
    sign: -1,
    text: (value: number) => value.toFixed(4),
    about: 'Over the whole filled picture.',
  },
  rmse: {
    label: 'RMSE',
    sign: 1,
    text: (value: number) => (value >= 1e-3 && value < 1e4 ? value.toPrecision(4) : shown(value)),
    about: 'Over the hidden entries; for a table, in column deviations.',
  },
  seconds: {
    label: 'Time (s)',
    sign: 1,
    text: (value: number) => value.toFixed(value < 0.1 ? 3 : 2),
    about: 'With tuning, on one core, while the others are busy too.',
  },
};
export type Measure = keyof typeof MEASURES;

/** The values that these runs have. A picture without any error has no PSNR. */
export function measured(runs: (Scored | undefined)[], measure: Measure): number[] {
  return arrived(runs.map((one) => one?.[measure]));
}

interface Row {
  labels: [dataset: string, mask: string];
  isPicture: boolean;
  /** For each method, then each seed. */
  recipes: Recipe[][];
  runs: (Scored | undefined)[][];
}

export const benchmark = defineStudy({
  id: 'benchmark',
  name: 'Benchmark',
  group: 'On your own data',
  summary: 'Datasets × masks × methods × seeds, as a paper’s table.',
  question:
    'Which method is best on these data, and at what cost in time? Every method gets the same masks and is scored on the values that they hide. Each cell is a mean over the seeds.',
  takes: { what: 'datasets', masks: true, example: 'photographs' },
  parameters: {
    methods: {
      type: 'several',
      label: 'Methods',
      options: METHODS.map(({ id }) => id),
      default: 'column-mean, biharmonic, halrtc, auto',
      help: 'One that suits none of the datasets is left out.',
    },
    patterns: {
      type: 'several',
      label: 'Generated masks',
      options: [...PATTERNS, 'none'],
      default: 'random',
      help: 'Random hides whole pixels, and values each channel by itself. Fibres run along the last axis.',
    },
    hidden: {
      type: 'numbers',
      label: 'Shares hidden',
      default: '0.3, 0.7',
      min: 0.001,
      max: 0.999,
      help: 'One mask of each pattern for each.',
    },
    ...RUN_PARAMETERS,
  },

  plan({ patterns, hidden, seeds, scale, timeLimit, ...params }, { seed, sources, unit }) {
    const settings = settingsIn(params.settings, params.methods);
    const methods = params.methods
      .map((id, m) => ({ ...findMethod(id), params: settings[m] }))
      .filter(({ accepts }) => sources.some(({ kind }) => accepts.includes(kind)));
    if (methods.length === 0) throw new InputError('None of these methods suits these data.');
    for (const { id, params: given } of methods) checkSettings({ method: id, params: given, scale, seed });
    const generated = PATTERNS.filter((pattern) => patterns.includes(pattern)).flatMap((pattern) =>
      (pattern === 'text' ? [0] : hidden).map((share): MaskChoice => ({ pattern, share })),
    );
    const rows = sources.flatMap((info, source) =>
      [...info.masks.map((_, own): MaskChoice => ({ own })), ...generated].map((mask): Row => ({
        labels: [info.name, maskName(mask, info)],
        isPicture: info.kind === 'picture',
        recipes: methods.map(({ id, params: given }) =>
          times(seeds, (k) => ({
            source,
            mask,
            settings: {
              method: id,
              params: given,
              scale,
              timeLimit: timeLimit ?? undefined,
              seed: seedOf(seed, k),
            },
          })),
        ),
        runs: methods.map(() => []),
      })),
    );
    if (rows.length === 0)
      throw new InputError('There is no mask; choose a pattern, or give the datasets test masks.');
    for (let k = 0; k < seeds; k++)
      for (const { recipes, runs } of rows)
        recipes.forEach((ofMethod, m) => runs[m].push(unit('run', score, ofMethod[k])));

    return () => {
      const names = methods.map(({ name }) => name);
      const [pictures, others] = [true, false].map((wanted) =>
        rows.filter(({ isPicture }) => isPicture === wanted),
      );
      const parts = [
        ['psnr', pictures],
        ['ssim', pictures],
        ['rmse', others],
        ['seconds', rows],
      ] as const;
      const leading = ({ isPicture }: Row): Measure => (isPicture ? 'psnr' : 'rmse');
      const ready = rows.filter(({ runs }) => runs.every((ofMethod) => ofMethod[0]));
      const winners = ready.map((row) => areBest(meansOf(row, leading(row)), leading(row)));
      const wins = names.map((_, m) => winners.filter((best) => best[m]).length);
      const top = wins.indexOf(Math.max(...wins));
      const group = ready.filter(({ isPicture }) => isPicture === ready[0].isPicture);
      const measure = group.length > 0 ? leading(group[0]) : 'rmse';
      const [quality, seconds] = [measure, 'seconds' as const].map((which) =>
        names.map((_, m) => mean(group.map((row) => meansOf(row, which)[m]))),
      );
      const second = bestOf(
        quality.map((value, m) => (m === top ? NaN : value)),
        measure,
      );
      const { label, text } = MEASURES[measure];
      return {
        findings: sentences(
          wins[top] > 0 &&
            `${names[top]} is best${winners.some((best) => best[top] && best.filter(Boolean).length > 1) ? ', or level with the best,' : ''} on ${wins[top]} of ${ready.length} ${ready.length === 1 ? 'problem' : 'problems'}.`,
          wins[top] > 0 &&
            second >= 0 &&
            Number.isFinite(quality[top]) &&
            `Its mean ${label} is ${text(quality[top])}, in ${shown(seconds[top], 2)} s a run; the best of the others, ${names[second]}, has ${text(quality[second])}, in ${shown(seconds[second], 2)} s.`,
          ...names.flatMap((name, m) => caveats(name, arrived(rows.flatMap(({ runs }) => runs[m])))),
        ),
        exhibits: [
          ...parts.flatMap(([which, part]) => (part.length > 0 ? [tableOf(part, names, which)] : [])),
          {
            name: 'trade-off',
            caption: `Means over the ${measure === 'psnr' ? 'pictures' : 'datasets'} and masks.`,
            figure: {
              panels: [
                {
                  title: 'Quality against time',
                  x: { label: MEASURES.seconds.label, log: true },
                  y: { label },
                  series: names.map((name, m) => ({ name, x: [seconds[m]], y: [quality[m]], line: 'none' })),
                },
              ],
            },
          },
        ],
      };
    };
  },
});

function meansOf({ runs }: Row, measure: Measure): number[] {
  const isExact = (one?: Scored): boolean => measure === 'psnr' && one?.rmse === 0;
  return runs.map((ofMethod) => (ofMethod.some(isExact) ? Infinity : mean(measured(ofMethod, measure))));
}

function bestOf(values: number[], measure: Measure): number {
  return lowest(values.map((value) => MEASURES[measure].sign * value));
}

/** Values that print alike are level. */
function areBest(values: number[], measure: Measure): boolean[] {
  const { text } = MEASURES[measure];
  const best = bestOf(values, measure);
  return values.map((value) => best >= 0 && text(value) === text(values[best]));
}

function tableOf(rows: Row[], names: string[], measure: Measure): Exhibit {
  const { label, about } = MEASURES[measure];
  const { text } = MEASURES[measure];
  const cells = (values: number[]): Cell[] => {
    const best = areBest(values, measure);
    return values.map((value, m) =>
      Number.isNaN(value) ? NaN : { value, text: text(value), bold: best[m] },
    );
  };
  const means = rows.map((row) => meansOf(row, measure));
  const overall = names.map((_, m) => mean(means.map((row) => row[m])));
  return {
    name: measure,
    caption: `${about} The best of each row is in bold.`,
    table: {
      title: label,
      columns: ['Dataset', 'Mask', ...names],
      rows: [
        ...rows.map(({ labels }, r) => [...labels, ...cells(means[r])]),
        ...(rows.length > 1 ? [['Mean', '', ...cells(overall)]] : []),
      ],
    },
    runs: Object.fromEntries(
      rows.flatMap(({ recipes }, r) =>
        recipes.flatMap(([first], m) => (Number.isNaN(means[r][m]) ? [] : [[`${r} ${m + 2}`, first]])),
      ),
    ),
  };
}
