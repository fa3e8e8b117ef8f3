/** Bringing files in: data, and the masks, weights and truth that go with it. */
import { basename, extname } from 'node:path';
import { InputError } from '../../solvers/errors';
import { type Input, READERS } from '../formats/read';
import type { ReadOptions } from '../formats/read-options';
import { withJob } from '../jobs/job';
import type { Item } from '../project/project';
import { Importer } from '../workspace/importer';
import { MaskImport } from '../workspace/mask-import';
import type { Workspace } from '../workspace/workspace';
import type { Argument } from './contract';
import type { Dialogs, FileType } from './dialogs';
import type { Projects } from './projects';

const DATA_TYPES: FileType[] = [
  {
    name: 'Tables, pictures and arrays',
    extensions: [...new Set(READERS.flatMap(({ extensions }) => extensions))],
  },
  { name: 'All files', extensions: ['*'] },
];

export class Imports {
  readonly data: Importer;
  readonly mask: MaskImport;

  constructor(
    private readonly workspace: Workspace,
    private readonly dialogs: Dialogs,
    private readonly projects: Projects,
  ) {
    this.data = new Importer(() => workspace.changed(false));
    this.mask = new MaskImport(workspace);
  }

  async choose(what: 'files' | 'folder'): Promise<void> {
    await this.take(
      await this.dialogs.choose('Import data', what, what === 'files' ? DATA_TYPES : undefined),
    );
  }

  /** Opens projects and imports everything else. One bad file does not hold up the others. */
  async take(paths: string[]): Promise<void> {
    const faults: string[] = [];
    for (const path of paths) {
      try {
        await (extname(path).toLowerCase() === '.lacuna' ? this.projects.open(path) : this.import(path));
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        faults.push(error.message);
      }
    }
    if (faults.length > 0) throw new InputError(faults.join('\n'));
  }

  async import(input: Input): Promise<void> {
    const imported = await this.data.settle(input, true);
    if (!imported) return;
    if (typeof input === 'string') this.workspace.inputs.set(imported.dataset, input);
    await this.workspace.add(imported.dataset, imported.options);
  }

  async attach(item: Item, what: Argument<'attach'>['what']): Promise<void> {
    const { workspace } = this;
    const path = (await this.dialogs.choose(`Choose the ${what}`, 'file', DATA_TYPES)).at(0);
    if (path === undefined) return;
    workspace.attachments.add(path);
    const name = basename(path);
    // Only the user can say which sheet or variable is meant, or whether a code in the truth is a gap.
    const given: ReadOptions = what === 'truth' ? {} : { missing: ['none'] };
    const mayAsk = what === 'truth' || /\.(mat|npz|xlsx)$/i.test(path);
    const options = mayAsk ? (await this.data.settle(path, false, given))?.options : given;
    if (!options) return;
    if (what === 'mask') return this.mask.begin(item, path, options.part);
    if (what === 'weights') {
      const values = await withJob((job) => job.call('readWeights', path, item.dataset, options));
      return workspace.edit(() => (item.weights = { name, values }), 'Attach weights');
    }
    const truth = await withJob((job) => job.call('attachedTruth', path, item.dataset, options));
    await workspace.edit(() => (item.truth = { name, ...truth }), 'Attach truth');
  }
}
