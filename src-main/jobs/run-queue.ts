import { availableParallelism, totalmem } from 'node:os';
import { InputError } from '../../solvers/errors';
import type { Outcome, Progress, RunInput } from '../../solvers/run';
import { Job } from './job';

const CORES = availableParallelism();
/** More than there are cores, so that a slow run never holds up a quick one for long. */
const MOST_AT_ONCE = Math.max(4, CORES);
/** Roughly what the hungriest method needs for each stored value. */
const BYTES_PER_VALUE = 100;
/** How long a stopped run may take to finish its step before its last preview stands in for it. */
const GRACE_MS = 50;
/** A preview older than this would lose too much work, so the step is given as long again. */
const STALE_MS = 1500;
/** A run counts as having shared the cores if it did so for this part of its time. */
const NOTICEABLE_SHARE = 0.05;

/** A run that is waiting or under way. */
export class Ticket {
  /** That of a run that had to be cut off is its last preview, which may lack scores. */
  readonly outcome: Promise<Outcome>;
  /** Absent until its first step. */
  progress?: Progress;
  job?: Job;
  abandoned = false;
  /** Milliseconds under way, and how many of them beside other runs. */
  readonly spent = { all: 0, shared: 0 };
  private resolve!: (outcome: Outcome) => void;
  private reject!: (error: unknown) => void;
  private lastPreviewed = -Infinity;
  private stopping = false;

  /** `onProgress` asks for previews and error curves. */
  constructor(
    readonly input: RunInput,
    private readonly onProgress?: () => void,
  ) {
    this.outcome = new Promise((...ends) => ([this.resolve, this.reject] = ends));
  }

  get started(): boolean {
    return this.job !== undefined;
  }

  get isWatched(): boolean {
    return this.onProgress !== undefined;
  }

  get sharedCores(): boolean {
    return this.spent.shared > NOTICEABLE_SHARE * this.spent.all;
  }

  start(job: Job): void {
    this.job = job;
    job.onProgress = (progress) => {
      this.progress = { ...this.progress, ...progress };
      if (progress.preview) this.lastPreviewed = performance.now();
      this.onProgress?.();
    };
    job.call('complete', this.input, this.isWatched).then(this.resolve, this.reject);
  }

  /** Ends the run, keeping its partial result. */
  stop(): void {
    if (!this.job) return this.abandon();
    if (this.stopping) return;
    this.stopping = true;
    this.job.stop();
    const isFresh = this.progress?.judging ?? performance.now() - this.lastPreviewed < STALE_MS;
    setTimeout(() => this.abandon(), isFresh || !this.progress ? GRACE_MS : STALE_MS).unref();
  }

  /** Ends the run at once, with its last preview if it has one. */
  abandon(): void {
    this.abandoned = true;
    const preview = this.progress?.preview;
    if (preview) this.resolve(preview);
    else this.reject(new InputError('Stopped before it had a first result.'));
  }
}

/** Runs several jobs at once, sharing the cores among them, or one at a time. */
export class RunQueue {
  private tickets: Ticket[] = [];
  private spare?: Job;
  private keepsSpare = false;
  private lastChange = 0;
  private most = MOST_AT_ONCE;

  get oneAtATime(): boolean {
    return this.most === 1;
  }

  set oneAtATime(alone: boolean) {
    this.most = alone ? 1 : MOST_AT_ONCE;
    this.change(this.tickets);
  }

  /** From now on a worker stands ready between watched runs, which hastens the next first preview. */
  keepSpare(): void {
    this.keepsSpare = true;
    this.change(this.tickets);
  }

  /** Settles once the runs that are now in the queue have ended. */
  async drained(): Promise<void> {
    await Promise.allSettled(this.tickets.map(({ outcome }) => outcome));
  }

  submit(input: RunInput, onProgress?: () => void): Ticket {
    const ticket = new Ticket(input, onProgress);
    const leave = (): void => {
      void ticket.job?.close();
      this.change(this.tickets.filter((other) => other !== ticket));
    };
    ticket.outcome.then(leave, leave);
    this.change([...this.tickets, ticket]);
    return ticket;
  }

  private change(tickets: Ticket[]): void {
    this.clock();
    this.tickets = tickets;
    let bytes = 0;
    for (const [index, ticket] of tickets.slice(0, this.most).entries()) {
      bytes += ticket.input.data.values.length * BYTES_PER_VALUE;
      if (ticket.started || ticket.abandoned || (index > 0 && bytes >= totalmem() / 2)) continue;
      ticket.start(this.jobFor(ticket));
    }
    const jobs = tickets.flatMap(({ job }) => job ?? []);
    for (const job of jobs) job.allowThreads(Math.max(1, Math.floor(CORES / jobs.length)));
    if (tickets.some(({ isWatched }) => isWatched) || !this.keepsSpare || this.spare) return;
    this.spare = new Job();
    // Any fault will show itself in the run that takes this worker.
    this.spare.call('warmUp').catch(() => undefined);
  }

  /** The spare is for runs whose previews someone awaits. */
  private jobFor({ isWatched }: Ticket): Job {
    const { spare } = this;
    if (!isWatched) return new Job();
    this.spare = undefined;
    return spare?.alive ? spare : new Job();
  }

  private clock(): void {
    const passed = performance.now() - this.lastChange;
    this.lastChange += passed;
    const started = this.tickets.filter((ticket) => ticket.started);
    for (const { spent } of started) {
      spent.all += passed;
      if (started.length > 1) spent.shared += passed;
    }
  }
}
