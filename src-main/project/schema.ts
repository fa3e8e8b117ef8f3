/** What a project from anyone must look like, down to its arrays fitting each other. */
import { z } from 'zod';
import { KINDS } from '../../solvers/problem/data';
import {
  count,
  doubles,
  fillsShape,
  integers,
  reals,
  samples,
  shape,
  strings,
} from '../formats/array-schemas';
import { arrayFits, arraySource } from '../formats/arrays/source-schema';
import type { Dataset } from '../formats/dataset';
import { pictureFits, pictureSource } from '../formats/pictures/source-schema';
import { readOptions } from '../formats/read-options-schema';
import { tableFits, tableSource, tripletSource } from '../formats/tables/source-schema';
import { mask, weights } from './mask-schema';
import { type Item, type Project, TABS } from './project';
import { regression } from './regression-schema';
import { run, runFits } from './run-schema';
import { study } from './study-schema';

const kind = z.enum(KINDS);
const category = z
  .object({ levels: count.min(1).max(1000), codes: integers })
  .refine(({ levels, codes }) => codes.every((code) => code >= -1 && code < levels));
const data = z.discriminatedUnion('layout', [
  z
    .object({
      layout: z.literal('dense'),
      kind,
      shape,
      values: z.union([reals, samples]),
      categories: z.array(category).optional(),
    })
    .refine(fillsShape)
    .refine(({ shape, categories = [] }) => categories.every(({ codes }) => codes.length === shape[0])),
  z
    .object({
      layout: z.literal('sparse'),
      kind,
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
]);

const source = z.discriminatedUnion('type', [pictureSource, tableSource, tripletSource, arraySource]);

function sourceFits({ data, source }: Dataset): boolean {
  if (data.shape.includes(0)) return false;
  if (source.type === 'picture') return pictureFits(source, data);
  return source.type === 'array' ? arrayFits(data) : tableFits(source, data);
}

function workFits({ dataset: { data }, masks, activeMask, runs, weights, truth }: Item): boolean {
  const allMasks = [...masks, ...runs.flatMap((made) => made.mask ?? [])];
  return (
    masks.some(({ id }) => id === activeMask) &&
    allMasks.every(({ hidden }) => hidden.length === data.values.length) &&
    [weights, ...runs.map((made) => made.weights)].every(
      (given) => !given || given.values.length === data.values.length,
    ) &&
    (!truth || truth.data.shape.join() === data.shape.join()) &&
    runs.every((made) => runFits(made, data))
  );
}

function idsAreUnique({ items }: Project): boolean {
  const ids = items.flatMap((entry) => [entry, ...entry.masks, ...entry.runs]).map(({ id }) => id);
  return new Set(ids).size === ids.length;
}

const item = z
  .object({
    id: z.string(),
    dataset: z
      .object({ name: z.string(), data, source, weights: doubles.optional(), notes: strings })
      .refine(sourceFits),
    reading: readOptions.optional(),
    masks: z.array(mask),
    activeMask: z.string(),
    runs: z.array(run),
    weights: weights.optional(),
    truth: z.object({ name: z.string(), data, leftOut: count }).optional(),
    regression: regression.optional(),
  })
  .refine(workFits);

export const projectSchema: z.ZodType<Project> = z
  .object({
    items: z.array(item),
    studies: z.array(study).default([]),
    notes: z.string().default(''),
    view: z.object({ item: z.string().optional(), tab: z.enum(TABS) }),
  })
  .refine(idsAreUnique);
