/** Gauss-Newton steps on both factors at once, for ½‖P(M − X)‖² over the matrices X of one rank. */
import { allocate, allocateZeros, scoped } from '../../engine/engine';
import { asMatrix, columns, copyInto, copyOf, type Matrix, matrix, scaleColumns } from '../../linalg/matrix';
import { factoredSvd } from '../../linalg/partial-svd';
import { sampleProduct, type SparseMatrix, sparseMultiplyInto } from '../../linalg/sparse';
import { combine, multiplyEntries } from '../../linalg/vectors';

/** X = u·diag(values)·vᵀ, off the heap. */
export interface Point {
  u: Float64Array;
  values: Float64Array;
  v: Float64Array;
  /** ‖P(M − X)‖² */
  squares: number;
}

const STEP_LENGTHS = [1, 0.4, 0.1];

/** u·diag(values)^power and v·diag(values)^(1 − power), on the heap, with `spare` more columns of zeros. */
export function factorsOf(
  { u, values, v }: Point,
  { byRow }: SparseMatrix,
  power = 0.5,
  spare = 0,
): Matrix[] {
  return [u, v].map((vectors, side) => {
    const [lines, rank] = [side ? byRow.cols : byRow.rows, values.length];
    const factor = asMatrix(allocateZeros(Float64Array, lines * (rank + spare)), lines, rank + spare);
    const scales = values.map((value) => value ** (side ? 1 - power : power));
    for (let i = 0; i < lines; i++)
      for (let k = 0; k < rank; k++) factor.data[i * factor.cols + k] = vectors[i * rank + k] * scales[k];
    return factor;
  });
}

/** The known values less left·rightᵀ, on the heap. */
export function residualOf(
  known: SparseMatrix,
  [left, right]: Matrix[],
): { residual: Float64Array; squares: number } {
  const residual = allocate(Float64Array, known.values.length);
  sampleProduct(residual, known.byRow, left, right);
  return { residual, squares: combine(residual, [1, known.values], [-1, residual]).squares };
}

/** The nearest matrix of this rank to left·rightᵀ. */
export function pointAt(known: SparseMatrix, [left, right]: Matrix[], rank = left.cols): Point {
  return scoped(() => {
    const svd = factoredSvd(left, right);
    const values = svd.values.slice(0, rank);
    const [u, v] = [svd.u, svd.v].map((vectors) =>
      Float64Array.from(copyOf(columns(vectors, 0, values.length)).data),
    );
    const point = { u, values, v, squares: 0 };
    return { ...point, squares: residualOf(known, factorsOf(point, known)).squares };
  });
}

/**
 * Fits the residual by A·vᵀ + u·Bᵀ, by conjugate gradients from 0, which tend to the shortest such step. As u and v
 * are orthonormal, the work does not depend on the condition of X. Yields after each; returns a point no worse.
 */
export function* newtonStep(known: SparseMatrix, point: Point, most: number): Generator<undefined, Point> {
  const { byRow, byColumn } = known;
  const { rows, cols } = byRow;
  const rank = point.values.length;
  const [scaled, v] = factorsOf(point, known, 1);
  const [u] = factorsOf(point, known, 0);
  const { residual } = residualOf(known, [scaled, v]);
  const [step, gradient, direction, scales, spare] = [0, 1, 2, 3, 4].map(() =>
    allocateZeros(Float64Array, (rows + cols) * rank),
  );
  const halves = (both: Float64Array): Matrix[] => [
    asMatrix(both.subarray(0, rows * rank), rows, rank),
    asMatrix(both.subarray(rows * rank), cols, rank),
  ];
  [byRow, byColumn].forEach(({ starts, rows: lines, cols: across }, side) => {
    const own = halves(scales)[side].data;
    for (let i = 0; i < lines; i++)
      own.fill(across / (starts[i + 1] - starts[i] + 1), i * rank, (i + 1) * rank);
  });
  const [image, other] = [0, 1].map(() => allocate(Float64Array, residual.length));
  const descend = (): number => {
    const [a, b] = halves(gradient);
    sparseMultiplyInto(a, byRow, residual, v);
    sparseMultiplyInto(b, byColumn, residual, u);
    multiplyEntries(spare, gradient, scales);
    return combine(undefined, [0, gradient], [1, spare]).overlap;
  };
  let slope = descend();
  const enough = 1e-7 * slope;
  direction.set(spare);
  for (let count = 0; count < most && slope > enough; count++) {
    const [a, b] = halves(direction);
    sampleProduct(image, byRow, a, v);
    sampleProduct(other, byRow, u, b);
    const length = slope / combine(image, [1, image], [1, other]).squares;
    combine(step, [1, step], [length, direction]);
    combine(residual, [1, residual], [-length, image]);
    const before = slope;
    slope = descend();
    combine(direction, [1, spare], [slope / before, direction]);
    yield;
  }
  for (const length of STEP_LENGTHS) {
    const next = scoped(() => {
      const [a, b] = halves(step);
      const [left, right] = [rows, cols].map((lines) => matrix(lines, 2 * rank));
      const moved = copyOf(a);
      combine(moved.data, [1, scaled.data], [length, a.data]);
      copyInto(columns(left, 0, rank), moved);
      scaleColumns(copyInto(columns(left, rank, 2 * rank), u), new Float64Array(rank).fill(length));
      copyInto(columns(right, 0, rank), v);
      copyInto(columns(right, rank, 2 * rank), b);
      return pointAt(known, [left, right], rank);
    });
    if (next.squares < point.squares) return next;
  }
  return point;
}
