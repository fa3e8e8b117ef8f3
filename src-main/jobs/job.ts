import { availableParallelism } from 'node:os';
import type { Worker } from 'node:worker_threads';
import { InputError } from '../../solvers/errors';
import type { Progress } from '../../solvers/run';
import { sharedArray } from '../../solvers/shared-array';
import { type JobData, NO_MEMORY, type Reply, type Request } from './protocol';
import type { Tasks } from './tasks';
import { takeWorker } from './workers';

export const MAX_THREADS = 256;
/** A run that takes no step and calls no kernel for this long has hung. */
const PATIENCE_MINUTES = 5;

export interface JobOptions {
  threads?: number;
  onProgress?: (progress: Progress) => void;
  /** How much of a file has been read, from 0 to 1. */
  onRead?: (share: number) => void;
  /** Whatever a task passes to its host's `report`. The listener states its type. */
  onReport?: (news: never) => void;
}

/** A worker thread with its own heap and compute threads, all released by `close`. */
export class Job {
  onProgress: JobOptions['onProgress'];
  private readonly worker: Worker;
  private readonly data: JobData;
  private readonly waiting = new Map<
    number,
    { resolve: (value: never) => void; reject: (error: Error) => void }
  >();
  private nextId = 0;
  private failure?: Error;

  constructor({ threads = availableParallelism(), onProgress, onRead, onReport }: JobOptions = {}) {
    this.onProgress = onProgress;
    this.data = {
      threads,
      allowance: sharedArray(Int32Array, 1).fill(threads),
      stopFlag: sharedArray(Int32Array, 1),
      silence: sharedArray(Int32Array, 1),
    };
    this.worker = takeWorker();
    this.worker.postMessage(this.data);
    this.worker.on('message', (reply: Reply) => {
      if (reply.type === 'progress') return this.onProgress?.(reply.progress);
      if (reply.type === 'read') return onRead?.(reply.share);
      if (reply.type === 'report') return onReport?.(reply.news as never);
      const call = this.waiting.get(reply.id);
      this.waiting.delete(reply.id);
      if (reply.type === 'done') return call?.resolve(reply.value as never);
      const error = reply.isInputError ? new InputError(reply.message) : new Error(reply.message);
      call?.reject(Object.assign(error, { stack: reply.stack }));
    });
    this.worker.on('error', (error: NodeJS.ErrnoException) => {
      this.fail(error.code === 'ERR_WORKER_OUT_OF_MEMORY' ? new InputError(NO_MEMORY) : error);
    });
    this.worker.on('exit', () => {
      this.fail(new Error('The worker ended before it had finished.'));
    });
  }

  /** False once the worker has ended, for whatever reason. */
  get alive(): boolean {
    return !this.failure;
  }

  call<Name extends keyof Tasks>(
    task: Name,
    ...args: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    const answer = new Promise<Awaited<ReturnType<Tasks[Name]>>>((resolve, reject) => {
      if (this.failure) throw this.failure;
      const request: Request = { id: this.nextId++, task, args };
      this.worker.postMessage(request);
      this.waiting.set(request.id, { resolve, reject });
    });
    return task === 'complete' ? this.watch(answer) : answer;
  }

  /** Asks a run to end after its current step, keeping what it has. */
  stop(): void {
    Atomics.store(this.data.stopFlag, 0, 1);
  }

  /** Limits how many of its threads work, so that several jobs share the cores. */
  allowThreads(count: number): void {
    Atomics.store(this.data.allowance, 0, Math.min(count, this.data.threads));
    Atomics.notify(this.data.allowance, 0);
  }

  /** Closes the job once the calls under way have been answered. */
  retire(): void {
    const close = (): Promise<void> => this.close();
    void this.call('ping').then(close, close);
  }

  async close(): Promise<void> {
    await this.worker.terminate();
  }

  /** It counts ticks, not time, so that a computer that has slept is not taken for a hung run. */
  private watch<Value>(answer: Promise<Value>): Promise<Value> {
    const timer = setInterval(() => {
      if (Atomics.add(this.data.silence, 0, 1) < 60 * PATIENCE_MINUTES) return;
      this.fail(
        new InputError(`The run showed no sign of life for ${PATIENCE_MINUTES} minutes, and was ended.`),
      );
      void this.close();
    }, 1000);
    return answer.finally(() => clearInterval(timer));
  }

  private fail(error: Error): void {
    this.failure ??= error;
    for (const { reject } of this.waiting.values()) reject(this.failure);
    this.waiting.clear();
  }
}

export async function withJob<T>(work: (job: Job) => Promise<T>, options?: JobOptions): Promise<T> {
  const job = new Job(options);
  try {
    return await work(job);
  } finally {
    await job.close();
  }
}
