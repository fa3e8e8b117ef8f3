import { allocate } from '../engine/engine';
import { groupStarts, type SparseMatrix, sparseMatrix } from '../linalg/sparse';
import {
  countPresent,
  type Data,
  type DenseData,
  entriesAt,
  type Hidden,
  matrixShape,
  placesWhere,
  type SparseData,
} from './data';

export type DenseProblem = DenseData<Float64Array>;

/** What a method is given: its own copy of the known entries, and no trace of the hidden ones. */
export type Problem = DenseProblem | SparseData;

export function makeProblem(data: Data, hidden?: Hidden): Problem {
  const { kind, shape } = data;
  if (data.layout === 'sparse') {
    const { rows, cols, values } = hidden
      ? entriesAt(
          data,
          placesWhere(hidden.length, (place) => !hidden[place]),
        )
      : { ...data, values: data.values.slice() };
    return { layout: 'sparse', kind, shape, rows, cols, values };
  }
  const values = new Float64Array(data.values);
  if (hidden) for (let place = 0; place < values.length; place++) if (hidden[place]) values[place] = NaN;
  return { layout: 'dense', kind, shape, values };
}

/** The known entries of the matrix view, on the heap. */
export function knownMatrix(problem: Problem): SparseMatrix {
  const [rows, cols] = matrixShape(problem.shape);
  const source = problem.values;
  const count = problem.layout === 'sparse' ? source.length : countPresent(problem);
  const indexes = allocate(Int32Array, count);
  const values = allocate(Float64Array, count);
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
  return sparseMatrix({ rows, cols, starts, indexes }, values);
}
