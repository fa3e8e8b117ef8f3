/** The messages between a `Job` and its worker. */
import type { Progress } from '../../solvers/run';

export const NO_MEMORY = 'There is not enough free memory for this.';

export interface JobData {
  threads: number;
  /** Shared flags, because a busy worker reads no messages. */
  allowance: Int32Array;
  stopFlag: Int32Array;
  /** The worker keeps clearing this count of seconds, for as long as a run is alive. */
  silence: Int32Array;
}

export interface Request {
  id: number;
  task: string;
  args: unknown[];
}

export type Reply =
  | { type: 'done'; id: number; value: unknown }
  | { type: 'failed'; id: number; message: string; stack?: string; isInputError: boolean }
  | { type: 'report'; news: unknown }
  | { type: 'read'; share: number }
  | { type: 'progress'; progress: Progress };
