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
    const cells = new Array<string>(this.blocks.length * BLOCK + this.latest.length);
    let next = 0;
    this.blocks.forEach((block, k) => {
      let at = 0;
      for (const length of this.lengths[k]) cells[next++] = block.slice(at, (at += length));
    });
    for (const cell of this.latest) cells[next++] = cell;
    return cells;
  }
}
