import type { Command } from 'commander';
import { InputError } from '../../solvers/errors';
import type { Table } from '../../solvers/figure';
import { countPresent, entryCount } from '../../solvers/problem/data';
import type { Outcome } from '../../solvers/run';
import { MOST_SUGGESTED } from '../../solvers/trust/trust';
import type { Verdict } from '../../solvers/trust/verdict';
import * as reports from '../analysis-report';
import type { Dataset } from '../formats/dataset';
import { saveFile } from '../formats/files';
import { chooseWriter } from '../formats/write';
import { type Job, withJob } from '../jobs/job';
import type { Known } from '../jobs/trust-work';
import { describeVerdict } from '../report';
import { cellText } from '../share/table-text';
import { VERSION } from '../version';
import { wholeNumber } from './arguments';
import { PROGRESS, showStatus } from './progress';
import { addReadingFlags } from './reading';
import { addRunFlags, readProblem, type RunFlags, settingsOf } from './run-flags';
import { checkTargets } from './targets';

interface Options extends RunFlags {
  verdict: boolean;
  gaps?: boolean;
  lowRank?: boolean;
  uniqueness?: boolean;
  rank?: number;
  tieBreak?: string;
  suggest?: number;
  all?: boolean;
  report?: string;
  json?: boolean;
}

interface CheckReport extends Partial<reports.DetailsReport> {
  method?: string;
  chosen?: string;
  verdict?: Verdict;
  gaps?: reports.GapsReport;
  lowRank?: reports.RankReport;
  uniqueness?: reports.UniquenessReport;
  tieBreak?: reports.TieBreakReport;
  suggestions?: reports.NamedEntry[];
}

const USUAL_SUGGESTED = 10;
const MOST_COLUMNS_PRINTED = 40;

export function addCheckCommand(program: Command): void {
  const command = program.command('check').description('say whether a completion can be trusted');
  addRunFlags(command)
    .optionsGroup('Analyses:')
    .option('--gaps', 'counts, components, and whether the gaps look random')
    .option('--low-rank', 'the spectrum, the rank, coherence and the generalisation bound')
    .option('--uniqueness', 'which gaps the known entries determine')
    .option('--rank <n>', 'the rank for --uniqueness (default: the estimated one)', wholeNumber(1, 1000))
    .option(
      '--tie-break <file>',
      'write a fit of that rank whose open entries take their column’s commonest value',
    )
    .option('--suggest <n>', 'the n entries that would help most if measured', wholeNumber(1, MOST_SUGGESTED))
    .option('--all', `the first three, and ${USUAL_SUGGESTED} suggestions`)
    .option('--no-verdict', 'only the analyses; nothing is completed')
    .option('--report <file>', 'write everything as JSON')
    .option('--json', 'print that JSON in place of text');
  addReadingFlags(command).action(async (input: string, given: Options) => {
    const options = withImplied(given);
    await checkTargets([options.report, options.tieBreak], [input, options.mask, options.weights]);
    const onReport = (share: number): void => showStatus(`Analysing, ${Math.floor(100 * share)}%`);
    await withJob((job) => check(job, input, options), {
      threads: options.threads,
      ...PROGRESS,
      onReport,
    }).finally(() => showStatus(''));
  });
}

function withImplied(given: Options): Options {
  const { all, verdict, rank, tieBreak } = given;
  const uniqueness = given.uniqueness ?? all ?? (rank !== undefined || tieBreak !== undefined);
  const options = { ...given, uniqueness, gaps: given.gaps ?? all, lowRank: given.lowRank ?? all };
  if (verdict) return { ...options, suggest: given.suggest ?? (all ? USUAL_SUGGESTED : undefined) };
  if (given.suggest)
    throw new InputError('The option --suggest needs the verdict’s run; leave out --no-verdict.');
  return options.lowRank || uniqueness ? options : { ...options, gaps: true };
}

async function check(job: Job, input: string, options: Options): Promise<void> {
  const settings = settingsOf(options, true);
  const { dataset, hidden, weights } = await readProblem(job, input, options);
  const { data } = dataset;
  if (options.tieBreak) chooseWriter(options.tieBreak, { dataset });
  if (
    options.verdict &&
    data.kind === 'picture' &&
    !hidden &&
    countPresent(data) === entryCount(data.shape)
  ) {
    throw new InputError('A picture has no gaps of its own; mark what to repair with --mask.');
  }
  const outcome = options.verdict
    ? await job.call('complete', { data, hidden, weights, settings })
    : undefined;
  const report: CheckReport = {};
  if (outcome) {
    const { trust, result, chosen } = outcome;
    if (!trust)
      throw new InputError('The run reached its time limit before it could be judged; allow it longer.');
    const details = reports.detailsReport(dataset, trust);
    Object.assign(report, {
      method: settings.method,
      chosen: chosen?.method,
      verdict: trust.verdict,
      ...details,
    });
    if (options.suggest) {
      await job.call('holdRun', { data, hidden, result }, trust);
      report.suggestions = reports.namedEntries(dataset, await job.call('suggest', options.suggest));
    }
  }
  Object.assign(report, await analyse(job, dataset, { data, hidden }, options, outcome));
  showStatus('');

  const json = `${JSON.stringify({ ...report, version: VERSION }, null, 2)}\n`;
  if (options.report) await saveFile(options.report, json);
  for (const note of dataset.notes) console.error(note);
  process.stdout.write(options.json ? json : `${[...describe(dataset, report)].join('\n\n')}\n`);
}

async function analyse(
  job: Job,
  dataset: Dataset,
  known: Known,
  options: Options,
  outcome?: Outcome,
): Promise<CheckReport> {
  const report: CheckReport = {};
  if (options.gaps) report.gaps = reports.gapsReport(dataset, await job.call('findStructure', known));
  if (!options.lowRank && !options.uniqueness) return report;
  const lowRank = await job.call('studyRank', known, outcome?.trust?.exact && outcome.result);
  if (options.lowRank) report.lowRank = reports.rankReport(dataset, lowRank);
  if (!options.uniqueness) return report;
  const { found } = await job.call('studyUniqueness', known, options.rank ?? lowRank.rank, lowRank.fit);
  report.uniqueness = reports.uniquenessReport(found);
  if (!options.tieBreak) return report;
  const tieBreak = await job.call('breakTies', known, found, lowRank.fit);
  await job.call('writeResult', options.tieBreak, {
    dataset,
    result: tieBreak.result,
    hidden: known.hidden,
    output: 'filled',
  });
  return { ...report, tieBreak: reports.tieBreakReport(dataset, tieBreak) };
}

function* describe(dataset: Dataset, report: CheckReport): Generator<string> {
  const { verdict, notes = [], columns = [], gaps, lowRank, uniqueness, tieBreak, suggestions } = report;
  const section = (title: string, lines: string[]): string =>
    [title, ...lines.map((line) => `  ${line}`)].join('\n');
  if (verdict) yield section(describeVerdict(verdict), notes);
  const gapped = columns.filter(({ missing }) => missing > 0);
  if (gapped.length > 0) {
    const rows = gapped
      .slice(0, MOST_COLUMNS_PRINTED)
      .map(({ name, missing, error, meanError, expectedError, level }) => [
        name,
        missing,
        error ?? NaN,
        meanError ?? NaN,
        expectedError ?? NaN,
        level,
      ]);
    const more =
      gapped.length > rows.length
        ? [`… and ${gapped.length - rows.length} more; --report has them all.`]
        : [];
    const headings = ['column', 'gaps', 'held-out error', 'mean’s error', 'expected in gaps', 'verdict'];
    yield section('Columns, each in its own units', [...aligned({ columns: headings, rows }), ...more]);
  }
  if (gaps) {
    const counts = gaps.axes.map(
      ({ name, least, median, most }) => `Known entries in ${name}: ${least} to ${most}, median ${median}.`,
    );
    yield section('The gaps', [...gaps.notes, ...counts, `Connected components: ${gaps.components}.`]);
  }
  if (lowRank) {
    const { oversampling, coherence, boundNote } = lowRank;
    yield section('Is it low rank?', [
      ...lowRank.notes,
      `Known entries over degrees of freedom: ${cellText(oversampling)}.`,
      `Coherence: μ0 ${cellText(coherence.mu0)}, μ1 ${cellText(coherence.mu1)}; spikiness ${cellText(coherence.spikiness)}.`,
      boundNote,
    ]);
  }
  if (uniqueness) yield section('Is the answer unique?', uniqueness.notes);
  if (tieBreak) {
    const { byConvention } = tieBreak;
    const table = byConvention.length > 0 ? aligned(reports.entryTable(dataset, byConvention, 'value')) : [];
    yield section('Ties broken', [...tieBreak.notes, ...table]);
  }
  if (suggestions?.length)
    yield section('Measure next', aligned(reports.entryTable(dataset, suggestions, 'expected error')));
}

/** Names come from the file, so anything that could steer a terminal is taken out. */
function aligned({ columns, rows }: Table): string[] {
  const lines = [columns, ...rows].map((row) =>
    row.map((cell) =>
      cellText(cell)
        .replace(/\p{Cc}/gu, ' ')
        .slice(0, 40),
    ),
  );
  const widths = columns.map((_, k) => Math.max(...lines.map((line) => line[k].length)));
  const isNumber = columns.map((_, k) => typeof rows[0][k] === 'number');
  return lines.map((line) =>
    line
      .map((text, k) => (isNumber[k] ? text.padStart(widths[k]) : text.padEnd(widths[k])))
      .join('  ')
      .trimEnd(),
  );
}
