import { writeResults } from '../formats/write';
import type { TaskHost } from './task-host';

// eslint-disable-next-line @typescript-eslint/explicit-function-return-type -- the table is its own type
export function trustTasks({ needEngine }: TaskHost) {
  return {
    writeResults(...args: Parameters<typeof writeResults>): Promise<number> {
      needEngine();
      return writeResults(...args);
    },
  };
}
