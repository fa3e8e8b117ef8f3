/** Writing out a result, or what goes with it. */
import { basename } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../solvers/errors';
import type { Positions } from '../../solvers/problem/data';
import { OUTPUTS } from '../../solvers/problem/result';
import type { Outcome } from '../../solvers/run';
import type { Dataset } from '../formats/dataset';
import { extraFormats } from '../formats/extras';
import { labelsOf } from '../formats/labels';
import { regressionFormats } from '../formats/regression-file';
import { writersFor } from '../formats/write';
import { type Job, withJob } from '../jobs/job';
import type { Item } from '../project/project';
import { repairedBy, type Run } from '../project/run';
import { variant } from '../project/trust-schema';
import { find } from '../workspace/lists';
import type { Workspace } from '../workspace/workspace';
import { type HandlersOf, id, onItem } from './calls';
import type { Answer, Argument } from './contract';
import { type Dialogs, type FileType, safeStem } from './dialogs';
import { askTarget } from './targets';

const onExport = onItem.extend({
  subject: z.discriminatedUnion('type', [
    z.object({
      type: z.literal('result'),
      run: id,
      output: z.enum(OUTPUTS),
      /** Write the true values where a test mask hid them. */
      keepTruth: z.boolean(),
      /** Write only the pairs last chosen. */
      pairs: z.boolean().optional(),
      variant: variant.optional(),
    }),
    z.object({ type: z.literal('factors'), run: id }),
    z.object({ type: z.literal('history'), run: id }),
    z.object({ type: z.literal('mask'), mask: id }),
    z.object({ type: z.literal('regression'), part: z.enum(['w', 'path', 'consistency']) }),
  ]),
});

export const EXPORT_CALLS = {
  exportFormats: onExport,
  choosePairs: onItem,
  export: onExport.extend({ extension: id, excel: z.enum([',', ';']).optional() }),
};

export type ExportSubject = Argument<'export'>['subject'];

export interface ExportFormat {
  name: string;
  /** Empty for a folder. */
  extension: string;
}

export interface ExportAnswers {
  /** The name of the file written, unless the user cancelled. */
  export: string | undefined;
  exportFormats: ExportFormat[];
  choosePairs: { name: string; count: number } | undefined;
}

interface Plan {
  /** What follows the dataset's name in the file's. */
  suffix: string;
  types: FileType[];
  write: (job: Job, path: string, excel?: ',' | ';') => Promise<unknown>;
}

export class Exports {
  private readonly pairs = new WeakMap<Dataset, Positions>();

  constructor(
    private readonly workspace: Workspace,
    private readonly dialogs: Dialogs,
  ) {}

  handlers(): HandlersOf<typeof EXPORT_CALLS, ExportAnswers> {
    return {
      exportFormats: (call) => this.formats(call),
      export: (call) => this.export(call),
      choosePairs: ({ item }) => this.choosePairs(this.workspace.item(item)),
    };
  }

  formats(call: Argument<'exportFormats'>): ExportFormat[] {
    return this.planFor(call).types.flatMap(({ name, extensions }) =>
      extensions.map((extension) => ({ name, extension })),
    );
  }

  /** Returns the name of what was written, unless the user cancelled. */
  async export(call: Argument<'export'>): Promise<string | undefined> {
    const { dataset } = this.workspace.item(call.item);
    const { suffix, types, write } = this.planFor(call);
    const chosen = this.formats(call).find(({ extension }) => extension === call.extension);
    if (!chosen) throw new InputError('That format cannot hold this.');

    const name = `${safeStem(dataset.name)}-${suffix}${chosen.extension && '.'}${chosen.extension}`;
    const others = types.filter(({ extensions }) => !extensions.includes(''));
    const filters = [{ name: chosen.name, extensions: [chosen.extension] }, ...others].map((type) => ({
      name: type.name,
      extensions: type.extensions,
    }));
    const host = { workspace: this.workspace, dialogs: this.dialogs };
    const path = await (chosen.extension
      ? askTarget(host, 'Export', filters, name, dataset)
      : askTarget(host, 'Export to a new folder', [], name, dataset));
    if (path) await withJob((job) => write(job, path, call.excel));
    return path && basename(path);
  }

  private async choosePairs({ dataset }: Item): Promise<Answer<'choosePairs'>> {
    const path = (await this.dialogs.choose('Choose a file of row and column pairs', 'file')).at(0);
    if (!path) return undefined;
    const asked = await withJob((job) => job.call('readPairs', path, dataset));
    if (asked.dataset.data.shape.join() !== dataset.data.shape.join())
      throw new InputError(
        `${basename(path)} names rows or columns that the data lacks. Remove them, or use lacuna complete --predict, which fits them too.`,
      );
    this.workspace.attachments.add(path);
    this.pairs.set(dataset, asked.pairs);
    return { name: basename(path), count: asked.pairs.rows.length };
  }

  /** A refit is exported as soon as it has been started, so the export waits for it. */
  private async outcomeOf(run: Run): Promise<Outcome> {
    if (run.outcome) return run.outcome;
    const outcome = await this.workspace.runner.ticketOf(run)?.outcome;
    if (outcome && outcome.stop !== 'cancelled') return outcome;
    throw new InputError(
      this.workspace.runner.failureOf(run) ?? `${run.name} was stopped, so nothing was exported.`,
    );
  }

  private planFor({ item: id, subject }: Argument<'exportFormats'>): Plan {
    const { dataset, masks, runs, regression } = this.workspace.item(id);
    if (subject.type === 'regression') {
      if (!regression) throw new InputError('No regression has been fitted.');
      const { fit, setup } = regression;
      const namesOf = (columns: number[]): string[] => {
        const { colIds } = labelsOf(dataset);
        return columns.map((column) => colIds[column]);
      };
      const { x, y } = setup.roles;
      const labels =
        x.length > 0 ? { rows: namesOf(x), cols: y.length > 0 ? namesOf(y) : undefined } : undefined;
      return {
        suffix: `regression-${subject.part}`,
        types: regressionFormats(),
        write: (job, path) => job.call('writeRegression', path, fit, subject.part, labels),
      };
    }
    if (subject.type === 'mask') {
      const { hidden } = find(masks, subject.mask);
      return {
        suffix: 'mask',
        types: extraFormats('mask', dataset),
        write: (job, path) => job.call('writeExtra', path, { type: 'mask', dataset, hidden }),
      };
    }
    const run = find(runs, subject.run);
    const suffix = safeStem(run.settings.method);
    if (subject.type === 'result') {
      const { output, keepTruth, variant } = subject;
      const hidden = keepTruth ? repairedBy(run.mask) : run.mask?.hidden;
      const pairs = subject.pairs ? this.pairs.get(dataset) : undefined;
      if (subject.pairs && !pairs) throw new InputError('Choose the file of pairs first.');
      return {
        suffix: [suffix, pairs && 'pairs', variant?.type, variant?.type === 'draw' && String(variant.seed)]
          .filter(Boolean)
          .join('-'),
        types: writersFor({ dataset, pairs, variant }),
        write: async (job, path, excel) => {
          const { result, trust } = await this.outcomeOf(run);
          return job.call('writeResult', path, {
            dataset,
            result,
            output,
            hidden,
            pairs,
            excel,
            variant,
            trust,
          });
        },
      };
    }
    const { type } = subject;
    return {
      suffix: `${suffix}-${type}`,
      types: extraFormats(type, dataset),
      write: async (job, path) => {
        const { result, history } = await this.outcomeOf(run);
        return job.call('writeExtra', path, { type, dataset, result, history });
      },
    };
  }
}
