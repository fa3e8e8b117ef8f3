/** The columns of a sheet: their names, and what the options say of each. */
import { FormatError } from '../dataset';
import type { ReadOptions, Role } from '../read-options';
import { type Gaps, gapsOf, quoteCell } from './cells';
import type { Outline } from './outline';

export interface Column {
  index: number;
  /** Its name in the header, or else its position. */
  name: string;
  /** What stands for it in options. */
  key: string;
  /** For messages. */
  title: string;
  gaps: Gaps;
  /** If the user gave one. */
  role?: Role;
}

export function columnsOf({ header, width }: Outline, options: ReadOptions): Column[] {
  const names = header?.map((name) => name.trim()) ?? [];
  const places = new Map(names.map((name, index) => [name, index] as const).reverse());
  const gaps = gapsOf(options.missing);
  const columns = Array.from({ length: width }, (_, index): Column => {
    const position = String(index + 1);
    const name = names.at(index) ?? '';
    const isOwn = name !== '' && places.get(name) === index && !/^#\d+$/.test(name);
    const key = isOwn ? name : header ? `#${position}` : position;
    return { index, key, name: name || position, title: name ? quoteCell(name) : position, gaps };
  });
  const find = (key: string): Column => {
    const loosely = (): number => names.findIndex((name) => name.toLowerCase() === key.trim().toLowerCase());
    const position = /^#?[1-9]\d*$/.test(key) ? Number(key.replace('#', '')) - 1 : undefined;
    const index = (key.startsWith('#') ? position : undefined) ?? places.get(key) ?? position ?? loosely();
    if (index < 0 || index >= width) throw new FormatError(`has no column ${quoteCell(key)}`);
    return columns[index];
  };
  for (const [key, role] of Object.entries(options.roles ?? {})) find(key).role = role;
  for (const [key, codes] of Object.entries(options.columnMissing ?? {})) {
    find(key).gaps = gapsOf([...(options.missing ?? []), ...codes]);
  }
  return columns;
}

/** Such as `columns "a", "b" and 3 more`. */
export function listColumns(columns: Column[]): string {
  const listed = columns.slice(0, 5).map(({ title }) => title);
  const more = columns.length > 5 ? ` and ${columns.length - 5} more` : '';
  return `${columns.length > 1 ? 'columns' : 'column'} ${listed.join(', ')}${more}`;
}
