/** Filling rows that a fit has never seen. */
import { allocate, scoped } from '../engine/engine';
import { symmetricEigen } from '../linalg/eigen';
import {
  asMatrix,
  copyOf,
  fromValues,
  type Matrix,
  matrix,
  scaleColumns,
  transposed,
} from '../linalg/matrix';
import { gram, multiply } from '../linalg/multiply';
import { solveRows } from '../linalg/sparse';
import { sum } from '../linalg/vectors';
import { entriesAt, matrixShape, placesWhere } from '../problem/data';
import { rootMeanSquareError } from '../problem/hold-out';
import { type DenseProblem, knownMatrix, type Problem, typicalSize } from '../problem/problem';
import { evaluate, type Model } from '../problem/result';
import type { RowPart } from '../problem/row-model';
import { noScaling } from '../problem/scaling';
import type { Findings } from './method';
import { reshaper } from './reshaping';
import { fillRows } from './tables/gaussian-em';
import { withIndicators } from './tables/indicators';
import { fillFromNeighbours } from './tables/neighbours';

/** Of the data's size: keeps an exact fit's rows solvable from too few entries. */
const LEAST_NOISE = 1e-7;

/** A method's own model of rows, or else the normal distribution that its factors trace out. */
export function rowModelOf(problem: Problem, model: Model, { rowModel }: Findings): RowPart[] | undefined {
  if (rowModel?.length) return rowModel;
  if (model.type !== 'factors') return undefined;
  const [rows, cols] = matrixShape(problem.shape);
  const rank = model.left.shape[1];
  const known = entriesAt(
    problem,
    placesWhere(problem.values.length, (place) => !Number.isNaN(problem.values[place])),
  );
  const error = rootMeanSquareError(evaluate(model, known), known.values);
  return scoped(() => {
    const left = fromValues(model.left.values, rows, rank);
    const right = fromValues(model.right.values, cols, rank);
    const mean = multiply(asMatrix(allocate(Float64Array, rows).fill(1 / rows), 1, rows), left);
    left.data.forEach((value, place) => (left.data[place] = value - mean.data[place % rank]));
    const { values, vectors } = symmetricEigen(gram(left));
    const loadings = multiply(
      right,
      scaleColumns(
        vectors,
        values.map((value) => Math.sqrt(Math.max(0, value) / rows)),
      ),
    );
    return [
      {
        type: 'factors',
        weight: 1,
        reshaping: { powers: Float64Array.of(1), scaling: problem.scaling ?? noScaling() },
        centre: Float64Array.from(multiply(mean, transposed(right)).data),
        loadings: { shape: [cols, rank], values: Float64Array.from(loadings.data) },
        noise: Math.max(error, LEAST_NOISE * typicalSize(problem)) ** 2 || 1,
      },
    ];
  });
}

/** Every entry of the rows, in the data's own units. */
export function estimateRows(parts: RowPart[], rows: DenseProblem): Float64Array {
  const [height, width] = matrixShape(rows.shape);
  const estimate = new Float64Array(height * width);
  const total = sum(parts.map(({ weight }) => weight));
  for (const part of parts) {
    const { forward, back } = reshaper(part.reshaping);
    const reshaped = { ...rows, values: rows.values.map((value, place) => forward(value, place % width)) };
    scoped(() => {
      const { cols, data } = estimateBy(part, reshaped);
      for (let i = 0, place = 0; i < height; i++)
        for (let j = 0; j < width; j++)
          estimate[place++] += (part.weight / total) * back(data[i * cols + j], j);
    });
  }
  return estimate;
}

function estimateBy(part: RowPart, rows: DenseProblem): Matrix {
  if (part.type === 'factors') {
    const [cols, rank] = part.loadings.shape;
    const { byRow, values } = knownMatrix(rows);
    const loadings = fromValues(part.loadings.values, cols, rank);
    const scores = matrix(byRow.rows, rank);
    const offsets = fromValues(part.centre, cols, 1).data;
    solveRows(scores, byRow, values, loadings, allocate(Float64Array, rank).fill(part.noise), { offsets });
    const estimate = multiply(scores, transposed(loadings));
    estimate.data.forEach((value, place) => (estimate.data[place] = value + offsets[place % cols]));
    return estimate;
  }
  const table = withIndicators(rows, part.indicators);
  if (part.type === 'mixture') return { ...table, data: fillRows(table, part.clusters) };
  const filled = copyOf(table);
  const [candidates, cols] = part.rows.shape;
  Array.from(
    fillFromNeighbours(filled.data, table, fromValues(part.rows.values, candidates, cols), part.count),
  );
  return filled;
}
