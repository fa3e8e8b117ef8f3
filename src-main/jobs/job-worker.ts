/** The entry of a job's worker: it runs tasks as they are asked for. */
import { parentPort } from 'node:worker_threads';
import { InputError } from '../../solvers/errors';
import { type JobData, NO_MEMORY, type Reply, type Request } from './protocol';
import { createTasks } from './tasks';

function send(reply: Reply): void {
  parentPort?.postMessage(reply);
}

type Table = Record<string, (...args: unknown[]) => unknown>;

async function answer(tasks: Table, { id, task, args }: Request): Promise<void> {
  try {
    send({ type: 'done', id, value: await tasks[task](...args) });
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : new Error(String(thrown));
    const outOfMemory = error instanceof RangeError && /allocation failed/i.test(error.message);
    const message = outOfMemory ? NO_MEMORY : error.message;
    send({
      type: 'failed',
      id,
      message,
      stack: error.stack,
      isInputError: outOfMemory || error instanceof InputError,
    });
  }
}

// The first message says which job this is.
parentPort?.once('message', (data: JobData) => {
  const tasks = createTasks(
    data,
    (progress) => send({ type: 'progress', progress }),
    (share) => send({ type: 'read', share }),
    (news) => send({ type: 'report', news }),
  ) as unknown as Table;
  parentPort?.on('message', (request: Request) => void answer(tasks, request));
});
