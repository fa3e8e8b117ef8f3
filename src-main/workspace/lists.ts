import { InputError } from '../../solvers/errors';

export function find<T extends { id: string }>(list: readonly T[], id: string): T {
  const found = list.find((candidate) => candidate.id === id);
  if (!found) throw new InputError('That is no longer part of the project.');
  return found;
}

/** "Name", then "Name 2" and so on; or from "Name 1". */
export function freshName(stem: string, taken: readonly { name: string }[], alwaysNumbered = false): string {
  for (let number = 1; ; number++) {
    const name = number === 1 && !alwaysNumbered ? stem : `${stem} ${number}`;
    if (!taken.some((other) => other.name === name)) return name;
  }
}
