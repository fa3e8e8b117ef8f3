/** What lies around an entry of a dense array: how rough the fill is there, and how far off the known entries are. */
import { around } from '../linalg/tensor';
import { matrixShape, type Positions } from '../problem/data';
import type { DenseProblem } from '../problem/problem';
import type { Random } from '../random';
import { indexesAlong } from './gaps';
import { release } from '../release';

/** Along one axis, for each of some entries. */
export interface Line {
  /** Steps to the nearest known entry; more than `SIGHT` if there is none in sight. */
  distance: Float32Array;
  /**
   * How far the entry's value is from the nearest known ones, and how far outside their range. Filled neighbours
   * would give a held-out value away, since the last fit has seen it.
   */
  rim: Float32Array;
  overshoot: Float32Array;
  /** The size of the steps just beyond those known values. */
  texture: Float32Array;
}

export const SIGHT = 64;
const LAGS = [1, 2, 4, 8, 16, 32, 64];
const PAIRS = 1500;
const [KNOWN, GAP] = [0, 1];

export class Neighbours {
  private readonly shape: number[];
  private readonly state: Uint8Array;
  /** For each axis and each of `LAGS`, the error of guessing a known entry from those that far away. */
  private readonly drift: number[][];

  /** `fill` is the problem with its gaps filled. */
  constructor(
    problem: DenseProblem,
    private readonly fill: Float32Array,
    readonly axes: number[],
    random: Random,
  ) {
    const { shape, values } = problem;
    this.shape = shape;
    this.state = new Uint8Array(values.length);
    for (let place = 0; place < values.length; place++) this.state[place] = +Number.isNaN(values[place]);
    const starts: number[] = [];
    for (let tries = 0; tries < 20 * PAIRS && starts.length < PAIRS; tries++) {
      const place = Math.floor(random.uniform() * values.length);
      if (this.state[place] === KNOWN) starts.push(place);
    }
    this.drift = axes.map((axis) => LAGS.map((lag) => semivariance(problem, starts, axis, lag)));
  }

  /** How many of the axes have neighbours much more alike than distant entries. */
  get smoothAxes(): number {
    return this.drift.filter((errors) => Math.min(...errors) < 0.5 * Math.max(...errors.filter(isFinite)))
      .length;
  }

  /** The error to expect of a value that is carried this far along the `k`th of the axes. */
  driftOver(k: number, distance: number): number {
    const errors = this.drift[k];
    for (let at = 0; at < LAGS.length; at++) {
      if (LAGS[at] >= distance && errors[at] < Infinity) return errors[at];
    }
    return Infinity;
  }

  /** Nothing can be asked of it afterwards. */
  release(): void {
    release(this.fill);
    release(this.state);
  }

  /** Runs `work` as though these known entries were gaps that had been filled with `predicted`. */
  without<T>(held: Positions, predicted: Float64Array, work: () => T): T {
    const places = this.placesOf(held);
    const before = Float32Array.from(places, (place) => this.fill[place]);
    const set = (state: number, values: ArrayLike<number>): void => {
      places.forEach((place, e) => {
        this.state[place] = state;
        this.fill[place] = values[e];
      });
    };
    set(GAP, predicted);
    const found = work();
    set(KNOWN, before);
    return found;
  }

  /** `centres` are the entries' own values, which the array need not hold. */
  along(axis: number, positions: Positions, centres: Float64Array): Line {
    const { fill, state } = this;
    const { length, inner } = around(this.shape, axis);
    const places = this.placesOf(positions);
    const indexes = indexesAlong(this.shape, axis, positions);
    const [distance, rim, overshoot, texture] = [0, 1, 2, 3].map(() => new Float32Array(places.length));
    for (let e = 0; e < places.length; e++) {
      const centre = centres[e];
      let nearest = SIGHT + 1;
      let sides = 0;
      let rims = 0;
      let low = Infinity;
      let high = -Infinity;
      for (let side = 0; side < 2; side++) {
        const stride = side ? inner : -inner;
        const room = side ? length - 1 - indexes[e] : indexes[e];
        if (room === 0) continue;
        sides++;
        const limit = room < SIGHT ? room : SIGHT;
        let steps = 1;
        let place = places[e] + stride;
        for (; steps < limit && state[place] !== KNOWN; steps++) place += stride;
        const value = fill[place];
        if (state[place] === KNOWN) {
          rims++;
          rim[e] += Math.abs(value - centre);
          if (steps < nearest) nearest = steps;
          if (value < low) low = value;
          if (value > high) high = value;
        }
        for (let beyond = steps; beyond < room && beyond < steps + 3; beyond++, place += stride) {
          texture[e] += Math.abs(fill[place + stride] - fill[place]);
        }
      }
      distance[e] = nearest;
      texture[e] /= 3 * sides || 1;
      rim[e] = rims ? rim[e] / rims : texture[e];
      overshoot[e] = rims ? Math.max(0, low - centre, centre - high) : 0;
    }
    return { distance, rim, overshoot, texture };
  }

  /** The size of the fill's curvature at the four diagonal neighbours, in the plane of the first two axes. */
  roughness(positions: Positions): Float32Array {
    const { fill, shape } = this;
    const [down, across] = [0, 1].map((axis) => around(shape, axis).inner);
    const xs = indexesAlong(shape, 1, positions);
    const places = this.placesOf(positions);
    const roughness = new Float32Array(places.length);
    for (let e = 0; e < places.length; e++) {
      let count = 0;
      for (let corner = 0; corner < 4; corner++) {
        const dy = corner & 1 ? 1 : -1;
        const dx = corner & 2 ? 1 : -1;
        const y = positions.rows[e] + dy;
        const x = xs[e] + dx;
        if (y < 1 || x < 1 || y > shape[0] - 2 || x > shape[1] - 2) continue;
        const at = places[e] + dy * down + dx * across;
        roughness[e] += Math.abs(fill[at - down] + fill[at + down] - 2 * fill[at]);
        roughness[e] += Math.abs(fill[at - across] + fill[at + across] - 2 * fill[at]);
        count += 2;
      }
      roughness[e] /= count || 1;
    }
    return roughness;
  }

  /** How far a square about an entry can grow, in the plane of the first two axes, before it meets a known one. */
  clearance(row: number, col: number): number {
    const { state, shape } = this;
    const [down, across] = [0, 1].map((axis) => around(shape, axis).inner);
    const x = Math.floor(col / across);
    for (let radius = 1; radius <= SIGHT; radius++) {
      for (let dy = Math.max(-radius, -row); dy <= Math.min(radius, shape[0] - 1 - row); dy++) {
        for (let dx = -radius; dx <= radius; dx += Math.abs(dy) === radius ? 1 : 2 * radius) {
          if (x + dx >= 0 && x + dx < shape[1] && state[(row + dy) * down + col + dx * across] === KNOWN)
            return radius;
        }
      }
    }
    return SIGHT + 1;
  }

  private placesOf({ rows, cols }: Positions): Int32Array {
    const [, width] = matrixShape(this.shape);
    const places = new Int32Array(rows.length);
    for (let e = 0; e < rows.length; e++) places[e] = rows[e] * width + cols[e];
    return places;
  }
}

/** The root of half the mean squared difference; infinite if too few pairs are known. */
function semivariance({ shape, values }: DenseProblem, starts: number[], axis: number, lag: number): number {
  const { length, inner } = around(shape, axis);
  let [pairs, squares] = [0, 0];
  for (const place of starts) {
    if ((Math.floor(place / inner) % length) + lag >= length) continue;
    const difference = values[place + lag * inner] - values[place];
    if (Number.isNaN(difference)) continue;
    pairs++;
    squares += difference * difference;
  }
  return pairs < 20 ? Infinity : Math.sqrt(squares / (2 * pairs));
}
