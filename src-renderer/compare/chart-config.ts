/** The curves of runs, and the look that all charts share. */
import type { ChartData, ChartOptions } from 'chart.js';
import type { History, Measure } from '../../solvers/history';
import type { Point } from '../../solvers/problem/masks';
import { colourProperty, formatNumber } from '../ui/format';
import { themeColour } from '../ui/theme';

export type Axis = 'iteration' | 'seconds';
export type Range = [from: number, to: number];
export type Lines = ChartData<'line', Point[]>;
export type Line = Lines['datasets'][number];

export interface Plot {
  label: string;
  xLabel: string;
  /** If not the label. */
  yLabel?: string;
  data: Lines;
  options: ChartOptions<'line'>;
}

export interface Named {
  name: string;
  colour: number;
}

export interface Curve extends Named {
  history: History;
}

export const MEASURE_NAMES: Record<Exclude<Measure, 'seconds'>, string> = {
  hiddenError: 'Error on hidden entries',
  knownError: 'Error on known entries',
  objective: 'Objective',
  gap: 'Duality gap',
  rank: 'Rank',
  residual: 'Stopping measure',
};

const MOST_POINTS = 600;
const ROUNDING = 1e-6;

/** The colours come round again after a while. Such a run is drawn dashed, or hollow. */
export function repeatsColour(run: Named): boolean {
  return colourProperty(run) !== `--run-${run.colour}`;
}

export function lineOf(run: Named, data: Point[]): Line {
  const colour = themeColour(colourProperty(run));
  const style = {
    borderColor: colour,
    backgroundColor: colour,
    borderDash: repeatsColour(run) ? [5, 3] : undefined,
  };
  return { label: run.name, data, ...style, borderWidth: 1.75, pointRadius: 0 };
}

/** The iteration that a run had reached at a place on the axis: 0 before its first. */
export function iterationAt({ seconds }: History, axis: Axis, x: number): number {
  if (axis === 'iteration') return Math.max(0, Math.min(seconds.length, Math.round(x)));
  return seconds.findLastIndex((time) => time <= x) + 1;
}

/** With a `range`, the points within it and one on either side. */
export function chartData(curves: Curve[], measure: Measure, axis: Axis, range?: Range): Lines {
  const datasets = curves.map((curve) => {
    const { history } = curve;
    const values = history[measure];
    const first = range ? Math.max(0, iterationAt(history, axis, range[0]) - 2) : 0;
    const end = Math.min(values.length, range ? iterationAt(history, axis, range[1]) + 1 : Infinity);
    const stride = Math.ceil((end - first) / MOST_POINTS);
    const data: Point[] = [];
    for (let k = first; k < end; k++) {
      // The first points are all kept, because a log axis spreads them out.
      const isKept = k < 100 || k % stride === 0 || k === first || k === end - 1;
      // A direct method's stopping measure is 0, which would rule out a log axis.
      if (isKept && Number.isFinite(values[k]) && (values[k] > 0 || !['residual', 'gap'].includes(measure)))
        data.push({ x: axis === 'seconds' ? history.seconds[k] : k + 1, y: values[k] });
    }
    const endsHere = (k: number): boolean => k === data.length - 1 && end === values.length;
    return { ...lineOf(curve, data), pointRadius: data.map((_, k) => (endsHere(k) ? 2.5 : 0)) };
  });
  return { datasets };
}

export function isPowerOfTen(value: number): boolean {
  return Math.abs(Math.log10(value) - Math.round(Math.log10(value))) < 1e-9;
}

/** Whether the values span so much that a log axis shows them better. A curve of mere rounding error does not count. */
export function suitsLog({ datasets }: Lines): boolean {
  const curves = datasets.map(({ data }) => data.map(({ y }) => y)).filter(({ length }) => length > 0);
  const [lowest, highest] = [Math.min(...curves.flat()), Math.max(...curves.flat())];
  return lowest > 0 && highest > 30 * lowest && curves.every((ys) => Math.max(...ys) > ROUNDING * highest);
}

export interface AxisLook {
  log?: boolean;
  title?: string;
  min?: number;
  max?: number;
  unit?: string;
  isWhole?: boolean;
}

type Scale = NonNullable<ChartOptions<'line'>['scales']>[string];

function scaleOf({ log, title, min, max, unit = '', isWhole }: AxisLook, mostTicks: number): Scale {
  const color = themeColour('--muted');
  return {
    type: log ? 'logarithmic' : 'linear',
    min,
    max,
    grid: { color: themeColour('--hover'), tickLength: 4 },
    border: { color: themeColour('--line') },
    title: { display: title !== undefined, text: title, color, padding: 0 },
    afterBuildTicks(scale) {
      const powers = scale.ticks.filter(({ value }) => isPowerOfTen(value));
      if (log && powers.length >= 2) scale.ticks = powers;
    },
    ticks: {
      color,
      maxTicksLimit: mostTicks,
      maxRotation: 0,
      includeBounds: false,
      precision: isWhole ? 0 : undefined,
      callback: (value) => formatNumber(Number(value)) + unit,
    },
  } as Scale;
}

export function plotOptions(x: AxisLook, y: AxisLook): ChartOptions<'line'> {
  return {
    animation: false,
    maintainAspectRatio: false,
    parsing: false,
    layout: { padding: { top: 6, right: 4 } },
    interaction: { mode: 'nearest', intersect: false },
    scales: { x: scaleOf(x, 7), y: scaleOf(y, 6) },
    plugins: {
      tooltip: {
        callbacks: {
          title: ([{ parsed }]) => `${x.title ?? ''} ${formatNumber(parsed.x ?? NaN)}${x.unit ?? ''}`.trim(),
          label: ({ dataset, parsed }) => `${dataset.label}: ${formatNumber(parsed.y ?? NaN)}`,
        },
      },
    },
  };
}

export interface CurveLook {
  /** If absent, whichever suits the values. */
  logY?: boolean;
  logX?: boolean;
  range?: Range;
}

export function chartOptions(
  lines: Lines,
  measure: Measure,
  axis: Axis,
  { logY = measure !== 'rank' && suitsLog(lines), logX, range }: CurveLook = {},
): ChartOptions<'line'> {
  const along = axis === 'seconds' ? { unit: ' s' } : { isWhole: true };
  return plotOptions(
    { ...along, log: logX, min: range?.[0] ?? (logX ? undefined : 0), max: range?.[1] },
    { log: logY },
  );
}
