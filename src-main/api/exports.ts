/** Writing out a result, or what goes with it. */
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../solvers/errors';
import { OUTPUTS } from '../../solvers/problem/result';
import { extraFormats } from '../formats/extras';
import { isSameFile } from '../formats/files';
import { labelsOf } from '../formats/labels';
import { regressionFormats } from '../formats/regression-file';
import { writersFor } from '../formats/write';
import { type Job, withJob } from '../jobs/job';
import { find } from '../workspace/lists';
import type { Workspace } from '../workspace/workspace';
import { type HandlersOf, id, onItem } from './calls';
import type { Argument } from './contract';
import { chooseTarget, confirm, type Dialogs, type FileType, safeStem } from './dialogs';

const onExport = onItem.extend({
  subject: z.discriminatedUnion('type', [
    /** `keepTruth` writes the true values where a test mask hid them. */
    z.object({ type: z.literal('result'), run: id, output: z.enum(OUTPUTS), keepTruth: z.boolean() }),
    z.object({ type: z.literal('factors'), run: id }),
    z.object({ type: z.literal('history'), run: id }),
    z.object({ type: z.literal('mask'), mask: id }),
    z.object({ type: z.literal('regression'), part: z.enum(['w', 'path', 'consistency']) }),
  ]),
});

export const EXPORT_CALLS = {
  exportFormats: onExport,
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
}

interface Plan {
  /** What follows the dataset's name in the file's. */
  suffix: string;
  types: FileType[];
  write: (job: Job, path: string, excel?: ',' | ';') => Promise<unknown>;
}

export class Exports {
  constructor(
    private readonly workspace: Workspace,
    private readonly dialogs: Dialogs,
  ) {}

  handlers(): HandlersOf<typeof EXPORT_CALLS, ExportAnswers> {
    return { exportFormats: (call) => this.formats(call), export: (call) => this.export(call) };
  }

  formats(call: Argument<'exportFormats'>): ExportFormat[] {
    return this.planFor(call).types.flatMap(({ name, extensions }) =>
      extensions.map((extension) => ({ name, extension })),
    );
  }

  /** Returns the name of what was written, unless the user cancelled. */
  async export(call: Argument<'export'>): Promise<string | undefined> {
    const { workspace, dialogs } = this;
    const { dataset } = workspace.item(call.item);
    const { suffix, types, write } = this.planFor(call);
    const chosen = this.formats(call).find(({ extension }) => extension === call.extension);
    if (!chosen) throw new InputError('That format cannot hold this.');

    const name = `${safeStem(dataset.name)}-${suffix}${chosen.extension && '.'}${chosen.extension}`;
    const beside = workspace.path ?? workspace.inputs.get(dataset);
    const suggestion = beside ? join(dirname(beside), name) : name;
    const others = types.filter(({ extensions }) => !extensions.includes(''));
    const filters = [{ name: chosen.name, extensions: [chosen.extension] }, ...others].map((type) => ({
      name: type.name,
      extensions: type.extensions,
    }));
    const path = chosen.extension
      ? await chooseTarget(dialogs, 'Export', filters, suggestion)
      : await dialogs.chooseTarget('Export to a new folder', [], suggestion);
    if (!path || !(await this.mayReplace(path))) return undefined;
    await withJob((job) => write(job, path, call.excel));
    return basename(path);
  }

  /** The system's own question does not say that the file is the user's input. */
  private async mayReplace(path: string): Promise<boolean> {
    const { project, inputs, attachments } = this.workspace;
    const read = [...project.items.flatMap(({ dataset }) => inputs.get(dataset) ?? []), ...attachments];
    const same = await Promise.all(read.map((input) => isSameFile(input, path)));
    const detail = 'You imported this file. Its original contents will be lost.';
    return !same.includes(true) || confirm(this.dialogs, 'Replace', `your input ${basename(path)}`, detail);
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
    const { outcome, mask, settings } = find(runs, subject.run);
    if (!outcome) throw new InputError('Only a run that has ended can be exported.');
    const { result, history } = outcome;
    const suffix = safeStem(settings.method);
    if (subject.type === 'result') {
      const { output, keepTruth } = subject;
      const hidden = keepTruth && mask?.role === 'test' ? undefined : mask?.hidden;
      return {
        suffix,
        types: writersFor({ dataset }),
        write: (job, path, excel) =>
          job.call('writeResult', path, { dataset, result, output, hidden, excel }),
      };
    }
    const extra =
      subject.type === 'history' ? { type: subject.type, history } : { type: subject.type, dataset, result };
    return {
      suffix: `${suffix}-${subject.type}`,
      types: extraFormats(subject.type, dataset),
      write: (job, path) => job.call('writeExtra', path, extra),
    };
  }
}
