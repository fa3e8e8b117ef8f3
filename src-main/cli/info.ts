import type { Command } from 'commander';
import { InputError } from '../../solvers/errors';
import { describeQuestion, flagsFor } from '../formats/flags';
import type { Preview } from '../formats/preview';
import { withJob } from '../jobs/job';
import { PROGRESS, showStatus } from './progress';
import { addReadingFlags, type ReadingFlags, readOptionsOf } from './reading';

const SHOWN_COLUMNS = 40;
const SHOWN_CELLS = 8;
const SHOWN_ROWS = 5;

export function addInfoCommand(program: Command): void {
  const command = program
    .command('info')
    .description('show how a file is read')
    .argument('<file>', 'any file or folder that "complete" takes')
    .option('--json', 'print it as JSON');
  addReadingFlags(command).action(async (path: string, flags: ReadingFlags & { json?: boolean }) => {
    const { preview } = await withJob((job) => job.call('inspect', path, readOptionsOf(flags)), PROGRESS);
    showStatus('');
    // A file's text must not be able to steer the terminal.
    const text = describe(preview).map((line) => line.replace(/\p{Cc}/gu, ' '));
    if (flags.json) console.log(JSON.stringify(preview, null, 2));
    else if (!preview.fault || preview.rows.length > 0) console.log(text.join('\n'));
    if (preview.fault) throw new InputError(preview.fault);
  });
}

function describe({
  name,
  format,
  parts,
  chosen,
  columns,
  rows,
  summary,
  notes,
  questions,
}: Preview): string[] {
  const facts = [
    ['File', format ? `${name} (${format})` : name],
    ['Holds', parts.map((part) => (part.detail ? `${part.name} (${part.detail})` : part.name)).join(', ')],
    ['Read with', flagsFor(chosen).join(' ')],
    ['Data', summary ? `${summary.kind}, ${summary.shape.join(' × ')}` : ''],
    [
      'Missing',
      summary
        ? `${percent(summary.missingShare)}; ${summary.known.toLocaleString('en')} entries are known`
        : '',
    ],
  ];
  // Of a wide table, the columns that are not plain numbers matter most.
  const shown = columns.filter(
    ({ role }, col) => col < SHOWN_COLUMNS / 2 || columns.length <= SHOWN_COLUMNS || role !== 'number',
  );
  const listed = shown
    .slice(0, SHOWN_COLUMNS)
    .map(({ name, role, missingShare }) => [
      cut(name),
      role,
      missingShare === undefined ? '' : percent(missingShare),
    ]);
  const unlisted = columns.length - listed.length;
  const sections = [
    aligned(facts.filter(([, value]) => value)),
    listed.length > 0
      ? [
          ...aligned([['Column', 'Role', 'Missing'], ...listed]),
          ...(unlisted > 0 ? [`and ${unlisted} more`] : []),
        ]
      : [],
    aligned(
      rows
        .slice(0, SHOWN_ROWS)
        .map((cells) =>
          cells.slice(0, SHOWN_CELLS + 1).map((cell, col) => (col < SHOWN_CELLS ? cut(cell) : '…')),
        ),
    ),
    notes,
    questions.map((question) => `To settle: ${describeQuestion(question)}`),
  ];
  return sections.filter((lines) => lines.length > 0).flatMap((lines, k) => (k > 0 ? ['', ...lines] : lines));
}

const percent = (share: number): string => `${(100 * share).toFixed(share > 0 && share < 0.01 ? 2 : 1)}%`;
const cut = (text: string): string => (text.length > 28 ? `${text.slice(0, 27)}…` : text);

function aligned(rows: string[][]): string[] {
  const widthOf = (col: number): number => Math.max(...rows.map((cells) => cells.at(col)?.length ?? 0));
  return rows.map((cells) =>
    cells
      .map((cell, col) => cell.padEnd(widthOf(col)))
      .join('  ')
      .trimEnd(),
  );
}
