import { scoped } from '../engine/engine';
import {
  asMatrix,
  columns,
  entry,
  fromValues,
  type Matrix,
  rowRange,
  tabulate,
  transposed,
  zeros,
} from '../linalg/matrix';
import { multiply, multiplyInto } from '../linalg/multiply';
import { dot } from '../linalg/vectors';
import type { Design } from './design';

const BLOCK_VALUES = 1 << 20;

/** (1/2n)·Σ(zᵢ − ⟨W, Mᵢ⟩)², through the second moments that are all it depends on. */
export class Loss {
  /** Σ̂, over the features. */
  readonly covariance: Matrix;
  /** Q, as a column over the features. */
  readonly correlation: Matrix;
  private readonly meanSquare: number;

  /** `moments` is for a caller that has them already; see `momentsOf`. */
  constructor(
    readonly design: Design,
    readonly chosen: Int32Array,
    centre?: Float64Array,
    moments = momentsOf(design, chosen, centre),
  ) {
    const size = design.places.length;
    this.covariance = columns(rowRange(moments, 0, size), 0, size);
    this.correlation = asMatrix(rowRange(moments, size, size + 1).data.subarray(0, size), size, 1);
    this.meanSquare = entry(moments, size, size);
  }

  valueAt(w: Float64Array): number {
    return Math.max(
      0,
      (dot(w, this.gradientAt(w)) - dot(w, this.spread(this.correlation)) + this.meanSquare) / 2,
    );
  }

  gradientAt(w: Float64Array): Float64Array {
    const { places } = this.design;
    return scoped(() => {
      const product = multiply(
        this.covariance,
        fromValues(
          Array.from(places, (place) => w[place]),
          places.length,
          1,
        ),
      );
      return this.spread(tabulate(places.length, 1, (f) => product.data[f] - this.correlation.data[f]));
    });
  }

  /** A column over the features, laid out as W is. */
  spread({ data }: Matrix): Float64Array {
    const { rows, cols, places } = this.design;
    const w = new Float64Array(rows * cols);
    places.forEach((place, f) => (w[place] = data[f]));
    return w;
  }
}

/** A feature of a measurement; after the last feature comes z. */
export function valueOf({ places, feature, z }: Design, measurement: number, f: number): number {
  return f < places.length ? feature(measurement, f) : z[measurement];
}

/** The mean products of the features and z. `centre` is taken off first: a value for each feature, then one for z. */
function momentsOf(design: Design, chosen: Int32Array, centre?: Float64Array): Matrix {
  const size = design.places.length;
  const moments = zeros(size + 1, size + 1);
  const blockRows = Math.ceil(BLOCK_VALUES / (size + 1));
  for (let from = 0; from < chosen.length; from += blockRows) {
    scoped(() => {
      const part = chosen.subarray(from, from + blockRows);
      const block = tabulate(
        part.length,
        size + 1,
        (i, f) => valueOf(design, part[i], f) - (centre?.[f] ?? 0),
      );
      multiplyInto(moments, transposed(block), block, { alpha: 1 / chosen.length, beta: 1, symmetric: true });
    });
  }
  return moments;
}
