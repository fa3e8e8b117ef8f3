import type { RunView } from '../../src-main/api/runs';
import type { ItemView } from '../../src-main/api/views';

const RUN_COLOURS = 8;

/** The name of the custom property that holds a run's colour. */
export function colourProperty(run: Pick<RunView, 'colour'>): string {
  return `--run-${run.colour % RUN_COLOURS}`;
}

export function formatCount(count: number): string {
  return count.toLocaleString('en');
}

/** At most this many significant digits, though whole numbers are never rounded to fewer than they have. */
export function formatNumber(value: number | undefined, digits = 4): string {
  if (value === undefined || Number.isNaN(value)) return '–';
  const size = Math.abs(value);
  if (size !== 0 && (size < 1e-3 || size >= 1e7))
    return Number(value.toPrecision(Math.min(digits, 3))).toExponential();
  return String(size >= 10 ** digits ? Math.round(value) : Number(value.toPrecision(digits)));
}

export function formatShare(part: number, whole: number): string {
  const percent = (100 * part) / whole;
  if (percent > 0 && percent < 0.1) return '<0.1%';
  return percent > 99.9 && percent < 100 ? '>99.9%' : `${Number(percent.toFixed(1))}%`;
}

export function formatSeconds(seconds: number): string {
  return `${seconds.toFixed(seconds < 10 ? 2 : seconds < 100 ? 1 : 0)} s`;
}

export function capitalise(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function formatShape(shape: number[]): string {
  return shape.map(formatCount).join(' × ');
}

export function describeData(noun: string, shape: number[], missingShare: number): string {
  const missing = missingShare > 0 ? `${formatShare(missingShare, 1)} missing` : 'no gaps';
  return `${capitalise(noun)} · ${formatShape(shape)} · ${missing}`;
}

export function describeItem({ kind, shape, look, depth, absent, present }: ItemView): string {
  const noun = look.paint === 'heat' ? kind : look.isVideo ? 'video' : 'picture';
  return describeData(depth ? `${depth} ${noun}` : noun, shape, absent / (absent + present));
}
