import type { Span } from '../../solvers/problem/masks';

/** Reads "2-10, 14", counting from 1; a blank is everything. With `names`, an end may be given by its name. */
export function parseSpans(text: string, noun: string, length: number, names: string[] = []): Span[] {
  if (text.trim() === '') return [[0, length]];
  const indexOf = (word: string): number => {
    const named = names.findIndex((name) => name.toLowerCase() === word.trim().toLowerCase());
    const index = named < 0 && /^\s*\d+\s*$/.test(word) ? Number(word) - 1 : named;
    return index < length ? index : -1;
  };
  const parts = text.split(/[,;]/).filter((part) => part.trim() !== '');
  return (parts.length > 0 ? parts : [text]).map((part) => {
    // A name may itself hold a dash.
    const ends = indexOf(part) >= 0 ? [indexOf(part)] : part.split(/[-–:]/).map(indexOf);
    if (ends.length > 2 || ends.includes(-1))
      throw new Error(`“${part.trim()}” is not a ${noun} or a range of them, from 1 to ${length}.`);
    return [Math.min(...ends), Math.max(...ends) + 1];
  });
}
