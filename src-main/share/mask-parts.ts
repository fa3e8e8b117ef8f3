import type { Hidden } from '../../solvers/problem/data';
import type { Mask } from '../project/project';

/** The entries that a mask calls bad, as against those that it hides only to test. */
export function repairPart(mask: Mask | undefined): Hidden | undefined {
  if (mask?.role === 'repair') return mask.hidden;
  const scored = mask?.scored;
  return scored && mask.hidden.map((mark, place) => (scored[place] ? 0 : mark));
}
