/** A mixture of multivariate normal or Student distributions over the rows of a table with gaps. */
import { allocate, allocateZeros, chunksFor, runKernel, scoped } from '../../engine/engine';
import { invert } from '../../linalg/cholesky';
import { fromValues, type Matrix, matrix } from '../../linalg/matrix';
import { gram, multiply } from '../../linalg/multiply';
import { sum } from '../../linalg/vectors';
import type { Cluster } from '../../problem/row-model';

/** What some rows say about a cluster. */
export interface Totals {
  /** How many rows belong to it, and the same with outlying rows counted less. */
  count: number;
  weight: number;
  mean: Float64Array;
  /** The sum of the rows' expected squared deviations, in the upper triangle. */
  scatter: Float64Array;
}

/** The Student distribution's degrees of freedom: a row far from the rest has less say in the covariance. */
const TAILS = 6;
const MOST_CHUNKS = 8;

interface Conditioned {
  /** Deviations from the cluster's mean, with the gaps filled. */
  x: Matrix;
  distances: Float64Array;
  pulls: Matrix;
}

/** With `weights`, also adds the weighted covariance of the gaps to `scatter`. */
function condition(
  data: Matrix,
  cluster: Cluster,
  into?: { weights: Float64Array; scatter: Float64Array },
): Conditioned {
  const { rows, cols } = data;
  const x = matrix(rows, cols);
  let gaps = 0;
  for (let i = 0, place = 0; i < rows; i++) {
    for (let j = 0; j < cols; j++, place++) {
      const deviation = data.data[place] - cluster.mean[j];
      gaps += Number(Number.isNaN(deviation));
      x.data[place] = deviation || 0;
    }
  }
  const precision = fromValues(cluster.precision, cols, cols);
  const pulls = multiply(x, precision);
  const distances = allocate(Float64Array, rows);
  scoped(() => {
    const blockRows = Math.ceil(rows / Math.min(MOST_CHUNKS, chunksFor(rows * (gaps / rows + 10) ** 3)));
    const chunks = Math.ceil(rows / blockRows);
    const spreads = into && allocateZeros(Float64Array, chunks * cols * cols);
    const weights = into && fromValues(into.weights, rows, 1).data;
    // prettier-ignore
    runKernel('conditionRows', Float64Array, chunks, blockRows, rows, cols, data.data, precision.data,
      x.data, pulls.data, distances, weights, spreads);
    for (let first = 0; into && spreads && first < spreads.length; first += cols * cols)
      for (let k = 0; k < cols * cols; k++) into.scatter[k] += spreads[first + k];
  });
  return { x, distances, pulls };
}

/** Writes the rows to `filled`, with their gaps' expected values. With `totals`, gathers those of each cluster too. */
export function expectRows(
  filled: Float64Array,
  data: Matrix,
  clusters: Cluster[],
  totals?: Totals[],
): number {
  const { rows, cols } = data;
  return scoped(() => {
    const scatters = clusters.map(() => new Float64Array(totals ? cols * cols : 0));
    // With one cluster every row belongs to it, so a single pass serves.
    const alone =
      totals && clusters.length === 1
        ? { weights: new Float64Array(rows).fill(1), scatter: scatters[0] }
        : undefined;
    const views = clusters.map((cluster) => condition(data, cluster, alone));
    const known = knownByRow(data);
    const memberships = views.map((view, k) => logLikelihoods(data, known, clusters[k], view));
    const misfit = -normalise(memberships);
    filled.fill(0);
    views.forEach(({ x, distances }, k) => {
      const [membership, { mean }] = [memberships[k], clusters[k]];
      addRows(filled, x, mean, membership);
      if (!totals) return;
      if (!alone) scoped(() => condition(data, clusters[k], { weights: membership, scatter: scatters[k] }));
      const weights = membership.map(
        (share, i) => (share * (TAILS + known[i])) / (TAILS + Math.max(0, distances[i])),
      );
      totals[k] = totalsOf(x, mean, sum(membership), weights, scatters[k]);
    });
    return misfit;
  });
}

function knownByRow({ rows, cols, data }: Matrix): Float64Array {
  const known = new Float64Array(rows);
  for (let i = 0, place = 0; i < rows; i++)
    for (let j = 0; j < cols; j++, place++) if (!Number.isNaN(data[place])) known[i]++;
  return known;
}

/** Adds each row's share of the mean and of its deviations from it. */
function addRows(
  filled: Float64Array,
  { rows, cols, data }: Matrix,
  mean: Float64Array,
  shares: Float64Array,
): void {
  for (let i = 0, place = 0; i < rows; i++)
    for (let j = 0; j < cols; j++, place++) filled[place] += shares[i] * (mean[j] + data[place]);
}

function logLikelihoods(
  data: Matrix,
  known: Float64Array,
  cluster: Cluster,
  { distances, pulls }: Conditioned,
): Float64Array {
  const { cols } = data;
  return known.map((count, i) => {
    let [logRoot, root] = [0, 1];
    for (let place = i * cols; place < (i + 1) * cols; place++) {
      if (Number.isNaN(data.data[place])) root *= pulls.data[place] || 1;
      if (root < 1e-200 || root > 1e200) [logRoot, root] = [logRoot + Math.log(root), 1];
    }
    const density =
      logRoot +
      Math.log(root) -
      cluster.logDeterminant / 2 -
      ((TAILS + count) / 2) * Math.log1p(Math.max(0, distances[i]) / TAILS);
    return Math.log(cluster.share) + density;
  });
}

/** Turns logarithms into each row's probabilities, and returns the sum of the logarithms of the rows' totals. */
function normalise(memberships: Float64Array[]): number {
  let logTotal = 0;
  for (let i = 0; i < memberships[0].length; i++) {
    let [largest, total] = [-Infinity, 0];
    for (const each of memberships) largest = Math.max(largest, each[i]);
    for (const each of memberships) total += each[i] = Math.exp(each[i] - largest);
    for (const each of memberships) each[i] /= total;
    logTotal += largest + Math.log(total);
  }
  return logTotal;
}

/** `x` holds deviations from `origin`, and is overwritten. The rows' own scatter is added to `scatter`. */
export function totalsOf(
  x: Matrix,
  origin: Float64Array,
  count: number,
  weights: Float64Array,
  scatter: Float64Array,
): Totals {
  const { rows, cols, data } = x;
  const weight = sum(weights) || 1;
  const shift = scoped(() =>
    Float64Array.from(multiply(fromValues(weights, 1, rows), x).data, (total) => total / weight),
  );
  for (let i = 0, place = 0; i < rows; i++) {
    const root = Math.sqrt(weights[i]);
    for (let j = 0; j < cols; j++, place++) data[place] = root * (data[place] - shift[j]);
  }
  scoped(() => gram(x).data.forEach((product, k) => (scatter[k] += product)));
  return { count, weight, mean: shift.map((moved, j) => origin[j] + moved), scatter };
}

/** The M step. Each covariance leans on the pooled one, and gets `ridge` on its diagonal. */
export function clustersFrom(totals: Totals[], ridge: number): Cluster[] {
  const cols = totals[0].mean.length;
  const rows = sum(totals.map(({ count }) => count));
  const pooled = totals[0].scatter.map(
    (_, k) => totals.reduce((total, { scatter }) => total + scatter[k], 0) / rows,
  );
  const borrowed = 2 * cols + 10;
  return totals.map(({ count, mean, scatter }) =>
    scoped(() => {
      const covariance = matrix(cols, cols);
      for (let k = 0; k < cols * cols; k++)
        covariance.data[k] = (scatter[k] + borrowed * pooled[k]) / (count + borrowed);
      for (let j = 0; j < cols; j++) covariance.data[j * cols + j] += ridge;
      const logDeterminant = invert(covariance);
      return {
        share: (count + 1) / (rows + totals.length),
        mean,
        precision: Float64Array.from(covariance.data),
        logDeterminant,
      };
    }),
  );
}
