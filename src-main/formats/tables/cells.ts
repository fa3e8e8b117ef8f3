/** What the text of one cell means. */
import type { Decimal } from '../read-options';
import type { Unit } from './source';

const ALWAYS_MISSING = ['', 'nan', '-nan'];
const USUALLY_MISSING = [
  ...[
    'na',
    'n/a',
    'n.a.',
    '<na>',
    'null',
    '(null)',
    '\\n',
    'none',
    'nil',
    'missing',
    '?',
    '-',
    '--',
    '–',
    '—',
    '.',
    '..',
    '...',
    '…',
  ],
  ...['#n/a', '#na', '#nv', '#div/0!', '#value!', '#num!', '#ref!', '#name?', '#null!'],
];

/** Digits, which may be in groups of three, or of two and then three as in India. */
const DIGITS = {
  '.': /^((\d+|[1-9]\d{0,2}([,'’\s]\d{3})+|[1-9]\d?(,\d\d)+,\d{3})(\.\d*)?|\.\d+)(e[+-]?\d+)?$/i,
  ',': /^((\d+|[1-9]\d{0,2}([.'’\s]\d{3})+)(,\d*)?|,\d+)(e[+-]?\d+)?$/i,
};
const CURRENCY = String.raw`(?:US|[ACR])?\p{Sc}|USD|EUR|GBP|CHF|JPY|CNY|CAD|AUD|INR|SEK|NOK|DKK|PLN|kr\.?|zł|Kč`;
const DRESSED = new RegExp(
  String.raw`^([+−–-]?)((?:${CURRENCY})\s?)?([−-]?)([\d.,](?:[\d.,'’\seE+-]*[\d.])?)(\s?(?:[%‰]|${CURRENCY}))?(-?)$`,
  'u',
);
const MAX_NUMBER_LENGTH = 400;

export interface Amount {
  value: number;
  unit?: Unit;
}

/** A number as people write it: with thousands marks, a currency or percent sign, or brackets for a loss. */
export function parseAmount(cell: string, decimal: Decimal): Amount | undefined {
  const text = cell.trim();
  if (text.length > MAX_NUMBER_LENGTH) return undefined;
  if (/^[+-]?(inf(inity)?|∞)$/i.test(text)) return { value: text.startsWith('-') ? -Infinity : Infinity };
  const match = DRESSED.exec(text.replace(/^(\p{Sc}?)\s*\((.+)\)$/u, '-$1$2'));
  if (!match) return undefined;
  const [, sign, prefix = '', innerSign, digits, suffix = '', lastSign] = match;
  const signs = sign + innerSign + lastSign;
  if (signs.length > 1 || !DIGITS[decimal].test(digits)) return undefined;
  const size = Number(digits.replace(decimal === '.' ? /[,'’\s]/g : /[.'’\s]/g, '').replace(',', '.'));
  return {
    value: signs === '' || signs === '+' ? size : -size,
    unit: prefix || suffix ? { prefix, suffix } : undefined,
  };
}

/** What stands for a missing value. */
export interface Gaps {
  /** In lower case. */
  words: Set<string>;
  codes: number[];
}

export function gapsOf(missing: readonly string[] = []): Gaps {
  // Exactly "none" is the switch, so "None" can still be named as a word.
  const words = missing.filter((code) => code !== 'none').map((code) => code.trim().toLowerCase());
  return {
    words: new Set([...ALWAYS_MISSING, ...(missing.includes('none') ? [] : USUALLY_MISSING), ...words]),
    codes: words.flatMap((code) => (parseAmount(code, '.') ?? parseAmount(code, ','))?.value ?? []),
  };
}

export function isGap(cell: string, { words }: Gaps): boolean {
  return words.has(cell.trim().toLowerCase());
}

export type CellType = 'number' | 'gap' | 'text';

export function typeOf(cell: string, decimal: Decimal, gaps: Gaps): CellType {
  if (DIGITS[decimal].test(cell) || parseAmount(cell, decimal)) return 'number';
  return isGap(cell, gaps) ? 'gap' : 'text';
}

export function isBlank(cell: string): boolean {
  return cell.trim() === '';
}

/** For messages: a cell in quotes, on one line and not too long. */
export function quoteCell(cell: string): string {
  return JSON.stringify(cell.length > 40 ? `${cell.slice(0, 40)}…` : cell);
}
