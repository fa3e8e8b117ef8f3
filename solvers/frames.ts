/** Copies of a run's model at some of its iterations, so that its course can be looked through. */
import { keepModel, type Model } from './problem/result';

export interface Frame {
  iteration: number;
  model: Model;
}

const MOST_FRAMES = 64;
/** A run's frames get the first of these, or room for `FEWEST_WANTED` if that fits in the second. */
const [USUAL_BYTES, MOST_BYTES] = [64 << 20, 256 << 20];
const FEWEST_WANTED = 8;

/** The size of all the typed arrays in some plain data. */
export function bytesIn(value: unknown): number {
  if (ArrayBuffer.isView(value)) return value.byteLength;
  if (typeof value !== 'object' || value === null) return 0;
  return Object.values(value).reduce<number>((total, part) => total + bytesIn(part), 0);
}

/** Keeps frames evenly spaced in the square root of the iteration, because a fit changes fastest at first. */
export class FrameRecorder {
  kept: Frame[] = [];
  private spacing = 0;

  offer(iteration: number, model: Model): void {
    const last = this.kept.at(-1);
    if (last && Math.sqrt(iteration) - Math.sqrt(last.iteration) < this.spacing) return;
    const bytes = bytesIn(model);
    const budget = Math.min(MOST_BYTES, Math.max(USUAL_BYTES, FEWEST_WANTED * bytes));
    if (2 * bytes > budget) return;
    this.kept = [...this.kept, { iteration, model: keepModel(model) }];
    while (this.kept.length > MOST_FRAMES || bytesIn(this.kept) > budget) this.dropMostCrowded();
  }

  /** The first frame always stays. */
  private dropMostCrowded(): void {
    const places = this.kept.map(({ iteration }) => Math.sqrt(iteration));
    const gaps = places.slice(1).map((_, k) => (places.at(k + 2) ?? Infinity) - places[k]);
    const smallest = Math.min(...gaps);
    this.kept = this.kept.filter((_, k) => k !== gaps.indexOf(smallest) + 1);
    this.spacing = (places[places.length - 1] - places[0]) / this.kept.length;
  }
}
