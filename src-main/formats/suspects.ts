/** Numbers that probably stand for "no value", such as 99 among ratings from −10 to 10. */
import type { Numbers } from '../../solvers/problem/data';
import type { Reading } from './preview';
import type { ReadOptions } from './read-options';

const WELL_KNOWN = /^-?(9+[789](\.9+)?|7{3,}|8{3,}|3276[78]|65535|214748364[78])$|^-[1-9]0{2,}$|e\+[2-9]\d$/;

/** One column, as far as codes go: its two ends, what lies between them, and what lies near zero. */
class Profile {
  low = Infinity;
  high = -Infinity;
  lows = 0;
  highs = 0;
  inner = 0;
  innerLow = Infinity;
  innerHigh = -Infinity;
  zeros = 0;
  /** The smallest size above zero, how many values have it, and how many are within a thousandth of the range. */
  least = Infinity;
  leasts = 0;
  tiny = 0;

  widen(value: number): void {
    if (value < this.low) this.low = value;
    if (value > this.high) this.high = value;
  }

  /** After every value has been through `widen`. */
  count(value: number): void {
    if (Number.isNaN(value)) return;
    const { low, high } = this;
    if (value === low) this.lows++;
    else if (value === high) this.highs++;
    // Surveys use 97 and 98 beside 99, and they must not hide it.
    else if (value > low && !(high === 99 && value >= 97)) {
      this.inner++;
      if (value < this.innerLow) this.innerLow = value;
      if (value > this.innerHigh) this.innerHigh = value;
    }
    const size = Math.abs(value);
    if (size === 0) this.zeros++;
    else if (size <= this.least) {
      this.leasts = size === this.least ? this.leasts + 1 : 1;
      this.least = size;
    }
    if (size > 0 && 1000 * size < high - low) this.tiny++;
  }

  suspects(tableHasNegatives: boolean): number[] {
    const { low, high, lows, highs, inner, innerLow, innerHigh } = this;
    if (inner === 0) return [];
    const total = lows + inner + highs;
    const [lowIsKnown, highIsKnown] = [low, high].map((end) => WELL_KNOWN.test(String(end)));
    const standsOut = (
      code: number,
      count: number,
      gap: number,
      spread: number,
      isKnown: boolean,
    ): boolean => {
      if (!isKnown) return count >= 3 && inner >= 5 && spread > 0 && gap > 10 * spread && code !== 0;
      const isSpike = count >= 5 && count > 0.02 * total && gap > spread / 4 && gap > 10;
      return isSpike || (gap > spread && gap > Math.abs(code) / 2);
    };
    const isLoneNegative =
      innerLow >= 0 && lows > 1 && (lowIsKnown || ([-1, -9].includes(low) && high > 2 && !tableHasNegatives));
    return [
      isLoneNegative ||
      standsOut(low, lows, innerLow - low, (highIsKnown ? innerHigh : high) - innerLow, lowIsKnown && low < 0)
        ? [low]
        : [],
      standsOut(
        high,
        highs,
        high - innerHigh,
        innerHigh - (lowIsKnown ? innerLow : low),
        highIsKnown && high > 0,
      )
        ? [high]
        : [],
      this.hasZeroSpike(total) ? [0] : [],
    ].flat();
  }

  /** Many more zeros than values near zero: either far from all the rest, or a good share of the whole. */
  private hasZeroSpike(total: number): boolean {
    const { zeros, least, low, high } = this;
    const near = Math.max(this.leasts, this.tiny);
    if (zeros < 5 || total - zeros < 10 || zeros <= 4 * near) return false;
    const isApart = least > 1 && least > 0.15 * (high - low);
    return isApart || (zeros > 0.1 * total && zeros > 10 * near && high - low > 3 * least);
  }
}

/** Each suspicious number, with the columns in which it stands out. */
export function findSuspects(
  values: Numbers,
  width: number,
  { keep = [] }: ReadOptions,
): Map<number, number[]> {
  const profiles = Array.from({ length: width }, () => new Profile());
  for (let place = 0; place < values.length;) {
    for (let col = 0; col < width; col++) profiles[col].widen(values[place++]);
  }
  for (let place = 0; place < values.length;) {
    for (let col = 0; col < width; col++) profiles[col].count(values[place++]);
  }
  const hasNegatives = profiles.some(({ innerLow }) => innerLow < 0);
  const suspects = new Map<number, number[]>();
  profiles.forEach((profile, col) => {
    for (const code of profile.suspects(hasNegatives)) {
      if (keep.some((kept) => +kept === code || Math.fround(+kept) === code)) continue;
      if (!suspects.get(code)?.push(col)) suspects.set(code, [col]);
    }
  });
  return suspects;
}

export function askAboutCode(
  reading: Reading,
  code: number,
  where = '',
  narrower?: [string, ReadOptions],
): void {
  const codes = [String(code)];
  reading.ask(`The value ${code} stands out${where}, as a code for a missing value would`, [
    ...(narrower ? [narrower] : []),
    [narrower ? 'Treat it as a gap everywhere' : 'Treat it as a gap', { missing: codes }],
    ['Keep it as a value', { keep: codes }],
  ]);
}

/** For values that are all of one kind. */
export function askAboutCodes(values: Numbers, reading: Reading): void {
  if (reading.options.missing?.includes('none')) return;
  for (const code of findSuspects(values, 1, reading.options).keys()) askAboutCode(reading, code);
}
