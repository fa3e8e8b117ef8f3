import { bytesIn, type Frame } from '../../solvers/frames';
import type { Result } from '../../solvers/problem/result';
import type { Outcome, RunInput } from '../../solvers/run';
import { withJob } from '../jobs/job';
import { RunQueue, type Ticket } from '../jobs/run-queue';
import type { Item } from '../project/project';
import type { Run } from '../project/run';

/** For the frames of all runs together. Those of the oldest go first, and a replay brings them back. */
const MOST_FRAME_BYTES = 512 << 20;

export interface QueueView {
  oneAtATime: boolean;
  /** Of the runs started since the queue was last empty. */
  done: number;
  total: number;
  /** A guess, absent while there is nothing to go by. */
  secondsLeft?: number;
}

/** Starts and stops a project's runs, and knows the state of those that have no outcome. */
export class Runner {
  readonly queue = new RunQueue();
  private readonly tickets = new Map<Run, Ticket>();
  /** Work that is done for a run's sake, and ends if the run is removed. */
  private readonly errands = new Map<Ticket, Run>();
  private readonly failures = new WeakMap<Run, string>();
  private readonly frames = new Map<Run, Frame[]>();
  /** The seconds that each run took that has ended since the queue was last empty. */
  private taken: number[] = [];

  constructor(private readonly onChange: (finished: boolean) => void) {}

  get busy(): boolean {
    return this.tickets.size > 0;
  }

  get view(): QueueView {
    const { taken, tickets, queue } = this;
    const counts = { done: taken.length, total: taken.length + tickets.size };
    return { oneAtATime: queue.oneAtATime, ...counts, secondsLeft: this.secondsLeft() };
  }

  ticketOf(run: Run): Ticket | undefined {
    return this.tickets.get(run);
  }

  /** A run that was removed while under way, and brought back by Undo, has nothing to show either. */
  failureOf(run: Run): string | undefined {
    if (run.outcome ?? this.tickets.has(run)) return undefined;
    return this.failures.get(run) ?? 'It was removed before it had ended.';
  }

  /** The outcome, or else the latest preview. */
  latest(run: Run): Outcome | undefined {
    return run.outcome ?? this.tickets.get(run)?.progress?.preview;
  }

  framesOf(run: Run): Frame[] {
    return this.frames.get(run) ?? this.tickets.get(run)?.progress?.frames ?? [];
  }

  /** The result as it stood at an iteration that has a frame, and otherwise the latest. */
  resultAt(run: Run, iteration?: number): Result | undefined {
    const result = this.latest(run)?.result;
    const frame = this.framesOf(run).find((kept) => kept.iteration === iteration);
    return result && frame ? { ...result, model: frame.model } : result;
  }

  /** `onEnd` sees the run as soon as it has an outcome. */
  start(run: Run, input: RunInput, onEnd?: (outcome: Outcome) => void): void {
    if (!this.busy) this.taken = [];
    const ticket = this.queue.submit(input, () => this.onChange(false));
    this.tickets.set(run, ticket);
    void ticket.outcome
      .then(
        (outcome) => {
          if (!this.tickets.has(run)) return;
          run.outcome = outcome;
          run.sharedCores = ticket.sharedCores || undefined;
          this.keepFrames(run, ticket.progress?.frames ?? []);
          onEnd?.(outcome);
          if (outcome === ticket.progress?.preview && !('scores' in outcome))
            this.scoreLater(run, outcome, input);
        },
        (error: unknown) => this.failures.set(run, error instanceof Error ? error.message : String(error)),
      )
      .then(() => {
        const wasWanted = this.tickets.delete(run);
        if (wasWanted) this.taken.push(ticket.spent.all / 1000);
        this.onChange(wasWanted);
      });
  }

  /** Queues work whose outcome is not the run's own. */
  errand(run: Run, input: RunInput, onProgress?: () => void): Ticket {
    const ticket = this.queue.submit(input, onProgress);
    const forget = (): boolean => this.errands.delete(ticket);
    this.errands.set(ticket, run);
    ticket.outcome.then(forget, forget);
    return ticket;
  }

  /** Gives a run these frames besides those it has. */
  keepFrames(run: Run, added: Frame[]): void {
    const all = new Map([...(this.frames.get(run) ?? []), ...added].map((frame) => [frame.iteration, frame]));
    this.frames.delete(run);
    this.frames.set(
      run,
      [...all.values()].sort((a, b) => a.iteration - b.iteration),
    );
    for (const oldest of this.frames.keys()) {
      if (oldest === run || bytesIn([...this.frames.values()]) <= MOST_FRAME_BYTES) break;
      this.frames.delete(oldest);
    }
  }

  remove(item: Item, run: Run): void {
    this.tickets.get(run)?.abandon();
    this.tickets.delete(run);
    this.frames.delete(run);
    for (const [ticket, owner] of this.errands) if (owner === run) ticket.abandon();
    item.runs = item.runs.filter((other) => other !== run);
  }

  /** So that Stop need not wait for the scores of a run that was cut off. */
  private scoreLater(run: Run, outcome: Outcome, input: RunInput): void {
    withJob((job) => job.call('measure', outcome.result, input)).then((measured) => {
      run.outcome = { ...outcome, ...measured };
      this.onChange(true);
    }, console.error);
  }

  /** A run with no guess of its own is expected to take as long as those before it did. */
  private secondsLeft(): number | undefined {
    const tickets = [...this.tickets.values()];
    const usual = this.taken.reduce((total, seconds) => total + seconds, 0) / this.taken.length;
    const lefts = tickets.map(({ progress, input }) => {
      const spent = progress?.seconds ?? 0;
      const guess = progress?.secondsLeft ?? Math.max(usual - spent, spent / 2);
      return Math.min(guess, Math.max(0, (input.settings.timeLimit ?? Infinity) - spent));
    });
    const atOnce = tickets.filter(({ started }) => started).length;
    const left = Math.max(...lefts, lefts.reduce((total, seconds) => total + seconds, 0) / atOnce);
    return Number.isFinite(left) ? left : undefined;
  }
}
