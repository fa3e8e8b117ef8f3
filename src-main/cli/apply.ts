import type { Command } from 'commander';
import { counted } from '../counted';
import { MAX_THREADS, withJob } from '../jobs/job';
import { type BatchLine, listBatch, prepareTarget, recipeOf, runBatch } from '../share/batch';
import { wholeNumber } from './arguments';
import { PROGRESS, showStatus } from './progress';
import { chooseRuns, onlyRun, printable } from './project-runs';

interface Options {
  out: string;
  run?: string;
  sameMask?: boolean;
  threads?: number;
}

export function addApplyCommand(program: Command): void {
  program
    .command('apply')
    .description('complete every file in a folder with the settings of a saved run')
    .argument('<project>', 'a .lacuna file')
    .argument('<folder>', 'the files to complete; NAME-mask.png is the repair mask of NAME')
    .requiredOption('-o, --out <folder>', 'a new or empty folder for the results')
    .option('--run <name>', 'which run, if the project has several')
    .option('--same-mask', 'repair what the run repaired, in each file that has no mask of its own')
    .option(
      '--threads <n>',
      'how many threads to use (default: one for each core)',
      wholeNumber(1, MAX_THREADS),
    )
    .action(apply);
}

async function apply(
  path: string,
  folder: string,
  { out: target, run, sameMask = false, threads }: Options,
): Promise<void> {
  const project = await withJob((job) => job.call('openProject', path));
  const recipe = recipeOf(...onlyRun(chooseRuns(project, run === undefined ? undefined : [run])), sameMask);
  const files = await listBatch(folder);
  await prepareTarget(target);
  const onLine = ({ name, written, stop, verdict, remarks }: BatchLine): void => {
    showStatus('');
    const state = written ? [`wrote ${written}`, stop, verdict].filter(Boolean).join(', ') : 'not written';
    console.log(printable([`${name}: ${state}.`, ...remarks].join(' ')));
  };
  let stopped = false;
  const lines = await withJob(
    (job) => {
      process.once('SIGINT', () => {
        stopped = true;
        job.stop();
      });
      return runBatch(job, { folder, target, files, recipe, onLine, stopped: () => stopped });
    },
    { threads, ...PROGRESS },
  ).finally(() => showStatus(''));
  const done = lines.filter(({ written }) => written).length;
  console.log(`Completed ${done} of ${counted(files.length, 'file')}.`);
  if (done < files.length) process.exitCode = 1;
}
