/** The charts that the window may send to be exported. */
import { z } from 'zod';
import type { Figure } from '../../solvers/figure';

const measure = z.custom<number>((value) => typeof value === 'number');
const axis = z.object({
  label: z.string(),
  log: z.boolean().optional(),
  min: z.number().optional(),
  max: z.number().optional(),
});

const series = z.object({
  name: z.string().optional(),
  x: z.array(measure),
  y: z.array(measure),
  colour: z.union([z.int().min(0), z.enum(['ink', 'muted'])]),
  line: z.enum(['solid', 'dashed', 'none']),
  points: z.enum(['markers', 'dots']).optional(),
});

export const chart = z.object({
  title: z.string().optional(),
  panels: z.array(z.object({ x: axis, y: axis, series: z.array(series) })),
}) satisfies z.ZodType<Figure>;

export type Chart = z.infer<typeof chart>;
