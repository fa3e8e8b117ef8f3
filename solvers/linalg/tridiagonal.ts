import {
  allocate,
  allocateZeros,
  epsilon,
  type Reals,
  runKernel,
  type Width,
  widthOf,
} from '../engine/engine';
import type { Strips } from './householder';

/** The plane rotations that diagonalised a tridiagonal matrix, kept to build eigenvectors from. */
class Rotations {
  private readonly sweeps: Int32Array;
  readonly pairs: Reals;
  private sweepCount = 0;
  /** How much of `pairs` is in use. */
  length = 0;

  constructor(size: number, width: Width) {
    // QL takes under two sweeps per eigenvalue, of half the rows on average: this is ample.
    this.sweeps = allocate(Int32Array, 3 * 30 * size);
    this.pairs = allocate(width, 2 * (2 * size + 100) * size);
  }

  /** Closes a sweep over rows `first` to `last`, whose pairs were written from the bottom row up. */
  endSweep(first: number, last: number): void {
    this.length += 2 * (last - first);
    if (this.length > this.pairs.length || 3 * this.sweepCount >= this.sweeps.length) {
      throw new Error('The eigenvalue iteration did not converge.');
    }
    const at = 3 * this.sweepCount++;
    this.sweeps[at] = first;
    this.sweeps[at + 1] = last;
    this.sweeps[at + 2] = this.length;
  }

  /** Makes column j of `target` the eigenvector whose value ended at diagonal position `at[j]`. */
  buildVectors(target: Strips, at: ArrayLike<number>): void {
    const width = widthOf(target.data);
    // Far below rounding error, but it keeps fading entries from becoming slow subnormal numbers.
    target.data.fill(epsilon(width) ** 3);
    const lowestRows = allocateZeros(Int32Array, target.count);
    for (let j = 0; j < target.cols; j++) {
      const strip = Math.floor(j / target.stripCols);
      target.data[target.indexOf(at[j], j)] = 1;
      lowestRows[strip] = Math.max(lowestRows[strip], at[j]);
    }
    // prettier-ignore
    runKernel('rotate', width, target.count, target.data, target.rows,
      this.sweeps, this.sweepCount, this.pairs, lowestRows);
  }
}

/**
 * Implicit QL with Wilkinson's shift. `diagonal` becomes the eigenvalues, in no order, and `beside`,
 * of the same length with beside[i] between rows i and i + 1, is destroyed.
 */
export function diagonalise(diagonal: Float64Array, beside: Float64Array, width: Width): Rotations {
  const size = diagonal.length;
  const rotations = new Rotations(size, width);
  let norm = 0;
  for (let i = 0; i < size; i++) norm = Math.max(norm, Math.abs(diagonal[i]) + Math.abs(beside[i]));
  const eps = epsilon(width);
  for (let first = 0; first < size;) {
    let last = first;
    // Judging each entry by its neighbours keeps small eigenvalues accurate beside a very large one.
    while (
      last < size - 1 &&
      Math.abs(beside[last]) > eps * (Math.abs(diagonal[last]) + Math.abs(diagonal[last + 1]) + norm / 256)
    ) {
      last++;
    }
    if (last === first) first++;
    else {
      sweep(diagonal, beside, first, last, rotations.pairs, rotations.length);
      rotations.endSweep(first, last);
    }
  }
  return rotations;
}

/** Chases the bulge made by the shift from row `last` up to row `first`. */
function sweep(
  d: Float64Array,
  e: Float64Array,
  first: number,
  last: number,
  pairs: Reals,
  at: number,
): void {
  const half = (d[first + 1] - d[first]) / 2;
  const root = Math.sqrt(half * half + e[first] * e[first]);
  const shift = d[first] - (e[first] * e[first]) / (half < 0 ? half - root : half + root);
  let pivot = d[last] - shift;
  let cos = 1;
  let sin = 1;
  let moved = 0;
  for (let i = last - 1; i >= first; i--) {
    const bulge = sin * e[i];
    const coupling = cos * e[i];
    const length = Math.sqrt(bulge * bulge + pivot * pivot);
    e[i + 1] = length;
    cos = length === 0 ? 1 : pivot / length;
    sin = length === 0 ? 0 : bulge / length;
    const lower = d[i + 1] - moved;
    const mixed = (d[i] - lower) * sin + 2 * cos * coupling;
    moved = sin * mixed;
    d[i + 1] = lower + moved;
    pivot = cos * mixed - coupling;
    pairs[at++] = cos;
    pairs[at++] = sin;
  }
  d[first] -= moved;
  e[first] = pivot;
  e[last] = 0;
}
