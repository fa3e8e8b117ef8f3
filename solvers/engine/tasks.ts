/**
 * Tasks share out whole pieces of TypeScript, such as one decomposition each, where sharing every loop
 * inside them would leave threads waiting on the serial parts. The results are the same either way.
 */
import { allocate, runTasks, scoped, threadsAvailable } from './engine';
import { HEAP_BYTES } from './heap';
import { encodeCall, TASKS } from './task-calls';

const LEAST_WORK = 2_000_000;
/** About what is lost by sharing the loops instead. */
const IMBALANCE_ALLOWED = 1.3;
const MOST_ARENA_BYTES = 2 ** 30;

export interface TaskCost {
  /** Multiply-adds, roughly. */
  work: number;
  /** At least what the task allocates. */
  bytes: number;
}

/**
 * Returns a function that performs the task for each argument. An argument is plain data with finite
 * numbers and arrays on the heap, through which results also return. Tasks do not nest. solvers/tasks.ts must import the
 * module that defines a task, so that compute threads know it.
 */
export function defineTask<Argument>(
  name: string,
  perform: (argument: Argument) => void,
  costOf: (argument: Argument) => TaskCost,
): (all: Argument[]) => void {
  TASKS.set(name, perform);
  return (all) => {
    const calls = all.map((argument) => ({ argument, ...costOf(argument) })).sort((a, b) => b.work - a.work);
    const threads = threadsAvailable();
    const fairShare = calls.reduce((total, { work }) => total + work, 0) / threads;
    const bytes = 64 * Math.ceil(calls.reduce((most, call) => Math.max(most, call.bytes), 0) / 64);
    // Only the largest task can be helped with, so each of the others must be small enough for one thread.
    const worthwhile =
      threads > 1 &&
      calls.length > 1 &&
      fairShare > LEAST_WORK &&
      calls[1].work <= IMBALANCE_ALLOWED * fairShare;
    scoped(() => {
      const room = Math.min(MOST_ARENA_BYTES, (HEAP_BYTES - allocate(Uint8Array, 0).byteOffset) / 2);
      if (worthwhile && bytes * Math.min(threads, calls.length) <= room)
        runTasks(
          calls.map(({ argument }) => encodeCall(name, argument)),
          bytes,
        );
      else for (const argument of all) scoped(() => perform(argument));
    });
  };
}
