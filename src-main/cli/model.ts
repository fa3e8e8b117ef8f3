/** `lacuna fit` saves a model, and `lacuna fill` uses it on new rows. */
import type { Command } from 'commander';
import { withJob } from '../jobs/job';
import { describeRun, describeVerdict, reportOf } from '../report';
import { PROGRESS, showStatus } from './progress';
import { addReadingFlags, type ReadingFlags, readOptionsOf } from './reading';
import { addRunFlags, readProblem, type RunFlags, settingsOf } from './run-flags';
import { checkTargets } from './targets';

export function addModelCommands(program: Command): void {
  const fit = program.command('fit').description('learn from a table or ratings, to fill new rows later');
  addRunFlags(fit).requiredOption('-o, --out <file>', 'where to save the model');
  addReadingFlags(fit).action(async (input: string, options: RunFlags & { out: string }) => {
    const settings = settingsOf(options, false);
    await checkTargets([options.out], [input, options.mask, options.weights]);
    await withJob(
      async (job) => {
        const { dataset, hidden, weights } = await readProblem(job, input, options);
        const { outcome, model } = await job.call('fitModel', {
          data: dataset.data,
          hidden,
          weights,
          settings,
        });
        await job.call('saveModel', options.out, model, dataset);
        showStatus('');
        for (const note of dataset.notes) console.error(note);
        console.log(describeRun(reportOf(settings, outcome, 0)));
        if (outcome.trust) console.log(describeVerdict(outcome.trust.verdict));
      },
      { threads: options.threads, ...PROGRESS },
    ).finally(() => showStatus(''));
  });

  const fill = program
    .command('fill')
    .description('fill new rows from a saved model, without fitting again')
    .argument('<model>', 'a file from "lacuna fit"')
    .argument('<input>', 'rows with the same columns')
    .requiredOption('-o, --out <file>', 'where to write them; the format follows the extension');
  addReadingFlags(fill).action(
    async (model: string, input: string, options: ReadingFlags & { out: string }) => {
      await checkTargets([options.out], [model, input]);
      const notes = await withJob((job) =>
        job.call('fillFile', model, input, options.out, readOptionsOf(options)),
      );
      for (const note of notes) console.error(note);
    },
  );
}
