import { scoped } from '../engine/engine';
import type { Random } from '../random';
import { symmetricEigen } from './eigen';
import { lanczos, removeSpan } from './lanczos';
import { columns, copyInto, type Matrix, matrix, tabulate, transposed } from './matrix';
import { gram } from './multiply';
import type { Operator } from './operator';
import { startingGuess } from './partial-svd';

const FEW_COLUMNS = 32;
const MAX_STEPS = 160;
const STEPS_PER_CHECK = 8;

/** The largest singular value through the smaller Gram matrix. */
export function thinSpectralNorm(a: Matrix): number {
  if (a.rows * a.cols === 0) return 0;
  return scoped(() =>
    Math.sqrt(Math.max(0, symmetricEigen(gram(a.rows < a.cols ? transposed(a) : a), Infinity).values[0])),
  );
}

/**
 * ‖A‖₂ to a relative `tol`, erring high, as a duality gap needs it. The orthonormal columns of
 * `leading` should span the top right singular vectors roughly: they are treated exactly, and Lanczos
 * only has to bound the rest, where the singular values are not bunched together. The strongest
 * directions that it finds among the rest are written to `strongest`.
 */
export function spectralNormBound(
  a: Operator,
  leading: Matrix,
  tol: number,
  random: Random,
  strongest = matrix(a.cols, 0),
): number {
  return scoped(() => {
    if (a.cols <= FEW_COLUMNS)
      return thinSpectralNorm(a.apply(tabulate(a.cols, a.cols, (i, j) => Number(i === j))));
    const image = a.apply(leading);
    const inside = thinSpectralNorm(image) ** 2;
    if (leading.cols >= a.cols) return Math.sqrt(inside);
    const coupling = thinSpectralNorm(removeSpan(a.applyTransposed(image), leading));
    // AᵀA is a 2×2 block matrix, and is bounded by the matrix of its blocks' norms.
    const bound = (outside: number): number =>
      Math.sqrt((inside + outside) / 2 + Math.hypot((inside - outside) / 2, coupling));
    let upper = Infinity;
    const square = (x: Matrix): Matrix => a.applyTransposed(a.apply(x));
    for (const { steps, last, estimates } of lanczos(
      square,
      startingGuess(a.cols, 1, random),
      MAX_STEPS,
      leading,
    )) {
      if (!last && (steps <= STEPS_PER_CHECK || steps % STEPS_PER_CHECK > 0)) continue;
      const { value, error } = scoped(() => {
        const found = estimates();
        found
          .slice(0, strongest.cols)
          .forEach(({ vector }, k) => copyInto(columns(strongest, k, k + 1), vector()));
        return found[0];
      });
      upper = bound(value + error);
      // An error bar means little until the estimate has come near the top of the spectrum.
      if (error <= 0.02 * value && upper <= (1 + tol) * bound(value)) break;
    }
    return upper;
  });
}
