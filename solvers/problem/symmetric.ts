import { InputError } from '../errors';
import { entriesAt, matrixShape, placesWhere, type SparseData } from './data';
import { findPlaces } from './lookup';
import type { Problem } from './problem';

/** A symmetric matrix may be given by one triangle or by both. Here it gets both. */
export function mirrored(problem: Problem): SparseData {
  const [size, cols] = matrixShape(problem.shape);
  if (size !== cols)
    throw new InputError(`A symmetric matrix must be square, but this one is ${size} × ${cols}.`);
  const given = entriesAt(
    problem,
    placesWhere(problem.values.length, (place) => !Number.isNaN(problem.values[place])),
  );
  const images = findPlaces(problem, { rows: given.cols, cols: given.rows });
  const lacking = placesWhere(images.length, (e) => {
    const image = images[e] < 0 ? NaN : problem.values[images[e]];
    if (Math.abs(image - given.values[e]) > 1e-6 * Math.abs(image)) {
      throw new InputError(
        `The matrix is not symmetric: row ${given.rows[e] + 1}, column ${given.cols[e] + 1} differs from its mirror image.`,
      );
    }
    return Number.isNaN(image);
  });
  const joined =
    (own: ArrayLike<number>, other: ArrayLike<number>): ((_: number, e: number) => number) =>
    (_, e) =>
      e < own.length ? own[e] : other[lacking[e - own.length]];
  const count = images.length + lacking.length;
  return {
    layout: 'sparse',
    kind: problem.kind,
    shape: [size, size],
    rows: new Int32Array(count).map(joined(given.rows, given.cols)),
    cols: new Int32Array(count).map(joined(given.cols, given.rows)),
    values: new Float64Array(count).map(joined(given.values, given.values)),
  };
}
