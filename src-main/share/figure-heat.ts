/** Draws a heat map and its colour bar. */
import { interpolateRdBu, interpolateViridis } from 'd3-scale-chromatic';
import type { HeatMap } from '../../solvers/figure';
import { type Box, label, textWidth, type Theme } from './drawing';
import { fitScale, type Scale } from './figure-scale';
import { type Frame, pointable } from './figure-series';
import { type Content, type Markup, tag } from './markup';
import { cellText } from './table-text';

const PALETTES = {
  sequential: interpolateViridis,
  diverging: (share: number) => interpolateRdBu(1 - share),
  grey: (share: number) => `hsl(0,0%,${Math.round(100 * share)}%)`,
};
const BAR = { gap: 8, width: 10, steps: 64 };

/** Where cells meet: half-way between their centres, as the axis measures it. */
export function cellEdges(centres: ArrayLike<number>, log = false): number[] {
  const along = Array.from(centres, (centre) => (log ? Math.log(centre) : centre));
  const last = along.length - 1;
  const [before, after] = last > 0 ? [along[1] - along[0], along[last] - along[last - 1]] : [1, 1];
  const padded = [along[0] - before, ...along, along[last] + after];
  return padded.slice(1).map((centre, k) => (log ? Math.exp : Number)((centre + padded[k]) / 2));
}

export function heatScale(heat: HeatMap): Scale {
  return fitScale(heat.scale, [heat.values], 4, 0);
}

export function drawHeat(heat: HeatMap, edges: number[][], scale: Scale, { x, y, theme }: Frame): Markup {
  const [xs, ys] = [edges[0].map(x), edges[1].map(y)];
  const cells = Array.from(heat.values, (value, point) => {
    const [row, column] = [Math.floor(point / heat.x.length), point % heat.x.length];
    if (Number.isNaN(value)) return undefined;
    const share = Math.min(1, Math.max(0, scale.share(value) || Number(value === Infinity)));
    const cell = {
      x: Math.min(xs[column], xs[column + 1]),
      y: Math.min(ys[row], ys[row + 1]),
      // The overlap leaves no seam where a viewer smooths the edges.
      width: Math.abs(xs[column + 1] - xs[column]) + 0.3,
      height: Math.abs(ys[row + 1] - ys[row]) + 0.3,
      fill: PALETTES[heat.palette ?? 'sequential'](share),
    };
    const tip = `${cellText(heat.x[column])}, ${cellText(heat.y[row])}: ${cellText(value)}`;
    return pointable('rect', cell, point, tip, theme);
  });
  return tag(
    'g',
    { 'shape-rendering': 'crispEdges', 'data-heat': theme.interactive ? '' : undefined },
    cells,
  );
}

export function colourBarWidth({ ticks }: Scale): number {
  return BAR.gap + BAR.width + 22 + Math.max(0, ...ticks.map(({ name }) => textWidth(name)));
}

/** To the right of the plot's area. */
export function drawColourBar(
  heat: Pick<HeatMap, 'scale' | 'palette'>,
  scale: Scale,
  area: Box,
  theme: Theme,
): Content {
  const x = area.x + area.width + BAR.gap;
  const step = area.height / BAR.steps;
  const steps = Array.from({ length: BAR.steps }, (_, k) => {
    const fill = PALETTES[heat.palette ?? 'sequential'](1 - (k + 0.5) / BAR.steps);
    return tag('rect', { x, y: area.y + k * step, width: BAR.width, height: step + 0.3, fill });
  });
  const turn = `translate(${area.x + area.width + colourBarWidth(scale) - 4} ${area.y + area.height / 2}) rotate(-90)`;
  return [
    tag('g', { 'shape-rendering': 'crispEdges' }, steps),
    scale.ticks.map(({ share, name }) =>
      tag(
        'text',
        { x: x + BAR.width + 4, y: area.y + (1 - share) * area.height + 4, fill: theme.muted },
        name,
      ),
    ),
    label(heat.scale.label, 0, 0, area.height + 20, { transform: turn }),
  ];
}
