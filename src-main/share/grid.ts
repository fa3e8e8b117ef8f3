/** Pictures side by side under their names, entry for pixel, with the same part of each magnified. */
import type { Picture } from '../../solvers/figure';
import { type Region, renderTile, type Scene } from '../display/tile';
import { saveDrawing } from './figure-file';
import { checkPixelCount, type Box, image, label, sheet, THEMES } from './drawing';
import { colourBarWidth, drawColourBar } from './figure-heat';
import { fitScale } from './figure-scale';
import { type Content, type Markup, tag } from './markup';

export interface GridCell {
  title: string;
  caption?: string;
  scene: Scene;
}

export interface GridLayout {
  columns: number;
  axes: [down: number, across: number];
  slice: number;
  /** Pixels along the side of an entry. */
  zoom: number;
  /** `x` and `y` are its middle, in entries. */
  inset?: { x: number; y: number; magnification: number; place: 'below' | 'corner' };
}

export interface Grid {
  drawing: Markup;
  width: number;
  height: number;
  /** Where each whole picture lies. */
  boxes: Box[];
}

export interface Preview extends Omit<Grid, 'drawing'> {
  svg: string;
}

const INSET_COLOUR = '#e4002b';
/** Text is set as if a picture were printed this many CSS pixels wide. */
const PRINTED_WIDTH = 210;

/** The entries that the inset shows. Its box is a whole number of magnified entries, so that all are equally large. */
function insetOf({ x, y, magnification, place }: NonNullable<GridLayout['inset']>, shape: number[]): Box {
  const [rows, cols] = shape;
  const room =
    place === 'below'
      ? [cols, Math.min(rows, 0.6 * cols)]
      : [0.42, 0.42].map((share) => share * Math.min(rows, cols));
  const [width, height] = room.map((side) => Math.max(1, Math.floor(side / magnification)));
  const start = (middle: number, side: number, all: number): number =>
    Math.max(0, Math.min(all - side, Math.round(middle - side / 2)));
  return { x: start(x, width, cols), y: start(y, height, rows), width, height };
}

/** With `mostPixels` along a picture's side, larger ones are thinned out; the layout stays the same. */
export function drawGrid(cells: GridCell[], layout: GridLayout, mostPixels = Infinity): Grid {
  const { zoom, axes, slice, inset } = layout;
  const { data, look, survey } = cells[0].scene;
  const [rows, cols] = axes.map((axis) => data.shape[axis]);
  const [width, height] = [cols * zoom, rows * zoom];
  const unit = Math.max(1, width / PRINTED_WIDTH);
  const gap = Math.round(5 * unit);
  const detail = inset && insetOf(inset, [rows, cols]);
  const magnified = (side: number): number => side * zoom * (inset?.magnification ?? 1);
  const below = detail && inset.place === 'below' ? gap + magnified(detail.height) : 0;
  const text = Math.round(unit * (cells.some(({ caption }) => caption) ? 31 : 19));
  // A narrow picture still needs room for its name.
  const pitch = { x: Math.max(width, 96) + gap, y: height + below + text + gap };
  const columns = Math.min(layout.columns, cells.length);

  if (mostPixels === Infinity)
    checkPixelCount(columns * pitch.x, Math.ceil(cells.length / columns) * pitch.y);

  const pictureOf = (scene: Scene, box: Box): Picture => {
    const step = Math.max(1, Math.ceil(Math.max(box.width, box.height) / mostPixels));
    const size = { width: Math.ceil(box.width / step), height: Math.ceil(box.height / step) };
    const region: Region = { top: box.y, left: box.x, ...size, rowStep: step, colStep: step, axes, slice };
    return { ...size, pixels: renderTile(scene, region).rgba };
  };
  const pen = Math.round(unit);
  // The line stays outside the box, where it covers none of the pixels that it frames.
  const outline = ({ x, y, width, height }: Box): Markup =>
    tag('rect', {
      ...{ x: x - pen / 2, y: y - pen / 2, width: width + pen, height: height + pen },
      ...{ fill: 'none', stroke: INSET_COLOUR, 'stroke-width': pen },
    });
  const shown = (scene: Scene, part: Box, box: Box): Content => [
    tag('rect', { ...box, fill: look.paint === 'heat' ? '#fff' : '#808080' }),
    image(pictureOf(scene, part), box, THEMES.paper),
  ];

  const boxes = cells.map((_, k) => ({
    x: gap + (k % columns) * pitch.x + Math.floor((pitch.x - gap - width) / 2),
    y: gap + Math.floor(k / columns) * pitch.y,
    width,
    height,
  }));
  const drawn = cells.map(({ title, caption, scene }, k) => {
    const { x, y } = boxes[k];
    const line = (words: string, down: number, size: number, fill?: string): Markup =>
      label(words, x + width / 2, y + height + below + down * unit, pitch.x - gap, {
        'font-size': size * unit,
        fill,
      });
    let zoomed: Content;
    if (detail) {
      const source = {
        x: x + detail.x * zoom,
        y: y + detail.y * zoom,
        width: detail.width * zoom,
        height: detail.height * zoom,
      };
      const size = { width: magnified(detail.width), height: magnified(detail.height) };
      // In a corner, the inset takes the one farthest from what it shows.
      const place = below
        ? { x: x + Math.floor((width - size.width) / 2), y: y + height + gap }
        : {
            x: x + (inset.x < cols / 2 ? width - size.width - pen : pen),
            y: y + (inset.y < rows / 2 ? height - size.height - pen : pen),
          };
      zoomed = [outline(source), shown(scene, detail, { ...place, ...size }), outline({ ...place, ...size })];
    }
    return [
      shown(scene, { x: 0, y: 0, width: cols, height: rows }, boxes[k]),
      zoomed,
      line(title, 14, 11),
      caption && line(caption, 27, 9.5, THEMES.paper.muted),
    ];
  });

  const size = {
    width: gap + columns * pitch.x,
    height: gap + Math.ceil(cells.length / columns) * pitch.y - gap,
  };
  let bar: Content;
  if (look.paint === 'heat' && survey.lows.length === 1) {
    const scale = fitScale({ label: '' }, [survey.lows, survey.highs], 4, 0);
    const area = {
      x: (size.width - gap) / unit,
      y: gap / unit + 2,
      width: 0,
      height: Math.max(20, height / unit - 4),
    };
    bar = tag(
      'g',
      { transform: `scale(${unit})` },
      drawColourBar({ scale: { label: '' } }, scale, area, THEMES.paper),
    );
    size.width += Math.ceil(unit * (colourBarWidth(scale) - 14));
  }
  const name = cells.map(({ title }) => title).join(', ');
  return { ...size, boxes, drawing: sheet(size.width, size.height, name, THEMES.paper, drawn, bar) };
}

const PREVIEW_PIXELS = 640;

export function previewGrid(cells: GridCell[], layout: GridLayout): Preview {
  const { drawing, ...size } = drawGrid(cells, layout, PREVIEW_PIXELS);
  return { ...size, svg: drawing.source };
}

export function saveGrid(path: string, cells: GridCell[], layout: GridLayout): Promise<void> {
  return saveDrawing(path, drawGrid(cells, layout).drawing.source, 1);
}
