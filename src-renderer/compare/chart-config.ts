import type { ChartData, ChartOptions } from 'chart.js';
import type { History, Measure } from '../../solvers/history';
import type { Point } from '../../solvers/problem/masks';
import { colourProperty, formatNumber } from '../ui/format';
import { themeColour } from '../ui/theme';

export type Axis = 'iteration' | 'seconds';

export interface Curve {
  name: string;
  colour: number;
  history: History;
}

export type Lines = ChartData<'line', Point[]>;

const MOST_POINTS = 600;

export function chartData(curves: Curve[], measure: Measure, axis: Axis): Lines {
  const datasets = curves.map((curve) => {
    const values = curve.history[measure];
    const stride = Math.ceil(values.length / MOST_POINTS);
    const data = Array.from(values, (y, k) => ({
      x: axis === 'seconds' ? curve.history.seconds[k] : k + 1,
      y,
    })).filter(
      // A direct method's stopping measure is 0, which a log axis cannot show.
      ({ y }, k) =>
        Number.isFinite(y) &&
        (y > 0 || measure !== 'residual') &&
        (k % stride === 0 || k === values.length - 1),
    );
    const colour = themeColour(colourProperty(curve));
    const pointRadius = data.map((_, k) => (k === data.length - 1 ? 2.5 : 0));
    return {
      label: curve.name,
      data,
      borderColor: colour,
      backgroundColor: colour,
      borderWidth: 1.75,
      pointRadius,
    };
  });
  return { datasets };
}

export function isPowerOfTen(value: number): boolean {
  return Math.abs(Math.log10(value) - Math.round(Math.log10(value))) < 1e-9;
}

export function chartOptions({ datasets }: Lines, measure: Measure, axis: Axis): ChartOptions<'line'> {
  const values = datasets.flatMap(({ data }) => data.map(({ y }) => y));
  const lowest = Math.min(...values);
  const logarithmic = measure !== 'rank' && lowest > 0 && Math.max(...values) > 30 * lowest;
  const style = {
    grid: { color: themeColour('--hover'), tickLength: 4 },
    border: { color: themeColour('--line') },
  };
  const color = themeColour('--muted');
  return {
    animation: false,
    maintainAspectRatio: false,
    parsing: false,
    layout: { padding: { top: 6 } },
    interaction: { mode: 'nearest', intersect: false },
    scales: {
      x: {
        ...style,
        type: 'linear',
        min: 0,
        ticks: {
          color,
          maxTicksLimit: 7,
          maxRotation: 0,
          precision: axis === 'iteration' ? 0 : undefined,
          callback: (value) => formatNumber(Number(value)) + (axis === 'seconds' ? ' s' : ''),
        },
      },
      y: {
        ...style,
        type: logarithmic ? 'logarithmic' : 'linear',
        afterBuildTicks(scale) {
          if (logarithmic) scale.ticks = scale.ticks.filter(({ value }) => isPowerOfTen(value));
        },
        ticks: { color, maxTicksLimit: 6, callback: (value) => formatNumber(Number(value)) },
      },
    },
    plugins: {
      tooltip: {
        callbacks: {
          title: ([{ parsed }]) =>
            axis === 'seconds' ? `${formatNumber(parsed.x ?? 0, 3)} s` : `Iteration ${parsed.x}`,
          label: ({ dataset, parsed }) => `${dataset.label}: ${formatNumber(parsed.y ?? NaN)}`,
        },
      },
    },
  };
}
