/** A fitted model with the names of its columns, in the same kind of archive as a project. */
import { z } from 'zod';
import type { FittedModel } from '../../solvers/fitted-model';
import { MAX_INVERTED } from '../../solvers/linalg/cholesky';
import type { Indicator, RowPart } from '../../solvers/problem/row-model';
import { bytes, count, doubles, fillsShape, shape, strings } from '../formats/array-schemas';
import { type Dataset, FormatError, LAYOUTS, type ReadOptions } from '../formats/dataset';
import { explain } from '../formats/files';
import { ownIds } from '../formats/labels';
import { readArchive, writeArchive } from '../project/archive';

const MODEL_VERSION = 1;
const MOST_FACTORS = 400;

export interface NamedModel {
  model: FittedModel;
  /** How the file that it was fitted to was read, if that was rows of text or cells. */
  layout?: ReadOptions['layout'];
  /** Absent where the columns can only be told by position. */
  columns?: string[];
  categories: { name: string; levels: string[] }[];
}

export function saveModel(path: string, model: FittedModel, dataset: Dataset): Promise<void> {
  const { data, source } = dataset;
  const categories = (data.layout === 'dense' ? (data.categories ?? []) : []).map(({ levels, codes }, k) => {
    const table = source.type === 'table' ? source : undefined;
    const column = table?.categoryColumns?.[k] ?? 0;
    return {
      name: table?.header?.[column] ?? String(column + 1),
      levels: Array.from(
        { length: levels },
        (_, level) => table?.columns[column]?.[codes.indexOf(level)] ?? '',
      ),
    };
  });
  const layout = LAYOUTS.find((name) => name === source.type);
  return writeArchive(path, {
    modelVersion: MODEL_VERSION,
    model,
    layout,
    columns: ownIds(dataset)[1],
    categories,
  });
}

const grid = z.object({ shape: shape.length(2), values: doubles }).refine(fillsShape);
const indicators = z.array(z.object({ category: count, level: count, share: z.number() }));
const common = {
  weight: z.number().positive(),
  reshaping: z.object({ powers: doubles, scaling: z.object({ offsets: doubles, scales: doubles }) }),
};
const cluster = z.object({
  share: z.number(),
  mean: doubles,
  precision: doubles,
  logDeterminant: z.number(),
});
const part = z.discriminatedUnion('type', [
  z.object({ ...common, type: z.literal('mixture'), indicators, clusters: z.array(cluster).min(1).max(100) }),
  z.object({ ...common, type: z.literal('neighbours'), indicators, rows: grid, count: count.min(1) }),
  z.object({ ...common, type: z.literal('factors'), centre: doubles, loadings: grid, noise: z.number() }),
]);
const flags = bytes.optional();
const schema = z
  .object({
    model: z.object({
      width: count.min(1),
      parts: z.array(part).min(1).max(100),
      finishing: z.object({
        round: z.boolean(),
        low: z.number().optional(),
        high: z.number().optional(),
        wholeCols: flags,
        nonNegativeCols: flags,
        blankCols: flags,
      }),
      classifiers: z.array(z.object({ means: doubles, deviations: doubles, indicators, weights: grid })),
    }),
    layout: z.enum(LAYOUTS).optional(),
    columns: strings.optional(),
    categories: z.array(z.object({ name: z.string(), levels: strings })),
  })
  .refine(holdsTogether);

function holdsTogether({ model: { width, parts, classifiers }, columns, categories }: NamedModel): boolean {
  const areKnown = (list: Indicator[]): boolean => list.every(({ category }) => category < categories.length);
  const fits = (own: RowPart): boolean => {
    if (own.type === 'factors')
      return (
        own.centre.length === width &&
        own.loadings.shape[0] === width &&
        own.loadings.shape[1] <= MOST_FACTORS
      );
    const size = width + own.indicators.length;
    if (own.type === 'neighbours') return areKnown(own.indicators) && own.rows.shape[1] === size;
    const isWhole = own.clusters.every(
      ({ mean, precision }) => mean.length === size && precision.length === size ** 2,
    );
    return areKnown(own.indicators) && size <= MAX_INVERTED && isWhole;
  };
  return (
    (columns?.length ?? width) === width &&
    parts.every(fits) &&
    classifiers.length === categories.length &&
    classifiers.every(
      ({ means, indicators: own, weights }, k) =>
        areKnown(own) &&
        weights.shape.join() === [categories[k].levels.length, means.length + own.length + 1].join(),
    )
  );
}

export async function openModel(path: string): Promise<NamedModel> {
  const document = await readArchive(path, (contents) => {
    const version = z.object({ modelVersion: count }).safeParse(contents).data?.modelVersion;
    if (version === undefined) throw new FormatError('is not a model; "lacuna fit" makes one');
    if (version > MODEL_VERSION)
      throw new FormatError('was made by a newer version of Lacuna; update to open it');
  });
  const parsed = schema.safeParse(document);
  if (!parsed.success) throw explain(new FormatError('is damaged'), 'read', path);
  return parsed.data;
}
