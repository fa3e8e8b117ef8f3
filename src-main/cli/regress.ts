import type { Command } from 'commander';
import { InputError } from '../../solvers/errors';
import { resolveParams } from '../../solvers/methods/parameters';
import { MAX_SEED } from '../../solvers/random';
import type { Measurements } from '../../solvers/regression/design';
import { REGRESSION_PARAMETERS } from '../../solvers/regression/parameters';
import type { Regression } from '../../solvers/regression/regress';
import { measurementsOf, pickColumns } from '../../solvers/regression/roles';
import type { Dataset } from '../formats/dataset';
import { saveFile } from '../formats/files';
import { labelsOf } from '../formats/labels';
import { regressionFormats, type RegressionLabels, writeRegression } from '../formats/regression-file';
import { writerAmong } from '../formats/write';
import { withJob } from '../jobs/job';
import { setting, wholeNumber } from './arguments';
import { addReadingFlags, type ReadingFlags, readOptionsOf } from './reading';
import { checkTargets } from './targets';

interface Options extends ReadingFlags {
  out: string;
  x?: string;
  y?: string;
  z?: string;
  zFile?: string;
  groups?: string;
  set?: Record<string, string>;
  seed: number;
  path?: string;
  consistency?: string;
  report?: string;
}

export function addRegressCommand(program: Command): void {
  const command = program
    .command('regress')
    .description('fit a low-rank matrix W to measurements z ≈ ⟨W, M⟩')
    .argument('<input>', 'a table with columns for x, y and z, or an n×p×q array of the matrices M')
    .requiredOption('-o, --out <file>', 'where to write W, or the Lasso’s coefficients')
    .option('--x <columns>', 'names or positions, separated by commas; M is x·yᵀ')
    .option('--y <columns>', 'without it, the Lasso on x')
    .option('--z <columns>', 'what was measured; several columns give a multi-output regression on x')
    .option('--z-file <file>', 'the table that holds z, if the input is an array')
    .option('--groups <names>', 'a group for each column of x, for the group Lasso')
    .option('--set <name=value>', `${Object.keys(REGRESSION_PARAMETERS).join(', ')}; repeatable`, setting)
    .option('--seed <n>', 'seeds the hold-out', wholeNumber(0, MAX_SEED), 0)
    .option('--path <file>', 'write the singular values and held-out error for each λ')
    .option('--consistency <file>', 'write the matrix Λ')
    .option('--report <file>', 'write a JSON account of the fit');
  addReadingFlags(command).action(fitFile);
}

async function fitFile(input: string, options: Options): Promise<void> {
  const { out, path, consistency, report, zFile, set: params = {} } = options;
  resolveParams({ id: 'regress', parameters: REGRESSION_PARAMETERS }, params);
  const parts = [
    ['consistency', consistency],
    ['path', path],
    ['w', out],
  ] as const;
  for (const [, target] of parts) if (target) writerAmong(regressionFormats(), target, 'A regression');
  await checkTargets([out, path, consistency, report], [input, zFile]);
  await withJob(async (job) => {
    const reading = { ...readOptionsOf(options), layout: 'table' as const };
    const dataset = await job.call('readDataset', input, reading);
    const table = zFile ? await job.call('readDataset', zFile, { ...reading, part: undefined }) : undefined;
    const { measurements, labels } = table ? fromArray(dataset, table, options) : fromTable(dataset, options);
    const fit = await job.call('regress', measurements, params, options.seed);
    for (const [part, target] of parts) if (target) await writeRegression(target, fit, part, labels);
    const { w: _w, consistency: found, ...rest } = fit;
    if (report)
      await saveFile(report, `${JSON.stringify({ ...rest, consistencyNorm: found?.norm }, null, 2)}\n`);
    for (const warning of fit.warnings) console.error(warning);
    console.log(describe(fit));
  });
}

interface Prepared {
  measurements: Measurements;
  labels?: RegressionLabels;
}

function fromArray({ data }: Dataset, table: Dataset, { z = '1' }: Options): Prepared {
  return {
    measurements: { form: 'general', matrices: data, z: pickColumns(table.data, columnsIn(table, z)).values },
  };
}

function fromTable(dataset: Dataset, options: Options): Prepared {
  if (!options.x || !options.z)
    throw new InputError('Name the columns with --x and --z, or give an array with --z-file.');
  const [x, y, z] = [options.x, options.y, options.z].map((names) =>
    names ? columnsIn(dataset, names) : [],
  );
  const groups = options.groups?.split(',').map((name, _, all) => all.indexOf(name));
  if ([y.length > 0, z.length > 1, groups].filter(Boolean).length > 1) {
    throw new InputError('Give only one of --y, --groups and several columns for --z.');
  }
  const { colIds } = labelsOf(dataset);
  const labels = {
    rows: x.map((col) => colIds[col]),
    cols: (z.length > 1 ? z : y).map((col) => colIds[col]),
  };
  if (z.length === 1)
    return { labels, measurements: measurementsOf(dataset.data, { x, y, z: z[0], groups }) };
  const [inputs, outputs] = [x, z].map((chosen) => pickColumns(dataset.data, chosen));
  return { labels, measurements: { form: 'multi-output', x: inputs, z: outputs.values } };
}

/** A position counts the columns of numbers, from 1. */
function columnsIn(dataset: Dataset, names: string): number[] {
  const known = labelsOf(dataset).colIds.map((name) => name.trim().toLowerCase());
  return names.split(',').map((name) => {
    const named = known.indexOf(name.trim().toLowerCase());
    const col = named >= 0 ? named : Number(name) - 1;
    if (col in known) return col;
    throw new InputError(`${dataset.name} has no column of numbers called "${name}".`);
  });
}

function describe({ stop, rank, lambda, objective, intercept, consistency }: Regression): string {
  const figures = { λ: lambda, objective, intercept: intercept || undefined, '‖Λ‖₂': consistency?.norm };
  const shown = Object.entries(figures).flatMap(([name, value]) =>
    value === undefined ? [] : [`${name} ${value.toPrecision(4)}`],
  );
  return `regress: ${[stop, `rank ${rank}`, ...shown].join(', ')}`;
}
