import type { ChartOptions } from 'chart.js';
import type { Point } from '../../solvers/problem/masks';
import { chartOptions, isPowerOfTen, type Lines } from '../compare/chart-config';
import { formatNumber } from '../ui/format';
import { themeColour } from '../ui/theme';

/** Lines against λ on a log axis, with a dashed one at the λ chosen. */
export function pathChart(
  lines: { label: string; data: Point[] }[],
  lambda: number,
): { data: Lines; options: ChartOptions<'line'> } {
  const heights = lines.flatMap(({ data }) => data.map(({ y }) => y));
  const style = { borderColor: themeColour('--accent'), borderWidth: 1.5, pointRadius: 0 };
  const datasets: Lines['datasets'] = lines.map((line) => ({ ...style, ...line }));
  if (heights.length > 0 && lambda > 0) {
    const data = [Math.min(...heights), Math.max(...heights)].map((y) => ({ x: lambda, y }));
    datasets.push({
      ...style,
      label: 'Chosen λ',
      data,
      borderColor: themeColour('--muted'),
      borderDash: [4, 3],
    });
  }
  const options = chartOptions({ datasets }, 'rank', 'iteration');
  const x = {
    ...options.scales?.x,
    type: 'logarithmic',
    min: undefined,
    ticks: {
      color: themeColour('--muted'),
      maxRotation: 0,
      callback: (value) => formatNumber(Number(value)),
    },
    afterBuildTicks: (scale) => (scale.ticks = scale.ticks.filter(({ value }) => isPowerOfTen(value))),
  } as NonNullable<typeof options.scales>['x'];
  const callbacks = options.plugins?.tooltip?.callbacks;
  if (callbacks) callbacks.title = ([{ parsed }]) => `λ = ${formatNumber(parsed.x ?? NaN)}`;
  return { data: { datasets }, options: { ...options, scales: { ...options.scales, x } } };
}
