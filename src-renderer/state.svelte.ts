import type { MethodInfo } from '../solvers/methods/method';
import type { Answer, CallName, MenuCommand } from '../src-main/api/contract';
import type { ItemView, MaskView, ProjectView } from '../src-main/api/views';
import { type Arguments, call, unwrap } from './api';

export interface Notice {
  /** All but `done` stay until the user does something else. */
  kind: 'error' | 'hint' | 'done';
  message: string;
}

type Tab = ProjectView['view']['tab'];

const NOTICE_MS = 4000;

/** The main process owns the project. This is its latest picture of it, and the way to ask for changes. */
class AppState {
  /** Set by `connect`, before anything is mounted. */
  project = $state.raw() as ProjectView;
  methods = $state.raw<MethodInfo[]>([]);
  commands = $state.raw() as Answer<'commands'>;
  examples = $state.raw<Answer<'examples'>>([]);
  notice = $state.raw<Notice>();
  /** How many requests are under way. */
  pending = $state(0);

  private readonly listeners: Partial<Record<MenuCommand, () => unknown>> = {};

  item: ItemView | undefined = $derived(this.project.items.find(({ id }) => id === this.project.view.item));
  mask: MaskView | undefined = $derived(this.item?.masks.find(({ id }) => id === this.item?.activeMask));

  /** Regression is for a table, or an array of matrices. */
  regresses = $derived(
    this.item?.kind === 'table' || (this.item?.look.paint === 'heat' && this.item.shape.length === 3),
  );
  /** The views that there is something to show in. */
  tabs: Tab[] = $derived(
    this.item
      ? ['data', 'compare', 'trust', 'studies', ...(this.regresses ? (['regression'] as const) : [])]
      : ['data', 'studies'],
  );
  tab: Tab = $derived(this.tabs.includes(this.project.view.tab) ? this.project.view.tab : 'data');

  async connect(): Promise<void> {
    window.lacuna.subscribe((event) => {
      if (event.type === 'project') this.project = event.project;
      else if (event.type === 'command') void this.command(event.command);
      else this.notice = { kind: event.type, message: event.message };
    });
    [this.methods, this.commands, this.examples] = await Promise.all([
      call('methods'),
      call('commands'),
      call('examples'),
    ]);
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

  /** For an effect: the component answers the command for as long as it is shown. */
  onCommand(command: MenuCommand, listener: () => unknown): () => void {
    this.listeners[command] = listener;
    return () => {
      if (this.listeners[command] === listener) this.listeners[command] = undefined;
    };
  }

  async command(command: MenuCommand): Promise<void> {
    if (!document.querySelector('dialog')) await this.listeners[command]?.();
  }

  private async watch<Value>(work: Promise<Value>): Promise<Value | undefined> {
    if (this.notice?.kind !== 'done') this.notice = undefined;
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
