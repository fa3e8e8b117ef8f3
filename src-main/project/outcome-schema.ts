import { z } from 'zod';
import { makeHistory, MEASURES } from '../../solvers/history';
import { STOP_REASONS } from '../../solvers/methods/driver';
import { FATES } from '../../solvers/methods/method';
import { matrixShape } from '../../solvers/problem/data';
import type { Result } from '../../solvers/problem/result';
import { bytes, count, doubles, fillsShape, integers, reals, shape } from '../formats/array-schemas';
import { params } from './settings-schema';
import { trust } from './trust-schema';

const factor = z.object({ shape: shape.length(2), values: reals }).refine(fillsShape);

const result = z.object({
  model: z.discriminatedUnion('type', [
    z.object({ type: z.literal('dense'), shape, values: reals }).refine(fillsShape),
    z.object({ type: z.literal('factors'), left: factor, right: factor }),
    z
      .object({
        type: z.literal('entries'),
        shape: shape.length(2),
        rows: integers,
        cols: integers,
        values: reals,
      })
      .refine(({ shape, rows, cols, values }) =>
        [rows, cols].every(
          (indexes, axis) =>
            indexes.length === values.length && indexes.every((index) => index >= 0 && index < shape[axis]),
        ),
      ),
  ]),
  scaling: z.object({ offsets: doubles, scales: doubles }),
  finishing: z.object({
    round: z.boolean(),
    low: z.number().optional(),
    high: z.number().optional(),
    blankRows: bytes.optional(),
    wholeCols: bytes.optional(),
    nonNegativeCols: bytes.optional(),
    blankCols: bytes.optional(),
  }),
  levels: z.array(integers).optional(),
});

export function resultFits({ model, scaling }: Result, dataShape: number[]): boolean {
  const [rows, cols] = matrixShape(dataShape);
  const modelFits =
    model.type !== 'factors'
      ? model.shape.join() === dataShape.join()
      : model.left.shape[0] === rows && model.right.shape.join() === [cols, model.left.shape[1]].join();
  return (
    modelFits &&
    [1, cols].includes(scaling.offsets.length) &&
    scaling.scales.length === scaling.offsets.length
  );
}

/** JSON writes a number that is not finite as null. */
const measured = z
  .number()
  .nullable()
  .transform((value) => value ?? NaN);

export const scores = z.object({
  count,
  blank: count.optional(),
  rmse: measured,
  mae: measured,
  relativeError: measured.optional(),
  psnr: measured.optional(),
  hiddenPsnr: measured.optional(),
  ssim: measured.optional(),
});

/** A curve that the file lacks has no values. */
const history = z
  .partialRecord(z.enum(MEASURES), doubles)
  .transform((curves) =>
    makeHistory((measure) => curves[measure] ?? new Float64Array(curves.seconds?.length ?? 0).fill(NaN)),
  )
  .refine((curves) => MEASURES.every((measure) => curves[measure].length === curves.seconds.length));

export const outcome = z.object({
  chosen: z.object({ method: z.string(), params, reason: z.string().optional() }).optional(),
  trials: z.array(
    z.object({
      method: z.string(),
      params,
      error: measured,
      rank: count.optional(),
      fate: z.enum(FATES).optional(),
      weight: z.number().optional(),
    }),
  ),
  stop: z.enum(STOP_REASONS),
  iterations: count,
  objective: measured.optional(),
  rank: count.optional(),
  facts: z.array(z.object({ name: z.string(), label: z.string(), value: measured })).optional(),
  warnings: z.array(z.string()).optional(),
  seconds: z.number(),
  tuningSeconds: z.number(),
  trustSeconds: z.number().optional(),
  scores: scores.optional(),
  knownError: measured.optional(),
  history,
  result,
  trust: trust.optional(),
});
