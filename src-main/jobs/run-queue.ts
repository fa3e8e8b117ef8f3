import { availableParallelism, totalmem } from 'node:os';
import { InputError } from '../../solvers/errors';
import type { Outcome, Progress, RunInput } from '../../solvers/run';
import { Job } from './job';

const CORES = availableParallelism();
/** More than there are cores, so that a slow run never holds up a quick one for long. */
const MOST_AT_ONCE = Math.max(4, CORES);
/** Roughly what the hungriest method needs for each stored value. */
const BYTES_PER_VALUE = 100;
/** How long a stopped run may take to finish its step before its worker is ended. */
const GRACE_MS = 1500;

/** A run that is waiting or under way. */
export interface Ticket {
  readonly outcome: Promise<Outcome>;
  /** Absent until its first step. */
  progress?: Progress;
  started: boolean;
  /** Ends the run, keeping its partial result. */
  stop: () => void;
  /** Ends the run at once; its outcome is of no further interest. */
  abandon: () => void;
}

interface Place {
  bytes: number;
  job?: Job;
  admit: () => void;
}

/** Runs several jobs at once, sharing the cores among them. */
export class RunQueue {
  private places: Place[] = [];

  submit(input: RunInput, onChange: () => void): Ticket {
    let admit!: () => void;
    const admitted = new Promise<void>((resolve) => (admit = resolve));
    const place: Place = {
      bytes: input.data.values.length * BYTES_PER_VALUE,
      admit() {
        const onProgress = (progress: Progress): void => {
          ticket.progress = progress;
          onChange();
        };
        place.job = new Job({ onProgress });
        ticket.started = true;
        admit();
      },
    };
    let cutOff = false;
    let grace: NodeJS.Timeout | undefined;
    const abandon = (): void => {
      cutOff = true;
      admit();
      void place.job?.close();
    };
    const perform = async (): Promise<Outcome> => {
      try {
        await admitted;
        if (!place.job) return partialOutcome(undefined);
        return await place.job.call('complete', input, true);
      } catch (error) {
        if (cutOff) return partialOutcome(ticket.progress);
        throw error;
      } finally {
        clearTimeout(grace);
        void place.job?.close();
        this.places = this.places.filter((other) => other !== place);
        this.rebalance();
      }
    };
    const ticket: Ticket = {
      outcome: perform(),
      started: false,
      abandon,
      stop() {
        place.job?.stop();
        grace ??= setTimeout(abandon, place.job ? GRACE_MS : 0);
      },
    };
    this.places.push(place);
    this.rebalance();
    return ticket;
  }

  private rebalance(): void {
    let bytes = 0;
    for (const [index, place] of this.places.slice(0, MOST_AT_ONCE).entries()) {
      bytes += place.bytes;
      if (!place.job && (index === 0 || bytes < totalmem() / 2)) place.admit();
    }
    const jobs = this.places.flatMap(({ job }) => job ?? []);
    for (const job of jobs) job.allowThreads(Math.max(1, Math.floor(CORES / jobs.length)));
  }
}

/** What is left of a run whose worker had to be ended: its last preview. */
function partialOutcome(progress: Progress | undefined): Outcome {
  if (!progress?.preview) throw new InputError('Stopped before it had a first result.');
  const { iteration, seconds, preview } = progress;
  return { stop: 'cancelled', iterations: iteration, seconds, tuningSeconds: 0, trials: [], ...preview };
}
