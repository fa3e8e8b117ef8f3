import { allocateZeros, chunksFor, type Reals, runKernel, type Width, widthOf } from '../engine/engine';
import { asMatrix, columns, copyInto, type Matrix, zeros } from './matrix';

const STRIP_BYTES = 64;

/** A matrix stored as narrow strips of columns, the layout that reflections and rotations work on. */
export class Strips {
  readonly stripCols: number;
  readonly count: number;
  readonly data: Reals;

  /** Starts as zeros. */
  constructor(
    readonly rows: number,
    readonly cols: number,
    width: Width,
  ) {
    this.stripCols = STRIP_BYTES / width.BYTES_PER_ELEMENT;
    this.count = Math.ceil(cols / this.stripCols);
    this.data = allocateZeros(width, this.count * rows * this.stripCols);
  }

  indexOf(row: number, col: number): number {
    const { rows, stripCols } = this;
    return (Math.floor(col / stripCols) * rows + row) * stripCols + (col % stripCols);
  }

  read(source: Matrix): void {
    this.eachStrip(source, (strip, part) => copyInto(strip, part));
  }

  write(target: Matrix): Matrix {
    this.eachStrip(target, (strip, part) => copyInto(part, strip));
    return target;
  }

  private eachStrip(whole: Matrix, visit: (strip: Matrix, part: Matrix) => void): void {
    for (let from = 0; from < this.cols; from += this.stripCols) {
      const to = Math.min(from + this.stripCols, this.cols);
      const strip = asMatrix(this.data.subarray(from * this.rows), this.rows, this.stripCols);
      visit(columns(strip, 0, to - from), columns(whole, from, to));
    }
  }
}

/** A sequence of reflections I − tau·vvᵀ, in which vector k is 0 before its entry k. */
export class Reflectors {
  readonly vectors: Matrix;
  readonly taus: Reals;

  /** Starts as identities. */
  constructor(count: number, length: number, width: Width) {
    this.vectors = zeros(count, length, width);
    this.taus = allocateZeros(width, count);
  }

  vector(k: number): Reals {
    const { data, cols } = this.vectors;
    return data.subarray(k * cols, (k + 1) * cols);
  }

  /**
   * Turns `vector(k)`, filled by the caller from entry k on, into the reflection that folds those
   * entries into entry k. Returns the value that entry k takes. Entries should be of order 1 at most.
   */
  define(k: number): number {
    const v = this.vector(k);
    const head = v[k];
    let tail = 0;
    for (let i = k + 1; i < v.length; i++) tail += v[i] * v[i];
    v[k] = 1;
    if (tail < 1e-290) return head;
    const folded = (head > 0 ? -1 : 1) * Math.sqrt(head * head + tail);
    const scale = 1 / (head - folded);
    for (let i = k + 1; i < v.length; i++) v[i] *= scale;
    this.taus[k] = (folded - head) / folded;
    return folded;
  }

  /** Applies reflections `first` to `last` inclusive, in that order, to strips `from` up to `to`. */
  apply(target: Strips, first: number, last: number, from = 0, to = target.count): void {
    const count = Math.abs(last - first) + 1;
    const stripLength = target.rows * target.stripCols;
    const together = chunksFor(2 * count * stripLength * (to - from)) > 1 ? to - from : 1;
    for (let strip = from; strip < to; strip += together) {
      // prettier-ignore
      runKernel('reflect', widthOf(target.data), together, target.data.subarray(strip * stripLength),
        target.rows, this.vectors.data, this.vectors.rowStride, this.taus,
        first, count, last < first ? -1 : 1);
    }
  }
}
