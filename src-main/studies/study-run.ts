import { availableParallelism, totalmem } from 'node:os';
import type { Done, Inputs, Setup } from '../../solvers/studies/study';
import { Job } from '../jobs/job';

/** Roughly what the hungriest method needs for each stored value. */
const BYTES_PER_VALUE = 100;

/** Does some units of a study, with a worker on each core that takes the next as it comes free. */
export class StudyRun {
  /** In the order of arrival. */
  readonly done: Done[] = [];
  /** Settles once the workers have ended, whether finished, stopped or failed. */
  readonly ended: Promise<void>;
  private readonly jobs: Job[];
  private stopped = false;

  constructor(
    setup: Setup,
    inputs: Inputs,
    keys: string[],
    onDone: () => void,
    cores = availableParallelism(),
  ) {
    const largest = Math.max(1, ...inputs.sources.map(({ data }) => data.values.length));
    const room = Math.max(1, Math.floor(totalmem() / 2 / (BYTES_PER_VALUE * largest)));
    const workers = Math.min(cores, keys.length, room);
    this.jobs = Array.from({ length: workers }, () => new Job({ threads: Math.floor(cores / workers) }));
    const waiting = keys.values();
    const serve = async (job: Job): Promise<void> => {
      try {
        await job.call('beginStudy', setup, inputs);
        for (const key of waiting) {
          const result = await job.call('studyUnit', key);
          this.done.push({ key, result });
          onDone();
        }
      } catch (error) {
        if (this.stopped) return;
        this.stop();
        throw error;
      } finally {
        await job.close();
      }
    };
    this.ended = Promise.all(this.jobs.map(serve)).then(() => undefined);
  }

  /** At once. The units under way are lost, and those that are done are kept. */
  stop(): void {
    this.stopped = true;
    for (const job of this.jobs) void job.close();
  }
}
