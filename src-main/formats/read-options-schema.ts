import { z } from 'zod';
import { count, strings } from './array-schemas';
import {
  DECIMALS,
  DUPLICATES,
  FOURTH_COLUMNS,
  LAYOUTS,
  type ReadOptions,
  ROLES,
  SEPARATORS,
} from './read-options';

export const readOptions = z
  .object({
    part: z.string(),
    layout: z.enum(LAYOUTS),
    encoding: z.string(),
    separator: z.enum(SEPARATORS),
    decimal: z.enum(DECIMALS),
    titleRows: count,
    header: z.boolean(),
    roles: z.record(z.string(), z.enum(ROLES)),
    missing: strings,
    columnMissing: z.record(z.string(), strings),
    keep: strings,
    fourth: z.enum(FOURTH_COLUMNS),
    duplicates: z.enum(DUPLICATES),
  })
  .partial() satisfies z.ZodType<ReadOptions>;
