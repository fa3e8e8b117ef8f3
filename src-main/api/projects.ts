/** Starting, opening and saving projects, with the questions that go with them. */
import { existsSync } from 'node:fs';
import { basename, join } from 'node:path';
import { emptyProject } from '../project/project';
import { Autosave } from '../workspace/autosave';
import { find } from '../workspace/lists';
import { RecentFiles } from '../workspace/recent';
import type { Workspace } from '../workspace/workspace';
import { chooseTarget, confirm, type Dialogs, type FileType, safeStem } from './dialogs';

const PROJECT_TYPE: FileType = { name: 'Lacuna project', extensions: ['lacuna'] };

export class Projects {
  readonly recent: RecentFiles;
  readonly autosave: Autosave;

  constructor(
    private readonly workspace: Workspace,
    private readonly dialogs: Dialogs,
    profile: string,
    onFailure: (message: string) => void,
  ) {
    this.recent = new RecentFiles(join(profile, 'recent.json'), () => workspace.changed(false));
    this.autosave = new Autosave(join(profile, 'autosave'), workspace, onFailure);
  }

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

  async startAfresh(): Promise<void> {
    if (await this.mayDiscard()) await this.workspace.replace(emptyProject());
  }

  async choose(): Promise<void> {
    for (const path of await this.dialogs.choose('Open a project', 'file', [PROJECT_TYPE]))
      await this.open(path);
  }

  async open(path: string): Promise<void> {
    if (await this.workspace.open(path, () => this.mayDiscard())) await this.recent.add(path);
  }

  async openRecent(id: string): Promise<void> {
    const { path } = find(this.recent.list, id);
    if (!existsSync(path)) await this.recent.keep(this.recent.list.filter((other) => other.id !== id));
    await this.open(path);
  }

  /** Returns the file's name, unless the user cancelled. */
  async save(askPath: boolean): Promise<string | undefined> {
    const { workspace } = this;
    const suggestion =
      workspace.path ?? `${safeStem(workspace.project.items.at(0)?.dataset.name ?? 'Untitled')}.lacuna`;
    const path =
      workspace.path && !askPath
        ? workspace.path
        : await chooseTarget(this.dialogs, 'Save the project', [PROJECT_TYPE], suggestion);
    if (!path) return undefined;
    await workspace.save(path);
    await this.recent.add(path);
    return basename(path);
  }

  async recover(id: string): Promise<void> {
    if (await this.mayDiscard()) await this.autosave.recover(id);
  }

  async discardUnsaved(id: string): Promise<void> {
    const name = `the unsaved work on ${find(this.autosave.unsaved, id).name}`;
    if (await confirm(this.dialogs, 'Discard', name, 'This cannot be undone.'))
      await this.autosave.discard(id);
  }
}
