/** What a dataset and its runs both hold. */
import { z } from 'zod';
import { MASK_ROLES } from '../../solvers/problem/masks';
import { bytes, doubles } from '../formats/array-schemas';

export const mask = z
  .object({
    id: z.string(),
    name: z.string(),
    role: z.enum(MASK_ROLES),
    hidden: bytes,
    scored: bytes.optional(),
    stamp: z.string().optional(),
    apart: z.boolean().optional(),
  })
  .refine(({ hidden, scored }) => !scored || scored.length === hidden.length);

export const weights = z.object({
  name: z.string(),
  values: doubles.refine((values) => values.every((value) => value >= 0 && value < Infinity)),
});
