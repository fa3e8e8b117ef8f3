/**
 * Biharmonic interpolation: minimises ½‖ΔX‖² with the known entries fixed, where Δ is the five-point
 * Laplacian over the first two axes, with nothing flowing across the border.
 *
 * Conjugate gradients over the gaps and their neighbours only. They are slow to carry information
 * across a wide hole, so they start from the solution of the same picture at half the size.
 */
import { allocate, allocateZeros, scoped } from '../../engine/engine';
import { entryCount, gapsIn } from '../../problem/data';
import type { Problem } from '../../problem/problem';
import type { Model } from '../../problem/result';
import { moments } from '../../problem/statistics';
import { defineMethod, type Steps } from '../method';
import { nearDamage } from '../near-damage';
import { iterationLimit, tolerance } from '../parameters';
import { roughFill } from '../rough-fill';
import { sizeAtOnce } from '../tiles';

const COARSE_TOL = 1e-3;
const COARSE_STEPS = 200;
const MARGIN = 32;
const START_TOL = 1e-2;

export const biharmonic = defineMethod({
  id: 'biharmonic',
  name: 'Biharmonic interpolation',
  family: 'Baselines',
  summary: 'Fills gaps with the smoothest surface through their surroundings. The baseline for pictures.',
  accepts: ['picture', 'tensor'],
  parameters: {
    tol: tolerance(1e-3, 'Stop when the typical residual is this share of the data’s spread.'),
    maxIterations: iterationLimit(5000),
  },
  memory(size) {
    const { entries, gaps } = sizeAtOnce(size);
    return 24 * entries + 16 * gaps;
  },
  tune: (_problem, params) => params,

  solve: (problem, limits) => nearDamage(problem, MARGIN, limits, steps),
});

function* steps(problem: Problem): Steps {
  const x = allocate(Float64Array, problem.values.length);
  const { shape } = problem;
  const progresses = smoothing(problem, x);
  function rough(): Model {
    const values = allocate(Float64Array, x.length);
    roughFill(values, x, shape, moments(problem, 'all').means[0]);
    return { type: 'dense', shape, values };
  }
  // The first step is the longest, so there is something to look at before it.
  yield { residual: 1, interim: true, model: rough };
  for (const progress of progresses)
    yield { ...progress, model: () => ({ type: 'dense', shape, values: x }) };
}

function smoothing(problem: Problem, x: Float64Array): ReturnType<typeof smooth> {
  const { shape, values } = problem;
  const { means, deviations } = moments(problem, 'all');
  x.set(values);
  const field = { height: shape[0], width: shape[1], depth: entryCount(shape.slice(2)), x };
  return smooth(field, means[0], deviations[0] || Math.abs(means[0]) || 1);
}

/** A start for other methods, written to `x`. It yields after each step. */
export function* smoothFill(problem: Problem, x: Float64Array): Generator<undefined> {
  let count = 0;
  for (const { residual } of smoothing(problem, x)) {
    yield;
    if (residual <= START_TOL || ++count >= COARSE_STEPS) return;
  }
}

/** `depth` planes, interleaved. NaN marks a gap. */
interface Field {
  height: number;
  width: number;
  depth: number;
  x: Float64Array;
}

/** Fills the gaps in place, ever more exactly. The objective counts the gaps and their neighbours. */
function* smooth(
  field: Field,
  mean: number,
  spread: number,
): Generator<{ residual: number; objective: number }> {
  const { x } = field;
  const gaps = gapsIn(x);
  const atGaps = new Stencil(field, gaps);
  const aroundGaps = new Stencil(field, atGaps.reach(x.length));
  if (gaps.length > 0) startFromCoarser(field, gaps, mean, spread);

  const curvature = allocate(Float64Array, x.length);
  const direction = allocateZeros(Float64Array, x.length);
  const residual = allocate(Float64Array, gaps.length);
  const image = allocate(Float64Array, gaps.length);
  let objective = aroundGaps.apply(x, curvature, true) / 2;
  let squares = atGaps.apply(curvature, residual, false);
  let carried = 0;
  for (;;) {
    for (let g = 0; g < gaps.length; g++) direction[gaps[g]] = carried * direction[gaps[g]] - residual[g];
    const length = squares / aroundGaps.apply(direction, curvature, true) || 0;
    atGaps.apply(curvature, image, false);
    objective -= (length * squares) / 2;
    const before = squares;
    squares = 0;
    for (let g = 0; g < gaps.length; g++) {
      x[gaps[g]] += length * direction[gaps[g]];
      residual[g] += length * image[g];
      squares += residual[g] * residual[g];
    }
    carried = squares / before || 0;
    yield { residual: Math.sqrt(squares / (gaps.length || 1)) / spread, objective: Math.max(0, objective) };
  }
}

function startFromCoarser(field: Field, gaps: Int32Array, mean: number, spread: number): void {
  const { height, width, depth, x } = field;
  if (height * width === 1) {
    for (const place of gaps) x[place] = mean;
    return;
  }
  scoped(() => {
    const coarse = halve(field);
    let count = 0;
    for (const { residual } of smooth(coarse, mean, spread)) {
      if (residual <= COARSE_TOL || ++count >= COARSE_STEPS) break;
    }
    const at = (row: number, col: number, plane: number): number =>
      coarse.x[(row * coarse.width + col) * depth + plane];
    const beside = (fine: number, size: number): number =>
      Math.max(0, Math.min(size - 1, (fine >> 1) + (fine & 1 ? 1 : -1)));
    for (const place of gaps) {
      const plane = place % depth;
      const col = ((place - plane) / depth) % width;
      const row = Math.floor(place / (depth * width));
      const [row2, col2] = [beside(row, coarse.height), beside(col, coarse.width)];
      const sides = at(row2, col >> 1, plane) + at(row >> 1, col2, plane);
      x[place] = (9 * at(row >> 1, col >> 1, plane) + 3 * sides + at(row2, col2, plane)) / 16;
    }
  });
}

/** Each cell is the mean of the known ones among the four below it. */
function halve({ height, width, depth, x }: Field): Field {
  const half = { height: Math.ceil(height / 2), width: Math.ceil(width / 2), depth };
  const sums = allocateZeros(Float64Array, half.height * half.width * depth);
  const counts = new Uint8Array(sums.length);
  for (let row = 0, place = 0; row < height; row++) {
    for (let col = 0; col < width; col++) {
      const cell = ((row >> 1) * half.width + (col >> 1)) * depth;
      for (let plane = 0; plane < depth; plane++, place++) {
        if (Number.isNaN(x[place])) continue;
        sums[cell + plane] += x[place];
        counts[cell + plane]++;
      }
    }
  }
  for (let cell = 0; cell < sums.length; cell++) sums[cell] /= counts[cell];
  return { ...half, x: sums };
}

/** The Laplacian at chosen places. */
class Stencil {
  /** For each place, a bit for each neighbour that exists: left, right, above, below. */
  private readonly sides: Uint8Array;
  private readonly across: number;
  private readonly down: number;

  constructor(
    { height, width, depth }: Field,
    private readonly places: Int32Array,
  ) {
    const down = (this.down = width * depth);
    this.across = depth;
    this.sides = new Uint8Array(places.length).map((_, k) => {
      const place = places[k];
      const along = place % down;
      const horizontal = Number(along >= depth) + 2 * Number(along < down - depth);
      return horizontal + 4 * Number(place >= down) + 8 * Number(place < (height - 1) * down);
    });
  }

  /** Every place that the stencil reads, in order. */
  reach(length: number): Int32Array {
    const { places, sides, across, down } = this;
    const flags = new Uint8Array(length);
    places.forEach((place, k) => {
      flags[place] = 1;
      if (sides[k] & 1) flags[place - across] = 1;
      if (sides[k] & 2) flags[place + across] = 1;
      if (sides[k] & 4) flags[place - down] = 1;
      if (sides[k] & 8) flags[place + down] = 1;
    });
    // One pass, where `placesWhere` makes two with a call for each place, which a large picture feels.
    const reached = new Int32Array(Math.min(length, 5 * places.length));
    let count = 0;
    for (let place = 0; place < length; place++) if (flags[place]) reached[count++] = place;
    return reached.subarray(0, count);
  }

  /** Writes each value at its own place, or else one after another. Returns the sum of their squares. */
  apply(source: Float64Array, target: Float64Array, inPlaces: boolean): number {
    const { places, sides, across, down } = this;
    let squares = 0;
    for (let k = 0; k < places.length; k++) {
      const place = places[k];
      const side = sides[k];
      // A missing neighbour is replaced by the centre, and so drops out.
      const value =
        source[side & 1 ? place - across : place] +
        source[side & 2 ? place + across : place] +
        source[side & 4 ? place - down : place] +
        source[side & 8 ? place + down : place] -
        4 * source[place];
      target[inPlaces ? place : k] = value;
      squares += value * value;
    }
    return squares;
  }
}
