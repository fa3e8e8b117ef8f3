import type { TaskHost } from './task-host';

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the table is its own type
export function studyTasks(_host: TaskHost) {
  return {};
}
