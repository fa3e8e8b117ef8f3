/** `npm run bench`: the engine's building blocks beside ml-matrix and LAPACK. Use an idle machine. */
import { availableParallelism, cpus } from 'node:os';
import { Matrix } from 'ml-matrix';
import { scoped } from '../../solvers/engine/engine';
import { symmetricEigen } from '../../solvers/linalg/eigen';
import { matrix } from '../../solvers/linalg/matrix';
import { gram, multiply } from '../../solvers/linalg/multiply';
import { qr } from '../../solvers/linalg/qr';
import { svd } from '../../solvers/linalg/svd';
import { Random } from '../../solvers/random';
import { sharedArray } from '../../solvers/shared-array';
import { startNodeEngine } from '../../src-main/jobs/node-engine';
import { lapackEigenSeconds } from './lapack';

const PRODUCT_SIZE = 768;
const EIGEN_SIZE = 512;
const REPEATS = 30;

const cores = availableParallelism();
const allowance = sharedArray(Int32Array, 1);
startNodeEngine(Math.max(2, cores), allowance);
const random = new Random(1, 'start');

function randomMatrix(size, width = Float64Array) {
  const a = matrix(size, size, width);
  a.data.set(a.data.map(() => random.uniform() - 0.5));
  return a;
}

function bestSeconds(work, threads, repeats = REPEATS) {
  Atomics.store(allowance, 0, threads);
  Atomics.notify(allowance, 0);
  let best = Infinity;
  for (let repeat = 0; repeat < repeats; repeat++) {
    const start = performance.now();
    scoped(work);
    best = Math.min(best, (performance.now() - start) / 1000);
  }
  return best;
}

function show(name, seconds, remark = '') {
  console.log(`${name.padEnd(44)}${(1000 * seconds).toFixed(1).padStart(8)} ms   ${remark}`);
}

const rate = (seconds) => `${((2 * PRODUCT_SIZE ** 3) / seconds / 1e9).toFixed(1)} GFLOP/s`;
const times = (slow, fast) => `${(slow / fast).toFixed(2)}x`;

console.log(`${cpus()[0].model}, ${cores} cores, Node ${process.versions.node}; best of ${REPEATS} runs\n`);

const [a, b] = [randomMatrix(PRODUCT_SIZE), randomMatrix(PRODUCT_SIZE)];
const [mlA, mlB] = [a, b].map(({ data }) => Matrix.from1DArray(PRODUCT_SIZE, PRODUCT_SIZE, Array.from(data)));
const ml = bestSeconds(() => mlA.mmul(mlB), 1, 3);
const [one, two] = [1, 2].map((threads) => bestSeconds(() => multiply(a, b), threads));
const single = randomMatrix(PRODUCT_SIZE, Float32Array);
const narrow = bestSeconds(() => multiply(single, single), 2);
show(`Product ${PRODUCT_SIZE}, ml-matrix (best of 3)`, ml, rate(ml));
show(`Product ${PRODUCT_SIZE}, float64, 1 thread`, one, `${rate(one)}, ${times(ml, one)} ml-matrix`);
show(`Product ${PRODUCT_SIZE}, float64, 2 threads`, two, `${rate(two)}, ${times(one, two)} one thread`);
show(`Product ${PRODUCT_SIZE}, float32, 2 threads`, narrow, rate(narrow));

const square = randomMatrix(EIGEN_SIZE);
const symmetric = gram(square);
const lapack = lapackEigenSeconds(symmetric.data, EIGEN_SIZE, REPEATS);
const eigen = bestSeconds(() => symmetricEigen(symmetric), cores);
const narrowSymmetric = gram(randomMatrix(EIGEN_SIZE, Float32Array));
show(`Symmetric eigen ${EIGEN_SIZE}, LAPACK`, lapack);
show(`Symmetric eigen ${EIGEN_SIZE}, float64`, eigen, `${times(eigen, lapack)} LAPACK's time`);
show(
  `Symmetric eigen ${EIGEN_SIZE}, float32`,
  bestSeconds(() => symmetricEigen(narrowSymmetric), cores),
);
show(
  `QR ${EIGEN_SIZE}, float64`,
  bestSeconds(() => qr(square), cores),
);
show(
  `SVD ${EIGEN_SIZE}, float64`,
  bestSeconds(() => svd(square), cores),
);
