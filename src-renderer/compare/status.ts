import type { StopReason } from '../../solvers/methods/driver';
import type { Params } from '../../solvers/methods/parameters';
import type { RunView } from '../../src-main/api/views';
import { formatNumber } from '../ui/format';

const STOPS: Record<StopReason, string> = {
  converged: 'Converged',
  'iteration-limit': 'Iteration limit',
  'time-limit': 'Time limit',
  cancelled: 'Stopped',
  diverged: 'Diverged',
};

export function statusOf({ state, outcome, progress }: RunView): string {
  if (outcome) return STOPS[outcome.stop];
  if (state !== 'running') return state === 'failed' ? 'Failed' : 'Waiting';
  if (!progress) return 'Starting';
  return progress.iteration > 0 ? `Iteration ${progress.iteration}` : `Tuning, trial ${progress.trials + 1}`;
}

/** The one figure to put beside a result. */
export function headlineOf(run: RunView): string {
  const scores = run.outcome?.scores;
  if (!scores) return statusOf(run);
  return scores.psnr === undefined ? `RMSE ${scores.rmse.toPrecision(4)}` : `${scores.psnr.toFixed(2)} dB`;
}

/** What the run solved, with every choice that was made for it. */
export function settingsOf({ settings, outcome, mask }: RunView): string {
  const { method, params } = outcome?.chosen ?? settings;
  const show = (value: Params[string]): string =>
    Array.isArray(value) ? value.map((part) => formatNumber(part, 2)).join(', ') : String(value ?? 'auto');
  const parts = Object.entries(params).map(([name, value]) => `${name} = ${show(value)}`);
  const masked = mask ? `${mask.name} (${mask.role}${mask.changed ? ', since changed' : ''})` : 'no mask';
  return [method, ...parts, `scaling ${settings.scale}`, `seed ${settings.seed}`, masked].join('\n');
}
