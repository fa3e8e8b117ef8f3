import { type Matrix, transposed } from './matrix';
import { multiply } from './multiply';

/** A matrix known only through its products with a few columns at a time. */
export interface Operator {
  readonly rows: number;
  readonly cols: number;
  /** A·X, newly allocated. The rows of X are contiguous. */
  apply(x: Matrix): Matrix;
  /** Aᵀ·X, likewise. */
  applyTransposed(x: Matrix): Matrix;
}

export function denseOperator(a: Matrix): Operator {
  return {
    rows: a.rows,
    cols: a.cols,
    apply: (x) => multiply(a, x),
    applyTransposed: (x) => multiply(transposed(a), x),
  };
}
