/** What `lacuna study` and `lacuna generate` do. */
import { randomUUID } from 'node:crypto';
import { mkdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { InputError } from '../../solvers/errors';
import type { Table } from '../../solvers/figure';
import { sharedArray } from '../../solvers/shared-array';
import { describeGenerated, GENERATOR, observed } from '../../solvers/studies/generator';
import { findStudy, STUDIES } from '../../solvers/studies/list';
import { describeValues, type Given, resolveValues } from '../../solvers/studies/parameters';
import type { StudyInfo } from '../../solvers/studies/study';
import { PROGRESS, showStatus } from './progress';
import { type ReadingFlags, readOptionsOf } from './reading';
import { checkTargets } from './targets';
import { explain } from '../formats/files';
import type { MaskFit, Polarity } from '../formats/mask-file';
import { chooseWriter } from '../formats/write';
import { type Job, withJob } from '../jobs/job';
import { emptyProject, type Item, type Project } from '../project/project';
import type { Study } from '../project/study-schema';
import { cellText } from '../share/table-text';
import { synthetic } from '../studies/examples';
import { type Order, orderOf, type Prepared, prepareStudy, withResults } from '../studies/prepare';
import { filesOf, findingsOf, reportOf, saveReport } from '../studies/report';
import { StudyRun } from '../studies/study-run';

export interface StudyOptions extends ReadingFlags {
  out?: string;
  set?: Given;
  parameters?: boolean;
  mask?: string[];
  maskMissing?: Polarity;
  maskFit?: MaskFit;
  seed?: number;
  threads?: number;
  project?: string;
}

const isProject = (path: string): boolean => /\.lacuna$/i.test(path);

export async function studyCommand(
  name: string | undefined,
  paths: string[],
  options: StudyOptions,
): Promise<void> {
  const { out, project: target, mask: masks = [] } = options;
  if (name === undefined) return console.log(aligned(STUDIES.map(({ id, summary }) => [id, summary])));
  if (options.parameters) return console.log(describe(findStudy(name)));
  if (target && !isProject(target)) throw new InputError('The name of a project must end in .lacuna.');
  const existing = out === undefined ? undefined : await stat(out).catch(() => undefined);
  if (existing?.isDirectory() === false)
    throw new InputError(`${out} is a file, and a study is written to a folder.`);
  await checkTargets([target, out && existing ? join(out, 'figures') : out], [...paths, ...masks]);
  const { project, all } = await withJob(
    (job) =>
      isProject(name) ? fromProject(job, name, paths, options) : fromFiles(job, name, paths, options),
    PROGRESS,
  );

  const studies: Study[] = [];
  for (const [k, prepared] of all.entries()) {
    const study = process.exitCode ? prepared.study : await perform(prepared, options.threads);
    studies.push(study);
    print(study);
    if (target)
      await withJob((job) =>
        job.call('saveProject', target, {
          ...project,
          studies: [...studies, ...all.slice(k + 1).map((rest) => rest.study)],
        }),
      );
    if (!out) continue;
    const folder = all.length > 1 ? join(out, String(k + 1)) : out;
    await mkdir(folder, { recursive: true }).catch((error: unknown) => {
      throw explain(error, 'write to', folder);
    });
    await checkTargets(
      filesOf(study, folder).map(({ path }) => path),
      [...paths, ...masks],
    );
    await saveReport(study, folder);
  }
}

interface Work {
  project: Project;
  all: Prepared[];
}

async function fromFiles(job: Job, name: string, paths: string[], options: StudyOptions): Promise<Work> {
  const { id, takes, parameters } = findStudy(name);
  const { mask: maskFiles = [], seed = 0 } = options;
  const params = { ...(maskFiles.length > 0 && { patterns: 'none' }), ...options.set };
  if (maskFiles.length > 0 && !(takes?.masks && paths.length > 0))
    throw new InputError('Mask files are for the benchmark, on datasets that you name.');
  if (paths.length > (takes ? (takes.what === 'datasets' ? Infinity : 1) : 0))
    throw new InputError(`The study ${id} takes ${takes ? 'one' : 'no'} input file.`);
  resolveValues(`The study ${id}`, parameters, params);
  const order: Order = { study: id, params, seed, uses: [] };
  const items: Item[] = [];
  for (const path of paths) {
    if (takes?.what === 'text') {
      order.text = { name: basename(path), bytes: await job.call('readText', path) };
      continue;
    }
    const reading = readOptionsOf(options);
    const dataset = await job.call('readDataset', path, reading);
    for (const note of dataset.notes) console.error(note);
    const masks = [];
    for (const file of maskFiles)
      masks.push({
        name: basename(file),
        hidden: await job.call('readMask', file, dataset.data, options.maskMissing, options.maskFit),
      });
    const blank = {
      id: randomUUID(),
      name: 'Mask 1',
      role: 'test' as const,
      hidden: sharedArray(Uint8Array, dataset.data.values.length),
    };
    const item = { id: randomUUID(), dataset, reading, masks: [blank], activeMask: blank.id, runs: [] };
    items.push(item);
    order.uses.push({ item: item.id, masks });
  }
  const view = { item: items.at(0)?.id, tab: 'studies' as const };
  return { project: { ...emptyProject(), items, view }, all: [await prepareStudy(job, order, items)] };
}

async function fromProject(
  job: Job,
  path: string,
  paths: string[],
  { set, seed, mask }: StudyOptions,
): Promise<Work> {
  if (paths.length > 0 || mask) throw new InputError('A project brings its own data and masks.');
  const project = await job.call('openProject', path);
  if (project.studies.length === 0) throw new InputError(`${basename(path)} holds no study.`);
  const all = [];
  for (const study of project.studies) {
    const order = orderOf(study);
    const isFinished = study.done.length === study.total && !set && seed === undefined;
    const changed = { ...order, params: { ...order.params, ...set }, seed: seed ?? order.seed };
    all.push(
      isFinished
        ? { study, inputs: { sources: [] }, left: [] }
        : await prepareStudy(job, changed, project.items, study),
    );
  }
  return { project, all };
}

/** Ctrl+C keeps what is done. */
async function perform({ study, inputs, left }: Prepared, threads?: number): Promise<Study> {
  const onDone = (): void =>
    showStatus(`${study.name}: ${study.done.length + run.done.length} of ${study.total}`);
  const run = new StudyRun(study.setup, inputs, left, onDone, threads);
  const interrupt = (): void => {
    process.exitCode = 130;
    run.stop();
  };
  process.once('SIGINT', interrupt);
  await run.ended.finally(() => {
    process.off('SIGINT', interrupt);
    showStatus('');
  });
  return withResults(study, run.done);
}

function print(study: Study): void {
  const report = reportOf(study);
  const tableText = ({ title, columns, rows }: Table): string =>
    [title ?? [], aligned([columns, ...rows.map((row) => row.map(cellText))])].flat().join('\n');
  const tables = report.exhibits.flatMap((exhibit) => ('table' in exhibit ? [tableText(exhibit.table)] : []));
  const on = study.text ? [study.text.name] : study.setup.sources.map(({ name }) => name);
  const text = [[study.name, ...on].join(' · '), ...tables, findingsOf(study, report)].join('\n\n');
  // A name in a project could hold codes that a terminal would obey.
  console.log(text.replace(/[^\P{Cc}\n]/gu, ' '));
}

function aligned(rows: string[][]): string {
  const widths = rows[0].map((_, k) => Math.max(...rows.map((row) => row[k].length)));
  return rows
    .map((row) =>
      row
        .map((cell, k) => cell.padEnd(widths[k]))
        .join('  ')
        .trimEnd(),
    )
    .join('\n');
}

function describe({ name, question, citation, parameters }: StudyInfo): string {
  const lines = Object.entries(parameters).map(
    ([key, parameter]) =>
      `${key}=${parameter.default ?? 'auto'}\n    ${parameter.label}: ${describeValues(parameter)}. ${parameter.help}`,
  );
  return [citation ? `${name} (${citation})` : name, question, lines.join('\n')].join('\n\n');
}

export interface GenerateOptions {
  out: string;
  truth?: string;
  set?: Given;
  seed: number;
}

export async function generateCommand({ out, truth, set = {}, seed }: GenerateOptions): Promise<void> {
  const settings = resolveValues('The generator', GENERATOR, set);
  await checkTargets([out, truth], []);
  await withJob(async (job) => {
    const made = await job.call('generate', settings, seed);
    const files = [
      { path: out, data: observed(made) },
      ...(truth ? [{ path: truth, data: made.truth }] : []),
    ].map(({ path, data }) => ({
      path,
      content: { dataset: synthetic(basename(path), data), output: 'filled' as const },
    }));
    for (const { path, content } of files) chooseWriter(path, content);
    for (const { path, content } of files) await job.call('writeResult', path, content);
    console.log(describeGenerated(settings, made));
  });
}
