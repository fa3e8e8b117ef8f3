import type { Point } from '../../solvers/problem/masks';

/** What dragging does in a pane when it does not pan. Points are in cells. `reversed` is true with Alt held. */
export interface Gesture {
  /** Draws the drag so far, or the tool's outline at `hover`, in the pane's own pixels. */
  draw: (
    context: CanvasRenderingContext2D,
    path: Point[],
    hover: Point | undefined,
    reversed: boolean,
  ) => void;
  /** The drawing stays until this settles, so that nothing flickers before the new tile comes. */
  finish: (path: Point[], reversed: boolean) => Promise<unknown>;
  /** It needs one point, not a path. */
  isClick?: boolean;
}
