import { z } from 'zod';
import type { Data } from '../../../solvers/problem/data';
import { strings } from '../array-schemas';
import { DECIMALS, SEPARATORS } from '../read-options';
import type { TableSource, TripletSource } from './source';

const dialect = z.object({
  separator: z.enum(SEPARATORS),
  decimal: z.enum(DECIMALS),
  newline: z.enum(['\n', '\r\n']),
  byteOrderMark: z.boolean(),
});
/** Written beside numbers unquoted, so it must not be able to start a formula or a cell. */
const sign = z.string().regex(/^[\p{L}\p{Sc}\p{Zs}%‰.]{0,5}$/u);
const header = strings.optional();

export const tableSource = z.object({
  type: z.literal('table'),
  dialect,
  header,
  columns: z.array(strings.nullable()),
  categoryColumns: z.array(z.int().min(0)).optional(),
  units: z.array(z.object({ prefix: sign, suffix: sign }).nullable()).optional(),
});
export const tripletSource = z.object({
  type: z.literal('triplets'),
  dialect,
  header,
  rowIds: strings,
  colIds: strings,
});

export function tableFits(source: TableSource | TripletSource, data: Data): boolean {
  const { layout, kind, shape } = data;
  const [height, width] = shape;
  if (source.type === 'triplets') {
    return (
      layout === 'sparse' &&
      kind === 'ratings' &&
      source.rowIds.length === height &&
      source.colIds.length === width
    );
  }
  const { columns, categoryColumns = [] } = source;
  const categories = (data.layout === 'dense' && data.categories) || [];
  return (
    layout === 'dense' &&
    kind === 'table' &&
    shape.length === 2 &&
    columns.filter((text) => !text).length === width &&
    columns.every((text) => !text || text.length === height) &&
    categories.length === categoryColumns.length &&
    categoryColumns.every((index) => columns[index]) &&
    (source.header ?? columns).length === columns.length
  );
}
