import type { ArrayType } from '../../../solvers/engine/heap';
import { sharedArray } from '../../../solvers/shared-array';
import { checkEntryCount } from '../dataset';

const BLOCK = 1 << 16;

/** Collects numbers whose count is not known beforehand, without an object for each. */
export class NumberList<T extends Float64Array | Int32Array> {
  length = 0;
  private readonly blocks: T[] = [];

  constructor(private readonly type: ArrayType<T>) {}

  push(value: number): void {
    const at = this.length++ % BLOCK;
    if (at === 0) {
      checkEntryCount(this.length);
      this.blocks.push(new this.type(new ArrayBuffer(BLOCK * this.type.BYTES_PER_ELEMENT), 0, BLOCK));
    }
    this.blocks[this.blocks.length - 1][at] = value;
  }

  toShared(): T {
    const all = sharedArray(this.type, this.length);
    this.blocks.forEach((block, k) => {
      all.set(block.subarray(0, this.length - k * BLOCK), k * BLOCK);
    });
    return all;
  }
}
