import { z } from 'zod';
import { type Data, matrixShape } from '../../solvers/problem/data';
import { findPlaces } from '../../solvers/problem/lookup';
import { MAX_SEED } from '../../solvers/random';
import { HIGHEST_LEVEL, LOWEST_LEVEL, type Trust } from '../../solvers/trust/trust';
import { LEVELS } from '../../solvers/trust/verdict';
import { bytes, count, doubles, fillsShape, integers, reals, shape, strings } from '../formats/array-schemas';

export const intervalLevel = z.number().min(LOWEST_LEVEL).max(HIGHEST_LEVEL);

export const variant = z.discriminatedUnion('type', [
  z.object({ type: z.enum(['lower', 'upper']), level: intervalLevel }),
  z.object({ type: z.literal('draw'), seed: count.max(MAX_SEED) }),
  z.object({ type: z.literal('blank') }),
]);

const level = z.enum(LEVELS);
/** JSON writes a number that is not finite as null. */
const error = z
  .number()
  .nullable()
  .transform((value) => value ?? NaN);
const factor = z.object({ shape: shape.length(2), values: reals }).refine(fillsShape);

export const trust = z.object({
  verdict: z.object({ level, reasons: strings, advice: strings }),
  heldOut: z
    .object({ count, error, meanError: error, rival: z.object({ method: z.string(), error }).optional() })
    .optional(),
  expectedError: error,
  columns: z
    .array(
      z.object({
        level,
        missing: count,
        held: count,
        error: error.optional(),
        meanError: error.optional(),
        expectedError: error.optional(),
      }),
    )
    .optional(),
  sparseLines: z.object({ rows: z.array(count), cols: z.array(count) }),
  predictions: z
    .object({ rows: integers, cols: integers, values: doubles })
    .refine(({ rows, cols, values }) => rows.length === values.length && cols.length === values.length),
  turns: bytes.optional(),
  exact: z
    .object({
      rank: count,
      known: count,
      degreesOfFreedom: count,
      probes: z.array(z.object({ type: z.literal('factors'), left: factor, right: factor })).max(3),
    })
    .optional(),
});

/** Whether everything that it points at lies in the data. */
export function trustFits({ predictions, turns, columns, sparseLines, exact }: Trust, data: Data): boolean {
  const [height, width] = matrixShape(data.shape);
  const within = (indexes: Int32Array | number[], length: number): boolean =>
    indexes.every((index) => index >= 0 && index < length);
  return (
    [predictions, sparseLines].every(({ rows, cols }) => within(rows, height) && within(cols, width)) &&
    predictions.values.every(Number.isFinite) &&
    findPlaces(data, predictions).every((place) => Number.isFinite(data.values[place])) &&
    (turns ?? predictions.rows).length === predictions.rows.length &&
    (columns?.length ?? width) === width &&
    (exact?.probes ?? []).every(
      (probe) =>
        probe.type === 'factors' &&
        probe.left.shape[0] === height &&
        probe.right.shape.join() === [width, probe.left.shape[1]].join(),
    )
  );
}
