/** Parameters are declared as data. The form, `--set`, validation and `lacuna methods` all read it. */
import { InputError } from '../errors';

interface Described {
  label: string;
  /** One plain line. */
  help: string;
  unit?: string;
}

export interface NumberParameter extends Described {
  type: 'number' | 'integer';
  min: number;
  /** The minimum itself is not allowed. */
  minExcluded?: boolean;
  max?: number;
  /** Null leaves the choice to the method. */
  default: number | null;
}

export interface ChoiceParameter extends Described {
  type: 'choice';
  options: readonly string[];
  default: string;
}

/** Non-negative numbers separated by commas, or the name of a preset. */
export interface ListParameter extends Described {
  type: 'list';
  options: readonly string[];
  default: string;
}

export type Parameter = NumberParameter | ChoiceParameter | ListParameter;
export type Parameters = Readonly<Record<string, Parameter>>;

export type Value = number | string | number[] | null;
export type Params = Record<string, Value>;

type ValueOf<P extends Parameter> = P extends ListParameter
  ? P['options'][number] | number[]
  : P extends ChoiceParameter
    ? P['options'][number]
    : P['default'] extends number
      ? number
      : number | null;

export type ParamsOf<Declared extends Parameters> = { [Name in keyof Declared]: ValueOf<Declared[Name]> };

export function tolerance<const Default extends number | null>(
  fallback: Default,
  help: string,
): NumberParameter & { default: Default } {
  return { type: 'number', label: 'Tolerance', min: 0, max: 1, default: fallback, help };
}

export function iterationLimit(fallback: number): NumberParameter & { default: number } {
  const help = 'Give up after this many iterations.';
  return { type: 'integer', label: 'Iteration limit', min: 1, max: 1e6, default: fallback, help };
}

export const LAMBDA = {
  type: 'number',
  label: 'Penalty λ',
  min: 0,
  minExcluded: true,
  default: null,
  help: 'Larger gives a simpler fit, of lower rank. By default it is chosen on held-out entries.',
} as const satisfies NumberParameter;

export const RANK = {
  type: 'integer',
  label: 'Rank',
  min: 1,
  max: 400,
  default: null,
  help: 'How many columns the factors have. By default it is chosen on held-out entries.',
} as const satisfies NumberParameter;

/** A number above 0 that the method chooses unless it is given. */
export function openNumber(label: string, help: string): NumberParameter & { default: null } {
  return { type: 'number', label, min: 0, minExcluded: true, default: null, help };
}

/** The first option is the default. */
export function choice<const Options extends readonly string[]>(
  label: string,
  options: Options,
  help: string,
): Omit<ChoiceParameter, 'options'> & { options: Options } {
  return { type: 'choice', label, options, default: options[0], help };
}

/** What a parameter accepts, as the end of a sentence. */
export function describeRange(parameter: Parameter): string {
  if (parameter.type === 'choice') return `one of ${parameter.options.join(', ')}`;
  if (parameter.type === 'list') {
    return `${parameter.options.join(', ')}, or numbers of 0 or more separated by commas`;
  }
  const { type, min, minExcluded, max } = parameter;
  const noun = type === 'integer' ? 'a whole number' : 'a number';
  if (max !== undefined) return `${noun} from ${min} to ${max}`;
  return minExcluded ? `${noun} above ${min}` : `${noun} of ${min} or more`;
}

/** Checks what a user typed or a program passed, and adds the defaults. */
export function resolveParams(
  method: { id: string; parameters: Parameters },
  given: Readonly<Record<string, unknown>>,
): Params {
  const names = Object.keys(method.parameters);
  const unknown = Object.keys(given).find((name) => !names.includes(name));
  if (unknown !== undefined) {
    const offer = names.length > 0 ? `it takes ${names.join(', ')}` : 'it takes none';
    throw new InputError(`The method ${method.id} has no parameter "${unknown}"; ${offer}.`);
  }
  return Object.fromEntries(
    Object.entries(method.parameters).map(([name, parameter]) => {
      const value = given[name] ?? '';
      const typed = typeof value === 'string' ? value.trim().toLowerCase() : value;
      const parsed = typed === '' || typed === 'auto' ? parameter.default : parse(parameter, typed);
      if (parsed !== undefined) return [name, parsed];
      const shown = typeof value === 'number' ? value : JSON.stringify(value);
      throw new InputError(`The parameter ${name} must be ${describeRange(parameter)}, not ${shown}.`);
    }),
  );
}

function parse(parameter: Parameter, value: unknown): Value | undefined {
  if (parameter.type === 'choice' || parameter.type === 'list') {
    const option = parameter.options.find((name) => name === value);
    if (option !== undefined || parameter.type === 'choice') return option;
    const items = typeof value === 'string' ? value.split(',') : value;
    const numbers = Array.isArray(items) ? items.map(toNumber) : [];
    return numbers.length > 0 && numbers.every((n) => n >= 0 && n < Infinity) ? numbers : undefined;
  }
  const { type, min, minExcluded, max = Number.MAX_VALUE } = parameter;
  const number = toNumber(value);
  const inRange = (minExcluded ? number > min : number >= min) && number <= max;
  return inRange && (type === 'number' || Number.isInteger(number)) ? number : undefined;
}

function toNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && value.trim() !== '' ? Number(value) : NaN;
}
