import type { Hidden } from '../../solvers/problem/data';
import { type MaskFile, type MaskFit, needsFit, type Polarity } from '../formats/mask-file';
import { withJob } from '../jobs/job';
import type { Item } from '../project/project';
import { freshName } from './lists';
import { takingTurns } from './turns';
import type { Workspace } from './workspace';

export interface MaskPreview {
  item: Item;
  file: MaskFile;
  polarity: Polarity;
  /** Only for a mask of another size. */
  fit?: MaskFit;
  hidden: Hidden;
  count: number;
}

/** A mask file laid over a dataset, until the user takes it or leaves it. */
export class MaskImport {
  preview?: MaskPreview;
  private readonly inTurn = takingTurns();

  constructor(private readonly workspace: Workspace) {}

  async begin(item: Item, path: string, variable?: string): Promise<void> {
    const file = await withJob((job) => job.call('openMask', path, variable));
    const fit = needsFit(file, item.dataset.data) ? 'resize' : undefined;
    await this.lay({ item, file, fit, polarity: file.polarity ?? 'black' });
  }

  change(choices: Pick<MaskPreview, 'polarity' | 'fit'>): Promise<void> {
    return this.inTurn(() => this.preview && this.lay({ ...this.preview, ...choices }));
  }

  /** The mask takes the place of any that was never used. Like any mask from a file, it starts as a repair mask. */
  end(take: boolean): Promise<void> {
    return this.inTurn(async () => {
      const { preview, workspace } = this;
      this.preview = undefined;
      if (!preview || !take) return workspace.changed(false);
      const { item, file, hidden } = preview;
      await workspace.edit(async () => {
        item.masks = item.masks.filter((mask) => {
          const { count, revision } = workspace.masks.stateOf(mask);
          return count + revision > 0;
        });
        await workspace.masks.recount(
          workspace.addMask(item, { name: freshName(file.name, item.masks), role: 'repair', hidden }),
        );
      }, 'Import mask');
    });
  }

  private async lay(choices: Omit<MaskPreview, 'hidden' | 'count'>): Promise<void> {
    const { item, file, polarity, fit } = choices;
    const { viewer } = this.workspace;
    const hidden = await viewer.call('applyMask', file, item.dataset.data, polarity, fit);
    this.preview = { ...choices, hidden, count: await viewer.call('countHidden', hidden) };
    this.workspace.changed(false);
  }
}
