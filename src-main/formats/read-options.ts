/** The choices in reading a file. Whatever is left out is worked out from the contents. */
export const LAYOUTS = ['table', 'triplets'] as const;
/** In order of preference: a comma may be a decimal mark, and a space may be part of a label. */
export const SEPARATORS = ['\t', ';', '::', '|', ',', ' '] as const;
export const DECIMALS = ['.', ','] as const;
/** Only numbers are fitted. Categories and labels come back in the export; ignored columns do not. */
export const ROLES = ['number', 'category', 'label', 'ignored'] as const;
export const FOURTH_COLUMNS = ['weight', 'ignored'] as const;
export const DUPLICATES = ['first', 'last', 'mean'] as const;

export type Separator = (typeof SEPARATORS)[number];
export type Decimal = (typeof DECIMALS)[number];
export type Role = (typeof ROLES)[number];

/** A column goes by its name, or by its position from 1, written "3" or "#3". */
export interface ReadOptions {
  /** The name of a sheet or a variable. */
  part?: string;
  layout?: (typeof LAYOUTS)[number];
  encoding?: string;
  separator?: Separator;
  decimal?: Decimal;
  /** How many lines stand above the header, or above the data if there is no header. */
  titleRows?: number;
  header?: boolean;
  roles?: Record<string, Role>;
  /** More codes for a gap, such as "0". With "none", only blanks, NaN and the codes given count, and no question is asked. */
  missing?: string[];
  columnMissing?: Record<string, string[]>;
  /** Numbers that look like codes for a gap, but are values. */
  keep?: string[];
  /** What follows the value in triplets. */
  fourth?: (typeof FOURTH_COLUMNS)[number];
  /** Which value counts when triplets give a pair more than once. */
  duplicates?: (typeof DUPLICATES)[number];
}

/** Lists and records are added to; other choices are replaced. */
export function withChange(options: ReadOptions, change: ReadOptions): ReadOptions {
  const columnMissing = new Map(Object.entries(options.columnMissing ?? {}));
  for (const [column, codes] of Object.entries(change.columnMissing ?? {})) {
    columnMissing.set(column, [...(columnMissing.get(column) ?? []), ...codes]);
  }
  return {
    ...options,
    ...change,
    roles: { ...options.roles, ...change.roles },
    missing: [...(options.missing ?? []), ...(change.missing ?? [])],
    columnMissing: Object.fromEntries(columnMissing),
    keep: [...(options.keep ?? []), ...(change.keep ?? [])],
  };
}
