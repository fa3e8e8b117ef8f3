import { z } from 'zod';

export const study = z.object({ id: z.string(), name: z.string() });

export type Study = z.infer<typeof study>;
