const BLOCK = 1 << 10;

/**
 * Collects cells joined into blocks. Held one by one, they would slow every garbage collection during the
 * read, and keep alive the chunks of the file that they were cut from.
 */
export class TextList {
  private readonly blocks: string[] = [];
  private readonly lengths: Int32Array[] = [];
  private latest: string[] = [];

  push(cell: string): void {
    if (this.latest.push(cell) < BLOCK) return;
    const lengths = new Int32Array(BLOCK);
    for (let k = 0; k < BLOCK; k++) lengths[k] = this.latest[k].length;
    this.lengths.push(lengths);
    this.blocks.push(this.latest.join(''));
    this.latest = [];
  }

  toArray(): string[] {
    // An array made at its full length is marked as having holes, and passes slowly between threads.
    const cells: string[] = [];
    this.blocks.forEach((block, k) => {
      let at = 0;
      for (const length of this.lengths[k]) cells.push(block.slice(at, (at += length)));
    });
    cells.push(...this.latest);
    return cells;
  }
}
