import { z } from 'zod';

const index = z.int().min(0);
const side = z.int().min(1).max(8192);

export const axes = z.tuple([index, index]);

/** Every `rowStep`th row from `top`, `height` of them, and likewise the columns. */
export const region = z.object({
  top: index,
  left: index,
  height: side,
  width: side,
  rowStep: index.min(1),
  colStep: index.min(1),
  /** The axes that run down and across: the first two, if absent. */
  axes: axes.optional(),
  /** An index into all the other axes, colour apart. */
  slice: index,
  /** Spreads the colours over this slice's own values, rather than the whole array's. */
  stretch: z.boolean().optional(),
});

export type Region = z.infer<typeof region>;
