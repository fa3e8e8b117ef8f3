import { sharedCopy } from '../../shared-array';
import type { Hidden } from '../data';

/**
 * The places whose state an edit changes, as runs: each a first place and a length. Flipping them applies
 * the edit, and flipping them again undoes it.
 */
export type Flips = Int32Array;

export class FlipList {
  private runs = new Int32Array(1024);
  private length = 0;
  /** The place that would lengthen the last run. */
  private next = -1;

  add(place: number): void {
    if (place === this.next) this.runs[this.length - 1]++;
    else {
      if (this.length === this.runs.length) {
        const longer = new Int32Array(2 * this.length);
        longer.set(this.runs);
        this.runs = longer;
      }
      this.runs[this.length++] = place;
      this.runs[this.length++] = 1;
    }
    this.next = place + 1;
  }

  get flips(): Flips {
    return sharedCopy(this.runs.subarray(0, this.length));
  }
}

export function flip(hidden: Hidden, flips: Flips): Hidden {
  for (let run = 0; run < flips.length; run += 2) {
    for (let place = flips[run], end = place + flips[run + 1]; place < end; place++) hidden[place] ^= 1;
  }
  return hidden;
}
