import { basename } from 'node:path';
import { InputError } from '../../solvers/errors';
import type { Dataset } from '../formats/dataset';
import type { Preview } from '../formats/preview';
import type { Input } from '../formats/read';
import type { ReadOptions } from '../formats/read-options';
import { Job } from '../jobs/job';
import { takingTurns } from './turns';

/** A file that is being read, or that waits for the user's word. */
export interface ImportView {
  name: string;
  options: ReadOptions;
  /** From 0 to 1, while it is being read. */
  progress?: number;
  /** Of the last reading that ended. */
  preview?: Preview;
  ready: boolean;
}

export interface Imported {
  dataset: Dataset;
  options: ReadOptions;
}

interface Pending extends Omit<ImportView, 'ready'> {
  input: Input;
  dataset?: Dataset;
  job?: Job;
  decide: (take: boolean) => void;
}

/** Reads one file at a time, and again whenever the user changes a choice. */
export class Importer {
  private pending?: Pending;
  private readonly inTurn = takingTurns();

  constructor(private readonly onChange: () => void) {}

  get view(): ImportView | undefined {
    if (!this.pending) return undefined;
    const { name, options, progress, preview, dataset } = this.pending;
    return { name, options, progress, preview, ready: dataset !== undefined };
  }

  /** Gives nothing if the user cancels. A picture, or any file if not `confirm`, is shown only if it raises a question. */
  settle(input: Input, confirm: boolean, options: ReadOptions = {}): Promise<Imported | undefined> {
    return this.inTurn(async () => {
      let decide!: Pending['decide'];
      const decision = new Promise<boolean>((resolve) => (decide = resolve));
      const name = typeof input === 'string' ? basename(input) : input.name;
      const pending: Pending = (this.pending = { input, name, options, decide });
      try {
        await this.read(pending);
        const { preview, dataset } = pending;
        const hasChoices = preview && Object.keys(preview.chosen).length + preview.questions.length > 0;
        if (preview?.fault && !hasChoices) throw new InputError(preview.fault);
        if (dataset && (!confirm || dataset.source.type === 'picture')) decide(true);
        else this.onChange();
        return (await decision) && pending.dataset
          ? { dataset: pending.dataset, options: pending.options }
          : undefined;
      } finally {
        this.pending = undefined;
        this.onChange();
      }
    });
  }

  async change(options: ReadOptions): Promise<void> {
    if (!this.pending) return;
    this.pending.options = options;
    await this.read(this.pending).finally(this.onChange);
  }

  end(take: boolean): void {
    if (!this.pending || (take && !this.pending.dataset)) return;
    this.abandon(this.pending);
    this.pending.decide(take);
  }

  private abandon(pending: Pending): void {
    void pending.job?.close();
    pending.job = pending.progress = undefined;
  }

  private async read(pending: Pending): Promise<void> {
    this.abandon(pending);
    const onRead = (share: number): void => {
      if (pending.job === job) pending.progress = share;
      this.onChange();
    };
    const job = new Job({ onRead });
    Object.assign(pending, { job, dataset: undefined });
    onRead(0);
    try {
      const inspection = await job.call('inspect', pending.input, pending.options);
      if (pending.job === job) Object.assign(pending, inspection);
    } catch (error) {
      if (pending.job === job) throw error;
    } finally {
      if (pending.job === job) this.abandon(pending);
    }
  }
}
