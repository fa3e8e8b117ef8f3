import { format, parse } from 'node:path';
import { type Command, InvalidArgumentError, Option } from 'commander';
import { InputError } from '../../solvers/errors';
import { hasGaps } from '../../solvers/problem/data';
import { type Output, OUTPUTS } from '../../solvers/problem/result';
import { type RunInput, type RunSettings, usualOutput } from '../../solvers/run';
import { DEFAULT_LEVEL, HIGHEST_LEVEL, LOWEST_LEVEL } from '../../solvers/trust/trust';
import { drawsOf, MOST_DRAWS, type Variant } from '../../solvers/trust/variants';
import { extraFormats } from '../formats/extras';
import { saveFile } from '../formats/files';
import type { Subject } from '../formats/format';
import { ownIds } from '../formats/labels';
import { chooseWriter, writerAmong } from '../formats/write';
import { type Job, withJob } from '../jobs/job';
import { describeRun, describeVerdict, reportOf, unseenOf, unseenWarnings, warningsOf } from '../report';
import { choice, wholeNumber } from './arguments';
import { PROGRESS, showStatus } from './progress';
import { addReadingFlags, readOptionsOf } from './reading';
import { addRunFlags, readProblem, type RunFlags, settingsOf } from './run-flags';
import { checkTargets } from './targets';

interface Options extends RunFlags {
  out: string;
  output?: Output;
  truth?: string;
  truthPart?: string;
  predict?: string;
  report?: string;
  excel?: 'comma' | 'semicolon';
  saveMask?: string;
  saveFactors?: string;
  saveHistory?: string;
  overwrite?: boolean;
  trust?: boolean;
  lower?: string;
  upper?: string;
  level?: number;
  imputations?: number;
  blankUnreliable?: boolean;
}

type Inputs = Pick<RunInput, 'hidden' | 'weights' | 'truth'> & Subject;

interface Target {
  path: string;
  variant?: Variant;
}

export function addCompleteCommand(program: Command): void {
  const command = program
    .command('complete')
    .description('fill the gaps in a file')
    .requiredOption('-o, --out <file>', 'where to write the result; the format follows the extension');
  addRunFlags(command)
    .option('--truth <file>', 'true values to score the filled entries against')
    .option('--truth-part <name>', 'the variable or sheet that holds the truth')
    .optionsGroup('Writing:')
    .addOption(
      choice(
        '--output <kind>',
        'filled keeps the known entries; estimate replaces them too, and is the default when denoising',
        OUTPUTS,
      ),
    )
    .option('--predict <pairs>', 'write only these row,col pairs, in order')
    .addOption(
      new Option('--excel [separator]', 'write CSV that Excel opens correctly')
        .choices(['comma', 'semicolon'])
        .preset('comma'),
    )
    .option('--report <file>', 'write a JSON account of the run')
    .option('--save-mask <file>', 'write which entries were missing or masked')
    .option('--save-factors <file>', 'write the factors of the fit')
    .option('--save-history <file>', 'write the measures of each iteration')
    .option('--overwrite', 'let the result replace the input')
    .optionsGroup('Trust:')
    .option('--trust', 'give a verdict, as Auto always does; it costs one more fit')
    .option('--lower <file>', 'write the lower end of each interval, laid out like the result')
    .option('--upper <file>', 'write the upper ends')
    .option(
      '--level <share>',
      `how many true values the intervals should hold (default: ${DEFAULT_LEVEL})`,
      level,
    )
    .option(
      '--imputations <n>',
      'also write n plausible completions, numbered after the result',
      wholeNumber(1, MOST_DRAWS),
    )
    .option('--blank-unreliable', 'leave blank the cells whose values cannot be trusted');
  addReadingFlags(command).action(async (input: string, options: Options) => {
    const { report, saveMask, saveFactors, saveHistory, mask, weights, truth, predict, threads } = options;
    const targets = targetsOf(options);
    const settings = settingsOf(options, options.trust ?? targets.some(({ variant }) => variant));
    const outputs = [...targets.map(({ path }) => path), report, saveMask, saveFactors, saveHistory];
    await checkTargets(outputs, [mask, weights, truth, predict]);
    await checkTargets(outputs.slice(options.overwrite ? 1 : 0), [input]);
    await withJob((job) => completeFile(job, input, settings, options), { threads, ...PROGRESS }).finally(
      () => showStatus(''),
    );
  });
}

function level(text: string): number {
  if (+text >= LOWEST_LEVEL && +text <= HIGHEST_LEVEL) return +text;
  throw new InvalidArgumentError(`It must be a number from ${LOWEST_LEVEL} to ${HIGHEST_LEVEL}.`);
}

/** The result, then whatever else is laid out like it. */
function targetsOf(options: Options): Target[] {
  const { out, seed, imputations = 0, level = DEFAULT_LEVEL } = options;
  if (options.level !== undefined && !options.lower && !options.upper) {
    throw new InputError('The option --level needs --lower or --upper.');
  }
  if (options.blankUnreliable && options.output === 'estimate') {
    throw new InputError(
      'The option --blank-unreliable keeps the known entries, so it cannot go with --output estimate.',
    );
  }
  const { dir, name, ext } = parse(out);
  return [
    { path: out, variant: options.blankUnreliable ? { type: 'blank' } : undefined },
    ...(['lower', 'upper'] as const).flatMap((type) => {
      const path = options[type];
      return path ? { path, variant: { type, level } } : [];
    }),
    ...drawsOf(imputations, seed).map((variant, k) => ({
      path: format({ dir, name: `${name}-${k + 1}`, ext }),
      variant,
    })),
  ];
}

/** Everything that the run is given, and the pairs to write. */
async function readInputs(job: Job, input: string, options: Options): Promise<Inputs> {
  const { dataset, hidden, weights } = await readProblem(job, input, options);
  // Pairs and truth can each add ids that the input lacks.
  const asked = options.predict ? await job.call('readPairs', options.predict, dataset) : { dataset };
  const scoring = options.truth
    ? await job.call('readTruth', options.truth, asked.dataset, hidden, readOptionsOf(options), {
        part: options.truthPart,
      })
    : {};
  return { hidden, weights, ...asked, ...scoring };
}

async function completeFile(job: Job, input: string, settings: RunSettings, options: Options): Promise<void> {
  const { dataset, hidden, weights, truth, pairs } = await readInputs(job, input, options);
  const { data } = dataset;
  const isWhole = !hasGaps(data, hidden);
  const output = options.output ?? usualOutput({ data, hidden, weights, settings });
  if (isWhole && data.kind === 'picture' && output === 'filled') {
    throw new InputError('A picture has no gaps of its own; mark what to repair with --mask.');
  }
  const targets = targetsOf(options);
  for (const { path, variant } of targets) chooseWriter(path, { dataset, pairs, variant });
  const extras = [
    ['mask', options.saveMask],
    ['factors', options.saveFactors],
    ['history', options.saveHistory],
  ] as const;
  for (const [type, path] of extras) if (path) writerAmong(extraFormats(type, dataset), path, `The ${type}`);

  // The first Ctrl-C keeps the fit so far; a second one ends the program as usual.
  process.once('SIGINT', () => {
    job.stop();
  });
  const outcome = await job.call(
    'complete',
    { data, hidden, weights, truth, settings },
    options.saveHistory !== undefined && 'throughout',
  );
  showStatus('');
  const { result, history, trust } = outcome;
  const warnings = [...dataset.notes, ...warningsOf(outcome)];
  if (isWhole && !options.output) {
    warnings.push(
      `No entry was missing, so ${output === 'estimate' ? 'every value is replaced by its estimate' : 'no value has changed'}.`,
    );
  }
  if (settings.trust && !trust) {
    warnings.push('The run stopped before it could be judged, so only its plain result was written.');
  }
  const excel = options.excel && (options.excel === 'comma' ? ',' : ';');
  const content = { dataset, result, hidden, output, pairs, excel, trust } as const;
  const finishing = await job.call('writeResults', trust ? targets : [{ path: options.out }], content);
  for (const [type, path] of extras) {
    if (!path) continue;
    if (type === 'factors' && result.model.type !== 'factors')
      warnings.push('This method has no factors, so none were written.');
    else await job.call('writeExtra', path, { type, dataset, result, history, hidden });
  }
  const unseen = unseenOf(data, pairs, hidden);
  warnings.push(...unseenWarnings(unseen));
  const report = { ...reportOf(settings, outcome, finishing, trust?.columns && ownIds(dataset)[1]), unseen };
  if (options.report) await saveFile(options.report, `${JSON.stringify(report, null, 2)}\n`);
  for (const line of warnings) console.error(line);
  console.log(describeRun(report));
  if (report.reason) console.log(report.reason);
  if (trust) console.log(describeVerdict(trust.verdict));
}
