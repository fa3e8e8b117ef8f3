/** Read options as the flags of the command line, for messages that say how to settle a question. */
import type { Question } from './preview';
import type { ReadOptions, Separator } from './read-options';

export const SEPARATOR_NAMES: Record<Separator, string> = {
  ',': 'comma',
  ';': 'semicolon',
  '\t': 'tab',
  ' ': 'space',
  '|': 'bar',
  '::': 'colons',
};

/** Safe to paste into a POSIX shell or PowerShell. */
function word(text: string): string {
  const plain = text.replace(/\p{Cc}/gu, ' ');
  return /^[\w.+-][\w.+=#/-]*$/.test(plain) ? plain : `'${plain.replaceAll("'", `'"'"'`)}'`;
}

export function flagsFor(options: ReadOptions, quote = word): string[] {
  const { separator, decimal, header, roles = {}, columnMissing = {} } = options;
  const values: Record<string, string | string[] | undefined> = {
    part: options.part,
    layout: options.layout,
    encoding: options.encoding,
    separator: separator && SEPARATOR_NAMES[separator],
    decimal: decimal && (decimal === ',' ? 'comma' : 'point'),
    'title-rows': options.titleRows?.toString(),
    header: header === undefined ? undefined : header ? 'yes' : 'no',
    role: Object.entries(roles).map(([column, role]) => `${column}=${role}`),
    missing: options.missing,
    'missing-in': Object.entries(columnMissing).flatMap(([column, codes]) =>
      codes.map((code) => `${column}=${code}`),
    ),
    keep: options.keep,
    fourth: options.fourth,
    duplicates: options.duplicates,
  };
  return Object.entries(values).flatMap(([flag, given = []]) =>
    [given].flat().map((value) => `--${flag} ${quote(value)}`),
  );
}

/** One sentence. */
export function describeQuestion({ text, answers }: Question): string {
  const ways = answers.slice(0, 12).map(({ label, change }) => {
    const flags = flagsFor(change);
    const shown = flags.length > 4 ? `${flags[0]} and so on` : flags.join(' ');
    return `${label[0].toLowerCase()}${label.slice(1)} with ${shown}`;
  });
  return `${text}: ${new Intl.ListFormat('en', { type: 'disjunction' }).format(ways)}.`;
}
