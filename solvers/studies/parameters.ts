/** A study declares a method's kinds of parameter, and four more that are typed as text. */
import { InputError } from '../errors';
import {
  describeRange,
  type NumberParameter,
  type Parameter,
  type ParamsOf,
  resolveParams,
} from '../methods/parameters';

interface Typed {
  label: string;
  help: string;
  default: string;
}

/** Numbers separated by commas. */
interface NumbersParameter extends Typed {
  type: 'numbers';
  min: number;
  max: number;
  whole?: boolean;
}

/** Some of the options, separated by commas. */
interface SeveralParameter extends Typed {
  type: 'several';
  options: readonly string[];
}

/** A small matrix: rows separated by semicolons, cells by spaces, and ? for a gap if it may have any. */
interface GridParameter extends Typed {
  type: 'grid';
  gaps?: boolean;
}

interface TextParameter extends Typed {
  type: 'text';
}

export type StudyParameter = (
  Parameter | NumbersParameter | SeveralParameter | GridParameter | TextParameter
) & {
  /** It counts only while that other parameter has that value. */
  when?: readonly [name: string, value: string];
};
export type StudyParameters = Readonly<Record<string, StudyParameter>>;

/** As typed. What is absent or blank takes its default. */
export type Given = Readonly<Record<string, string>>;

interface Parsed {
  numbers: number[];
  several: string[];
  grid: number[][];
  text: string;
}

export type ValuesOf<Declared extends StudyParameters> = {
  [Name in keyof Declared]: Declared[Name] extends Parameter
    ? ParamsOf<{ only: Declared[Name] }>['only']
    : Parsed[Declared[Name]['type'] & keyof Parsed];
};

const LARGEST_GRID = 8;
const LONGEST_LIST = 24;

type WithDefault = NumberParameter & { default: number };

export function whole(label: string, fallback: number, min: number, max: number, help: string): WithDefault {
  return { type: 'integer', label, default: fallback, min, max, help };
}

export function real(label: string, fallback: number, min: number, max: number, help: string): WithDefault {
  return { type: 'number', label, default: fallback, min, max, help };
}

export function resolveValues<Declared extends StudyParameters>(
  owner: string,
  declared: Declared,
  given: Given,
): ValuesOf<Declared> {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(declared, name));
  if (unknown !== undefined)
    throw new InputError(
      `${owner} has no parameter "${unknown}"; it takes ${Object.keys(declared).join(', ')}.`,
    );
  const entries = Object.entries(declared).map(([name, parameter]) => {
    if (isPlain(parameter))
      return [
        name,
        resolveParams({ id: owner, parameters: { [name]: parameter } }, { [name]: given[name] })[name],
      ];
    const text = (Object.hasOwn(given, name) && given[name].trim()) || parameter.default;
    const value = parse(parameter, text);
    if (value !== undefined) return [name, value];
    throw new InputError(
      `The parameter ${name} must be ${describeValues(parameter)}, not ${JSON.stringify(text)}.`,
    );
  });
  return Object.fromEntries(entries) as ValuesOf<Declared>;
}

/** What a parameter accepts, as the end of a sentence. */
export function describeValues(parameter: StudyParameter): string {
  if (isPlain(parameter)) return describeRange(parameter);
  switch (parameter.type) {
    case 'numbers':
      return `up to ${LONGEST_LIST} ${parameter.whole ? 'whole ' : ''}numbers from ${parameter.min} to ${parameter.max}, separated by commas`;
    case 'several':
      return `one or more of ${parameter.options.join(', ')}, separated by commas`;
    case 'grid':
      return `2 to ${LARGEST_GRID} rows of 2 to ${LARGEST_GRID} numbers each, such as "1 2; 3 ${parameter.gaps ? '?' : 4}"`;
    case 'text':
      return 'text';
  }
}

/** The different items of a list, in their order. */
export function itemsOf(text: string): string[] {
  return [...new Set(text.split(/[,;]/).map((item) => item.trim()))].filter(Boolean);
}

function isPlain(parameter: StudyParameter): parameter is Parameter {
  return ['number', 'integer', 'choice', 'list'].includes(parameter.type);
}

function parse(
  parameter: Exclude<StudyParameter, Parameter>,
  text: string,
): Parsed[keyof Parsed] | undefined {
  switch (parameter.type) {
    case 'text':
      return text;
    case 'several': {
      const chosen = itemsOf(text.toLowerCase());
      return chosen.length > 0 && chosen.every((item) => parameter.options.includes(item))
        ? chosen
        : undefined;
    }
    case 'numbers': {
      const { min, max } = parameter;
      const numbers = [...new Set(itemsOf(text).map(Number))].sort((a, b) => a - b);
      const fits = numbers.every((n) => n >= min && n <= max && (!parameter.whole || Number.isInteger(n)));
      return fits && numbers.length > 0 && numbers.length <= LONGEST_LIST ? numbers : undefined;
    }
    case 'grid': {
      const rows = text.split(';').flatMap((row) =>
        row.trim()
          ? [
              row
                .trim()
                .replaceAll('−', '-')
                .split(/[\s,]+/),
            ]
          : [],
      );
      const isCell = (cell: string): boolean =>
        cell === '?' ? Boolean(parameter.gaps) : cell !== '' && Math.abs(Number(cell)) <= 1e9;
      const fits =
        [rows.length, rows[0]?.length].every((length) => length >= 2 && length <= LARGEST_GRID) &&
        rows.every((row) => row.length === rows[0].length && row.every(isCell));
      return fits ? rows.map((row) => row.map(Number)) : undefined;
    }
  }
}
