/** What a project from anyone must look like, down to its arrays fitting each other. */
import { z } from 'zod';
import { MEASURES } from '../../solvers/history';
import { STOP_REASONS } from '../../solvers/methods/driver';
import { entryCount, KINDS, matrixShape, MAX_ENTRIES } from '../../solvers/problem/data';
import { MASK_ROLES } from '../../solvers/problem/masks';
import type { Result } from '../../solvers/problem/result';
import type { Dataset } from '../formats/dataset';
import { type Item, type Project, TABS } from './project';
import { params, runSettings } from './settings-schema';

const arrayOf = <T>(...types: (new (length: number) => T)[]): z.ZodType<T> =>
  z.custom<T>((value) => types.some((type) => value instanceof type));
const bytes = arrayOf<Uint8Array>(Uint8Array);
const integers = arrayOf<Int32Array>(Int32Array);
const doubles = arrayOf<Float64Array>(Float64Array);
const reals = arrayOf<Float32Array | Float64Array>(Float32Array, Float64Array);
const samples = arrayOf<Uint8Array | Uint16Array>(Uint8Array, Uint16Array);

const count = z.int().min(0);
const strings = z.array(z.string());
const shape = z.array(count.max(MAX_ENTRIES)).min(2).max(5);
const fillsShape = (grid: { shape: number[]; values: ArrayLike<number> }): boolean =>
  entryCount(grid.shape) === grid.values.length;
const factor = z.object({ shape: shape.length(2), values: reals }).refine(fillsShape);

const kind = z.enum(KINDS);
const data = z.discriminatedUnion('layout', [
  z.object({ layout: z.literal('dense'), kind, shape, values: z.union([reals, samples]) }).refine(fillsShape),
  z
    .object({
      layout: z.literal('sparse'),
      kind,
      shape: shape.length(2),
      rows: integers,
      cols: integers,
      values: doubles,
    })
    .refine(({ shape, rows, cols, values }) =>
      [rows, cols].every(
        (indexes, axis) =>
          indexes.length === values.length && indexes.every((index) => index >= 0 && index < shape[axis]),
      ),
    ),
]);

const dialect = z.object({
  separator: z.enum([',', ';', '\t', '|', '::', ' ']),
  decimal: z.enum(['.', ',']),
  newline: z.enum(['\n', '\r\n']),
  byteOrderMark: z.boolean(),
});
const header = strings.optional();
const source = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('picture'),
    alpha: z.object({ shape, values: samples }).refine(fillsShape).optional(),
  }),
  z.object({ type: z.literal('table'), dialect, header, columns: z.array(strings.nullable()) }),
  z.object({ type: z.literal('triplets'), dialect, header, rowIds: strings, colIds: strings }),
  z.object({ type: z.literal('array') }),
]);

function sourceFits({ data: { layout, kind, shape, values }, source }: Dataset): boolean {
  const [height, width, channels = 3] = shape;
  if (values.length === 0 || (layout === 'sparse') !== (source.type === 'triplets')) return false;
  switch (source.type) {
    case 'picture':
      return (
        kind === 'picture' &&
        shape.length <= 3 &&
        channels === 3 &&
        (source.alpha?.values.length ?? height * width) === height * width
      );
    case 'table':
      return (
        kind === 'table' &&
        shape.length === 2 &&
        source.columns.filter((text) => !text).length === width &&
        source.columns.every((text) => !text || text.length === height) &&
        (source.header ?? source.columns).length === source.columns.length
      );
    case 'triplets':
      return kind === 'ratings' && source.rowIds.length === height && source.colIds.length === width;
    case 'array':
      return kind === 'tensor';
  }
}

const result = z.object({
  model: z.discriminatedUnion('type', [
    z.object({ type: z.literal('dense'), shape, values: reals }).refine(fillsShape),
    z.object({ type: z.literal('factors'), left: factor, right: factor }),
  ]),
  scaling: z.object({ offsets: doubles, scales: doubles }),
  finishing: z.object({
    round: z.boolean(),
    low: z.number().optional(),
    high: z.number().optional(),
    blankRows: bytes.optional(),
    blankCols: bytes.optional(),
  }),
});

function resultFits({ model, scaling }: Result, dataShape: number[]): boolean {
  const [rows, cols] = matrixShape(dataShape);
  const modelFits =
    model.type === 'dense'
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
const outcome = z.object({
  chosen: z.object({ method: z.string(), params }).optional(),
  trials: z.array(z.object({ method: z.string(), params, error: measured })),
  stop: z.enum(STOP_REASONS),
  iterations: count,
  objective: measured.optional(),
  rank: count.optional(),
  seconds: z.number(),
  tuningSeconds: z.number(),
  scores: z
    .object({
      count,
      rmse: measured,
      mae: measured,
      relativeError: measured.optional(),
      psnr: measured.optional(),
    })
    .optional(),
  history: z.record(z.enum(MEASURES), doubles),
  result,
});

const mask = z.object({ id: z.string(), name: z.string(), role: z.enum(MASK_ROLES), hidden: bytes });
const run = z.object({
  id: z.string(),
  name: z.string(),
  colour: count,
  shown: z.boolean(),
  settings: runSettings,
  version: z.string(),
  mask: mask.optional(),
  outcome,
});

function workFits({ dataset: { data }, masks, activeMask, runs }: Item): boolean {
  const allMasks = [...masks, ...runs.flatMap((made) => made.mask ?? [])];
  return (
    masks.some(({ id }) => id === activeMask) &&
    allMasks.every(({ hidden }) => hidden.length === data.values.length) &&
    runs.every((made) => made.outcome && resultFits(made.outcome.result, data.shape))
  );
}

function idsAreUnique({ items }: Project): boolean {
  const ids = items.flatMap((entry) => [entry, ...entry.masks, ...entry.runs]).map(({ id }) => id);
  return new Set(ids).size === ids.length;
}

const item = z
  .object({
    id: z.string(),
    dataset: z.object({ name: z.string(), data, source, notes: strings }).refine(sourceFits),
    masks: z.array(mask),
    activeMask: z.string(),
    runs: z.array(run),
  })
  .refine(workFits);

export const projectSchema: z.ZodType<Project> = z
  .object({ items: z.array(item), view: z.object({ item: z.string().optional(), tab: z.enum(TABS) }) })
  .refine(idsAreUnique);
