/** What the text of one cell means. */
import type { Dialect } from './source';

const ALWAYS_MISSING = ['', 'nan'];
const USUALLY_MISSING = ['na', 'n/a', '#n/a', '<na>', 'null', 'none', '?', '-', '--', '–', '—', '.'];

/** Digits in groups of three, by the marks that go with each decimal mark. */
const GROUPED = {
  '.': /^[+-]?[1-9]\d{0,2}([,'’\s]\d{3})+(\.\d*)?$/,
  ',': /^[+-]?[1-9]\d{0,2}([.'’\s]\d{3})+(,\d*)?$/,
};

/** Returns a cell's number, NaN if it is marked missing, or undefined if it is text. */
export type CellReader = (cell: string) => number | undefined;

export function cellReader(decimal: Dialect['decimal'], missing: readonly string[] = []): CellReader {
  const given = missing.map((code) => code.trim().toLowerCase());
  const usual = given.includes('none') ? [] : USUALLY_MISSING;
  const extra = given.filter((code) => code !== 'none');
  const words = new Set([...ALWAYS_MISSING, ...usual, ...extra]);
  const codes = extra.map((code) => parseNumber(code, '.') ?? parseNumber(code, ','));
  return (cell) => {
    const value = parseNumber(cell, decimal);
    if (value !== undefined) return codes.length > 0 && codes.includes(value) ? NaN : value;
    return words.has(cell.trim().toLowerCase()) ? NaN : undefined;
  };
}

function parseNumber(cell: string, decimal: Dialect['decimal']): number | undefined {
  const plain = decimal === '.' ? cell : cell.includes('.') ? '' : cell.replace(',', '.');
  const value = Number(plain);
  // Number() also takes blanks, as 0, and hexadecimal, octal and binary, which in a table are codes.
  if (
    !Number.isNaN(value) &&
    (value !== 0 || plain.includes('0')) &&
    !(plain[0] === '0' && /^0[box]/i.test(plain))
  ) {
    return value;
  }
  const text = cell.trim();
  if (text.startsWith('−')) return parseNumber(`-${text.slice(1)}`, decimal);
  if (/^[+-]?inf(inity)?$/i.test(text)) return text.startsWith('-') ? -Infinity : Infinity;
  if (!GROUPED[decimal].test(text)) return undefined;
  return Number(text.replace(decimal === '.' ? /[^\d.+-]/g : /[^\d,+-]/g, '').replace(',', '.'));
}

export function isNumber(value: number | undefined): value is number {
  return value !== undefined && !Number.isNaN(value);
}

export function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

/** The shortest text that reads back as the same number. A gap is left blank. */
export function numberCell(value: number, { decimal, separator }: Dialect): string {
  if (Number.isNaN(value)) return '';
  if (decimal === '.') return String(value);
  const text = String(value).replace('.', ',');
  return separator === ',' ? `"${text}"` : text;
}

/** Text that a spreadsheet would run as a formula gets an apostrophe, which keeps it text. */
export function textCell(text: string, { separator }: Dialect): string {
  const runs = /^\s*[=@+-]/.test(text) && !/^\s*(-+|[+-][\d.,]+)\s*$/.test(text);
  const safe = runs ? `'${text}` : text;
  return safe.includes(separator) || /["\r\n]/.test(safe) ? `"${safe.replaceAll('"', '""')}"` : safe;
}

/** For messages: a cell in quotes, on one line and not too long. */
export function quoteCell(cell: string): string {
  return JSON.stringify(cell.length > 40 ? `${cell.slice(0, 40)}…` : cell);
}
