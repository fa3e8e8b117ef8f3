/** Where a job gets its worker thread. */
import { Worker } from 'node:worker_threads';
import { builtFile } from '../built-file';

let early: Worker | undefined;

/** Starts the next job's worker now. Until it is taken, it does not keep the program alive. */
export function startWorkerEarly(): void {
  early = takeWorker();
  early.unref();
}

export function takeWorker(): Worker {
  // The host's flags, such as a loader or --input-type, are not meant for this worker.
  const worker = early ?? new Worker(builtFile('job-worker.js'), { execArgv: [] });
  early = undefined;
  worker.ref();
  return worker;
}
