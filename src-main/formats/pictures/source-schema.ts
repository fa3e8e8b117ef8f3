import { z } from 'zod';
import type { Data } from '../../../solvers/problem/data';
import { fillsShape, samples, shape } from '../array-schemas';
import type { PictureSource } from './source';

export const pictureSource = z.object({
  type: z.literal('picture'),
  alpha: z.object({ shape, values: samples }).refine(fillsShape).optional(),
});

export function pictureFits({ alpha }: PictureSource, data: Data): boolean {
  const [height, width, channels = 3] = data.shape;
  const isPicture =
    data.layout === 'dense' && data.kind === 'picture' && data.shape.length <= 3 && channels === 3;
  return isPicture && (!alpha || alpha.values.length === height * width);
}
