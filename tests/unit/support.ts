import { spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Matrix } from 'ml-matrix';
import { afterAll, expect } from 'vitest';
import { entry, matrix } from '../../solvers/linalg/matrix';
import { predictAll } from '../../solvers/problem/result';
import { Random } from '../../solvers/random';
import { run } from '../../solvers/run';
import { sharedArray } from '../../solvers/shared-array';

export const allowance = sharedArray(Int32Array, 1).fill(2);

export function withThreads(count, work) {
  const allow = (threads) => {
    Atomics.store(allowance, 0, threads);
    Atomics.notify(allowance, 0);
  };
  allow(count);
  try {
    return work();
  } finally {
    allow(2);
  }
}

export function uniforms(seed) {
  const random = new Random(seed, 'sample');
  return () => random.uniform();
}

export function normals(seed) {
  const random = new Random(seed, 'sample');
  return () => random.normal();
}

export function randomMl(rows, cols, seed = 1) {
  return Matrix.rand(rows, cols, { random: uniforms(seed) }).sub(0.5);
}

export function toHeap(ml, width = Float64Array) {
  const result = matrix(ml.rows, ml.columns, width);
  result.data.set(ml.to1DArray());
  return result;
}

export function toMl(a) {
  return new Matrix(
    Array.from({ length: a.rows }, (_, i) => Array.from({ length: a.cols }, (_, j) => entry(a, i, j))),
  );
}

const flat = (values) => (values instanceof Matrix ? values.to1DArray() : Array.from(values).flat(Infinity));

/** Every entry within an absolute tolerance. A NaN on either side fails. */
export function expectClose(actual, expected, tolerance) {
  const [a, b] = [flat(actual), flat(expected)];
  expect(a.length).toBe(b.length);
  expect(a.reduce((worst, value, k) => Math.max(worst, Math.abs(value - b[k])), 0)).toBeLessThanOrEqual(
    tolerance,
  );
}

export function relativeError(actual, expected) {
  const [a, b] = [flat(actual), flat(expected)];
  const squares = (values) => values.reduce((total, value) => total + value * value, 0);
  return Math.sqrt(squares(a.map((value, k) => value - b[k])) / squares(b));
}

export function reference(name) {
  return JSON.parse(readFileSync(new URL(`../reference/${name}.json`, import.meta.url), 'utf8'));
}

/** Nested arrays, with null for a gap. */
export function dense(nested, kind = 'tensor') {
  const shape = [];
  for (let level = nested; Array.isArray(level); level = level[0]) shape.push(level.length);
  return { layout: 'dense', kind, shape, values: Float64Array.from(flat(nested), (value) => value ?? NaN) };
}

/** The same known entries, as triplets. */
export function sparse({ shape, values }) {
  const places = Int32Array.from(values.keys()).filter((place) => !Number.isNaN(values[place]));
  const [rows, cols] = [places.map((place) => place / shape[1]), places.map((place) => place % shape[1])];
  return {
    layout: 'sparse',
    kind: 'ratings',
    shape,
    rows,
    cols,
    values: Float64Array.from(places, (place) => values[place]),
  };
}

/** A sum of `rank` outer products, whole and with a share of its entries missing. */
export function lowRank(shape, rank, missing, seed = 1, kind = 'tensor') {
  const next = uniforms(seed);
  const truth = new Float64Array(shape.reduce((product, length) => product * length));
  for (let k = 0; k < rank; k++) {
    const factors = shape.map((length) => Array.from({ length }, () => 4 * next() - 2));
    const term = factors.reduce((outer, factor) => outer.flatMap((a) => factor.map((b) => a * b)));
    term.forEach((value, place) => (truth[place] += value));
  }
  return {
    truth,
    data: { layout: 'dense', kind, shape, values: truth.map((value) => (next() < missing ? NaN : value)) },
  };
}

/** A product of two standard normal factors, as the papers draw them. */
export function gaussianLowRank(rows, cols, rank, missing, seed = 1) {
  const random = normals(seed);
  const truth = Float64Array.from(
    Matrix.rand(rows, rank, { random })
      .mmul(Matrix.rand(rank, cols, { random }))
      .to1DArray(),
  );
  const next = uniforms(seed + 1);
  return {
    truth,
    data: {
      layout: 'dense',
      kind: 'tensor',
      shape: [rows, cols],
      values: truth.map((value) => (next() < missing ? NaN : value)),
    },
  };
}

/** Against a reference case, at the tolerances that it was solved to. */
export function expectOptimum(outcome, { objective, solution }) {
  expect(outcome.stop).toBe('converged');
  expectClose([outcome.objective], [objective], 1e-7 * objective);
  if (solution) expectClose(outcome.values, solution, 1e-5);
}

/** Runs a method on this thread, by default on the raw values. */
export function solve(
  data,
  method,
  params = {},
  { hidden, weights, watcher, output = 'estimate', ...more } = {},
) {
  const outcome = run(
    { data, hidden, weights, settings: { method, params, scale: 'none', seed: 0, ...more } },
    watcher,
  );
  return { ...outcome, values: predictAll(outcome.result, data, output, hidden) };
}

/** A folder that is removed after the calling file's tests. Returns `file(name, contents?)`. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'lacuna-'));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (name, contents) => {
    if (contents !== undefined) writeFileSync(join(folder, name), contents);
    return join(folder, name);
  };
}

/** The built command. */
export function lacuna(...args) {
  return spawnSync(process.execPath, ['dist/cli.js', ...args.map(String)], { encoding: 'utf8' });
}

/** Dense data with a share of its entries missing at random. */
export function withGaps(data, share, seed = 1) {
  const next = uniforms(seed + 100);
  return { ...data, values: data.values.map((value) => (next() < share ? NaN : value)) };
}

/** The RMSE where dense data has its gaps. */
export function gapError(values, truth, data) {
  const gaps = [...data.values.keys()].filter((place) => Number.isNaN(data.values[place]));
  return Math.sqrt(
    gaps.reduce((total, place) => total + (values[place] - truth[place]) ** 2, 0) / gaps.length,
  );
}
