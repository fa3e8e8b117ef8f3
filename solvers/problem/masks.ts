import { Random } from '../random';
import { sharedCopy } from '../shared-array';
import type { Data, Hidden } from './data';
import { Editor, type Scope } from './masks/editor';
import type { Flips } from './masks/flips';
import { blocks, scratches, text } from './masks/patterns';
import { ellipse, lasso, type Point, ranges, rectangle, type Span, stroke } from './masks/shapes';

export { flip } from './masks/flips';
export type { Flips, Point, Scope, Span };

export const MASK_ROLES = ['test', 'repair'] as const;
/** A test mask hides true values, to score runs against. A repair mask covers bad ones. */
export type MaskRole = (typeof MASK_ROLES)[number];

export type MaskEdit =
  | { type: 'stroke'; points: Point[]; radius: number; erase: boolean }
  | { type: 'rectangle' | 'ellipse'; from: Point; to: Point; erase: boolean }
  | { type: 'lasso'; points: Point[]; erase: boolean }
  | { type: 'ranges'; rows: Span[]; cols: Span[]; erase: boolean }
  /** `tolerance` is in the data's units. The colours compared are those of `slice`. */
  | { type: 'colour'; at: Point; slice: number; tolerance: number; joined: boolean; erase: boolean }
  | { type: 'grow'; by: number }
  | { type: 'invert' | 'clear' }
  /** `random` takes whole pixels, and `values` each channel by itself. */
  | { type: 'random' | 'values'; share: number; seed: number }
  /** A fibre runs along the axis; a slice is everything at one index of it, such as a row. */
  | { type: 'fibres' | 'slices'; axis: number; share: number; seed: number }
  | { type: 'blocks' | 'scratches'; size: number; share: number; seed: number }
  | { type: 'text'; size: number; seed: number };

export function flipsFor(
  data: Data,
  hidden: Hidden,
  edit: MaskEdit,
  scope: Scope = { colour: data.kind === 'picture' && data.shape[2] === 3 },
): Flips {
  const editor = new Editor(data, hidden, scope);
  if ('seed' in edit) generate(editor, edit, data.shape, scope.colour ? [2] : []);
  else if (edit.type === 'grow') editor.grow(edit.by);
  else if (!('erase' in edit)) editor[edit.type]();
  else if (edit.type === 'colour')
    editor.paint(editor.similarTo(edit.at, edit.slice, edit.tolerance, edit.joined), edit.erase);
  else if (edit.type === 'stroke') editor.paint(stroke(edit.points, edit.radius), edit.erase);
  else if (edit.type === 'lasso') editor.paint(lasso(edit.points), edit.erase);
  else if (edit.type === 'ranges') editor.paint(ranges(edit.rows, edit.cols), edit.erase);
  else editor.paint({ rectangle, ellipse }[edit.type](edit.from, edit.to), edit.erase);
  return editor.changes.flips;
}

function generate(
  editor: Editor,
  edit: Extract<MaskEdit, { seed: number }>,
  shape: number[],
  pixel: number[],
): void {
  const random = new Random(edit.seed, 'mask');
  if ('size' in edit) {
    const raster = editor.raster();
    if (edit.type === 'text') text(raster, edit.size, random);
    else ({ blocks, scratches })[edit.type](raster, edit.share, edit.size, random);
    return editor.paint(raster, false);
  }
  const isSpanned = (axis: number): boolean => {
    if ('axis' in edit)
      return edit.type === 'slices' ? axis !== edit.axis : axis === edit.axis || pixel.includes(axis);
    return edit.type === 'random' && pixel.includes(axis);
  };
  editor.hideGroups([...shape.keys()].filter(isSpanned), edit.share, random);
}

export function countHidden(hidden: Hidden): number {
  let count = 0;
  for (let place = 0; place < hidden.length; place++) count += hidden[place];
  return count;
}

/** What any of the masks hides, and the part of the first that none of the others does. */
export function joinMasks(first: Hidden, others: Hidden[]): { all: Hidden; own: Hidden } {
  const [all, own] = [sharedCopy(first), sharedCopy(first)];
  for (const other of others) {
    for (let place = other.indexOf(1); place >= 0 && place < other.length; place++) {
      all[place] |= other[place];
      own[place] &= 1 - other[place];
    }
  }
  return { all, own };
}
