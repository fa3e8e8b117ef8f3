/** Lays a figure out: title, panels and legend. */
import type { Figure, Panel, Picture, Series } from '../../solvers/figure';
import { type Box, image, label, sheet, shortened, textWidth, type Theme, THEMES } from './drawing';
import { drawPlot } from './figure-plot';
import { drawSeries } from './figure-series';
import { type Content, type Markup, tag } from './markup';

/** In CSS pixels, 96 to the inch. */
export interface FigureSize {
  width: number;
  /** By default, what suits the panels. */
  height?: number;
}

export interface Look extends FigureSize {
  /** `window` follows the page's colours, and marks groups with `data-panel`, `data-series` and `data-point`. */
  theme?: keyof typeof THEMES;
}

const [MARGIN, GAP, TITLE, PANEL_TITLE, LEGEND_ROW, SWATCH] = [8, 14, 24, 18, 17, 28];

export function figureSvg(figure: Figure, look: Look): string {
  return drawFigure(figure, look).source;
}

export function drawFigure(figure: Figure, { width, ...look }: Look): Markup {
  const theme: Theme = THEMES[look.theme ?? 'paper'];
  const { title, panels } = figure;
  const columns = Math.max(1, figure.columns ?? (panels.length === 4 ? 2 : Math.min(3, panels.length)));
  const rows = Array.from({ length: Math.ceil(panels.length / columns) }, (_, row) =>
    panels.slice(row * columns, (row + 1) * columns),
  );
  const inner = width - 2 * MARGIN;
  const panelWidth = (inner - GAP * (columns - 1)) / columns;
  const legend = legendRows(panels, inner);
  const heading = panels.some((panel) => panel.title) ? PANEL_TITLE : 0;
  const natural = rows.map((row) => Math.max(...row.map((panel) => naturalHeight(panel, panelWidth))));
  const total = natural.reduce((sum, one) => sum + one, 0);
  const top = MARGIN + (title ? TITLE : 0);
  const fixed = top + rows.length * (heading + GAP) - GAP + legend.length * LEGEND_ROW + 4 + MARGIN;
  const height = look.height ?? Math.ceil(fixed + total);

  let y = top;
  const drawn = rows.map((row, r) => {
    const size = {
      y: y + heading,
      width: panelWidth,
      height: Math.max(10, (natural[r] / total) * (height - fixed)),
    };
    y += heading + size.height + GAP;
    return row.map((panel, c) => {
      const box = { x: MARGIN + c * (panelWidth + GAP), ...size };
      return tag(
        'g',
        { 'data-panel': theme.interactive ? r * columns + c : undefined },
        panel.title && label(panel.title, box.x + panelWidth / 2, box.y - 6, panelWidth, { 'font-size': 12 }),
        'pixels' in panel ? drawPicture(panel, box, theme) : drawPlot(panel, box, theme),
      );
    });
  });
  return sheet(
    width,
    height,
    title ?? (panels.flatMap((panel) => panel.title ?? []).join('; ') || 'Chart'),
    theme,
    title && label(title, width / 2, MARGIN + 13, inner, { 'font-size': 13.5 }),
    drawn,
    legend.map((row, r) =>
      drawLegendRow(row, width, height - MARGIN - (legend.length - r - 0.5) * LEGEND_ROW, theme),
    ),
  );
}

function naturalHeight(panel: Panel, width: number): number {
  if ('pixels' in panel) return Math.min(420, (width * panel.height) / panel.width);
  return Math.min(380, Math.max(190, 0.7 * width));
}

function drawPicture(picture: Picture, box: Box, theme: Theme): Markup {
  const zoom = Math.min(box.width / picture.width, box.height / picture.height);
  const [width, height] = [picture.width * zoom, picture.height * zoom];
  return image(picture, { x: box.x + (box.width - width) / 2, y: box.y, width, height }, theme);
}

interface Entry {
  series: Series;
  name: string;
  width: number;
}

function legendRows(panels: Panel[], room: number): Entry[][] {
  const named = new Map<string, Series>();
  for (const panel of panels)
    ('series' in panel ? panel.series : []).forEach((series, colour) => {
      if (series.name && !named.has(series.name))
        named.set(series.name, {
          ...series,
          colour: series.colour ?? colour,
          ...(series.x.length === 1 && { line: 'none' }),
        });
    });
  const rows: Entry[][] = [];
  let used = Infinity;
  for (const [whole, series] of named) {
    const name = shortened(whole, room - SWATCH);
    const width = SWATCH + textWidth(name) + GAP;
    if (used + width - GAP > room) used = 0;
    if (used === 0) rows.push([]);
    rows[rows.length - 1].push({ series, name, width });
    used += width;
  }
  return rows;
}

function drawLegendRow(row: Entry[], sheetWidth: number, y: number, theme: Theme): Content {
  let next = (sheetWidth + GAP - row.reduce((sum, { width }) => sum + width, 0)) / 2;
  const frame = { x: Number, y: Number, theme: { ...theme, interactive: false } };
  return row.map(({ series: { colour, line, points }, name, width }) => {
    const x = next;
    next += width;
    return [
      // White is for lines over a heat map, and needs something dark behind it here too.
      colour === 'white' &&
        tag('rect', { x: x - 2, y: y - 5, width: 26, height: 10, rx: 2, fill: '#3b528b' }),
      line !== 'none' && drawSeries({ colour, line, x: [x, x + 22], y: [y, y] }, 0, frame),
      (points ?? line === 'none') && drawSeries({ colour, line: 'none', x: [x + 11], y: [y] }, 0, frame),
      tag('text', { x: x + SWATCH, y: y + 4 }, name),
    ];
  });
}
