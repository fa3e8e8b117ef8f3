/** Measurements zᵢ ≈ ⟨W, Mᵢ⟩ of an unknown matrix W, in each of the forms that they come in. */
import { InputError } from '../errors';
import { type Grid, range } from '../problem/result';

type Values = ArrayLike<number>;

/** Each array has a row for each measurement. One with a gap (NaN) anywhere is left out. */
export type Measurements = Bilinear | General | Grouped | MultiOutput;

/** Mᵢ = xᵢyᵢᵀ */
interface Bilinear {
  form: 'bilinear';
  x: Grid<Values>;
  y: Grid<Values>;
  z: Values;
}

/** Mᵢ itself, in an n×p×q array. */
interface General {
  form: 'general';
  matrices: Grid<Values>;
  z: Values;
}

/** W has a column for each group of x's columns. By default each is alone, which is the Lasso. */
interface Grouped {
  form: 'grouped';
  x: Grid<Values>;
  groups?: number[];
  z: Values;
}

/** Z ≈ X·W, with Z row by row. */
interface MultiOutput {
  form: 'multi-output';
  x: Grid<Values>;
  z: Values;
}

/** The entries of W that the measurements touch are its features. */
export interface Design {
  rows: number;
  cols: number;
  /** Where each feature stands in W, laid out row by row. */
  places: Int32Array;
  z: Values;
  feature: (measurement: number, feature: number) => number;
}

const MAX_FEATURES = 4096;
const MAX_MATRIX = 250_000;

export function designOf(measurements: Measurements): Design {
  const { z } = measurements;
  const arrays =
    measurements.form === 'general'
      ? [measurements.matrices]
      : [measurements.x, ...(measurements.form === 'bilinear' ? [measurements.y] : [])];
  for (const { shape } of arrays) {
    if (shape.length !== (measurements.form === 'general' ? 3 : 2) || shape.includes(0)) {
      throw new InputError('Measurements must be an n×p×q array, or tables x and y of at least one column.');
    }
    if (measurements.form === 'multi-output' ? z.length % shape[0] > 0 : shape[0] !== z.length)
      throw new InputError(`There are ${shape[0]} measurements but ${z.length} values of z.`);
  }
  const design = { z, ...layOut(measurements) };
  if (design.places.length > MAX_FEATURES || design.rows * design.cols > MAX_MATRIX) {
    throw new InputError(
      `W would be ${design.rows} × ${design.cols}, over the limit of ${MAX_FEATURES} unknowns, or 500 for the Lasso.`,
    );
  }
  return design;
}

function layOut(measurements: Measurements): Omit<Design, 'z'> {
  if (measurements.form === 'general') {
    const { shape, values } = measurements.matrices;
    const [, rows, cols] = shape;
    return { rows, cols, places: range(rows * cols), feature: (i, f) => values[i * rows * cols + f] };
  }
  const { x } = measurements;
  const rows = x.shape[1];
  if (measurements.form === 'multi-output') {
    const cols = measurements.z.length / x.shape[0];
    const feature = (i: number, f: number): number =>
      f % cols === i % cols ? x.values[Math.floor(i / cols) * rows + Math.floor(f / cols)] : 0;
    return { rows, cols, places: range(rows * cols), feature };
  }
  if (measurements.form === 'bilinear') {
    const { y } = measurements;
    const cols = y.shape[1];
    const feature = (i: number, f: number): number =>
      x.values[i * rows + Math.floor(f / cols)] * y.values[i * cols + (f % cols)];
    return { rows, cols, places: range(rows * cols), feature };
  }
  const groups = measurements.groups ?? Array.from(range(rows));
  if (groups.length !== rows)
    throw new InputError(
      `Each of the ${rows} columns of x needs one group, but ${groups.length} were given.`,
    );
  const names = [...new Set(groups)];
  const places = Int32Array.from(groups, (group, f) => f * names.length + names.indexOf(group));
  return { rows, cols: names.length, places, feature: (i, f) => x.values[i * rows + f] };
}
