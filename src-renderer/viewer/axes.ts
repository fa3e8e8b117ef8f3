import type { ItemView } from '../../src-main/api/views';

export function axisName({ look, shape }: ItemView, axis: number): string {
  if (look.paint === 'heat') return `Axis ${axis + 1}`;
  if (axis < 2) return axis === 0 ? 'Row' : 'Column';
  return look.isVideo && axis === shape.length - 1 ? 'Frame' : 'Channel';
}
