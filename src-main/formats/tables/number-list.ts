import type { ArrayType } from '../../../solvers/engine/heap';
import { MAX_ENTRIES } from '../../../solvers/problem/data';
import { sharedArray } from '../../../solvers/shared-array';
import { checkEntryCount } from '../dataset';

/** Collects numbers whose count is not known beforehand, without an object for each. */
export class NumberList<T extends Float64Array | Int32Array> {
  length = 0;
  private values: T;

  /** Room that is never written takes no memory, so a generous guess saves copying at no cost. */
  constructor(
    private readonly type: ArrayType<T>,
    expected = 0,
  ) {
    this.values = this.withRoom(1.25 * expected + 64);
  }

  push(value: number): void {
    if (this.length === this.values.length) {
      checkEntryCount(this.length + 1);
      const full = this.values;
      (this.values = this.withRoom(2 * this.length)).set(full);
    }
    this.values[this.length++] = value;
  }

  toShared(): T {
    return this.values.subarray(0, this.length) as T;
  }

  private withRoom(count: number): T {
    return sharedArray(this.type, Math.min(Math.ceil(count), MAX_ENTRIES));
  }
}
