import { basename } from 'node:path';
import { type Command, InvalidArgumentError } from 'commander';
import {
  baselinesFor,
  COMPARISON_SHARE,
  COMPARISON_TIME_LIMIT,
  suitableMethods,
} from '../../solvers/compare/suitable';
import { InputError } from '../../solvers/errors';
import { findMethod } from '../../solvers/methods/list';
import { countPresent } from '../../solvers/problem/data';
import { SCALE_MODES, type ScaleMode } from '../../solvers/problem/scaling';
import { MAX_SEED } from '../../solvers/random';
import { checkSettings, type RunSettings } from '../../solvers/run';
import { extraFormats } from '../formats/extras';
import { saveFile } from '../formats/files';
import { MASK_FITS, POLARITIES } from '../formats/mask-file';
import { writerAmong } from '../formats/write';
import { type Job, MAX_THREADS, withJob } from '../jobs/job';
import { emptyProject, type Item } from '../project/project';
import { IMPORTED, inputOf } from '../project/run';
import { warningsOf } from '../report';
import { addRun, type Conditions } from '../workspace/run-maker';
import { showIfAmongBest } from '../workspace/shown-runs';
import { choice, positiveNumber, repeated, setting, wholeNumber } from './arguments';
import { readTest, type TestFlags } from './compare-test';
import { PROGRESS, showStatus } from './progress';
import { rankingOf, rankingReport } from './ranking';
import { addReadingFlags } from './reading';
import { checkTargets } from './targets';

interface Options extends TestFlags {
  methods?: string;
  set?: Record<string, string>;
  result?: string[];
  scale: ScaleMode;
  trust?: boolean;
  freeValues?: boolean;
  timeLimit?: number;
  threads?: number;
  out?: string;
  report?: string;
  saveMask?: string;
}

export function addCompareCommand(program: Command): void {
  const command = program
    .command('compare')
    .description('rank several methods on the same hidden entries')
    .argument('<input>', 'a table, triplets, an array, a picture, or a folder of frames')
    .option(
      '--hide <share>',
      `how much to hide at random and score on (default: ${COMPARISON_SHARE}, unless there is a mask or a truth)`,
      share,
    )
    .option('--mask <file>', 'entries to hide and score on; beside --hide or --truth, entries to repair')
    .addOption(choice('--mask-missing <colour>', 'which part of the mask is missing', POLARITIES))
    .addOption(choice('--mask-fit <way>', 'how to fit a mask of another size', MASK_FITS))
    .option('--mask-variable <name>', 'the variable or sheet that holds the mask')
    .option('--truth <file>', 'true values to score the filled entries against')
    .option('--truth-part <name>', 'the variable or sheet that holds the truth')
    .option('--methods <ids>', 'separated by commas; the baselines are added (default: all suitable ones)')
    .option('--set <method.name=value>', 'a parameter of one method; repeatable', setting)
    .option('--result <file>', 'another tool’s output, to be scored the same way; repeatable', repeated)
    .addOption(
      choice('--scale <mode>', 'auto centres and scales; none solves on the raw values', SCALE_MODES, 'auto'),
    )
    .option('--free-values', 'let whole-number columns take fractions, and non-negative data go below 0')
    .option('--trust', 'give every method a verdict, not only Auto')
    .option('--seed <n>', 'seeds what is hidden, hold-outs and starting points', wholeNumber(0, MAX_SEED), 0)
    .option(
      '--threads <n>',
      'how many threads to use (default: one for each core)',
      wholeNumber(1, MAX_THREADS),
    )
    .option(
      '--time-limit <seconds>',
      `for each method (default: ${COMPARISON_TIME_LIMIT}, or none with --methods)`,
      positiveNumber,
    )
    .optionsGroup('Writing:')
    .option('-o, --out <project.lacuna>', 'save the data and the runs as a project')
    .option('--report <file>', 'write the ranking as JSON')
    .option('--save-mask <file>', 'write which entries were missing or hidden, for another tool');
  addReadingFlags(command).action((input: string, options: Options) =>
    compare(input, options).finally(() => showStatus('')),
  );
}

function share(text: string): number {
  const value = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
  if (value > 0 && value < 1) return value;
  throw new InvalidArgumentError('It must be between 0 and 1, such as 0.3 or 30%.');
}

async function compare(path: string, options: Options): Promise<void> {
  const { out, report, saveMask, result: results = [] } = options;
  const named = options.methods?.split(',').map((id) => findMethod(id.trim()).id);
  if (out && !/\.lacuna$/i.test(out)) throw new InputError('The name of a project must end in .lacuna.');
  await checkTargets([out, report, saveMask], [path, options.mask, options.truth, ...results]);

  const { item, conditions } = await withJob((job) => readTest(job, path, options), PROGRESS);
  const { dataset } = item;
  const planned = plan(item, named, options);
  if (saveMask) writerAmong(extraFormats('mask', dataset), saveMask, 'The mask');
  for (const file of results) await withJob((job) => addResult(job, item, conditions, file));
  const failures = await runAll(item, conditions, planned, options);
  if (item.runs.length === 0) throw new InputError(failures[0]);
  for (const run of item.runs) showIfAmongBest(item, run);

  const project = { ...emptyProject(), items: [item], view: { item: item.id, tab: 'compare' as const } };
  const hidden = conditions.mask?.hidden;
  if (out) await withJob((job) => job.call('saveProject', out, project));
  if (saveMask) await withJob((job) => job.call('writeExtra', saveMask, { type: 'mask', dataset, hidden }));
  if (report) await saveFile(report, `${JSON.stringify(rankingReport(item), null, 2)}\n`);
  showStatus('');
  const warnings = item.runs.flatMap(({ imported, settings, outcome }) =>
    // The table gives the stop reason.
    (outcome ? warningsOf({ ...outcome, stop: 'converged' }) : []).map(
      (warning) => `${imported ?? settings.method}: ${warning}`,
    ),
  );
  for (const line of [...dataset.notes, ...failures, ...warnings]) console.error(line);
  console.log(rankingOf(item));
}

/** The settings of each run, all checked before the first begins. */
function plan(
  { dataset: { data }, weights }: Item,
  named: string[] | undefined,
  options: Options,
): RunSettings[] {
  const {
    set = {},
    scale,
    seed,
    trust,
    freeValues,
    timeLimit = named ? undefined : COMPARISON_TIME_LIMIT,
  } = options;
  const subject = { kind: data.kind, shape: data.shape, known: countPresent(data) };
  const wanted = named ?? suitableMethods(subject, weights !== undefined).map(({ id }) => id);
  const ids = new Set([...baselinesFor(subject).map(({ id }) => id), ...wanted]);
  const planned = [...ids].map((method): RunSettings => ({
    method,
    params: {},
    scale,
    seed,
    timeLimit,
    trust,
    freeValues,
  }));
  for (const [key, value] of Object.entries(set)) {
    const [, id = '', name = ''] = /^([^.]+)\.(.+)$/.exec(key) ?? [];
    const settings = planned.find(({ method }) => method === id.toLowerCase());
    if (!settings)
      throw new InputError(`--set ${key} must start with one of the compared methods, as in als.rank=5.`);
    settings.params = { ...settings.params, [name]: value };
  }
  for (const settings of planned) checkSettings(settings, data.kind);
  return planned;
}

async function addResult(job: Job, item: Item, conditions: Conditions, path: string): Promise<void> {
  const draft = { ...conditions, weights: undefined, settings: IMPORTED };
  const outcome = await job.call('importResult', path, item.dataset, inputOf(item, draft), {});
  addRun(item, { ...draft, name: basename(path), imported: basename(path), outcome });
}

/** One at a time, each in a fresh worker, so that their times can be compared. Returns what went wrong. */
async function runAll(
  item: Item,
  conditions: Conditions,
  planned: RunSettings[],
  { threads, out }: Options,
): Promise<string[]> {
  const failures: string[] = [];
  // The first Ctrl-C ranks what there is so far; a second one ends the program as usual.
  const interruption = new AbortController();
  process.once('SIGINT', () => interruption.abort());
  for (const [index, settings] of planned.entries()) {
    if (interruption.signal.aborted) break;
    const { name, family } = findMethod(settings.method);
    const draft = {
      ...conditions,
      weights: family === 'Baselines' ? undefined : item.weights,
      name,
      settings,
    };
    const status = `${settings.method}, ${index + 1} of ${planned.length}`;
    showStatus(status);
    try {
      const outcome = await withJob(
        (job) => {
          interruption.signal.onabort = () => job.stop();
          return job.call('complete', inputOf(item, draft), out !== undefined);
        },
        { threads, onProgress: ({ seconds }) => showStatus(`${status}, ${seconds.toFixed(0)} s`) },
      );
      addRun(item, { ...draft, outcome });
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      failures.push(`${settings.method} failed: ${error.message}`);
    }
  }
  return failures;
}
