/** Applies one run's settings to every file in a folder. */
import { existsSync } from 'node:fs';
import { mkdir, readdir } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError } from '../../solvers/errors';
import type { Table } from '../../solvers/figure';
import { hasGaps, type Hidden } from '../../solvers/problem/data';
import { checkSettings, type RunSettings, usualOutput } from '../../solvers/run';
import type { Dataset } from '../formats/dataset';
import { explain, saveFile } from '../formats/files';
import { READERS } from '../formats/read';
import type { ReadOptions } from '../formats/read-options';
import { chooseWriter, extensionOf } from '../formats/write';
import type { Job } from '../jobs/job';
import type { Item } from '../project/project';
import { repairedBy, type Run } from '../project/run';
import { warningsOf } from '../report';
import { resultName } from './command';
import { tableCsv } from './table-text';

const SUMMARY_NAME = 'lacuna-summary.csv';

export interface BatchFile {
  name: string;
  /** The file beside it that is its repair mask. */
  mask?: string;
}

export interface Recipe {
  settings: RunSettings;
  reading?: ReadOptions;
  weighted: boolean;
  /** For the files that have no mask of their own. */
  repair?: { shape: number[]; hidden: Hidden };
}

export interface BatchLine extends BatchFile {
  /** The name of the result. Without one, `remarks` says why. */
  written?: string;
  method?: string;
  stop?: string;
  verdict?: string;
  seconds?: number;
  remarks: string[];
}

/** A test mask never carries over, because its guesses would replace true values. */
export function recipeOf({ dataset: { data }, reading }: Item, run: Run, withMask: boolean): Recipe {
  if (run.imported)
    throw new InputError(`${run.name} was made by another tool, so it has no settings to apply.`);
  checkSettings(run.settings);
  const hidden = withMask && data.layout === 'dense' ? repairedBy(run.mask) : undefined;
  return {
    settings: run.settings,
    reading,
    weighted: run.weights !== undefined,
    repair: hidden && { shape: data.shape, hidden },
  };
}

const withoutExtension = (name: string): string => name.replace(/\.\w+(\.gz)?$/i, '').toLowerCase();

/** The files that Lacuna reads, in order. `cat-mask.png`, `cat_mask.png` or `cat.mask.png` is the mask of `cat.jpg`. */
export async function listBatch(folder: string): Promise<BatchFile[]> {
  const entries = await readdir(folder, { withFileTypes: true }).catch((error: unknown) => {
    throw explain(error, 'read', folder);
  });
  const readable = READERS.flatMap(({ extensions }) => extensions);
  const names = entries
    .filter((entry) => !entry.isDirectory())
    .map(({ name }) => name)
    .filter(
      (name) => readable.includes(extensionOf(name)) && !/^(\.|~\$)/.test(name) && name !== SUMMARY_NAME,
    )
    .sort(new Intl.Collator('en', { numeric: true }).compare);
  const stems = new Set(names.map(withoutExtension));
  const ownerOf = (name: string): string | undefined => {
    const owner = /^(.+)[-_. ]mask$/.exec(withoutExtension(name))?.[1];
    return owner !== undefined && stems.has(owner) ? owner : undefined;
  };
  const masks = new Map(names.map((name) => [ownerOf(name), name]));
  const files = names.filter((name) => !ownerOf(name));
  if (files.length === 0) throw new InputError(`${basename(folder)} holds no file that Lacuna reads.`);
  return files.map((name) => ({ name, mask: masks.get(withoutExtension(name)) }));
}

/** Results go into a new or empty folder, so that none can replace a file. */
export async function prepareTarget(target: string): Promise<void> {
  try {
    if (!existsSync(target)) await mkdir(target);
    if ((await readdir(target)).length === 0) return;
  } catch (error) {
    throw explain(error, 'write', target);
  }
  throw new InputError(
    `${basename(target)} already holds files; choose a new or empty folder for the results.`,
  );
}

export interface Batch {
  folder: string;
  target: string;
  files: BatchFile[];
  recipe: Recipe;
  stopped: () => boolean;
  onLine: (line: BatchLine) => void;
}

/** A file that fails is noted, and the others go on. One that is stopped half-way is not written. */
export async function runBatch(job: Job, batch: Batch): Promise<BatchLine[]> {
  const lines: BatchLine[] = [];
  for (const file of batch.files) {
    const line = await completeFile(job, batch, file).catch((error: unknown): BatchLine => {
      if (!job.alive) throw error;
      return { ...file, remarks: [(error as Error).message] };
    });
    if (!line.written && batch.stopped()) break;
    lines.push(line);
    batch.onLine(line);
    if (batch.stopped()) break;
  }
  await saveFile(join(batch.target, SUMMARY_NAME), tableCsv(summaryOf(lines)));
  return lines;
}

async function completeFile(
  job: Job,
  { folder, target, recipe }: Batch,
  file: BatchFile,
): Promise<BatchLine> {
  const { settings } = recipe;
  const dataset = await job.call('readDataset', join(folder, file.name), recipe.reading);
  const { data } = dataset;
  const hidden = file.mask
    ? await job.call('readMask', join(folder, file.mask), data)
    : sharedMask(recipe, dataset);
  const weights = recipe.weighted ? dataset.weights : undefined;
  const output = usualOutput({ data, hidden, weights, settings });
  if (output === 'filled' && !hasGaps(data, hidden))
    throw new InputError('It has no gaps and no mask, so there is nothing to fill.');
  const written = freeName(target, dataset);
  chooseWriter(written, { dataset });
  const outcome = await job.call('complete', { data, hidden, weights, settings });
  const { result, stop, chosen, trust, seconds } = outcome;
  if (stop === 'cancelled') return { ...file, remarks: [] };
  await job.call('writeResult', join(target, written), {
    dataset,
    result,
    hidden,
    output,
  });
  const remarks = warningsOf(outcome);
  if (recipe.weighted && !weights)
    remarks.push('It has no weights of its own, so its entries counted equally.');
  return { ...file, written, method: chosen?.method, stop, verdict: trust?.verdict.level, seconds, remarks };
}

function sharedMask({ repair }: Recipe, { data }: Dataset): Hidden | undefined {
  if (!repair || (data.layout === 'dense' && data.shape.join() === repair.shape.join()))
    return repair?.hidden;
  throw new InputError(`It is ${data.shape.join(' × ')}, and the run’s mask is ${repair.shape.join(' × ')}.`);
}

/** `cat.jpg` and `cat.png` would both become `cat.png`. */
function freeName(target: string, dataset: Dataset): string {
  for (let copy = 1; ; copy++) {
    const name = resultName({ dataset }, copy > 1 ? `-${copy}` : '');
    if (!existsSync(join(target, name))) return name;
  }
}

function summaryOf(lines: BatchLine[]): Table {
  const columns = ['file', 'mask', 'result', 'method', 'stop', 'verdict', 'seconds', 'remarks'];
  const rows = lines.map(({ name, mask, written, method, stop, verdict, seconds, remarks }) =>
    [name, mask, written, method, stop, verdict, seconds, remarks.join(' ')].map((cell) => cell ?? ''),
  );
  return { columns, rows };
}
