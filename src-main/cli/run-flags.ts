/** The flags that say what to complete and how, which `complete` and `check` share. */
import type { Command } from 'commander';
import { type Effort, EFFORTS } from '../../solvers/methods/auto/effort';
import { SCALE_MODES, type ScaleMode } from '../../solvers/problem/scaling';
import { MAX_SEED } from '../../solvers/random';
import { checkSettings, type RunInput, type RunSettings } from '../../solvers/run';
import type { Dataset } from '../formats/dataset';
import { MASK_FITS, type MaskFit, POLARITIES, type Polarity } from '../formats/mask-file';
import { type Job, MAX_THREADS } from '../jobs/job';
import { choice, positiveNumber, setting, wholeNumber } from './arguments';
import { type ReadingFlags, readOptionsOf } from './reading';

export interface RunFlags extends ReadingFlags {
  mask?: string;
  maskMissing?: Polarity;
  maskFit?: MaskFit;
  maskVariable?: string;
  weights?: string;
  weightsPart?: string;
  method: string;
  set?: Record<string, string>;
  effort?: Effort;
  freeValues?: boolean;
  scale: ScaleMode;
  seed: number;
  threads?: number;
  timeLimit?: number;
}

export function addRunFlags(command: Command): Command {
  return command
    .argument('<input>', 'a table, triplets, an array, a picture, or a folder of frames')
    .option('--mask <file>', 'entries to repair: white or non-zero is missing')
    .addOption(choice('--mask-missing <colour>', 'which part of the mask is missing', POLARITIES))
    .addOption(choice('--mask-fit <way>', 'how to fit a mask of another size', MASK_FITS))
    .option('--mask-variable <name>', 'the variable or sheet that holds the mask')
    .option('--weights <file>', 'how much each known entry counts, laid out like the input')
    .option('--weights-part <name>', 'the variable or sheet that holds the weights')
    .option('--method <id>', 'see "lacuna methods"', 'auto')
    .option('--set <name=value>', 'a parameter of the method; repeatable', setting)
    .addOption(choice('--effort <effort>', 'how hard Auto tries (default: normal)', EFFORTS))
    .option('--free-values', 'let whole-number columns take fractions, and non-negative data go below 0')
    .addOption(
      choice('--scale <mode>', 'auto centres and scales; none solves on the raw values', SCALE_MODES, 'auto'),
    )
    .option('--seed <n>', 'seeds hold-outs and starting points', wholeNumber(0, MAX_SEED), 0)
    .option(
      '--threads <n>',
      'how many threads to use (default: one for each core)',
      wholeNumber(1, MAX_THREADS),
    )
    .option('--time-limit <seconds>', 'stop after this long and keep the fit so far', positiveNumber);
}

/** Throws if the settings are not valid. */
export function settingsOf(flags: RunFlags, trust: boolean): RunSettings {
  const { method, set, effort, scale, seed, timeLimit, freeValues } = flags;
  const settings = {
    method,
    params: { ...set, ...(effort && { effort }) },
    scale,
    seed,
    timeLimit,
    trust,
    freeValues,
  };
  checkSettings(settings);
  return settings;
}

export async function readProblem(
  job: Job,
  input: string,
  flags: RunFlags,
): Promise<{ dataset: Dataset } & Pick<RunInput, 'hidden' | 'weights'>> {
  const { mask, maskMissing, maskFit, maskVariable } = flags;
  const dataset = await job.call('readDataset', input, readOptionsOf(flags));
  const hidden = mask
    ? await job.call('readMask', mask, dataset.data, maskMissing, maskFit, maskVariable)
    : undefined;
  const weights = flags.weights
    ? await job.call('readWeights', flags.weights, dataset, { part: flags.weightsPart })
    : dataset.weights;
  return { dataset, hidden, weights };
}
