import type { Given, StudyParameter, StudyParameters } from '../../solvers/studies/parameters';

export type Typed = Record<string, string | undefined>;

const MAX_SEED = 2 ** 31 - 1;

export function applies({ when }: StudyParameter, values: Typed, parameters: StudyParameters): boolean {
  return !when || (values[when[0]] ?? parameters[when[0]].default) === when[1];
}

/** What the user has typed in the fields that count. */
export function typedOnly(values: Typed, parameters: StudyParameters): Given {
  return Object.fromEntries(
    Object.entries(parameters).flatMap(([name, parameter]) => {
      const value = values[name]?.trim();
      return value && value !== String(parameter.default) && applies(parameter, values, parameters)
        ? [[name, value]]
        : [];
    }),
  );
}

export function seedOf(text = ''): number {
  if (/^\d*$/.test(text.trim()) && Number(text) <= MAX_SEED) return Number(text);
  throw new Error(`The seed must be a whole number from 0 to ${MAX_SEED}.`);
}
