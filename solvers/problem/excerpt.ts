/** A part of a large dense problem, on which methods can be compared at a fraction of the cost. */
import { around } from '../linalg/tensor';
import { Random } from '../random';
import { countPresent, entryCount, matrixShape, type Positions } from './data';
import type { DenseProblem, Problem } from './problem';

export interface Excerpt {
  problem: Problem;
  /** Where entries of the excerpt stand in the whole. */
  locate: (positions: Positions) => Positions;
}

const SHORTEST_RUN = 64;
const SEARCH_FOR_GAP = 5000;

/** About `most` entries, as a few runs along each axis that are placed on gaps. A table keeps all its columns. */
export function excerptOf(whole: Problem, most: number, seed: number): Excerpt {
  const { shape, values } = whole;
  const kept = keptLengths(whole, most);
  if (whole.layout === 'sparse' || entryCount(kept) > 0.8 * values.length)
    return { problem: whole, locate: (same) => same };
  const random = new Random(seed, 'sample');
  const indexes = shape.map((_, axis) => chooseIndexes(whole, axis, kept[axis], random));
  const { problem, origins } = partOf(whole, indexes);
  // An excerpt that a hole swallows says nothing.
  if (countPresent(problem) / origins.length < (0.6 * countPresent(whole)) / values.length)
    return excerptOf(whole, 3 * most, seed);
  const [width, ownWidth] = [shape, problem.shape].map((lengths) => matrixShape(lengths)[1]);
  return {
    problem,
    locate({ rows, cols }) {
      const places = rows.map((row, e) => origins[row * ownWidth + cols[e]]);
      return { rows: places.map((place) => place / width), cols: places.map((place) => place % width) };
    },
  };
}

/** The entries at every combination of these indexes, and the place of each in the whole. */
export function partOf(
  whole: DenseProblem,
  indexes: Int32Array[],
): { problem: DenseProblem; origins: Int32Array } {
  const { layout, kind, shape, values, scaling } = whole;
  const origins = indexes.reduce((before, chosen, axis) => {
    const places = new Int32Array(before.length * chosen.length);
    for (let i = 0, at = 0; i < before.length; i++)
      for (let j = 0; j < chosen.length; j++) places[at++] = before[i] * shape[axis] + chosen[j];
    return places;
  }, Int32Array.of(0));
  const own = new Float64Array(origins.length);
  for (let k = 0; k < own.length; k++) own[k] = values[origins[k]];
  const problem: DenseProblem = {
    layout,
    kind,
    shape: indexes.map(({ length }) => length),
    values: own,
    scaling,
    categories: whole.categories?.map(({ levels, codes }) => ({
      levels,
      codes: indexes[0].map((row) => codes[row]),
    })),
  };
  return { problem, origins };
}

/** The longest axes are cut first. */
function keptLengths({ kind, shape }: Problem, most: number): number[] {
  if (kind === 'table')
    return [Math.min(shape[0], Math.max(1000, 8 * shape[1], Math.floor(most / shape[1]))), shape[1]];
  let longest = Math.max(...shape);
  const cut = (): number[] => shape.map((length) => Math.min(length, longest));
  while (entryCount(cut()) > most && longest > 2) longest = Math.floor(0.97 * longest);
  return cut();
}

function chooseIndexes(
  { kind, shape, values }: Problem,
  axis: number,
  count: number,
  random: Random,
): Int32Array {
  const { outer, length, inner } = around(shape, axis);
  const runs =
    count === length ? 1 : Math.max(1, Math.min(kind === 'table' ? 8 : 2, Math.floor(count / SHORTEST_RUN)));
  const [run, stretch] = [count, length].map((total) => Math.floor(total / runs));
  const draw = (below: number): number => Math.floor(random.uniform() * below);
  const firsts = Array.from({ length: runs }, (_, k) => {
    let centre = 0;
    for (let tried = 0; tried < SEARCH_FOR_GAP; tried++) {
      centre = draw(stretch);
      if (Number.isNaN(values[(draw(outer) * length + k * stretch + centre) * inner + draw(inner)])) break;
    }
    return k * stretch + Math.max(0, Math.min(stretch - run, centre - (run >> 1)));
  });
  return new Int32Array(runs * run).map((_, k) => firsts[Math.floor(k / run)] + (k % run));
}
