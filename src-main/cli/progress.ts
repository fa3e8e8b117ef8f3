/** One line of progress on standard error, if that is a terminal. */
import type { JobOptions } from '../jobs/job';

export function showStatus(text: string): void {
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${text}`);
}

export const PROGRESS: JobOptions = {
  onRead(share) {
    showStatus(`Reading, ${Math.floor(100 * share)}%`);
  },
  onProgress({ iteration, trials, residual, seconds }) {
    const state =
      iteration > 0
        ? `Iteration ${iteration}, residual ${residual.toExponential(1)}`
        : `Choosing parameters, trial ${trials + 1}`;
    showStatus(`${state}, ${seconds.toFixed(0)} s`);
  },
};
