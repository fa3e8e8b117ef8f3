/** Simulates z = xᵀW·y + noise for Gaussian x and y, as Bach (2008) does, and says what theory expects of it. */
import { scoped } from '../engine/engine';
import { InputError } from '../errors';
import { solvePositiveDefinite } from '../linalg/cholesky';
import { symmetricEigen } from '../linalg/eigen';
import {
  asMatrix,
  columns,
  copyOf,
  entry,
  fromValues,
  kronecker,
  type Matrix,
  matrix,
  rowRange,
  scaleColumns,
  tabulate,
  transposed,
  zeros,
} from '../linalg/matrix';
import { multiply, multiplyInto } from '../linalg/multiply';
import { thinSpectralNorm } from '../linalg/spectral-norm';
import { fullSvd } from '../linalg/svd';
import { numericalRank } from '../linalg/vectors';
import { range } from '../problem/result';
import type { Random } from '../random';
import { consistencyOf } from '../regression/consistency';
import { Loss } from '../regression/loss';
import { mean, times } from './numbers';

export interface BilinearDesign {
  /** The covariances of x and of y. */
  sigmaX: number[][];
  sigmaY: number[][];
  w: number[][];
  noise: number;
}

export interface Theory {
  singularValues: number[];
  rank: number;
  /** ‖Λ‖₂ */
  norm: number;
  /** The chance of the right rank, for large n, at λ = c/√n. */
  limit: number;
}

const BLOCK = 2048;
const LIMIT_DRAWS = 2000;

const onHeap = (rows: number[][]): Matrix => fromValues(rows.flat(), rows.length, rows[0].length);

/** S with S·Sᵀ = A to that power. */
function root(a: Matrix, power: 1 | -1): Matrix {
  const { values, vectors } = symmetricEigen(copyOf(a));
  if (!(values[a.rows - 1] > 1e-6 * values[0]))
    throw new InputError('Each covariance must be positive definite.');
  return scaleColumns(
    vectors,
    values.map((value) => value ** (power / 2)),
  );
}

export function checkDesign({ sigmaX, sigmaY, w }: BilinearDesign): void {
  const fits = (sigma: number[][], size: number): boolean =>
    sigma.length === size &&
    sigma.every((row, i) => row.length === size && row.every((value, j) => value === sigma[j][i]));
  const [p, q] = [w.length, w[0].length];
  if (!fits(sigmaX, p) || !fits(sigmaY, q))
    throw new InputError(
      `W is ${p} × ${q}, so the covariances must be symmetric, ${p} × ${p} for x and ${q} × ${q} for y.`,
    );
}

export function rankOf(w: number[][]): number {
  return numericalRank(fullSvd(onHeap(w)).values);
}

export function theoryOf(design: BilinearDesign, c: number, random: Random): Theory {
  const w = onHeap(design.w);
  const { u, values, v } = fullSvd(w);
  const rank = numericalRank(values);
  const [sigmaX, sigmaY] = [design.sigmaX, design.sigmaY].map(onHeap);
  for (const sigma of [sigmaX, sigmaY]) root(sigma, 1);
  const covariance = kronecker(sigmaX, sigmaY);
  const found = consistencyOf(covariance, w, rank);
  const complement = kronecker(columns(u, rank, w.rows), columns(v, rank, w.cols));
  const whitened = found && solvePositiveDefinite(covariance, complement);
  if (!found || !whitened)
    throw new InputError(`The rank of W must be above 0 and below full, but it is ${rank}.`);

  // The limit is Pr(‖Λ − Θ/c‖₂ ≤ 1), where Θ is normal with covariance σ²(KᵀΣ⁻¹K)⁻¹.
  const spread = root(multiply(transposed(complement), whitened, { symmetric: true }), -1);
  const lambda = multiply(transposed(complement), fromValues(found.embedded, found.embedded.length, 1));
  const within = (): number => {
    const normal = tabulate(spread.cols, 1, () => random.normal());
    const moved = multiplyInto(copyOf(lambda), spread, normal, { alpha: design.noise / c, beta: 1 });
    return Number(thinSpectralNorm(asMatrix(moved.data, w.rows - rank, w.cols - rank)) <= 1);
  };
  const limit = mean(times(LIMIT_DRAWS, () => scoped(within)));
  return { singularValues: Array.from(values), rank, norm: found.norm, limit };
}

/** The mean products of (a ⊗ b, e) over n draws of standard normal a, b and e. Any design is a linear map of them. */
export function drawMoments(p: number, q: number, n: number, random: Random): Matrix {
  const size = p * q + 1;
  const [moments, block] = [zeros(size, size), matrix(BLOCK, size)];
  const { data } = block;
  const b = new Float64Array(q);
  for (let left = n; left > 0; left -= BLOCK) {
    const part = rowRange(block, 0, Math.min(left, BLOCK));
    for (let at = 0; at < part.rows * size;) {
      for (let j = 0; j < q; j++) b[j] = random.normal();
      for (let i = 0; i < p; i++) {
        const a = random.normal();
        for (let j = 0; j < q; j++) data[at++] = a * b[j];
      }
      data[at++] = random.normal();
    }
    multiplyInto(moments, transposed(part), part, { alpha: 1 / n, beta: 1, symmetric: true });
  }
  return moments;
}

export function lossOf({ sigmaX, sigmaY, w, noise }: BilinearDesign, standard: Matrix, n: number): Loss {
  const [rows, cols] = [w.length, w[0].length];
  const size = rows * cols;
  const features = kronecker(root(onHeap(sigmaX), 1), root(onHeap(sigmaY), 1));
  const signal = multiply(fromValues(w.flat(), 1, size), features);
  const map = tabulate(size + 1, size + 1, (i, j) => {
    if (i < size) return j < size ? entry(features, i, j) : 0;
    return j < size ? entry(signal, 0, j) : noise;
  });
  const moments = multiply(multiply(map, standard), transposed(map), { symmetric: true });
  return new Loss(
    { rows, cols, places: range(size), z: [], feature: () => NaN },
    new Int32Array(n),
    undefined,
    moments,
  );
}
