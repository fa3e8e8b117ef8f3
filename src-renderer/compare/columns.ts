/** The table of runs as data. */
import type { MethodInfo } from '../../solvers/methods/method';
import type { ScoreDefinition, Scores } from '../../solvers/problem/scores';
import type { BaselineView } from '../../src-main/api/comparison';
import type { RunView } from '../../src-main/api/runs';
import { capitalise, formatSeconds } from '../ui/format';
import { describeParams, type Detail, maskOf, secondsOf, statusOf, winnerOf } from './status';

/** A run, or a baseline that was only scored. */
export interface Row {
  id: string;
  name: string;
  run?: RunView;
  baseline?: BaselineView;
  /** It is one, or a run of such a method. */
  isBaseline: boolean;
  /** The same for rows whose scores can be compared. */
  test?: string;
  mask: string;
  scores?: Scores;
  seconds?: number;
  sharedCores?: boolean;
  /** The parameters that set it apart. */
  differing: string;
}

export interface Column {
  key: string;
  label: string;
  definition: string;
  isNumber?: boolean;
  /** For a score. */
  better?: ScoreDefinition['better'];
  value: (row: Row) => number | string | undefined;
  text: (row: Row) => string;
}

export interface Table {
  /** The first is the name. */
  columns: Column[];
  rows: Row[];
}

const NOTHING = '–';
const LEVELS = ['reliable', 'doubtful', 'unreliable'];

export function tableOf(
  runs: RunView[],
  definitions: ScoreDefinition[],
  baselines: BaselineView[],
  methods: MethodInfo[],
): Table {
  const differing = differingParameters(runs, methods);
  const rows: Row[] = runs.map((run, k) => {
    const { id, test, sharedCores, outcome } = run;
    const name = [run.name, winnerOf(run, methods)].filter(Boolean).join(': ');
    const isBaseline = methods.find((method) => method.id === run.settings.method)?.family === 'Baselines';
    const figures = { scores: (outcome ?? run.progress)?.scores, seconds: secondsOf(run), sharedCores };
    return { id, name, run, isBaseline, test, mask: maskOf(run), differing: differing[k], ...figures };
  });
  for (const baseline of baselines) {
    const like = runs.find(({ test }) => test === baseline.test);
    const name = methods.find(({ id }) => id === baseline.method)?.name ?? baseline.method;
    const id = `${baseline.method} ${baseline.test}`;
    if (like)
      rows.push({ ...baseline, id, name, baseline, isBaseline: true, mask: maskOf(like), differing: '' });
  }
  // Scores can only be compared on one mask, so say which it was wherever they may differ.
  const masksDiffer = runs.some((run) => run.mask?.changed === true || maskOf(run) !== maskOf(runs[0]));
  const columns = [
    words('name', 'Run', 'A baseline is a simple method that any other should beat.', ({ name }) => name),
    masksDiffer && MASK,
    runs.some(({ verdict, settings }) => verdict ?? settings.trust) && VERDICT,
    ...(runs.some(({ scored }) => scored) ? definitions.map(scoreColumn) : []),
    RANK,
    TIME,
    words('stop', 'Stop', 'Why the run ended.', ({ run }) => run && statusOf(run)),
    differing.some(Boolean) && PARAMETERS,
  ];
  return { columns: columns.filter((column) => column !== false), rows };
}

function words(
  key: string,
  label: string,
  definition: string,
  value: (row: Row) => string | undefined,
): Column {
  return { key, label, definition, value, text: (row) => value(row) ?? NOTHING };
}

const MASK = words(
  'mask',
  'Mask',
  'A run keeps the mask that it ran on. Scores can be compared only on the same mask.',
  ({ mask }) => mask,
);
const VERDICT = words(
  'verdict',
  'Verdict',
  'Whether the result can be trusted, judged from the known entries alone. The Trust view says why.',
  ({ run }) =>
    run?.verdict ? capitalise(run.verdict.level) : run?.progress?.judging ? 'Judging' : undefined,
);
const PARAMETERS = words(
  'parameters',
  'Parameters that differ',
  'Those that differ among the runs of one method, or else from its defaults.',
  ({ differing }) => differing,
);
const RANK: Column = {
  key: 'rank',
  label: 'Rank',
  definition: 'The rank of the fitted model, where it has one.',
  isNumber: true,
  value: ({ run }) => run?.outcome?.rank,
  text: ({ run }) => run?.outcome?.rank?.toString() ?? NOTHING,
};
const TIME: Column = {
  key: 'seconds',
  label: 'Time',
  definition:
    'Seconds for the fit, with tuning but not the verdict. * marks a run that shared the cores with others.',
  isNumber: true,
  value: ({ seconds }) => seconds,
  text: ({ seconds, sharedCores }) =>
    seconds === undefined ? NOTHING : `${sharedCores ? '*' : ''}${formatSeconds(seconds)}`,
};

function scoreColumn(definition: ScoreDefinition): Column {
  const { key } = definition;
  const isDecibels = key === 'psnr' || key === 'hiddenPsnr';
  const value = ({ scores }: Row): number | undefined =>
    scores?.[key] ?? (isDecibels && scores?.rmse === 0 ? Infinity : undefined);
  function text(row: Row): string {
    const score = value(row);
    if (score === undefined || Number.isNaN(score)) return NOTHING;
    if (score === Infinity) return '∞';
    if (isDecibels || key === 'ssim') return score.toFixed(isDecibels ? 2 : 4);
    return score === 0 || (score >= 1e-3 && score < 1e4) ? score.toPrecision(4) : score.toExponential(2);
  }
  return { ...definition, isNumber: true, value, text };
}

function differingParameters(runs: RunView[], methods: MethodInfo[]): string[] {
  const own = runs.filter(({ imported }) => imported === undefined);
  const paramsOf = ({ settings, outcome }: RunView): Detail[] => {
    const isOwnChoice = outcome?.chosen?.method === settings.method;
    const params = { ...settings.params, ...settings.until, ...(isOwnChoice ? outcome.chosen?.params : {}) };
    return describeParams(settings.method, params, methods);
  };
  const commonOf = ({ settings, weights }: RunView): Detail[] => [
    ['Scaling', settings.scale],
    ['Seed', String(settings.seed)],
    ['Fractions and negatives', settings.freeValues ? 'on' : 'off'],
    ['Weights', weights ?? 'none'],
  ];
  const unlike = (run: RunView, others: RunView[], detailsOf: (other: RunView) => Detail[]): Detail[] =>
    detailsOf(run).filter(([label, text]) =>
      others.some((other) => new Map(detailsOf(other)).get(label) !== text),
    );
  return runs.map((run) => {
    if (!own.includes(run)) return '';
    const { method, params } = run.settings;
    // Until a run has ended, its tuned values are unknown.
    const kin = own.filter((other) => other.settings.method === method && other.outcome?.chosen);
    const isComparable = kin.length > 1 && kin.includes(run);
    const details = isComparable ? unlike(run, kin, paramsOf) : describeParams(method, params, methods);
    return [...details, ...unlike(run, own, commonOf)].map((detail) => detail.join(' ')).join(' · ');
  });
}

/** Best first for a score or a verdict, otherwise ascending. Rows with no value stay at the end either way. */
export function sortRows(rows: Row[], column: Column, reversed: boolean): Row[] {
  const valueOf = (row: Row): number | string | undefined =>
    column === VERDICT ? row.run?.verdict && LEVELS.indexOf(row.run.verdict.level) : column.value(row);
  const sign = (column.better === 'higher') === reversed ? 1 : -1;
  return rows.toSorted((first, second) => {
    const [a, b] = [first, second].map(valueOf).map((value) => (Number.isNaN(value) ? undefined : value));
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    if (typeof a === 'number' && typeof b === 'number') return a === b ? 0 : sign * Math.sign(a - b);
    return sign * String(a).localeCompare(String(b), 'en', { numeric: true });
  });
}

/** Whether no other row on the same test scores better. One that skipped entries cannot win. */
export function isBest(row: Row, column: Column, rows: Row[]): boolean {
  const rivals = rows.filter(({ test, scores }) => test === row.test && scores);
  const most = Math.max(...rivals.map(({ scores }) => scores?.count ?? 0));
  const whole = rivals.filter(({ scores }) => scores?.count === most);
  if (!column.better || rivals.length < 2 || !whole.includes(row) || column.value(row) === undefined)
    return false;
  return column.value(sortRows(whole, column, false)[0]) === column.value(row);
}
