/** Fits an axis to its values, and chooses its ticks. */
import { scaleLinear } from 'd3-scale';
import type { Axis } from '../../solvers/figure';

export interface Scale {
  /** From 0 at the axis's start to 1 at its end; NaN for a value that it cannot show. */
  share: (value: number) => number;
  ticks: { share: number; name: string }[];
}

const SUPERSCRIPTS = '⁰¹²³⁴⁵⁶⁷⁸⁹';

function asPower(value: number, digits = 3): string {
  if (value === 0) return '0';
  const [mantissa, exponent] = value.toExponential(digits).split('e').map(Number);
  const raised = String(exponent).replace(/./g, (sign) => (sign === '-' ? '⁻' : SUPERSCRIPTS[Number(sign)]));
  return `${mantissa === 1 ? '' : `${mantissa}×`}10${raised}`;
}

function namesOf(values: number[], log: boolean): string[] {
  const sizes = values.map(Math.abs).filter((size) => size > 0);
  const plain = Math.max(...sizes) < (log ? 1e4 : 1e6) && (log ? Math.min : Math.max)(...sizes) >= 1e-3;
  return values.map((value) =>
    (plain ? String(Number(value.toPrecision(12))) : asPower(value, 9)).replace(/^-/, '−'),
  );
}

/** `low` and `high` are powers of ten. */
function logTicks(low: number, high: number, count: number): number[] {
  const stride = Math.max(1, Math.ceil((high - low) / (1.5 * count)));
  const within = (leads: number[]): number[] => {
    const ticks = [];
    for (let power = stride * Math.floor(low / stride); power <= high + 1e-9; power += stride)
      ticks.push(...leads.map((lead) => Number(`${lead}e${power}`)));
    return ticks.filter((tick) => Math.log10(tick) >= low - 1e-9 && Math.log10(tick) <= high + 1e-9);
  };
  if (high - low >= 2) return within([1]);
  const ticks = within(count >= 3 * (high - low) ? [1, 2, 5] : [1, 3]);
  return ticks.length >= 2 ? ticks : scaleLinear([10 ** low, 10 ** high], [0, 1]).ticks(count);
}

/** `margin` is the share of the range left free at each end that the axis does not fix. */
export function fitScale(axis: Axis, lists: ArrayLike<number>[], count: number, margin: number): Scale {
  const log = axis.log ?? false;
  const warp = log ? Math.log10 : (value: number): number => value;
  let [low, high] = [Infinity, -Infinity];
  for (const list of lists)
    for (let k = 0; k < list.length; k++) {
      const value = warp(list[k]);
      if (Number.isFinite(value)) [low, high] = [Math.min(low, value), Math.max(high, value)];
    }
  if (low > high) [low, high] = [0, 1];
  const isFlat = high - low <= 1e-11 * Math.abs(high);
  const free = isFlat ? (log ? 0.5 : Math.abs(high) / 10 || 1) : margin * high - margin * low;
  const [min, max] = [warp(axis.min ?? NaN), warp(axis.max ?? NaN)];
  low = Number.isFinite(min) ? min : low - free;
  high = Number.isFinite(max) ? max : high + free;
  if (high <= low) high = low + (Math.abs(low) || 1);

  const share = (value: number): number => {
    const along = (warp(value) - low) / (high - low);
    return !Number.isFinite(along) ? NaN : axis.reversed ? 1 - along : along;
  };
  const round = log ? logTicks(low, high, count) : scaleLinear([low, high], [0, 1]).ticks(count);
  const counts = !log && high - low >= 1 && lists.every((list) => Array.from(list).every(isWholeOrGap));
  const chosen = axis.ticks ?? (counts && high - low > 1.5 ? round.filter(Number.isInteger) : round);
  const places = chosen.map((tick) => (typeof tick === 'number' ? tick : tick.at));
  const names = namesOf(places, log);
  const ticks = chosen.map((tick, k) => ({
    share: share(places[k]),
    name: typeof tick === 'number' ? names[k] : tick.name,
  }));
  return { share, ticks: ticks.filter((tick) => tick.share > -1e-9 && tick.share < 1 + 1e-9) };
}

function isWholeOrGap(value: number): boolean {
  return Number.isInteger(value) || Number.isNaN(value);
}
