/** The flags that say how to read a file, for every command that takes one. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import { SEPARATOR_NAMES } from '../formats/flags';
import {
  DUPLICATES,
  FOURTH_COLUMNS,
  LAYOUTS,
  type ReadOptions,
  type Role,
  ROLES,
  type Separator,
  SEPARATORS,
  withChange,
} from '../formats/read-options';
import { choice, repeated, wholeNumber } from './arguments';

export interface ReadingFlags extends Omit<ReadOptions, 'header' | 'decimal' | 'roles' | 'columnMissing'> {
  sheet?: string;
  variable?: string;
  header?: 'yes' | 'no';
  decimal?: 'point' | 'comma';
  role?: Record<string, Role>;
  missingIn?: Record<string, string[]>;
}

export function addReadingFlags(command: Command): Command {
  return command
    .optionsGroup('Reading (see what they change with "lacuna info"):')
    .option('--part <name>', 'the sheet or variable to read; also --sheet or --variable')
    .addOption(new Option('--sheet <name>').hideHelp())
    .addOption(new Option('--variable <name>').hideHelp())
    .addOption(choice('--layout <layout>', 'a grid of values, or one entry on each line', LAYOUTS))
    .option('--encoding <name>', 'such as utf-8, utf-16le or windows-1252')
    .option('--separator <mark>', Object.values(SEPARATOR_NAMES).join(', '), separator)
    .addOption(choice('--decimal <mark>', 'the decimal mark', ['point', 'comma']))
    .option('--title-rows <n>', 'how many lines to skip at the top', wholeNumber(0, 100_000))
    .addOption(choice('--header <answer>', 'whether there is a line of names', ['yes', 'no']))
    .option('--role <column=role>', `${ROLES.join(', ')}; repeatable`, role)
    .option(
      '--missing <code>',
      'one more code for a gap, repeatable; "none" leaves only blanks and NaN',
      repeated,
    )
    .option('--missing-in <column=code>', 'a code for a gap in one column; repeatable', columnCode)
    .option('--keep <number>', 'a value that only looks like a code; repeatable', repeated)
    .addOption(choice('--fourth <use>', 'what the column after the value is, in triplets', FOURTH_COLUMNS))
    .addOption(choice('--duplicates <rule>', 'which value counts if a pair is repeated', DUPLICATES))
    .optionsGroup('Options:');
}

export function readOptionsOf(flags: ReadingFlags): ReadOptions {
  const { layout, encoding, separator, titleRows, missing, keep, fourth, duplicates } = flags;
  return {
    ...{ layout, encoding, separator, titleRows, missing, keep, fourth, duplicates },
    part: flags.part ?? flags.sheet ?? flags.variable,
    decimal: flags.decimal && (flags.decimal === 'comma' ? ',' : '.'),
    header: flags.header && flags.header === 'yes',
    roles: flags.role,
    columnMissing: flags.missingIn,
  };
}

function separator(text: string): Separator {
  const found = SEPARATORS.find((mark) =>
    [mark, SEPARATOR_NAMES[mark]].includes(text === '\\t' ? '\t' : text),
  );
  if (found) return found;
  throw new InvalidArgumentError(`It must be one of ${Object.values(SEPARATOR_NAMES).join(', ')}.`);
}

/** A column's name may hold "=", so the last one divides. */
function forColumn(text: string): [column: string, value: string] {
  const at = text.lastIndexOf('=');
  if (at < 1) throw new InvalidArgumentError('It must start with a column’s name or position, and "=".');
  return [text.slice(0, at), text.slice(at + 1)];
}

function role(text: string, earlier?: Record<string, Role>): Record<string, Role> {
  const [column, name] = forColumn(text);
  const found = ROLES.find((known) => known === name);
  if (found) return { ...earlier, [column]: found };
  throw new InvalidArgumentError(`The role must be one of ${ROLES.join(', ')}.`);
}

function columnCode(text: string, columnMissing?: Record<string, string[]>): ReadOptions['columnMissing'] {
  const [column, code] = forColumn(text);
  return withChange({ columnMissing }, { columnMissing: { [column]: [code] } }).columnMissing;
}
