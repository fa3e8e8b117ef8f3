import * as fc from 'fast-check';
import {
  EigenvalueDecomposition,
  Matrix,
  QrDecomposition,
  SingularValueDecomposition,
  solve,
} from 'ml-matrix';
import { describe, expect, test } from 'vitest';
import { allocate, scoped } from '../../solvers/engine/engine';
import { OutOfMemoryError } from '../../solvers/engine/heap';
import { symmetricEigen } from '../../solvers/linalg/eigen';
import { columns, matrix, transposed } from '../../solvers/linalg/matrix';
import { gram, multiply, multiplyInto } from '../../solvers/linalg/multiply';
import { denseOperator } from '../../solvers/linalg/operator';
import { partialSvd, startingGuess } from '../../solvers/linalg/partial-svd';
import { qr } from '../../solvers/linalg/qr';
import { shrinkComplexInto, shrinkInto } from '../../solvers/linalg/shrink';
import { sampleProduct, solveRows, sparseOperator } from '../../solvers/linalg/sparse';
import { spectralNormBound } from '../../solvers/linalg/spectral-norm';
import { svd } from '../../solvers/linalg/svd';
import { knownMatrix } from '../../solvers/problem/problem';
import { Random } from '../../solvers/random';
import {
  expectClose,
  lowRank,
  randomMl,
  solve as complete,
  toHeap,
  toMl,
  uniforms,
  withThreads,
} from './support';

const singularValues = (ml) =>
  new SingularValueDecomposition(ml, { autoTranspose: true }).diagonal.slice(
    0,
    Math.min(ml.rows, ml.columns),
  );

function withSpectrum(rows, cols, values) {
  const basis = (size, seed) => new QrDecomposition(randomMl(size, values.length, seed)).orthogonalMatrix;
  return basis(rows, 3).mmul(Matrix.diag(values)).mmul(basis(cols, 4).transpose());
}

const AWKWARD = Object.entries({
  '1×1': new Matrix([[-3]]),
  '1×n': randomMl(1, 17),
  'n×1': randomMl(17, 1),
  '2×2': randomMl(2, 2),
  'tall primes': randomMl(101, 37),
  'wide primes': randomMl(13, 67),
  zero: Matrix.zeros(7, 5),
  identity: Matrix.eye(19),
  'all ones': Matrix.ones(23, 11),
  'rank-deficient': withSpectrum(41, 29, [5, 2, 1]),
  'repeated singular values': withSpectrum(31, 23, [3, 3, 3, 3, 1, 1, 1, 0.5, 0.5]),
  'thirteen decades': withSpectrum(
    43,
    14,
    Array.from({ length: 14 }, (_, k) => 10 ** -k),
  ),
});

describe.each([
  ['float64', Float64Array, 1e-11],
  ['float32', Float32Array, 2e-4],
])('%s', (_name, width, tolerance) => {
  const expectOrthonormal = (q) =>
    expectClose(toMl(q).transpose().mmul(toMl(q)), Matrix.eye(q.cols), tolerance);

  function checkSparseKernels() {
    const { data } = lowRank([211, 157], 3, 0.6);
    data.values.fill(NaN, 0, 157);
    const filled = Matrix.from1DArray(
      211,
      157,
      Array.from(data.values, (value) => value || 0),
    );
    const known = knownMatrix(data);
    const values = allocate(width, known.values.length);
    values.set(known.values);
    const [a, b] = [randomMl(211, 29, 5), randomMl(157, 29, 6)];
    const operator = sparseOperator({ ...known, values });
    expectClose(toMl(operator.apply(toHeap(b, width))), filled.mmul(b), tolerance);
    expectClose(toMl(operator.applyTransposed(toHeap(a, width))), filled.transpose().mmul(a), tolerance);

    const x = matrix(211, 29, width);
    solveRows(x, known.byRow, values, toHeap(b, width), allocate(width, 29).fill(0.5));
    expectClose(toMl(x).getRow(0), new Array(29).fill(0), 0);
    for (const row of [1, 210]) {
      const seen = Array.from(
        known.byRow.indexes.subarray(known.byRow.starts[row], known.byRow.starts[row + 1]),
      );
      const design = b.subMatrixRow(seen).transpose();
      const normal = design.mmul(design.transpose()).add(Matrix.eye(29).mul(0.5));
      expectClose(
        toMl(x).getRow(row),
        solve(normal, design.mmul(filled.selection([row], seen).transpose())),
        tolerance,
      );
    }

    sampleProduct(values, known.byRow, toHeap(a, width), toHeap(b, width));
    const product = a.mmul(b.transpose()).to1DArray();
    expectClose(
      values,
      product.filter((_, place) => !Number.isNaN(data.values[place])),
      tolerance,
    );
  }

  test('products of any views agree with ml-matrix', async () => {
    const size = fc.integer({ min: 1, max: 45 });
    const property = fc.property(size, size, size, fc.boolean(), fc.boolean(), (m, k, n, flipA, flipB) => {
      const [a, b, c] = [randomMl(m, k, 1), randomMl(k, n, 2), randomMl(m, n + 2, 3)];
      const view = (ml, flip) => (flip ? transposed(toHeap(ml.transpose(), width)) : toHeap(ml, width));
      const whole = toHeap(c, width);
      multiplyInto(columns(whole, 1, n + 1), view(a, flipA), view(b, flipB), { alpha: 2, beta: -1 });
      const expected = c.clone().setSubMatrix(
        a
          .mmul(b)
          .mul(2)
          .sub(c.subMatrix(0, m - 1, 1, n)),
        0,
        1,
      );
      expectClose(toMl(whole), expected, tolerance);
    });
    await fc.assert(property, { seed: 1, numRuns: 80 });
  });

  test.each([
    [311, 293, 307],
    [3, 40_009, 5],
    [67, 4999, 61],
  ])('a %i×%i by %i product is right, and the same on 1 and 2 threads', (m, k, n) => {
    const [a, b] = [randomMl(m, k, 1), randomMl(k, n, 2)];
    const [one, two] = [1, 2].map((threads) =>
      withThreads(threads, () => multiply(toHeap(a, width), toHeap(b, width))),
    );
    expectClose(toMl(two), a.mmul(b), 10 * tolerance);
    expectClose(one.data, two.data, 0);
    expectClose(toMl(gram(toHeap(b, width))), b.transpose().mmul(b), tolerance * Math.sqrt(k));
  });

  test.each(AWKWARD)('QR of %s', (_shape, ml) => {
    const { q, r } = qr(toHeap(ml, width));
    expectOrthonormal(q);
    expectClose(toMl(q).mmul(toMl(r)), ml, tolerance);
    expect(
      toMl(r)
        .to2DArray()
        .every((row, i) => row.slice(0, i).every((value) => value === 0)),
    ).toBe(true);
    expectClose(singularValues(toMl(r)), singularValues(ml), tolerance);
  });

  test.each(AWKWARD)('SVD of %s', (_shape, ml) => {
    const { u, values, v } = svd(toHeap(ml, width));
    expectClose(values, singularValues(ml), tolerance / 10);
    expectOrthonormal(u);
    expectOrthonormal(v);
    expectClose(
      toMl(u)
        .mmul(Matrix.diag(Array.from(values)))
        .mmul(toMl(v).transpose()),
      ml,
      tolerance,
    );
  });

  test.each([1e-25, 1e25])('SVD at a scale of %d', (scale) => {
    const ml = randomMl(9, 6);
    expectClose(
      svd(toHeap(ml.clone().mul(scale), width)).values.map((value) => value / scale),
      singularValues(ml),
      tolerance,
    );
  });

  test.each(AWKWARD)('eigendecomposition of an indefinite matrix made from %s', (_shape, ml) => {
    const symmetric = ml.mmul(ml.transpose()).sub(Matrix.eye(ml.rows));
    const { values, vectors } = symmetricEigen(toHeap(symmetric, width));
    const expected = new EigenvalueDecomposition(symmetric, { assumeSymmetric: true }).realEigenvalues;
    const scale = 1 + Math.abs(values[0]);
    expectClose(
      values,
      expected.sort((a, b) => b - a),
      scale * tolerance,
    );
    expectOrthonormal(vectors);
    expectClose(
      symmetric.mmul(toMl(vectors)),
      toMl(vectors).mmul(Matrix.diag(Array.from(values))),
      scale * tolerance,
    );
  });

  test.each(AWKWARD)('partial SVD of %s', (_shape, ml) => {
    const start = toHeap(randomMl(ml.columns, Math.min(8, ml.columns)), width);
    const { values, v } = partialSvd(denseOperator(toHeap(ml, width)), start, {
      wanted: 3,
      tol: tolerance / 1000,
    });
    expectClose(values.slice(0, 3), singularValues(ml).slice(0, 3), 10 * tolerance);
    expectOrthonormal(v);
  });

  test.each([0.3, 2.5, 9])('shrinking singular values by %d', (threshold) => {
    const spectrum = [6, 3, 2, 1, 1, 0.6, 0.2];
    for (const [rows, cols] of [
      [7, 19],
      [19, 7],
    ]) {
      const target = matrix(rows, cols, width);
      shrinkInto(target, toHeap(withSpectrum(rows, cols, spectrum), width), { threshold });
      expectClose(
        toMl(target),
        withSpectrum(
          rows,
          cols,
          spectrum.map((value) => Math.max(0, value - threshold)),
        ),
        tolerance,
      );
    }
  });

  test.each([
    [1, 1],
    [2, 5],
    [13, 7],
    [37, 41],
  ])('shrinking a complex %i×%i matrix agrees with its real form', (rows, cols) => {
    const realForm = (re, im) =>
      Matrix.zeros(2 * rows, 2 * cols)
        .setSubMatrix(re, 0, 0)
        .setSubMatrix(im, rows, 0)
        .setSubMatrix(im.clone().neg(), 0, cols)
        .setSubMatrix(re, rows, cols);
    for (const [threshold, rank] of [
      [0.1, 50],
      [2.5, 50],
      [0.1, 1],
    ]) {
      const form = realForm(
        ...[1, 2].map((seed) => randomMl(rows, rank, seed).mmul(randomMl(rank, cols, seed + 2))),
      );
      const {
        leftSingularVectors: u,
        diagonal,
        rightSingularVectors: v,
      } = new SingularValueDecomposition(form, { autoTranspose: true });
      const expected = u
        .mmul(Matrix.diag(diagonal.map((value) => Math.max(0, value - threshold))))
        .mmul(v.transpose());
      const stacked = (ml) => ml.subMatrix(0, 2 * rows - 1, 0, cols - 1);
      const target = matrix(2 * rows, cols, width);
      shrinkComplexInto(target, toHeap(stacked(form), width), { threshold });
      expectClose(toMl(target), stacked(expected), tolerance);
    }
  });

  test('sparse kernels agree with ml-matrix', checkSparseKernels);

  // The second case puts arrays across the 2 GiB line itself.
  test.each([3 * 2 ** 30, 2 ** 31 - 100_000])('every kernel is right from address %i on', (address) => {
    const { data } = lowRank([60, 50, 18], 2, 0.3);
    const fits = () => ['halrtc', 'tsvd'].map((method) => complete(data, method, { tol: 1e-4 }).values);
    const below = fits();
    scoped(() => {
      allocate(Uint8Array, address - allocate(Uint8Array, 0).byteOffset);
      const ml = withSpectrum(211, 97, [4, 2, 1, 1e-3]);
      const a = toHeap(ml, width);
      const { u, values, v } = svd(a);
      expect(v.data.byteOffset).toBeGreaterThan(2 ** 31);
      expectClose(
        toMl(u)
          .mmul(Matrix.diag(Array.from(values)))
          .mmul(toMl(v).transpose()),
        ml,
        tolerance,
      );
      expectClose(toMl(multiply(a, transposed(a))), ml.mmul(ml.transpose()), tolerance);
      checkSparseKernels();
      expect(fits()).toEqual(below);
    });
  });
});

test('a warm start makes one sweep enough', () => {
  const ml = withSpectrum(60, 50, [9, 8, 7, 6, 5.5, 5, 4.5, 4]);
  const nearby = ml.clone().add(randomMl(60, 50).mul(1e-5));
  const oneSweep = (start) => partialSvd(denseOperator(toHeap(nearby)), start, { maxSweeps: 1 }).values;
  const expected = singularValues(nearby).slice(0, 3);
  expectClose(oneSweep(columns(svd(toHeap(ml)).v, 0, 3)), expected, 1e-8);
  expect(expected[2] - oneSweep(startingGuess(50, 3, new Random(1, 'start')))[2]).toBeGreaterThan(0.1);
});

test('the bound on the spectral norm errs high, and is tight given the leading vectors', () => {
  const next = uniforms(2);
  for (let seed = 0; seed < 20; seed++) {
    const ml = randomMl(5 + Math.floor(60 * next()), 5 + Math.floor(60 * next()), seed);
    const [norm] = singularValues(ml);
    const a = toHeap(ml);
    const bound = (leading) =>
      spectralNormBound(denseOperator(a), leading, 1e-8, new Random(seed, 'start')) / norm;
    expect(bound(qr(toHeap(randomMl(ml.columns, 2))).q)).toBeGreaterThan(1 - 1e-12);
    expectClose([bound(matrix(ml.columns, 0)), bound(qr(columns(svd(a).v, 0, 2)).q)], [1, 1], 1e-7);
  }
});

test('running out of memory is an error that leaves the heap usable', () => {
  expect(() => scoped(() => allocate(Float64Array, 2 ** 29))).toThrow(OutOfMemoryError);
  expectClose(toMl(gram(toHeap(new Matrix([[3], [4]])))), [25], 0);
});
