import { z } from 'zod';

export const trust = z.object({
  verdict: z.object({
    level: z.enum(['reliable', 'doubtful', 'unreliable']),
    reasons: z.array(z.string()),
    advice: z.array(z.string()),
  }),
});
