import type { Point } from '../../solvers/problem/masks';
import type { LabelledTile } from '../../src-main/api/contract';
import { formatNumber } from '../ui/format';
import { themeColour } from '../ui/theme';
import type { Viewport } from './viewport.svelte';

export interface Drawing {
  tile: LabelledTile;
  bitmap: ImageBitmap;
}

type Context = CanvasRenderingContext2D;

const FONT = '12px Inter, system-ui, sans-serif';
const PADDING = 8;
const CHEQUER = 5;
const GOLDEN_ANGLE = 137.5;
const COVERED = 3;

/**
 * `highlight` is the colour for values that were hidden or filled in. `backdrop` is a coarser tile of
 * everything, which shows around the other until the next one comes.
 */
export function drawTile(
  context: Context,
  drawing: Drawing,
  viewport: Viewport,
  highlight: string,
  backdrop?: Drawing,
): void {
  const { gutter, area, cells, extent, isGrid } = viewport;
  const { tile } = drawing;
  const printed = tile.values !== undefined && tile.rowStep * tile.colStep === 1 && viewport.showsNumbers;
  const [start, end] = [viewport.toPane({ x: 0, y: 0 }), viewport.toPane(cells)];

  context.save();
  clip(context, gutter, area);
  if (extent.x > cells.x) drawTextColumns(context, tile, viewport, highlight);
  clip(context, start, { x: end.x - start.x, y: end.y - start.y });
  if (backdrop && !printed && !fills(tile, viewport)) drawBitmap(context, backdrop, viewport, 1);
  drawBitmap(context, drawing, viewport, printed && isGrid ? 0.2 : 1);
  if (printed && isGrid) drawCells(context, tile, viewport, highlight);
  else if (printed) drawPixelValues(context, tile, viewport);
  context.restore();
  if (tile.labels) drawLabels(context, tile, tile.labels, viewport);
}

function fills(tile: LabelledTile, { region }: Viewport): boolean {
  return (
    tile.top <= region.top &&
    tile.left <= region.left &&
    tile.top + tile.height * tile.rowStep > region.top + (region.height - 1) * region.rowStep &&
    tile.left + tile.width * tile.colStep > region.left + (region.width - 1) * region.colStep
  );
}

function clip(context: Context, corner: Point, size: Point): void {
  context.beginPath();
  context.rect(corner.x, corner.y, size.x, size.y);
  context.clip();
}

function drawBitmap(context: Context, { tile, bitmap }: Drawing, viewport: Viewport, opacity: number): void {
  const { x, y } = viewport.toPane({ x: tile.left, y: tile.top });
  const cell = { x: tile.colStep * viewport.scale.x, y: tile.rowStep * viewport.scale.y };
  context.fillStyle = viewport.isGrid ? themeColour('--surface') : chequer(context);
  context.fillRect(x, y, tile.width * cell.x, tile.height * cell.y);
  context.imageSmoothingEnabled = !viewport.isGrid && Math.max(cell.x, cell.y) * devicePixelRatio < 2;
  context.globalAlpha = opacity;
  context.drawImage(bitmap, x, y, tile.width * cell.x, tile.height * cell.y);
  context.globalAlpha = 1;
}

/** What shows where there is no value, so that a gap is not taken for white or black. */
function chequer(context: Context): CanvasPattern {
  const squares = new OffscreenCanvas(2 * CHEQUER, 2 * CHEQUER).getContext(
    '2d',
  ) as OffscreenCanvasRenderingContext2D;
  squares.fillStyle = themeColour('--surface');
  squares.fillRect(0, 0, 2 * CHEQUER, 2 * CHEQUER);
  squares.fillStyle = themeColour('--line');
  for (const corner of [0, CHEQUER]) squares.fillRect(corner, corner, CHEQUER, CHEQUER);
  return context.createPattern(squares.canvas, 'repeat') as CanvasPattern;
}

/** Visits the tile's cells that are in view, with the top left corner of each. */
function eachVisible(
  tile: LabelledTile,
  viewport: Viewport,
  visit: (at: number, x: number, y: number) => void,
): void {
  const { scale, gutter, width, height } = viewport;
  const corner = viewport.toPane({ x: tile.left, y: tile.top });
  for (let at = 0; at < tile.marks.length; at++) {
    const x = corner.x + (at % tile.width) * scale.x;
    const y = corner.y + Math.floor(at / tile.width) * scale.y;
    if (x + scale.x > gutter.x && x < width && y + scale.y > gutter.y && y < height) visit(at, x, y);
  }
}

/** What a cell says: its class, or its numbers. */
export function textsAt({ values, marks, legend }: LabelledTile, at: number, digits: number): string[] {
  if (!values) return [];
  const channels = values.length / marks.length;
  const own = [...values.subarray(at * channels, (at + 1) * channels)];
  if (own.every(Number.isNaN)) return [];
  if (legend?.type !== 'classes') return own.map((value) => formatNumber(value, digits));
  const found = Math.max(...own.filter((value) => !Number.isNaN(value)));
  return found >= 0 && found < legend.classes.length ? [legend.classes[found].name] : [];
}

function drawCells(context: Context, tile: LabelledTile, viewport: Viewport, highlight: string): void {
  const { scale } = viewport;
  eachVisible(tile, viewport, (at, x, y) => {
    const mark = tile.marks[at];
    const text = textsAt(tile, at, mark || scale.x < 76 ? 4 : 6).at(0) ?? '';
    drawCell(
      context,
      { x, y },
      scale,
      text,
      mark === COVERED ? themeColour('--repair') : mark ? highlight : undefined,
    );
  });
}

/** `outline` is given for a cell that is not known: its text is then hidden or filled in. */
function drawCell(
  context: Context,
  { x, y }: Point,
  { x: width, y: height }: Point,
  text: string,
  outline?: string,
): void {
  context.fillStyle = themeColour('--surface');
  context.fillRect(Math.round(x + width) - 1, y, 1, height);
  context.fillRect(x, Math.round(y + height) - 1, width, 1);
  if (outline && text) {
    context.strokeStyle = outline;
    context.strokeRect(
      Math.round(x) + 0.5,
      Math.round(y) + 0.5,
      Math.round(width) - 2,
      Math.round(height) - 2,
    );
  }
  if (!text && !outline) return;
  context.font = outline && text ? `600 ${FONT}` : FONT;
  context.fillStyle = themeColour(text ? '--text' : '--muted');
  context.textAlign = 'right';
  context.textBaseline = 'middle';
  context.fillText(text || '–', x + width - PADDING, y + height / 2, width - PADDING);
}

/** Grey where the tile's colours mean something else. */
function levelColour(level: number, grey: boolean): string {
  return grey
    ? `oklch(${0.45 + ((0.618 * level) % 1) * 0.35} 0 0)`
    : `oklch(0.7 0.09 ${(250 + GOLDEN_ANGLE * level) % 360})`;
}

function drawTextColumns(context: Context, tile: LabelledTile, viewport: Viewport, highlight: string): void {
  const { scale, cells, gutter, width, height, showsNumbers } = viewport;
  const cell = { x: scale.x, y: tile.rowStep * scale.y };
  tile.labels?.textColumns.forEach(({ texts, marks, levels }, k) => {
    const { x, y: top } = viewport.toPane({ x: cells.x + k, y: tile.top });
    if (x > width || x + cell.x < gutter.x) return;
    texts.forEach((text, i) => {
      const y = top + i * cell.y;
      if (y > height || y + cell.y < gutter.y) return;
      if (levels[i] >= 0) {
        context.fillStyle = levelColour(levels[i], tile.legend !== undefined);
        context.globalAlpha = showsNumbers ? 0.14 : tile.legend ? 0.4 : 1;
        context.fillRect(x, Math.floor(y), cell.x, Math.floor(y + cell.y) - Math.floor(y));
        context.globalAlpha = 1;
      }
      context.font = FONT;
      if (showsNumbers && tile.rowStep === 1)
        drawCell(
          context,
          { x, y },
          cell,
          shorten(context, text, cell.x - 1.5 * PADDING),
          marks[i] ? highlight : undefined,
        );
    });
  });
}

function drawPixelValues(context: Context, tile: LabelledTile, viewport: Viewport): void {
  const { x: width, y: height } = viewport.scale;
  context.font = FONT;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  eachVisible(tile, viewport, (at, x, y) => {
    const [red, green, blue] = tile.rgba.subarray(4 * at);
    const texts = textsAt(tile, at, 4);
    context.fillStyle = 0.3 * red + 0.6 * green + 0.1 * blue > 128 ? 'black' : 'white';
    texts.forEach((text, line) =>
      context.fillText(text, x + width / 2, y + height / 2 + 14 * (line - (texts.length - 1) / 2), width - 4),
    );
  });
}

function drawLabels(
  context: Context,
  tile: LabelledTile,
  { rowLabels, colLabels, textColumns }: NonNullable<LabelledTile['labels']>,
  viewport: Viewport,
): void {
  const { gutter, area, scale, width, height } = viewport;
  const corner = viewport.toPane({ x: tile.left, y: tile.top });
  const cell = { x: tile.colStep * scale.x, y: tile.rowStep * scale.y };
  context.font = FONT;
  context.fillStyle = themeColour('--muted');
  context.textBaseline = 'middle';

  context.save();
  clip(context, { x: 0, y: gutter.y }, { x: gutter.x, y: area.y });
  context.textAlign = 'left';
  const rowsApart = Math.ceil(16 / cell.y) * (cell.y < 16 ? 2 : 1);
  for (let i = 0; i < rowLabels.length; i += rowsApart) {
    const y = corner.y + i * cell.y + Math.max(cell.y, 16) / 2;
    if (y > 0 && y < height + (rowsApart > 1 ? -8 : cell.y))
      context.fillText(shorten(context, rowLabels[i], gutter.x - 1.5 * PADDING), PADDING, y);
  }
  context.restore();

  context.save();
  clip(context, { x: gutter.x, y: 0 }, { x: area.x, y: gutter.y });
  const colsApart = cell.x >= 36 ? 1 : Math.ceil(88 / cell.x);
  context.textAlign = colsApart > 1 ? 'left' : 'right';
  const names = tile.colStep === 1 ? [...colLabels, ...textColumns.map(({ name }) => name)] : colLabels;
  for (let j = 0; j < names.length && corner.x + j * cell.x < width; j += colsApart) {
    const x = corner.x + j * cell.x + (colsApart > 1 ? 0 : cell.x - PADDING);
    if (colsApart > 1 && x + Math.min(colsApart * cell.x, context.measureText(names[j]).width) > width) break;
    const lines = wrap(context, names[j], colsApart * cell.x - 1.5 * PADDING);
    lines.forEach((line, k) => context.fillText(line, x, gutter.y / 2 + 13 * (k - (lines.length - 1) / 2)));
  }
  context.restore();
}

/** On two lines if it must be, broken after a space, a dash or an underscore if it can be. */
function wrap(context: Context, text: string, width: number): string[] {
  const first = shorten(context, text, width);
  if (first === text) return [text];
  const fits = text.slice(0, first.length);
  const end = /^.{2,}[\s_-]/.exec(fits)?.[0].length ?? first.length - 1;
  return [text.slice(0, end).trim(), shorten(context, text.slice(end), width)];
}

function shorten(context: Context, text: string, width: number): string {
  const full = context.measureText(text).width;
  if (full <= width) return text;
  let length = Math.floor((text.length * width) / full);
  while (length > 1 && context.measureText(`${text.slice(0, length)}…`).width > width) length--;
  return `${text.slice(0, length)}…`;
}
