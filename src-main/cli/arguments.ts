/** Parsers for option values. */
import { InvalidArgumentError, Option } from 'commander';

export function choice(flags: string, help: string, values: readonly string[], fallback?: string): Option {
  return new Option(flags, help).choices(values).default(fallback);
}

export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    if (/^\d+$/.test(text) && +text >= min && +text <= max) return +text;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

export function positiveNumber(text: string): number {
  if (+text > 0 && Number.isFinite(+text)) return +text;
  throw new InvalidArgumentError('It must be a number above 0.');
}

export function repeated(text: string, earlier: string[] = []): string[] {
  return [...earlier, text];
}

export function setting(text: string, earlier: Record<string, string> = {}): Record<string, string> {
  const [, name, value] = /^([^=]+)=(.+)$/s.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('It must have the form NAME=VALUE.');
  return { ...earlier, [name.trim()]: value };
}
