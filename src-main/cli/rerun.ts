import type { Command } from 'commander';
import { InputError } from '../../solvers/errors';
import { type Outcome, usualOutput } from '../../solvers/run';
import { chooseWriter } from '../formats/write';
import { type Job, MAX_THREADS, withJob } from '../jobs/job';
import type { Item } from '../project/project';
import { inputOf, type Run } from '../project/run';
import { changesBetween, type Distance, repeatableSettings, whyUnrepeatable } from '../share/repeat';
import { VERSION } from '../version';
import { positiveNumber, repeated, wholeNumber } from './arguments';
import { PROGRESS, showStatus } from './progress';
import { chooseRuns, onlyRun, printable } from './project-runs';
import { checkTargets } from './targets';

interface Options {
  run?: string[];
  out?: string;
  tolerance: number;
  threads?: number;
  json?: boolean;
}

interface Finding extends Partial<Distance> {
  dataset: string;
  run: string;
  /** Of the app that first ran it. */
  version: string;
  status: 'identical' | 'agrees' | 'differs' | 'failed' | 'skipped';
  details: string[];
}

export function addRerunCommand(program: Command): void {
  program
    .command('rerun')
    .description('repeat the runs of a project from its own data, and report any difference')
    .argument('<project>', 'a .lacuna file, which is left as it is')
    .option('--run <name>', 'repeat only this run; repeatable', repeated)
    .option('-o, --out <file>', 'write the result of the one run repeated')
    .option(
      '--tolerance <share>',
      'the difference that still agrees, in standard deviations',
      positiveNumber,
      1e-4,
    )
    .option(
      '--threads <n>',
      'how many threads to use (default: one for each core)',
      wholeNumber(1, MAX_THREADS),
    )
    .option('--json', 'print the findings as JSON')
    .action(rerun);
}

async function rerun(path: string, options: Options): Promise<void> {
  const { out, json, threads } = options;
  await checkTargets([out], [path]);
  const runs = chooseRuns(await withJob((job) => job.call('openProject', path)), options.run);
  if (out) {
    const [{ dataset }, run] = onlyRun(runs);
    chooseWriter(out, { dataset });
    const obstacle = whyUnrepeatable(run);
    if (obstacle) throw new InputError(`${printable(run.name)} ${obstacle}, so it cannot be repeated.`);
  }
  const findings: Finding[] = [];
  for (const [item, run] of runs) {
    const found = await withJob((job) => repeat(job, item, run, options), { threads, ...PROGRESS }).finally(
      () => showStatus(''),
    );
    findings.push({ dataset: item.dataset.name, run: run.name, version: run.version, ...found });
    if (!json) console.log(printable(describe(findings[findings.length - 1])));
  }
  const count = (...wanted: Finding['status'][]): number =>
    findings.filter(({ status }) => wanted.includes(status)).length;
  if (json) console.log(JSON.stringify(findings, null, 2));
  else console.log(`${count('identical', 'agrees')} of ${findings.length} reproduced.`);
  if (count('differs', 'failed') > 0) process.exitCode = 1;
}

async function repeat(
  job: Job,
  item: Item,
  run: Run,
  { out, tolerance }: Options,
): Promise<Omit<Finding, 'dataset' | 'run' | 'version'>> {
  const obstacle = whyUnrepeatable(run);
  if (obstacle !== undefined || !run.outcome) return { status: 'skipped', details: [`it ${obstacle}`] };
  const { dataset } = item;
  const { data } = dataset;
  const input = { ...inputOf(item, run), settings: repeatableSettings(run) };
  let again: Outcome;
  try {
    again = await job.call('complete', input);
  } catch (error) {
    if (error instanceof InputError && !out) return { status: 'failed', details: [error.message] };
    throw error;
  }
  const { result } = again;
  if (out) {
    await job.call('writeResult', out, { dataset, result, hidden: input.hidden, output: usualOutput(input) });
  }
  const distance = await job.call(
    'distanceBetween',
    run.outcome.result,
    result,
    data.shape,
    data.kind === 'table',
  );
  // A truth file that has since been detached or replaced can no longer score it.
  const isScorable = run.truth === undefined || run.truth === item.truth?.name;
  const details = changesBetween(
    isScorable ? run.outcome : { ...run.outcome, scores: undefined },
    again,
    tolerance,
  );
  const isIdentical = distance.largest === 0 && details.length === 0;
  // Rounding can move the last iteration of a result that is the same for every purpose.
  const agrees = distance.relative <= tolerance && details.every((detail) => detail.startsWith('iterations'));
  return { status: isIdentical ? 'identical' : agrees ? 'agrees' : 'differs', ...distance, details };
}

function describe({ dataset, run, version, status, largest = 0, relative = 0, details }: Finding): string {
  const remarks = [
    ...(largest > 0
      ? [`by ${relative.toExponential(1)} deviations, and at most ${largest.toPrecision(3)}`]
      : []),
    ...details,
    ...(status !== 'identical' && version !== VERSION ? [`first run by Lacuna ${version}`] : []),
  ];
  return `${dataset}, ${run}: ${status}${remarks.length > 0 ? ` (${remarks.join('; ')})` : ''}`;
}
