/** Draws one series: its line, error bars and points. */
import type { Series } from '../../solvers/figure';
import { paint, type Theme } from './drawing';
import { type Attributes, type Content, type Markup, rounded, tag } from './markup';
import { cellText } from './table-text';

/** From data to pixels. */
export interface Frame {
  x: (value: number) => number;
  y: (value: number) => number;
  theme: Theme;
}

const DASHES = { solid: undefined, dashed: '6 4', dotted: '0.5 4', none: undefined };

export function drawSeries(series: Series, index: number, { x, y, theme }: Frame): Markup {
  const { line = 'solid', low, high, opacity } = series;
  const points = series.points ?? (line === 'none' ? 'markers' : undefined);
  const colour = paint(theme, series.colour ?? index);
  const places = Array.from(series.x, (value, k) => [rounded(x(value)), rounded(y(series.y[k]))]);
  const isShown = (k: number): boolean => k in places && !Number.isNaN(places[k][0] + places[k][1]);

  let [path, bars] = ['', ''];
  const marks: Content[] = [];
  places.forEach(([cx, cy], k) => {
    if (!isShown(k)) return;
    const joins = isShown(k - 1);
    path += `${joins ? 'L' : 'M'}${cx} ${cy}`;
    if (low && high && !Number.isNaN(low[k] + y(high[k]))) {
      // On a log axis, a bar that reaches zero runs off the bottom.
      const [from, to] = [y(low[k]) || y(Number.MIN_VALUE), y(high[k])].map(rounded);
      bars += `M${cx} ${from}V${to}m-3 0h6M${cx} ${from}m-3 0h6`;
    }
    if (points === 'dots') marks.push(tag('circle', { cx, cy, r: 1.6 }));
    else if (points || (!joins && !isShown(k + 1))) {
      const tip = `${series.name ? `${series.name}: ` : ''}${cellText(series.x[k])}, ${cellText(series.y[k])}`;
      marks.push(pointable('circle', { cx, cy, r: theme.interactive ? 3.5 : 2.8 }, k, tip, theme));
    }
  });
  const stroke = { fill: 'none', stroke: colour, 'stroke-opacity': opacity, 'stroke-linejoin': 'round' };
  const pen = { 'stroke-dasharray': DASHES[line], 'stroke-linecap': line === 'dashed' ? 'butt' : 'round' };
  return tag(
    'g',
    {
      fill: colour,
      'fill-opacity': opacity ?? (points === 'dots' ? 0.4 : undefined),
      'data-series': theme.interactive ? index : undefined,
    },
    line !== 'none' && path !== '' && tag('path', { d: path, ...stroke, ...pen, 'stroke-width': 1.6 }),
    bars !== '' && tag('path', { d: bars, ...stroke }),
    marks,
  );
}

export function pointable(name: string, shape: Attributes, point: number, tip: string, theme: Theme): Markup {
  if (!theme.interactive) return tag(name, shape);
  return tag(name, { ...shape, 'data-point': point }, tag('title', {}, tip));
}
