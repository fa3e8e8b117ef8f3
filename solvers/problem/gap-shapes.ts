/** The gaps of a dense problem as pieces, such as holes, letters, whole fibres or lone entries. */
import { around } from '../linalg/tensor';
import { countPresent, placesWhere } from './data';
import { rowsAreSeries } from './order';
import type { DenseProblem } from './problem';
import { moments } from './statistics';

const PROBES = 50_000;
/** Of being missing, between neighbours. */
const CLUMPING_CORRELATION = 0.2;

export interface Pieces {
  /** Piece k is places[starts[k]] up to places[starts[k + 1]]. */
  places: Int32Array;
  starts: number[];
}

/** Undefined if the gaps fall one by one. */
export function gapPieces(problem: DenseProblem): Pieces | undefined {
  const { shape, values } = problem;
  const isGap = gapTest(problem);
  const axes = clumpedAxes(problem, isGap).map((axis) => around(shape, axis));
  if (axes.length === 0) return undefined;
  const gaps = placesWhere(values.length, isGap);
  // Where most is missing, the pieces run into each other, and have to be cut apart.
  const largest =
    gaps.length > 0.4 * values.length
      ? Math.max(64, ...axes.map(({ length }) => length))
      : (values.length - gaps.length) / 4;
  const visited = new Uint8Array(values.length);
  const places = new Int32Array(gaps.length);
  const starts = [0];
  let end = 0;
  const take = (place: number): void => {
    if (visited[place] || !isGap(place)) return;
    visited[place] = 1;
    places[end++] = place;
  };
  for (const seed of gaps) {
    const start = end;
    take(seed);
    for (let next = start; next < end && end - start < largest; next++) {
      const place = places[next];
      for (const { length, inner } of axes) {
        const index = Math.floor(place / inner) % length;
        if (index > 0) take(place - inner);
        if (index < length - 1) take(place + inner);
      }
    }
    if (end > start) starts.push(end);
  }
  return { places, starts };
}

/** A table's row or column with nothing known is no gap to fill, unless the rows are a series. */
export function gapTest(problem: DenseProblem): (place: number) => boolean {
  const { kind, shape, values } = problem;
  if (kind !== 'table') return (place) => Number.isNaN(values[place]);
  const [rows, cols] = [
    new Uint8Array(shape[0]).fill(Number(rowsAreSeries(problem))),
    new Uint8Array(shape[1]),
  ];
  values.forEach((value, place) => {
    if (!Number.isNaN(value)) rows[Math.floor(place / shape[1])] = cols[place % shape[1]] = 1;
  });
  return (place) =>
    Number.isNaN(values[place]) && rows[Math.floor(place / shape[1])] + cols[place % shape[1]] === 2;
}

function clumpedAxes(problem: DenseProblem, isGap: (place: number) => boolean): number[] {
  const { kind, shape, values } = problem;
  // That one column has more gaps than another does not make them clumps.
  const rates =
    kind === 'table'
      ? moments(problem, 'column').counts.map((count) => (count > 0 ? 1 - count / shape[0] : 0))
      : Float64Array.of(1 - countPresent(problem) / values.length);
  const surprise = (place: number): number => Number(isGap(place)) - rates[place % rates.length];
  const step = Math.max(1, values.length / PROBES + Math.SQRT1_2 - 1);
  return [...shape.keys()].filter((axis) => {
    const { length, inner } = around(shape, axis);
    let [products, squares] = [0, 0];
    for (let at = 0; at < values.length; at += step) {
      const place = Math.floor(at);
      if (Math.floor(place / inner) % length === length - 1) continue;
      const [a, b] = [surprise(place), surprise(place + inner)];
      products += 2 * a * b;
      squares += a * a + b * b;
    }
    return products > CLUMPING_CORRELATION * squares;
  });
}
