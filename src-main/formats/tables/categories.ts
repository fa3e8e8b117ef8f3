/** A column of text as a category: which level each row has, and which rows have none. */
import type { Category } from '../../../solvers/problem/data';
import { sharedArray } from '../../../solvers/shared-array';
import type { Gaps } from './cells';

/** With more, a column is only a label. */
const MAX_LEVELS = 200;
/** Gaps among numbers, but answers in their own right here. */
const ANSWERS = ['none', 'nil', '-', '--', '–', '—'];
const SHORT_CODE = /^[A-Z]{2,5}$/;
const PLAIN_WORD = /^(YES|MALE|TRUE|HIGH|LOW)$/;

/** Spellings that differ only in case or surrounding space are one level. */
export function levelKey(text: string): string {
  return text.trim().toLowerCase();
}

/** Which cells are gaps, in a column with these spellings. `named` are the user's own codes for a gap. */
export function gapTestFor(
  spellings: string[],
  { words }: Gaps,
  named: readonly string[] = [],
): (text: string) => boolean {
  const others = spellings.map((text) => text.trim()).filter((text) => !words.has(levelKey(text)));
  // Beside EU and APAC, NA is a region.
  const hasCodes =
    others.every((text) => SHORT_CODE.test(text)) && !others.some((text) => PLAIN_WORD.test(text));
  return (text) => {
    const key = levelKey(text);
    const isAnswer = ANSWERS.includes(key) || (key === 'na' && hasCodes);
    return words.has(key) && (!isAnswer || named.some((code) => code !== 'none' && levelKey(code) === key));
  };
}

export function categoryOf(texts: string[], gaps: Gaps, named?: readonly string[]): Category | undefined {
  const spellings = [...new Set(texts)];
  const isGap = gapTestFor(spellings, gaps, named);
  const levels = [...new Set(spellings.map(levelKey))].filter((key) => !isGap(key));
  if (levels.length === 0 || levels.length > MAX_LEVELS) return undefined;
  const codeOf = new Map(spellings.map((text) => [text, levels.indexOf(levelKey(text))]));
  const codes = sharedArray(Int32Array, texts.length);
  texts.forEach((text, row) => (codes[row] = codeOf.get(text) ?? -1));
  return { levels: levels.length, codes };
}

/** For each row, the row whose text it shows: its own, or for a filled gap the first with that level. */
export function rowsShown({ codes }: Category, filled: Int32Array): Int32Array {
  const firsts: number[] = [];
  codes.forEach((code, row) => code >= 0 && (firsts[code] ??= row));
  return codes.map((code, row) => (code >= 0 ? row : (firsts[filled[row]] ?? row)));
}
