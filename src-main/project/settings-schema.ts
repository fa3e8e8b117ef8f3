import { z } from 'zod';
import { SCALE_MODES } from '../../solvers/problem/scaling';
import { MAX_SEED } from '../../solvers/random';

export const params = z.record(z.string(), z.union([z.number(), z.string(), z.array(z.number()), z.null()]));

export const seed = z.int().min(0).max(MAX_SEED);

export const runSettings = z.object({
  method: z.string(),
  params,
  scale: z.enum(SCALE_MODES),
  seed,
  timeLimit: z.number().positive().optional(),
  freeValues: z.boolean().optional(),
  trust: z.boolean().optional(),
  until: z.object({ tol: z.number().min(0).optional(), maxIterations: z.int().min(1).optional() }).optional(),
});
