import type { ArrayType } from '../../../solvers/engine/heap';
import { sharedArray } from '../../../solvers/shared-array';
import { checkEntryCount } from '../dataset';

const BLOCK = 1 << 16;

/** Collects numbers whose count is not known beforehand, without an object for each. */
export class NumberList<T extends Float64Array | Int32Array> {
  length = 0;
  private readonly blocks: T[] = [];
  private block: T;

  constructor(private readonly type: ArrayType<T>) {
    this.block = this.addBlock();
  }

  push(value: number): void {
    const at = this.length++ & (BLOCK - 1);
    if (at === 0 && this.length > 1) {
      checkEntryCount(this.length);
      this.block = this.addBlock();
    }
    this.block[at] = value;
  }

  private addBlock(): T {
    const block = new this.type(new ArrayBuffer(BLOCK * this.type.BYTES_PER_ELEMENT), 0, BLOCK);
    this.blocks.push(block);
    return block;
  }

  toShared(): T {
    const all = sharedArray(this.type, this.length);
    this.blocks.forEach((block, k) => {
      all.set(block.subarray(0, this.length - k * BLOCK), k * BLOCK);
    });
    return all;
  }
}
