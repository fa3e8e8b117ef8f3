import { z } from 'zod';
import type { Data } from '../../../solvers/problem/data';

export const arraySource = z.object({ type: z.literal('array') });

export function arrayFits({ layout, kind }: Data): boolean {
  return layout === 'dense' && kind === 'tensor';
}
