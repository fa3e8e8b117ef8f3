import type { Point } from '../../solvers/problem/masks';
import type { LabelledTile } from '../../src-main/api/contract';
import { formatNumber } from '../ui/format';
import { themeColour } from '../ui/theme';
import type { Viewport } from './viewport.svelte';

export interface Drawing {
  tile: LabelledTile;
  bitmap: ImageBitmap;
}

const FONT = '12px Inter, system-ui, sans-serif';
const PADDING = 8;

/** `highlight` is the colour for values that were hidden or filled in. */
export function drawTile(
  context: CanvasRenderingContext2D,
  { tile, bitmap }: Drawing,
  viewport: Viewport,
  highlight: string,
): void {
  const { scale, gutter, area, cells, isGrid } = viewport;
  const corner = viewport.toPane({ x: tile.left, y: tile.top });
  const cell = { x: tile.colStep * scale.x, y: tile.rowStep * scale.y };
  const printed = tile.values !== undefined && scale.x >= 52 && scale.y >= 16;
  const [start, end] = [viewport.toPane({ x: 0, y: 0 }), viewport.toPane(cells)];

  context.save();
  clip(context, gutter, area);
  clip(context, start, { x: end.x - start.x, y: end.y - start.y });
  context.fillStyle = themeColour('--surface');
  context.fillRect(gutter.x, gutter.y, area.x, area.y);
  context.imageSmoothingEnabled = !isGrid && cell.x * devicePixelRatio < 2;
  context.globalAlpha = printed && isGrid ? 0.2 : 1;
  context.drawImage(bitmap, corner.x, corner.y, tile.width * cell.x, tile.height * cell.y);
  context.globalAlpha = 1;
  if (printed && isGrid) drawNumbers(context, tile, corner, cell, highlight);
  context.restore();
  if (tile.labels) drawLabels(context, tile.labels, viewport, corner, cell);
}

function clip(context: CanvasRenderingContext2D, corner: Point, size: Point): void {
  context.beginPath();
  context.rect(corner.x, corner.y, size.x, size.y);
  context.clip();
}

function drawNumbers(
  context: CanvasRenderingContext2D,
  tile: LabelledTile,
  corner: Point,
  cell: Point,
  highlight: string,
): void {
  const [text, line, surface] = ['--text', '--line', '--surface'].map(themeColour);
  context.textAlign = 'right';
  context.textBaseline = 'middle';
  tile.values?.forEach((value, at) => {
    const x = corner.x + (at % tile.width) * cell.x;
    const y = corner.y + Math.floor(at / tile.width) * cell.y;
    context.fillStyle = surface;
    context.fillRect(Math.round(x + cell.x) - 1, y, 1, cell.y);
    context.fillRect(x, Math.round(y + cell.y) - 1, cell.x, 1);
    const marked = tile.marks[at] !== 0;
    if (marked) {
      context.strokeStyle = Number.isNaN(value) ? line : highlight;
      context.strokeRect(
        Math.round(x) + 0.5,
        Math.round(y) + 0.5,
        Math.round(cell.x) - 2,
        Math.round(cell.y) - 2,
      );
    }
    if (Number.isNaN(value)) return;
    context.font = marked ? `600 ${FONT}` : FONT;
    context.fillStyle = text;
    context.fillText(
      formatNumber(value, marked || cell.x < 76 ? 4 : 6),
      x + cell.x - PADDING,
      y + cell.y / 2,
      cell.x - PADDING,
    );
  });
}

function drawLabels(
  context: CanvasRenderingContext2D,
  { rowLabels, colLabels }: NonNullable<LabelledTile['labels']>,
  { gutter, area }: Viewport,
  corner: Point,
  cell: Point,
): void {
  context.font = FONT;
  context.fillStyle = themeColour('--muted');
  context.textBaseline = 'middle';

  context.save();
  clip(context, { x: 0, y: gutter.y }, { x: gutter.x, y: area.y });
  context.textAlign = 'left';
  const rowsApart = Math.ceil(16 / cell.y) * (cell.y < 16 ? 2 : 1);
  for (let i = 0; i < rowLabels.length; i += rowsApart) {
    const y = corner.y + i * cell.y + Math.max(cell.y, 16) / 2;
    context.fillText(shorten(context, rowLabels[i], gutter.x - 2 * PADDING), PADDING, y);
  }
  context.restore();

  context.save();
  clip(context, { x: gutter.x, y: 0 }, { x: area.x, y: gutter.y });
  const colsApart = Math.ceil(52 / cell.x);
  context.textAlign = colsApart > 1 ? 'left' : 'right';
  for (let j = 0; j < colLabels.length; j += colsApart) {
    const x = corner.x + j * cell.x + (colsApart > 1 ? 0 : cell.x - PADDING);
    context.fillText(shorten(context, colLabels[j], colsApart * cell.x - 1.5 * PADDING), x, gutter.y / 2);
  }
  context.restore();
}

function shorten(context: CanvasRenderingContext2D, text: string, width: number): string {
  let shown = text;
  for (let length = text.length - 1; length > 0 && context.measureText(shown).width > width; length--) {
    shown = `${text.slice(0, length)}…`;
  }
  return shown;
}
