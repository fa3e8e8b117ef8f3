import { z } from 'zod';
import type { Data } from '../../../solvers/problem/data';

export const arraySource = z.object({ type: z.literal('array'), variable: z.string().optional() });

export function arrayFits({ layout, kind }: Data): boolean {
  return kind === (layout === 'dense' ? 'tensor' : 'ratings');
}
