/** Which methods are worth comparing on some data. */
import { HEAP_BYTES } from '../engine/heap';
import { METHODS } from '../methods/list';
import type { Size } from '../methods/memory';
import type { Family, Method } from '../methods/method';
import { resolveParams } from '../methods/parameters';
import type { Kind } from '../problem/data';

/** How much is hidden to compare methods on, where there is no other test. */
export const COMPARISON_SHARE = 0.2;
/** Seconds for each method in a comparison of them all, unless the user says otherwise. */
export const COMPARISON_TIME_LIMIT = 60;

interface Subject extends Size {
  kind: Kind;
}

function fits(method: Method, subject: Subject): boolean {
  return (
    method.accepts.includes(subject.kind) && method.memory(subject, resolveParams(method, {})) <= HEAP_BYTES
  );
}

export function baselinesFor(subject: Subject): Method[] {
  return METHODS.filter((method) => method.family === 'Baselines' && fits(method, subject));
}

/** Baselines first, since they are quick. Matrix methods would see only an unfolding of a tensor. */
export function suitableMethods(subject: Subject, isWeighted: boolean): Method[] {
  if (isWeighted) return METHODS.filter((method) => method.weighted && fits(method, subject));
  const left: Family[] = ['Baselines', 'Weighted and denoising'];
  if (subject.shape.length > 2) left.push('Convex, for matrices', 'Factorised');
  else if (subject.kind !== 'picture') left.push('For tensors and pictures');
  // Gauss-Newton is for data of exactly low rank, which no picture is.
  const isLeft = ({ id, family }: Method): boolean =>
    left.includes(family) || (id === 'gauss-newton' && subject.kind === 'picture');
  const others = METHODS.filter((method) => !isLeft(method) && fits(method, subject));
  return [...baselinesFor(subject), ...others];
}
