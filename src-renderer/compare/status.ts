import type { StopReason } from '../../solvers/methods/driver';
import type { MethodInfo } from '../../solvers/methods/method';
import type { Params } from '../../solvers/methods/parameters';
import type { RunView } from '../../src-main/api/runs';
import { formatNumber, formatSeconds } from '../ui/format';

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

/** What the run found, what it solved, and what it was given. */
export function detailsOf({ settings, outcome, weights, truth }: RunView, methods: MethodInfo[]): string[] {
  const { method, params } = outcome?.chosen ?? settings;
  const declared = methods.find(({ id }) => id === method)?.parameters;
  const show = (value: Params[string]): string => {
    if (Array.isArray(value)) return value.map((part) => formatNumber(part, 2)).join(', ');
    return typeof value === 'number' ? formatNumber(value) : (value ?? 'auto');
  };
  const parameters = Object.entries(params).flatMap(([name, value]) => {
    const parameter = declared?.[name];
    // Stopping rules are the same in nearly every run, so they are listed only if the user set them.
    const usual = ['tol', 'maxIterations'].includes(name) && !(name in settings.params);
    return usual ? [] : `${parameter?.label ?? name} ${show(value)}`;
  });
  return [
    ...(outcome?.facts ?? []).map(({ label, value }) => `${label} ${formatNumber(value)}`),
    ...parameters,
    outcome && outcome.tuningSeconds >= 0.005 && `Tuning ${formatSeconds(outcome.tuningSeconds)}`,
    outcome && `${outcome.iterations} ${outcome.iterations === 1 ? 'iteration' : 'iterations'}`,
    settings.scale === 'none' && 'No scaling',
    `Seed ${settings.seed}`,
    weights && `Weighted by ${weights}`,
    truth && `Scored against ${truth}`,
  ].filter((detail) => typeof detail === 'string');
}
