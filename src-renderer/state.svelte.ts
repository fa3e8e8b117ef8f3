import type { MethodInfo } from '../solvers/methods/method';
import type { Answer, CallName, MenuCommand } from '../src-main/api/contract';
import type { ItemView, MaskView, ProjectView } from '../src-main/api/views';
import { type Arguments, call, unwrap } from './api';

export interface Notice {
  kind: 'error' | 'done';
  message: string;
}

const NOTICE_MS = 4000;

/** The main process owns the project. This is its latest picture of it, and the way to ask for changes. */
class AppState {
  /** Set by `connect`, before anything is mounted. */
  project = $state.raw() as ProjectView;
  methods = $state.raw<MethodInfo[]>([]);
  notice = $state.raw<Notice>();
  /** How many requests are under way. */
  pending = $state(0);

  item: ItemView | undefined = $derived(this.project.items.find(({ id }) => id === this.project.view.item));
  mask: MaskView | undefined = $derived(this.item?.masks.find(({ id }) => id === this.item?.activeMask));

  /** Regression is for a table, or an array of matrices. */
  regresses = $derived(
    this.item?.kind === 'table' || (this.item?.look.paint === 'heat' && this.item.shape.length === 3),
  );
  tab = $derived(this.regresses || this.project.view.tab !== 'regression' ? this.project.view.tab : 'data');

  async connect(): Promise<void> {
    window.lacuna.subscribe((event) => {
      if (event.type === 'project') this.project = event.project;
      else if (event.type === 'command') void this.command(event.command);
      else this.notice = { kind: 'error', message: event.message };
    });
    this.methods = await call('methods');
    this.project = await call('project');
  }

  /** `call`, with any failure shown to the user. */
  request<Name extends CallName>(
    name: Name,
    ...argument: Arguments<Name>
  ): Promise<Answer<Name> | undefined> {
    return this.watch(call(name, ...argument));
  }

  drop(files: File[]): void {
    void this.watch(unwrap(window.lacuna.drop(files)));
  }

  announce(message: string): void {
    const notice: Notice = { kind: 'done', message };
    this.notice = notice;
    setTimeout(() => {
      if (this.notice === notice) this.notice = undefined;
    }, NOTICE_MS);
  }

  async command(command: MenuCommand): Promise<void> {
    const { item, mask } = this;
    if (document.querySelector('dialog')) return;
    if (command === 'new') await this.request('newProject');
    else if (command === 'open') await this.request('openProject');
    else if (command === 'import') await this.request('importData', { what: 'files' });
    else if (command === 'importFolder') await this.request('importData', { what: 'folder' });
    else if (command === 'save' || command === 'saveAs') {
      const name = await this.request('saveProject', { askPath: command === 'saveAs' });
      if (name) this.announce(`Saved ${name}.`);
    } else if (item && mask && this.tab === 'data') {
      await this.request('stepMask', { item: item.id, mask: mask.id, direction: command });
    }
  }

  private async watch<Value>(work: Promise<Value>): Promise<Value | undefined> {
    if (this.notice?.kind === 'error') this.notice = undefined;
    this.pending++;
    try {
      return await work;
    } catch (error) {
      this.notice = { kind: 'error', message: (error as Error).message };
      return undefined;
    } finally {
      this.pending--;
    }
  }
}

export const app = new AppState();
