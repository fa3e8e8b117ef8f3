import { z } from 'zod';
import type { Data } from '../../../solvers/problem/data';
import { bytes, fillsShape, reals, samples, shape, strings } from '../array-schemas';
import type { PictureSource } from './source';

export const pictureSource = z.object({
  type: z.literal('picture'),
  alpha: z
    .object({ shape, values: z.union([samples, reals]) })
    .refine(fillsShape)
    .optional(),
  frames: strings.optional(),
  numberType: z.enum(['u1', 'i1', 'u2', 'i2', 'u4', 'i4', 'f4', 'f8']).optional(),
  depth: z.literal([1, 2, 4]).optional(),
  profile: bytes.optional(),
  pngChunks: bytes.optional(),
});

export function pictureFits({ alpha, frames }: PictureSource, { layout, kind, shape }: Data): boolean {
  const [height, width, ...channels] = shape;
  const count = frames ? channels.pop() : 1;
  return (
    layout === 'dense' &&
    channels.length <= 1 &&
    count === (frames?.length ?? 1) &&
    (kind === 'tensor' || (kind === 'picture' && !frames && (channels.at(0) ?? 3) === 3)) &&
    (!alpha || alpha.values.length === height * width * count)
  );
}
