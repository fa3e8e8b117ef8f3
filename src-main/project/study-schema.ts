import { z } from 'zod';
import { KINDS } from '../../solvers/problem/data';
import type { Done, Setup, Source } from '../../solvers/studies/study';
import { bytes, count, strings } from '../formats/array-schemas';
import { seed } from './settings-schema';

/** Replaced whole as its results come in, never changed. */
export interface Study {
  id: string;
  name: string;
  /** Of the app that ran it. */
  version: string;
  setup: Setup;
  /** The project's datasets that it ran on, with their masks as they were. Empty if it ran on its example. */
  uses: (Omit<Source, 'name' | 'data'> & { item: string })[];
  /** The user's own text, in UTF-8. */
  text?: { name: string; bytes: Uint8Array };
  /** How many units it has, and those that are done. */
  total: number;
  done: Done[];
}

export const typedParams = z.record(z.string().max(100), z.string().max(5000));

/** JSON writes NaN as null. */
const number = z.union([z.number(), z.nan(), z.null().transform(() => NaN)]);

export const study: z.ZodType<Study> = z.object({
  id: z.string(),
  name: z.string(),
  version: z.string(),
  setup: z.object({
    study: z.string(),
    params: typedParams,
    seed,
    sources: z.array(z.object({ name: z.string(), kind: z.enum(KINDS), masks: strings })),
  }),
  uses: z.array(
    z.object({
      item: z.string(),
      unusable: bytes.optional(),
      masks: z.array(z.object({ name: z.string(), hidden: bytes })),
    }),
  ),
  text: z.object({ name: z.string(), bytes }).optional(),
  total: count,
  done: z.array(
    z.object({
      key: z.string(),
      result: z.object({ words: strings.optional() }).catchall(z.union([number, z.array(number), bytes])),
    }),
  ),
});
