import { InputError } from '../errors';
import { als } from './als';
import { auto } from './auto';
import { biharmonic } from './biharmonic';
import { columnMean } from './column-mean';
import { halrtc } from './halrtc';
import type { Method, MethodInfo } from './method';
import { softImpute } from './soft-impute';

/** Every method, in the order in which users see them. */
export const METHODS: readonly Method[] = [auto, softImpute, als, halrtc, biharmonic, columnMean];

export function findMethod(id: string): Method {
  const method = METHODS.find((candidate) => candidate.id === id.toLowerCase());
  if (method) return method;
  throw new InputError(`There is no method "${id}"; choose from ${METHODS.map((m) => m.id).join(', ')}.`);
}

/** The declarations alone, as plain data. */
export function describeMethods(): MethodInfo[] {
  return METHODS.map(({ id, name, family, summary, citation, accepts, parameters }) => ({
    id,
    name,
    family,
    summary,
    citation,
    accepts,
    parameters,
  }));
}
