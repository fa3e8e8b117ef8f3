/** A chart of the window, as the figure that is exported. */
import type { ChartData, ChartOptions } from 'chart.js';
import type { Point } from '../../solvers/problem/masks';
import type { Chart } from '../../src-main/share/figure-schema';
import { colourProperty } from '../ui/format';
import { themeColour } from '../ui/theme';

export type Plot = Chart['panels'][number];

const RUN_COLOURS = Array.from({ length: 8 }, (_, colour) => colour);
const MOST_MARKERS = 60;

/** A figure has its own colours for paper, so it gets the run's number and not the theme's value. */
function colourOf(shown: unknown): number | 'muted' {
  if (shown === themeColour('--accent')) return 0;
  const isOwn = (colour: number): boolean =>
    String(shown).startsWith(themeColour(colourProperty({ colour })));
  return RUN_COLOURS.find(isOwn) ?? 'muted';
}

export function plotOf(
  { datasets }: ChartData<'line', Point[]>,
  { scales }: ChartOptions<'line'>,
  labels: Record<'x' | 'y', string>,
): Plot {
  const [x, y] = (['x', 'y'] as const).map((axis) => {
    const { type, min, max } = scales?.[axis] ?? {};
    const end = (value: unknown): number | undefined => (Number.isFinite(value) ? Number(value) : undefined);
    return { label: labels[axis], log: type === 'logarithmic', min: end(min), max: end(max) };
  });
  const series = datasets.map(
    ({ label, data, borderColor, borderDash, showLine }): Plot['series'][number] => ({
      name: label,
      x: data.map((point) => point.x),
      y: data.map((point) => point.y),
      colour: colourOf(borderColor),
      line: showLine === false ? 'none' : borderDash ? 'dashed' : 'solid',
      points: showLine === false && data.length > MOST_MARKERS ? 'dots' : undefined,
    }),
  );
  return { x, y, series };
}
