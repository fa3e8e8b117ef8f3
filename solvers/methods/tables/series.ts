/** A dense problem seen as series along one axis: a matrix with a row for each time and a column for each series. */
import { allocate } from '../../engine/engine';
import { InputError } from '../../errors';
import { asMatrix, type Matrix } from '../../linalg/matrix';
import { around, unfoldInto } from '../../linalg/tensor';
import { matrixShape } from '../../problem/data';
import { smoothestAxis } from '../../problem/order';
import type { Problem } from '../../problem/problem';
import type { Model } from '../../problem/result';
import { converter } from '../../problem/scaling';
import { moments } from '../../problem/statistics';
import type { NumberParameter } from '../parameters';

export const AXIS = {
  type: 'integer',
  label: 'Ordered axis',
  min: 1,
  max: 5,
  default: null,
  help: '1 if the rows are in order, 2 if the columns are. By default, the axis along which values change least.',
} as const satisfies NumberParameter;

/** Counted from 1. */
export function chooseAxis(problem: Problem, given: number | null): number {
  if (given !== null && given > problem.shape.length)
    throw new InputError(`The parameter axis must be from 1 to ${problem.shape.length}.`);
  return given ?? smoothestAxis(problem) + 1;
}

export interface Series {
  /** In the data's own units, since scaling each column would put steps into a series that runs across them. */
  data: Matrix;
  /** For a series with nothing known. */
  fallback: number;
  modelOf: (filled: Matrix) => Model;
}

export function seriesOf(problem: Problem, axis: number): Series {
  const { shape, values } = problem;
  const [, cols] = matrixShape(shape);
  const { toData, toScaled } = converter(problem.scaling);
  const own = allocate(Float64Array, values.length);
  values.forEach((value, place) => (own[place] = toData(value, place % cols)));
  const { outer, length, inner } = around(shape, axis - 1);
  return {
    data: unfoldInto(allocate(Float64Array, values.length), own, shape, axis - 1),
    fallback: moments({ layout: 'dense', kind: problem.kind, shape, values: own }, 'all').means[0],
    modelOf(filled) {
      const { data } = unfoldInto(
        allocate(Float64Array, values.length),
        filled.data,
        [length, outer, inner],
        1,
      );
      data.forEach((value, place) => (data[place] = toScaled(value, place % cols)));
      return { type: 'dense', shape, values: data };
    },
  };
}

/** Straight lines between known values, and level beyond the first and the last. */
export function interpolated({ data: { rows, cols, data }, fallback }: Series): Matrix {
  const filled = allocate(Float64Array, rows * cols);
  for (let j = 0; j < cols; j++) {
    for (let t = 0, last = -1; t <= rows; t++) {
      if (t < rows && Number.isNaN(data[t * cols + j])) continue;
      const next =
        t < rows ? (filled[t * cols + j] = data[t * cols + j]) : last < 0 ? fallback : data[last * cols + j];
      const previous = last < 0 ? next : data[last * cols + j];
      for (let s = last + 1; s < t; s++)
        filled[s * cols + j] = previous + ((next - previous) * (s - last)) / (t - last);
      last = t;
    }
  }
  return asMatrix(filled, rows, cols);
}
