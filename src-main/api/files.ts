/** Opening, saving, importing and exporting: the steps that ask the user something. */
import { existsSync } from 'node:fs';
import { basename, dirname, extname, join, parse } from 'node:path';
import { InputError } from '../../solvers/errors';
import { READERS } from '../formats/read';
import { writersFor } from '../formats/write';
import { withJob } from '../jobs/job';
import { emptyProject } from '../project/project';
import { find } from '../workspace/lists';
import type { Workspace } from '../workspace/workspace';
import type { Argument } from './contract';

export interface FileType {
  name: string;
  extensions: string[];
}

/** The native dialogs. */
export interface Dialogs {
  chooseFiles: (title: string, types: FileType[], several: boolean) => Promise<string[]>;
  chooseTarget: (title: string, types: FileType[], suggestion: string) => Promise<string | undefined>;
  /** Returns the index of the button chosen. The last one cancels. */
  ask: (message: string, detail: string, buttons: string[]) => Promise<number>;
}

const PROJECT_TYPE: FileType = { name: 'Lacuna project', extensions: ['lacuna'] };

export class FileActions {
  constructor(
    private readonly workspace: Workspace,
    private readonly dialogs: Dialogs,
  ) {}

  /** Offers to save first if there is work to lose. */
  async mayDiscard(): Promise<boolean> {
    if (!this.workspace.dirty) return true;
    const detail = `Unsaved changes will be lost.${this.workspace.runner.busy ? ' Runs still under way cannot be saved.' : ''}`;
    const answer = await this.dialogs.ask('Save the project first?', detail, [
      'Save',
      'Don’t save',
      'Cancel',
    ]);
    return answer === 0 ? (await this.save(false)) !== undefined : answer === 1;
  }

  async mayRemove(name: string, detail: string): Promise<boolean> {
    return (await this.dialogs.ask(`Remove ${name}?`, detail, ['Remove', 'Cancel'])) === 0;
  }

  async startAfresh(): Promise<void> {
    if (await this.mayDiscard()) await this.workspace.replace(emptyProject());
  }

  async chooseProject(): Promise<void> {
    for (const path of await this.dialogs.chooseFiles('Open a project', [PROJECT_TYPE], false)) {
      await this.workspace.open(path, () => this.mayDiscard());
    }
  }

  async chooseData(): Promise<void> {
    const data = {
      name: 'Pictures, tables and arrays',
      extensions: READERS.flatMap(({ extensions }) => extensions),
    };
    await this.take(
      await this.dialogs.chooseFiles('Import data', [data, { name: 'All files', extensions: ['*'] }], true),
    );
  }

  /** Opens projects and imports everything else. One bad file does not hold up the others. */
  async take(paths: string[]): Promise<void> {
    const faults: string[] = [];
    for (const path of paths) {
      try {
        if (extname(path).toLowerCase() === '.lacuna')
          await this.workspace.open(path, () => this.mayDiscard());
        else await this.workspace.import(path);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        faults.push(error.message);
      }
    }
    if (faults.length > 0) throw new InputError(faults.join('\n'));
  }

  async save(askPath: boolean): Promise<string | undefined> {
    const { workspace } = this;
    const suggestion =
      workspace.path ?? `${safeStem(workspace.project.items.at(0)?.dataset.name ?? 'Untitled')}.lacuna`;
    const path =
      workspace.path && !askPath
        ? workspace.path
        : await this.chooseTarget('Save the project', [PROJECT_TYPE], suggestion);
    if (path) await workspace.save(path);
    return path && basename(path);
  }

  async export({
    item: itemId,
    run: runId,
    output,
    keepTruth,
  }: Argument<'exportRun'>): Promise<string | undefined> {
    const item = this.workspace.item(itemId);
    const { dataset } = item;
    const { outcome, mask, settings } = find(item.runs, runId);
    if (!outcome) throw new InputError('Only a run that has ended can be exported.');
    const types = writersFor({ dataset }).map(({ name, extensions }) => ({ name, extensions }));
    const name = `${safeStem(dataset.name)}-${safeStem(settings.method)}.${types[0].extensions[0]}`;
    const beside = this.workspace.path ?? this.workspace.sourceOf(item);
    const path = await this.chooseTarget(
      'Export the result',
      types,
      beside ? join(dirname(beside), name) : name,
    );
    if (!path) return undefined;
    const hidden = keepTruth && mask?.role === 'test' ? undefined : mask?.hidden;
    await withJob((job) =>
      job.call('writeResult', path, { dataset, result: outcome.result, output, hidden }),
    );
    return basename(path);
  }

  /** Adds the extension if the user left it out; the dialog has then not asked about replacing that file. */
  private async chooseTarget(
    title: string,
    types: FileType[],
    suggestion: string,
  ): Promise<string | undefined> {
    const chosen = await this.dialogs.chooseTarget(title, types, suggestion);
    const extension = extname(chosen ?? '')
      .slice(1)
      .toLowerCase();
    const named = types[0] === PROJECT_TYPE ? extension === 'lacuna' : extension !== '';
    if (!chosen || named) return chosen;
    const path = `${chosen}.${types[0].extensions[0]}`;
    const exists = existsSync(path);
    const question = `Replace ${basename(path)}?`;
    return exists &&
      (await this.dialogs.ask(question, 'A file of that name exists.', ['Replace', 'Cancel'])) !== 0
      ? undefined
      : path;
  }
}

/** A name from a project can hold anything, slashes included. */
function safeStem(name: string): string {
  return parse(name.replace(/[^\p{L}\p{N} ._-]/gu, '_')).name.slice(0, 100);
}
