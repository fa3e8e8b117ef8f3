/** The entry of a compute thread: it runs chunks of kernels for its job until the job ends. */
import { workerData } from 'node:worker_threads';
import { type Membership, TeamMember } from '../../solvers/engine/team';

new TeamMember(workerData as Membership).serve();
