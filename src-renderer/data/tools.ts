/** The tools that draw a mask. */
import Brush from '@lucide/svelte/icons/brush';
import CircleDashed from '@lucide/svelte/icons/circle-dashed';
import Eraser from '@lucide/svelte/icons/eraser';
import Hand from '@lucide/svelte/icons/hand';
import Lasso from '@lucide/svelte/icons/lasso';
import SquareDashed from '@lucide/svelte/icons/square-dashed';
import Wand from '@lucide/svelte/icons/wand';
import type { MaskEdit, Point } from '../../solvers/problem/masks';
import { themeColour } from '../ui/theme';
import type { Gesture } from '../viewer/gesture';
import type { Viewport } from '../viewer/viewport.svelte';

export const TOOLS = [
  { value: 'pan', label: 'Move', key: 'h', icon: Hand, inGrids: true },
  { value: 'brush', label: 'Brush', key: 'b', icon: Brush, inGrids: true },
  { value: 'rectangle', label: 'Rectangle', key: 'r', icon: SquareDashed, inGrids: true },
  { value: 'ellipse', label: 'Ellipse', key: 'o', icon: CircleDashed, inGrids: false },
  { value: 'lasso', label: 'Lasso', key: 'l', icon: Lasso, inGrids: false },
  { value: 'colour', label: 'Select by colour', key: 'w', icon: Wand, inGrids: false },
  { value: 'eraser', label: 'Eraser', key: 'e', icon: Eraser, inGrids: true },
] as const;

export type Tool = (typeof TOOLS)[number]['value'];

export interface ToolSettings {
  tool: Tool;
  /** The brush's diameter, in cells. */
  size: number;
  /** Whether the shapes take away from the mask. */
  subtract: boolean;
  /** In percent of the data's range. */
  tolerance: number;
  /** Whether a colour is taken only where it joins the cell clicked. */
  joined: boolean;
  showMask: boolean;
}

type Context = CanvasRenderingContext2D;

/** `tint` is the custom property with the mask's colour. */
export function gestureFor(
  { tool, size, subtract, tolerance, joined }: ToolSettings,
  viewport: Viewport,
  tint: string,
  apply: (edit: MaskEdit) => Promise<unknown>,
): Gesture | undefined {
  if (tool === 'pan') return undefined;
  const isBrush = tool === 'brush' || tool === 'eraser';
  const erases = (reversed: boolean): boolean => (isBrush ? tool === 'eraser' : subtract) !== reversed;

  function editFor(points: Point[], erase: boolean): MaskEdit {
    const [from, to] = [points[0], points[points.length - 1]];
    if (tool === 'rectangle' || tool === 'ellipse') return { type: tool, from, to, erase };
    if (tool === 'colour')
      return { type: tool, at: to, slice: viewport.slice, tolerance: tolerance / 100, joined, erase };
    return tool === 'lasso'
      ? { type: tool, points, erase }
      : { type: 'stroke', points, radius: size / 2, erase };
  }

  return {
    isClick: tool === 'colour',
    finish: (path, reversed) => apply(editFor(path, erases(reversed))),
    draw(context, path, hover, reversed) {
      if (path.length > 0)
        drawEdit(context, editFor(path, false), viewport, themeColour(erases(reversed) ? '--surface' : tint));
      if (hover && isBrush) {
        const { x, y } = viewport.toPane(hover);
        context.beginPath();
        context.ellipse(
          x,
          y,
          (size / 2) * viewport.scale.x,
          (size / 2) * viewport.scale.y,
          0,
          0,
          2 * Math.PI,
        );
        outline(context);
      }
    },
  };
}

function drawEdit(context: Context, edit: MaskEdit, viewport: Viewport, colour: string): void {
  const zero = viewport.toPane({ x: 0, y: 0 });
  context.save();
  context.transform(viewport.scale.x, 0, 0, viewport.scale.y, zero.x, zero.y);
  context.fillStyle = context.strokeStyle = colour;
  context.globalAlpha = 0.6;
  context.beginPath();
  if ('points' in edit) for (const { x, y } of [edit.points[0], ...edit.points]) context.lineTo(x, y);
  else if ('from' in edit) {
    const [[left, width], [top, height]] = (['x', 'y'] as const).map((axis) => {
      const [a, b] = [Math.floor(edit.from[axis]), Math.floor(edit.to[axis])];
      return [Math.min(a, b), Math.abs(a - b) + 1];
    });
    if (edit.type === 'rectangle') context.rect(left, top, width, height);
    else context.ellipse(left + width / 2, top + height / 2, width / 2, height / 2, 0, 0, 2 * Math.PI);
  }
  if (edit.type === 'stroke') {
    context.lineWidth = 2 * edit.radius;
    context.lineCap = context.lineJoin = 'round';
    context.stroke();
  } else context.fill();
  context.restore();
  if (edit.type !== 'stroke') outline(context);
}

/** White on black, so that it shows on any picture. */
function outline(context: Context): void {
  context.lineWidth = 2.5;
  context.strokeStyle = 'black';
  context.stroke();
  context.lineWidth = 1;
  context.strokeStyle = 'white';
  context.stroke();
}
