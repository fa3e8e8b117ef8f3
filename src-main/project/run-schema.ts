import { z } from 'zod';
import type { Data } from '../../solvers/problem/data';
import { count } from '../formats/array-schemas';
import { mask, weights } from './mask-schema';
import { outcome, resultFits, scores } from './outcome-schema';
import type { Run } from './run';
import { runSettings } from './settings-schema';
import { trustFits } from './trust-schema';

export const run = z.object({
  id: z.string(),
  name: z.string(),
  colour: count,
  shown: z.boolean(),
  settings: runSettings,
  version: z.string(),
  mask: mask.optional(),
  weights: weights.optional(),
  truth: z.string().optional(),
  notes: z.string().optional(),
  imported: z.string().optional(),
  origin: z
    .object({
      type: z.enum(['continued', 'refit']),
      id: z.string(),
      name: z.string(),
      repeated: z.tuple([count, count]).optional(),
    })
    .optional(),
  sharedCores: z.boolean().optional(),
  baselines: z
    .array(z.object({ method: z.string(), scores, seconds: z.number(), sharedCores: z.boolean().optional() }))
    .optional(),
  outcome,
});

/** Whether the arrays of a run's outcome fit its dataset. */
export function runFits({ outcome }: Run, data: Data): boolean {
  if (!outcome) return false;
  return resultFits(outcome.result, data.shape) && (!outcome.trust || trustFits(outcome.trust, data));
}
