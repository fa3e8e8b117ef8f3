import type { TaskHost } from './task-host';

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the table is its own type
export function trustTasks(_host: TaskHost) {
  return {};
}
