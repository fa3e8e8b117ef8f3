/** Numbers and names for the sentences of a verdict. */
import type { Kind } from '../problem/data';

export function number(count: number): string {
  return String(Math.round(count)).replace(/\B(?=(\d{3})+$)/g, ',');
}

export function percent(share: number): string {
  if (share > 1e-9 && share < 0.01) return 'under 1%';
  return share > 0.99 && share < 1 - 1e-9 ? 'over 99%' : `${number(100 * share)}%`;
}

/** What `count` indexes along an axis are called. */
export function lineName(kind: Kind, axes: number, axis: number, count: number): string {
  const plural = count === 1 ? '' : 's';
  if (kind !== 'picture' && axes > 2) return `slice${plural} along axis ${axis + 1}`;
  return ['row', 'column', 'channel'][Math.min(axis, 2)] + plural;
}
