import type { Command } from 'commander';
import { MAX_SEED } from '../../solvers/random';
import { MASK_FITS, POLARITIES } from '../formats/mask-file';
import { MAX_THREADS } from '../jobs/job';
import type { GenerateOptions, StudyOptions } from './study-actions';
import { choice, repeated, setting, wholeNumber } from './arguments';
import { addReadingFlags } from './reading';

/** The studies are loaded only when asked for, so that other commands start no slower. */
export function addStudyCommand(program: Command): void {
  const command = program
    .command('study')
    .description('run a sweep, a phase diagram or a classic experiment; without a name, list them')
    .argument('[name]', 'a study, or a project whose study is to be finished and exported')
    .argument(
      '[inputs...]',
      'datasets or a text, for the studies that take them; otherwise an example is used',
    )
    .option('-o, --out <folder>', 'where to write its figures and tables')
    .option('--set <name=value>', 'a parameter; repeatable', setting)
    .option('--parameters', 'say what the study asks and list its parameters, instead of running it')
    .option('--mask <file>', 'a test mask for every dataset of a benchmark; repeatable', repeated)
    .addOption(choice('--mask-missing <colour>', 'which part of a mask is missing', POLARITIES))
    .addOption(choice('--mask-fit <way>', 'how to fit a mask of another size', MASK_FITS))
    .option('--seed <n>', 'seeds everything random (default: 0)', wholeNumber(0, MAX_SEED))
    .option('--threads <n>', 'how many cores to use (default: all)', wholeNumber(1, MAX_THREADS))
    .option('--project <file.lacuna>', 'save the study with its data, even if it is stopped with Ctrl+C');
  addReadingFlags(command).action(async (name: string | undefined, inputs: string[], options: StudyOptions) =>
    (await import('./study-actions')).studyCommand(name, inputs, options),
  );

  program
    .command('generate')
    .description('make a low-rank matrix with gaps')
    .requiredOption('-o, --out <file>', 'where to write the known entries')
    .option('--truth <file>', 'where to write every entry, without the noise')
    .option(
      '--set <name=value>',
      'rows, cols, rank, condition, coherence, noise, known, pattern; repeatable',
      setting,
    )
    .option('--seed <n>', 'seeds the matrix and its gaps', wholeNumber(0, MAX_SEED), 0)
    .action(async (options: GenerateOptions) => (await import('./study-actions')).generateCommand(options));
}
