/** The arithmetic and wording that reports share. */
import type { Series } from '../figure';
import { sum } from '../linalg/vectors';
import { MAX_SEED } from '../random';

export function times<T>(count: number, make: (index: number) => T): T[] {
  return Array.from({ length: count }, (_, index) => make(index));
}

/** The results that have arrived. */
export function arrived<T>(results: readonly (T | undefined)[]): T[] {
  return results.filter((result) => result !== undefined);
}

export function evenSteps(from: number, to: number, count: number): number[] {
  return times(count, (k) => Number((from + ((to - from) * k) / Math.max(1, count - 1)).toPrecision(12)));
}

export function ratioSteps(from: number, to: number, count: number): number[] {
  return times(count, (k) => Number((from * (to / from) ** (k / Math.max(1, count - 1))).toPrecision(6)));
}

/** NaN if there are none. */
export function mean(values: readonly number[]): number {
  return sum(values) / values.length;
}

/** Means, with bars of one standard deviation either way. */
export function withBars(
  groups: readonly (readonly number[])[],
): Pick<Series, 'low' | 'high'> & { y: number[] } {
  const y = groups.map(mean);
  const spread = groups.map((group, k) =>
    group.length < 2 ? NaN : Math.sqrt(sum(group.map((value) => (value - y[k]) ** 2)) / (group.length - 1)),
  );
  return { y, low: y.map((at, k) => at - spread[k]), high: y.map((at, k) => at + spread[k]) };
}

/** The place of the least value, or −1 if all are NaN. */
export function lowest(values: readonly number[]): number {
  return values.reduce(
    (best, value, k) => (value < values[best] || (best < 0 && !Number.isNaN(value)) ? k : best),
    -1,
  );
}

/** Of the least-squares line. */
export function slope(x: readonly number[], y: readonly number[]): number {
  const [centreX, centreY] = [mean(x), mean(y)];
  return sum(x.map((at, k) => (at - centreX) * (y[k] - centreY))) / sum(x.map((at) => (at - centreX) ** 2));
}

/** ‖actual − truth‖ / ‖truth‖ */
export function relativeError(actual: ArrayLike<number>, truth: ArrayLike<number>): number {
  let [errors, squares] = [0, 0];
  for (let k = 0; k < truth.length; k++) {
    errors += (actual[k] - truth[k]) ** 2;
    squares += truth[k] ** 2;
  }
  return Math.sqrt(errors / squares);
}

/** Long lists are saved as text, so they keep no more digits than a figure can show. */
export function rounded(values: Iterable<number>, digits = 5): number[] {
  return Array.from(values, (value) => Number(value.toPrecision(digits)));
}

/** A seed for one part of a study, unrelated to that of any other part or of a neighbouring study seed. */
export function seedOf(...parts: number[]): number {
  let state = 0;
  for (const part of parts) {
    state = Math.imul(state ^ part, 0x9e3779b1) + 1;
    state = Math.imul(state ^ (state >>> 15), 0x85ebca6b);
    state ^= state >>> 13;
  }
  return state & MAX_SEED;
}

export function shown(value: number, digits = 3): string {
  const size = Math.abs(value);
  if (size >= 10 ** digits && size < 1e7) return Math.round(value).toLocaleString('en');
  const short = Number(value.toPrecision(digits));
  return (size > 0 && (size < 1e-3 || size >= 1e7) ? short.toExponential() : String(short)).replace(
    /^-/,
    '−',
  );
}

export function percent(share: number): string {
  return `${Number((100 * share).toFixed(share < 0.1 ? 1 : 0))}%`;
}

export function listed(items: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(items);
}

/** Joins the sentences that can be said so far. */
export function sentences(...parts: (string | false | undefined)[]): string {
  return parts.filter(Boolean).join(' ');
}
