/** The entry of a compute thread: it takes chunks of work from its job until the job ends. */
import { workerData } from 'node:worker_threads';
import type { Membership } from '../../solvers/engine/team';
import { serveEngine } from '../../solvers/tasks';

serveEngine(workerData as Membership);
