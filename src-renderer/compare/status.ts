/** A run's state and settings, in words. */
import type { StopReason } from '../../solvers/methods/driver';
import type { MethodInfo } from '../../solvers/methods/method';
import type { Params, Value } from '../../solvers/methods/parameters';
import type { RunView } from '../../src-main/api/runs';
import { capitalise, formatCount, formatNumber, formatSeconds } from '../ui/format';

const STOPS: Record<StopReason, string> = {
  converged: 'Converged',
  'iteration-limit': 'Iteration limit',
  'time-limit': 'Time limit',
  cancelled: 'Stopped',
  diverged: 'Diverged',
};

export function isActive({ state }: RunView): boolean {
  return state === 'running' || state === 'waiting';
}

export function statusOf({ state, outcome, progress, imported }: RunView): string {
  if (outcome) return imported === undefined ? STOPS[outcome.stop] : 'Imported';
  if (state !== 'running') return state === 'failed' ? 'Failed' : 'Waiting';
  if (!progress) return 'Starting';
  if (progress.judging) return 'Judging';
  return progress.iteration > 0 ? `Iteration ${progress.iteration}` : `Tuning, trial ${progress.trials + 1}`;
}

/** Coarse, because it is a guess. */
export function formatTimeLeft(seconds: number): string {
  if (seconds < 50)
    return `about ${seconds < 10 ? Math.ceil(seconds) || 1 : 5 * Math.round(seconds / 5)} s left`;
  return seconds < 5400 ? `about ${Math.round(seconds / 60)} min left` : 'hours left';
}

/** The one figure to put beside a result. */
export function headlineOf(run: RunView): string {
  const scores = (run.outcome ?? run.progress)?.scores;
  if (!scores) return statusOf(run);
  return scores.psnr === undefined ? `RMSE ${scores.rmse.toPrecision(4)}` : `${scores.psnr.toFixed(2)} dB`;
}

/** Auto may also choose a blend, whose parameters are the shares of its methods. */
function nameOf(method: string, methods: MethodInfo[]): string {
  return methods.find(({ id }) => id === method)?.name ?? capitalise(method);
}

/** What a run's name leaves unsaid: which method Auto chose. */
export function winnerOf({ settings, outcome }: RunView, methods: MethodInfo[]): string | undefined {
  const chosen = outcome?.chosen?.method;
  if (chosen === undefined || chosen === settings.method) return undefined;
  return nameOf(chosen, methods);
}

/** The time that the fit took, tuning included and the verdict not. */
export function secondsOf({ outcome, progress, imported }: RunView): number | undefined {
  if (imported !== undefined) return undefined;
  return outcome ? outcome.seconds - (outcome.trustSeconds ?? 0) : progress?.seconds;
}

export function maskOf({ mask }: RunView): string {
  return mask ? `${mask.name}${mask.changed ? ' (since changed)' : ''}` : 'None';
}

function formatValue(value: Value | undefined): string {
  if (Array.isArray(value)) return value.map((part) => formatNumber(part, 2)).join(', ');
  return typeof value === 'number' ? formatNumber(value) : (value ?? 'auto');
}

export type Detail = [label: string, text: string];

export function describeParams(method: string, params: Params, methods: MethodInfo[]): Detail[] {
  const declared = methods.find(({ id }) => id === method)?.parameters;
  return Object.entries(params).map(([name, value]) => [
    declared?.[name]?.label ?? nameOf(name, methods),
    formatValue(value),
  ]);
}

/** Where a run came from, if not from the inspector. */
export function originOf({ origin, imported }: RunView): string | undefined {
  if (imported !== undefined) return `Another tool’s result, read from ${imported} and scored like any run.`;
  if (!origin) return undefined;
  if (origin.type === 'refit')
    return `${origin.name} again, on all known entries: no test mask hid any from it.`;
  if (!origin.repeated) return `It repeats ${origin.name} from the same seed, and then goes further.`;
  const [same, of] = origin.repeated;
  if (of === 0) return `It began afresh with the settings of ${origin.name}, so no iteration was repeated.`;
  return same >= of
    ? `It repeated ${formatCount(of)} ${of === 1 ? 'iteration' : 'iterations'} of ${origin.name} exactly, from the same seed, before going further.`
    : `It began afresh with the settings of ${origin.name}, and took other steps from iteration ${same + 1}.`;
}

const present = (details: [string, string | false | undefined][]): Detail[] =>
  details.filter((detail): detail is Detail => typeof detail[1] === 'string');

/** How the run went. */
export function courseOf(run: RunView): Detail[] {
  const { outcome } = run;
  const seconds = secondsOf(run);
  const isOwn = outcome !== undefined && run.imported === undefined;
  return present([
    ['Status', statusOf(run)],
    ['Iterations', isOwn && formatCount(outcome.iterations)],
    ['Time', seconds !== undefined && formatSeconds(seconds)],
    ['Shared the cores', run.sharedCores && 'Yes'],
    ['Tuning took', isOwn && outcome.tuningSeconds >= 0.005 && formatSeconds(outcome.tuningSeconds)],
    ['Verdict took', outcome?.trustSeconds !== undefined && formatSeconds(outcome.trustSeconds)],
    ['Objective', outcome?.objective !== undefined && formatNumber(outcome.objective, 6)],
    ['Rank', outcome?.rank?.toString()],
    ...(outcome?.facts ?? []).map(({ label, value }): Detail => [label, formatNumber(value)]),
    ['Error on known entries', outcome?.knownError !== undefined && formatNumber(outcome.knownError)],
    ['Entries scored', outcome?.scores && formatCount(outcome.scores.count)],
  ]);
}

/** What the run solved, and what it was given. */
export function setupOf(run: RunView, methods: MethodInfo[]): Detail[] {
  const { settings, mask, weights, truth } = run;
  const { method, params } = run.outcome?.chosen ?? settings;
  const isOwn = run.imported === undefined;
  return present([
    ['Method', isOwn && nameOf(method, methods)],
    ...describeParams(method, params, methods),
    ['Scaling', isOwn && settings.scale],
    ['Fractions and negatives', settings.freeValues && 'Allowed'],
    ['Seed', isOwn && String(settings.seed)],
    ['Time limit', settings.timeLimit !== undefined && `${settings.timeLimit} s`],
    ['Mask', mask ? `${mask.name}, ${mask.role}` : 'None'],
    ['Weighted by', weights],
    ['Scored against', truth],
  ]);
}
