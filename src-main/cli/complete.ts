import { access, constants } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../solvers/errors';
import { type Output, OUTPUTS } from '../../solvers/problem/result';
import { SCALE_MODES, type ScaleMode } from '../../solvers/problem/scaling';
import { MAX_SEED } from '../../solvers/random';
import { checkSettings, type Progress, type RunSettings } from '../../solvers/run';
import { LAYOUTS, type ReadOptions } from '../formats/dataset';
import { isSameFile, saveFile } from '../formats/files';
import { POLARITIES, type Polarity } from '../formats/mask-file';
import { chooseWriter } from '../formats/write';
import { type Job, MAX_THREADS, withJob } from '../jobs/job';
import { describeRun, reportOf, warningsOf } from '../report';
import { positiveNumber, repeated, setting, wholeNumber } from './arguments';

interface Options {
  out: string;
  mask?: string;
  maskMissing?: Polarity;
  method: string;
  set?: Record<string, string>;
  scale: ScaleMode;
  layout?: ReadOptions['layout'];
  missing?: string[];
  header?: 'yes' | 'no';
  decimal?: 'point' | 'comma';
  output: Output;
  truth?: string;
  predict?: string;
  seed: number;
  threads?: number;
  timeLimit?: number;
  report?: string;
}

function choice(flags: string, help: string, values: readonly string[], fallback?: string): Option {
  return new Option(flags, help).choices(values).default(fallback);
}

export function addCompleteCommand(program: Command): void {
  program
    .command('complete')
    .description('fill the gaps in a file')
    .argument('<input>', 'a CSV table or triplets, a PNG or JPEG picture, or a .npy array')
    .requiredOption('-o, --out <file>', 'where to write the result; the format follows the extension')
    .option('--mask <file>', 'entries to repair: white or non-zero is missing')
    .addOption(choice('--mask-missing <colour>', 'which part of the mask is missing', POLARITIES))
    .option('--method <id>', 'see "lacuna methods"', 'auto')
    .option('--set <name=value>', 'a parameter of the method; repeatable', setting)
    .addOption(
      choice('--scale <mode>', 'auto centres and scales; none solves on the raw values', SCALE_MODES, 'auto'),
    )
    .addOption(choice('--layout <layout>', 'how to read a text file', LAYOUTS))
    .option(
      '--missing <code>',
      'one more code for a gap, repeatable; "none" leaves only blanks and NaN',
      repeated,
    )
    .addOption(choice('--header <answer>', 'whether a text file has a line of names', ['yes', 'no']))
    .addOption(choice('--decimal <mark>', 'the decimal mark of a text file', ['point', 'comma']))
    .addOption(
      choice(
        '--output <kind>',
        'filled keeps the known entries; estimate replaces them too',
        OUTPUTS,
        'filled',
      ),
    )
    .option('--truth <file>', 'true values to score the filled entries against')
    .option('--predict <pairs>', 'write only these row,col pairs, in order')
    .option('--seed <n>', 'seeds hold-outs and starting points', wholeNumber(0, MAX_SEED), 0)
    .option(
      '--threads <n>',
      'how many threads to use (default: one for each core)',
      wholeNumber(1, MAX_THREADS),
    )
    .option('--time-limit <seconds>', 'stop after this long and write the fit so far', positiveNumber)
    .option('--report <file>', 'write a JSON account of the run')
    .action(async (input: string, options: Options) => {
      const { method, set: params = {}, scale, seed, timeLimit, threads } = options;
      const settings = { method, params, scale, seed, timeLimit };
      checkSettings(settings);
      await checkTargets(input, options);
      const onProgress = process.stderr.isTTY ? showProgress : undefined;
      await withJob((job) => completeFile(job, input, settings, options), { threads, onProgress });
    });
}

/** Finds out now, not after a long run, that a file cannot be written or would replace an input. */
async function checkTargets(input: string, { out, report, mask, truth, predict }: Options): Promise<void> {
  if (report && resolve(report) === resolve(out))
    throw new InputError('The report and the result need different files.');
  for (const target of report ? [out, report] : [out]) {
    await access(dirname(resolve(target)), constants.W_OK).catch(() => {
      throw new InputError(`Cannot write ${target}: its folder is missing or read-only.`);
    });
    for (const source of [input, mask, truth, predict]) {
      if (source && (await isSameFile(source, target))) {
        throw new InputError(`Writing ${target} would replace one of the inputs; choose another name.`);
      }
    }
  }
}

async function completeFile(job: Job, input: string, settings: RunSettings, options: Options): Promise<void> {
  const reading: ReadOptions = {
    layout: options.layout,
    missing: options.missing,
    header: options.header && options.header === 'yes',
    decimal: options.decimal && (options.decimal === 'comma' ? ',' : '.'),
  };
  let dataset = await job.call('readDataset', input, reading);
  if (dataset.data.kind === 'picture' && !options.mask && options.output === 'filled') {
    throw new InputError('A picture has no gaps of its own; mark what to repair with --mask.');
  }
  const hidden = options.mask
    ? await job.call('readMask', options.mask, dataset.data, options.maskMissing)
    : undefined;
  const asked = options.predict ? await job.call('readPairs', options.predict, dataset) : undefined;
  dataset = asked?.dataset ?? dataset;
  const scoring = options.truth
    ? await job.call('readTruth', options.truth, dataset, hidden, reading)
    : undefined;
  dataset = scoring?.dataset ?? dataset;
  chooseWriter(options.out, { dataset, pairs: asked?.pairs });

  // The first Ctrl-C keeps the fit so far; a second one ends the program as usual.
  process.once('SIGINT', () => {
    job.stop();
  });
  const outcome = await job.call('complete', { data: dataset.data, hidden, truth: scoring?.truth, settings });
  if (process.stderr.isTTY) process.stderr.write('\r\x1b[K');
  const { result } = outcome;
  await job.call('writeResult', options.out, {
    dataset,
    result,
    hidden,
    output: options.output,
    pairs: asked?.pairs,
  });
  const report = reportOf(settings, outcome);
  if (options.report) await saveFile(options.report, `${JSON.stringify(report, null, 2)}\n`);
  for (const line of [...dataset.notes, ...warningsOf(outcome)]) console.error(line);
  console.log(describeRun(report));
}

function showProgress({ iteration, trials, residual, seconds }: Progress): void {
  const state =
    iteration > 0
      ? `Iteration ${iteration}, residual ${residual.toExponential(1)}`
      : `Choosing parameters, trial ${trials + 1}`;
  process.stderr.write(`\r\x1b[K${state}, ${seconds.toFixed(0)} s`);
}
