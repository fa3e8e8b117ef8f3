import type { MaskEdit, Point } from '../../solvers/problem/masks';
import { themeColour } from '../ui/theme';
import type { Gesture } from '../viewer/gesture';
import type { Viewport } from '../viewer/viewport.svelte';

export type Tool = 'pan' | 'brush' | 'eraser' | 'rectangle';
type Apply = (edit: MaskEdit) => Promise<unknown>;

/** `size` is the brush's diameter, in cells. */
export function gestureFor(tool: Tool, size: number, viewport: Viewport, apply: Apply): Gesture | undefined {
  if (tool === 'pan') return undefined;
  return tool === 'rectangle'
    ? rectangle(viewport, apply)
    : brush(size / 2, tool === 'eraser', viewport, apply);
}

function rectangle(viewport: Viewport, apply: Apply): Gesture {
  return {
    draw(context, path) {
      if (path.length === 0) return;
      const ends = [path[0], path[path.length - 1]];
      const corner = (pick: typeof Math.min, offset: number): Point =>
        viewport.toPane({
          x: Math.floor(pick(...ends.map(({ x }) => x))) + offset,
          y: Math.floor(pick(...ends.map(({ y }) => y))) + offset,
        });
      const [from, to] = [corner(Math.min, 0), corner(Math.max, 1)];
      context.fillStyle = themeColour('--mask');
      context.globalAlpha = 0.5;
      context.fillRect(from.x, from.y, to.x - from.x, to.y - from.y);
    },
    finish: (path) => apply({ type: 'rectangle', from: path[0], to: path[path.length - 1], erase: false }),
  };
}

function brush(radius: number, erase: boolean, viewport: Viewport, apply: Apply): Gesture {
  return {
    draw(context, path, hover) {
      const { scale } = viewport;
      if (path.length > 0) {
        const zero = viewport.toPane({ x: 0, y: 0 });
        context.save();
        context.transform(scale.x, 0, 0, scale.y, zero.x, zero.y);
        context.beginPath();
        for (const { x, y } of [path[0], ...path]) context.lineTo(x, y);
        context.lineWidth = 2 * radius;
        context.lineCap = context.lineJoin = 'round';
        context.strokeStyle = themeColour(erase ? '--surface' : '--mask');
        context.globalAlpha = 0.6;
        context.stroke();
        context.restore();
      }
      if (!hover) return;
      const { x, y } = viewport.toPane(hover);
      // Two rings, so that one shows on any picture.
      for (const [extra, colour] of [
        [1, 'black'],
        [0, 'white'],
      ] as const) {
        context.beginPath();
        context.ellipse(x, y, radius * scale.x + extra, radius * scale.y + extra, 0, 0, 2 * Math.PI);
        context.strokeStyle = colour;
        context.stroke();
      }
    },
    finish: (points) => apply({ type: 'stroke', points, radius, erase }),
  };
}
