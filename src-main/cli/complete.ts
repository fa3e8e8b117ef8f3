import { type Command, Option } from 'commander';
import { InputError } from '../../solvers/errors';
import { denoises } from '../../solvers/methods/list';
import { countPresent, entryCount } from '../../solvers/problem/data';
import { type Output, OUTPUTS } from '../../solvers/problem/result';
import { SCALE_MODES, type ScaleMode } from '../../solvers/problem/scaling';
import { MAX_SEED } from '../../solvers/random';
import { checkSettings, type RunInput, type RunSettings } from '../../solvers/run';
import { extraFormats } from '../formats/extras';
import { saveFile } from '../formats/files';
import type { Subject } from '../formats/format';
import { MASK_FITS, type MaskFit, POLARITIES, type Polarity } from '../formats/mask-file';
import { chooseWriter, writerAmong } from '../formats/write';
import { type Job, MAX_THREADS, withJob } from '../jobs/job';
import { describeRun, reportOf, warningsOf } from '../report';
import { choice, positiveNumber, setting, wholeNumber } from './arguments';
import { PROGRESS, showStatus } from './progress';
import { addReadingFlags, type ReadingFlags, readOptionsOf } from './reading';
import { checkTargets } from './targets';

interface Options extends ReadingFlags {
  out: string;
  mask?: string;
  maskMissing?: Polarity;
  maskFit?: MaskFit;
  maskVariable?: string;
  weights?: string;
  method: string;
  set?: Record<string, string>;
  scale: ScaleMode;
  output?: Output;
  truth?: string;
  truthPart?: string;
  weightsPart?: string;
  predict?: string;
  seed: number;
  threads?: number;
  timeLimit?: number;
  report?: string;
  excel?: 'comma' | 'semicolon';
  saveMask?: string;
  saveFactors?: string;
  saveHistory?: string;
  overwrite?: boolean;
}

type Inputs = Pick<RunInput, 'hidden' | 'weights' | 'truth'> & Subject;

export function addCompleteCommand(program: Command): void {
  const command = program
    .command('complete')
    .description('fill the gaps in a file')
    .argument('<input>', 'a table, triplets, an array, a picture, or a folder of frames')
    .requiredOption('-o, --out <file>', 'where to write the result; the format follows the extension')
    .option('--mask <file>', 'entries to repair: white or non-zero is missing')
    .addOption(choice('--mask-missing <colour>', 'which part of the mask is missing', POLARITIES))
    .addOption(choice('--mask-fit <way>', 'how to fit a mask of another size', MASK_FITS))
    .option('--mask-variable <name>', 'the variable or sheet that holds the mask')
    .option('--weights <file>', 'how much each known entry counts, laid out like the input')
    .option('--weights-part <name>', 'the variable or sheet that holds the weights')
    .option('--method <id>', 'see "lacuna methods"', 'auto')
    .option('--set <name=value>', 'a parameter of the method; repeatable', setting)
    .addOption(
      choice('--scale <mode>', 'auto centres and scales; none solves on the raw values', SCALE_MODES, 'auto'),
    )
    .option('--truth <file>', 'true values to score the filled entries against')
    .option('--truth-part <name>', 'the variable or sheet that holds the truth')
    .option('--seed <n>', 'seeds hold-outs and starting points', wholeNumber(0, MAX_SEED), 0)
    .option(
      '--threads <n>',
      'how many threads to use (default: one for each core)',
      wholeNumber(1, MAX_THREADS),
    )
    .option('--time-limit <seconds>', 'stop after this long and write the fit so far', positiveNumber)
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
    .option('--overwrite', 'let the result replace the input');
  addReadingFlags(command).action(async (input: string, options: Options) => {
    const { method, set: params = {}, scale, seed, timeLimit, threads } = options;
    const settings = { method, params, scale, seed, timeLimit };
    checkSettings(settings);
    const { out, report, saveMask, saveFactors, saveHistory, mask, weights, truth, predict } = options;
    await checkTargets([out, report, saveMask, saveFactors, saveHistory], [mask, weights, truth, predict]);
    await checkTargets(
      [options.overwrite ? undefined : out, report, saveMask, saveFactors, saveHistory],
      [input],
    );
    await withJob((job) => completeFile(job, input, settings, options), { threads, ...PROGRESS }).finally(
      () => showStatus(''),
    );
  });
}

/** Everything that the run is given, and the pairs to write. */
async function readInputs(job: Job, input: string, options: Options): Promise<Inputs> {
  const { mask, maskMissing, maskFit, maskVariable } = options;
  const reading = readOptionsOf(options);
  const read = await job.call('readDataset', input, reading);
  const hidden = mask
    ? await job.call('readMask', mask, read.data, maskMissing, maskFit, maskVariable)
    : undefined;
  const weights = options.weights
    ? await job.call('readWeights', options.weights, read, { part: options.weightsPart })
    : read.weights;
  // Pairs and truth can each add ids that the input lacks.
  const asked = options.predict ? await job.call('readPairs', options.predict, read) : { dataset: read };
  const scoring = options.truth
    ? await job.call('readTruth', options.truth, asked.dataset, hidden, reading, { part: options.truthPart })
    : {};
  return { hidden, weights, ...asked, ...scoring };
}

async function completeFile(job: Job, input: string, settings: RunSettings, options: Options): Promise<void> {
  const { dataset, hidden, weights, truth, pairs } = await readInputs(job, input, options);
  const { data } = dataset;
  const isWhole = !hidden && countPresent(data) === entryCount(data.shape);
  const isDenoising = isWhole && denoises(settings.method, weights !== undefined);
  const output = options.output ?? (isDenoising ? 'estimate' : 'filled');
  if (isWhole && data.kind === 'picture' && output === 'filled') {
    throw new InputError('A picture has no gaps of its own; mark what to repair with --mask.');
  }
  chooseWriter(options.out, { dataset, pairs });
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
    options.saveHistory !== undefined,
  );
  showStatus('');
  const { result, history } = outcome;
  const warnings = [...dataset.notes, ...warningsOf(outcome)];
  if (isWhole && !options.output) {
    warnings.push(
      `No entry was missing, so ${isDenoising ? 'every value is replaced by its estimate' : 'no value has changed'}.`,
    );
  }
  const excel = options.excel && (options.excel === 'comma' ? ',' : ';');
  const finishing = await job.call('writeResult', options.out, {
    dataset,
    result,
    hidden,
    output,
    pairs,
    excel,
  });
  for (const [type, path] of extras) {
    if (!path) continue;
    if (type === 'factors' && result.model.type !== 'factors')
      warnings.push('This method has no factors, so none were written.');
    else await job.call('writeExtra', path, { type, dataset, result, history, hidden });
  }
  const report = reportOf(settings, outcome, finishing);
  if (options.report) await saveFile(options.report, `${JSON.stringify(report, null, 2)}\n`);
  for (const line of warnings) console.error(line);
  console.log(describeRun(report));
}
