import { allocate, type Reals, type Width } from '../engine/engine';
import { groupStarts, type Lines, type SparseMatrix, sparseMatrix } from '../linalg/sparse';
import {
  countPresent,
  type Data,
  type DenseData,
  entriesAt,
  entryCount,
  exactStorageFor,
  type Hidden,
  matrixShape,
  placesWhere,
  type SparseData,
} from './data';
import type { Scaling } from './scaling';
import { moments } from './statistics';

interface Prepared {
  /** How to get back the data's own values, if these have been scaled. */
  scaling?: Scaling;
  /** One for each of `values`: positive where that is known, and NaN where it is not. */
  weights?: Float64Array;
}

export type DenseProblem = DenseData<Reals> & Prepared;

/** What a method is given: its own copy of the known entries, and no trace of the hidden ones. */
export type Problem = DenseProblem | (SparseData & Prepared);

/** An entry of weight 0 is left out like a hidden one. */
export function makeProblem(data: Data, hidden?: Hidden, weights?: Float64Array): Problem {
  const { kind, shape } = data;
  const isLeftOut = (place: number): boolean => hidden?.[place] === 1 || weights?.[place] === 0;
  if (data.layout === 'sparse') {
    if (!hidden && !weights) return { ...data, values: data.values.slice() };
    const places = placesWhere(data.values.length, (place) => !isLeftOut(place));
    const kept = weights && Float64Array.from(places, (place) => weights[place]);
    return { layout: 'sparse', kind, shape, ...entriesAt(data, places), weights: kept };
  }
  const values = new (exactStorageFor(data.values, isLeftOut))(data.values.length);
  values.set(data.values);
  if (hidden ?? weights)
    for (let place = 0; place < values.length; place++) if (isLeftOut(place)) values[place] = NaN;
  return {
    layout: 'dense',
    kind,
    shape,
    values,
    categories: data.categories,
    weights: weights?.map((weight, place) => (Number.isNaN(values[place]) ? NaN : weight)),
  };
}

/** For the methods that work on every entry. */
export function asDense(problem: Problem): DenseProblem {
  if (problem.layout === 'dense') return problem;
  const { kind, shape, rows, cols, scaling } = problem;
  const values = new Float64Array(entryCount(shape)).fill(NaN);
  problem.values.forEach((value, e) => (values[rows[e] * shape[1] + cols[e]] = value));
  return { layout: 'dense', kind, shape, values, scaling };
}

/** The root mean square of the known entries. */
export function typicalSize(problem: Problem): number {
  const { means, deviations } = moments(problem, 'all');
  return Math.hypot(means[0], deviations[0]);
}

/** The known entries of the matrix view, on the heap. */
export function knownMatrix(problem: Problem, width: Width = Float64Array): SparseMatrix {
  const { pattern, values } = knownRows(problem, width);
  return sparseMatrix(pattern, values);
}

export function knownRows(problem: Problem, width: Width): Lines {
  const [rows, cols] = matrixShape(problem.shape);
  const source = problem.values;
  const count = problem.layout === 'sparse' ? source.length : countPresent(problem);
  const indexes = allocate(Int32Array, count);
  const values = allocate(width, count);
  const starts = groupStarts(problem.layout === 'sparse' ? problem.rows : [], rows);
  if (problem.layout === 'sparse') {
    const next = starts.slice();
    for (let e = 0; e < count; e++) {
      const slot = next[problem.rows[e]]++;
      indexes[slot] = problem.cols[e];
      values[slot] = source[e];
    }
  } else {
    for (let row = 0, slot = 0; row < rows; starts[++row] = slot) {
      for (let col = 0; col < cols; col++) {
        if (Number.isNaN(source[row * cols + col])) continue;
        indexes[slot] = col;
        values[slot++] = source[row * cols + col];
      }
    }
  }
  return { pattern: { rows, cols, starts, indexes }, values };
}
