/** Draws one panel with axes. */
import type { Mark, Plot } from '../../solvers/figure';
import { type Box, clipped, label, paint, textWidth, type Theme } from './drawing';
import { cellEdges, colourBarWidth, drawColourBar, drawHeat, heatScale } from './figure-heat';
import { fitScale, type Scale } from './figure-scale';
import { drawSeries, type Frame } from './figure-series';
import { type Content, tag } from './markup';

/** Renderers misdraw a line whose end is astronomically far outside the panel. */
const REACH = 1000;

export function drawPlot(plot: Plot, box: Box, theme: Theme): Content {
  const { series, heat, marks = [] } = plot;
  const edges = heat && [cellEdges(heat.x, plot.x.log), cellEdges(heat.y, plot.y.log)];
  const scaleOf = (axis: 'x' | 'y', count: number): Scale => {
    if (edges) return fitScale(plot[axis], [edges[axis === 'x' ? 0 : 1]], count, 0);
    const lists = series.flatMap((one) => (axis === 'x' ? [one.x] : [one.y, one.low ?? [], one.high ?? []]));
    const marked = marks.flatMap((mark) => (mark.axis === axis ? [mark.at, mark.to ?? NaN] : []));
    return fitScale(plot[axis], [...lists, marked], count, axis === 'x' ? 0.025 : 0.05);
  };

  const [top, height] = [box.y + 6, Math.max(10, box.height - 6 - (plot.x.label ? 36 : 20))];
  const yScale = scaleOf('y', Math.max(3, Math.floor(height / 45)));
  const namesWidth = Math.min(box.width / 3, Math.max(0, ...yScale.ticks.map(({ name }) => textWidth(name))));
  const left = box.x + (plot.y.label ? 18 : 0) + namesWidth + 7;
  const colours = heat && heatScale(heat);
  const width = Math.max(10, box.x + box.width - left - (colours ? colourBarWidth(colours) : 10));
  const xScale = scaleOf('x', Math.max(3, Math.floor(width / 75)));
  const area = { x: left, y: top, width, height };
  const near = (share: number): number => Math.max(-REACH, Math.min(REACH, share));
  const frame: Frame = {
    x: (value) => left + width * near(xScale.share(value)),
    y: (value) => top + height * (1 - near(yScale.share(value))),
    theme,
  };

  const bottom = top + height;
  const xTicks = xScale.ticks.map(({ share, name }) => ({ at: left + width * share, name }));
  const yTicks = yScale.ticks.map(({ share, name }) => ({ at: bottom - height * share, name }));
  const lines = (up: number, across: number): string =>
    xTicks.map(({ at }) => `M${at.toFixed(2)} ${bottom}v${-up}`).join('') +
    yTicks.map(({ at }) => `M${left} ${at.toFixed(2)}h${across}`).join('');
  const muted = { fill: theme.muted };
  return [
    !heat && tag('path', { d: lines(height, width), stroke: theme.grid, 'stroke-width': 0.7 }),
    heat && edges && colours && clipped(area, drawHeat(heat, edges, colours, frame)),
    tag('path', {
      d: `M${left} ${top}V${bottom}h${width}${lines(-4, -4)}`,
      stroke: theme.muted,
      fill: 'none',
    }),
    marks.map((mark) => drawMark(mark, area, frame)),
    clipped(
      heat ? area : { x: left - 4, y: top - 4, width: width + 8, height: height + 8 },
      series.map((one, index) => drawSeries(one, index, frame)),
    ),
    heat && colours && drawColourBar(heat, colours, area, theme),
    tickNames(xTicks, width, plot).map(({ at, name, room }) => label(name, at, bottom + 16, room, muted)),
    yTicks.map(({ at, name }) =>
      label(name, left - 7, at + 4, namesWidth + 1, { ...muted, 'text-anchor': 'end' }),
    ),
    label(plot.x.label, left + width / 2, bottom + 32, width + 20),
    label(plot.y.label, 0, 0, height + 12, {
      transform: `translate(${box.x + 10} ${top + height / 2}) rotate(-90)`,
    }),
  ];
}

interface Tick {
  at: number;
  name: string;
}

/** Where they would collide, numbers are skipped and words are shortened. */
function tickNames(ticks: Tick[], width: number, plot: Plot): (Tick & { room: number })[] {
  const sorted = ticks.toSorted((a, b) => a.at - b.at);
  const gap = Math.min(width, ...sorted.slice(1).map(({ at }, k) => at - sorted[k].at));
  if (plot.x.ticks?.some((tick) => typeof tick !== 'number'))
    return sorted.map((tick) => ({ ...tick, room: gap - 4 }));
  let taken = -Infinity;
  return sorted.flatMap((tick) => {
    const half = textWidth(tick.name) / 2;
    if (tick.at - half < taken + 6) return [];
    taken = tick.at + half;
    return [{ ...tick, room: Infinity }];
  });
}

function drawMark(mark: Mark, area: Box, frame: Frame): Content {
  const upright = mark.axis === 'x';
  const [start, length] = upright ? [area.x, area.width] : [area.y, area.height];
  const ends = [mark.at, mark.to ?? mark.at].map(frame[mark.axis]);
  const [from, to] = [Math.max(start, Math.min(...ends)), Math.min(start + length, Math.max(...ends))];
  if (!(from <= to + 1e-6)) return undefined;
  const colour = paint(frame.theme, mark.colour ?? 'muted');
  const band = upright ? { ...area, x: from, width: to - from } : { ...area, y: from, height: to - from };
  const rule = { d: `M${band.x} ${band.y}l${band.width} ${band.height}`, 'stroke-dasharray': '4 3' };
  const before = !upright || from > area.x + area.width * 0.6;
  const x = !upright ? area.x + area.width - 2 : before ? to - 4 : from + 4;
  const y = upright ? area.y + 11 : from + (from < area.y + 14 ? 12 : -4);
  const style = { fill: colour, 'text-anchor': before ? 'end' : 'start', 'font-size': 10 };
  return [
    mark.to === undefined
      ? tag('path', { ...rule, stroke: colour })
      : tag('rect', { ...band, fill: colour, 'fill-opacity': 0.13 }),
    mark.label && label(mark.label, x, y, before ? x - area.x : area.x + area.width - x, style),
  ];
}
