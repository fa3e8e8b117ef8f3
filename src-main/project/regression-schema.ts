import { z } from 'zod';
import { count, doubles, fillsShape, shape, strings } from '../formats/array-schemas';
import { params, seed } from './settings-schema';

const columns = z.array(count);

export const regressionSetup = z.object({
  roles: z.object({ x: columns, y: columns, z: count, groups: columns.optional() }),
  zItem: z.string().max(100).optional(),
  params,
  seed,
});

/** JSON writes a number that is not finite as null. */
const measured = z
  .number()
  .nullable()
  .transform((value) => value ?? NaN);
const spectrum = { lambda: measured, singularValues: z.array(measured), rank: count };

export const regression = z.object({
  setup: regressionSetup,
  fit: z.object({
    ...spectrum,
    w: z.object({ shape: shape.length(2), values: doubles }).refine(fillsShape),
    coefficients: z.array(measured).optional(),
    intercept: measured,
    gamma: z.number(),
    objective: measured,
    count,
    path: z.array(z.object({ ...spectrum, heldOutError: measured.optional() })),
    consistency: z.object({ norm: measured, embedded: doubles }).optional(),
    stop: z.enum(['converged', 'iteration-limit', 'cancelled']),
    warnings: strings,
  }),
});
