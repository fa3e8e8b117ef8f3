/** A huge picture is mended a tile at a time, which takes a fraction of the memory and stays in the cache. */
import { scopedSteps } from '../engine/engine';
import { eachGap, entryCount, isHuge } from '../problem/data';
import { partOf } from '../problem/excerpt';
import type { DenseProblem } from '../problem/problem';
import { everyEntry, type Model, range } from '../problem/result';
import { iterate, type StopReason } from './driver';
import type { Size } from './memory';
import type { Step, Steps } from './method';
import type { Params } from './parameters';

/** In pixels. A tile is solved with its rim, and a hole that swallows a square of `WIDE` needs more than that. */
const [TILE, RIM, WIDE] = [1000, 32, 16];

/** A tile's own lines are `first` up to `end`; with its rim, `from` up to `to`. */
interface Span {
  first: number;
  end: number;
  from: number;
  to: number;
}

export function suitsTiles(problem: DenseProblem): boolean {
  return isHuge(problem.shape[0] * problem.shape[1]) && !hasWideHole(problem);
}

/** What is solved at once, if there is no wide hole. */
export function sizeAtOnce({ shape, known }: Size): { entries: number; gaps: number } {
  const share = isHuge(shape[0] * shape[1]) ? (TILE + 2 * RIM) ** 2 / (shape[0] * shape[1]) : 1;
  return { entries: share * entryCount(shape), gaps: share * (entryCount(shape) - known) };
}

/** Each tile is solved until `limits` stop it, and all of them together count as one iteration. */
export function* byTiles(whole: DenseProblem, limits: Params, solve: (tile: DenseProblem) => Steps): Steps {
  const { shape } = whole;
  const depth = entryCount(shape.slice(2));
  // Until its tile's turn, a gap repeats the pixel before it.
  const values = new Float32Array(whole.values);
  eachGap(values, (place) => (values[place] = place < depth ? 0 : values[place - depth]));
  const model = (): Model => ({ type: 'dense', shape, values });
  const pause: Step = { residual: 1, interim: true, model };
  const total = { residual: 0, objective: 0, model };
  const stops: StopReason[] = [];

  function* solveTile(rows: Span, cols: Span): Steps {
    const lines = [rows, cols].map(({ from, to }) => range(to - from).map((k) => from + k));
    const { problem } = partOf(whole, [...lines, ...shape.slice(2).map(range)]);
    if (!problem.values.some(Number.isNaN)) return;
    const steps = iterate(solve(problem), limits);
    let next = steps.next();
    for (; !next.done; next = steps.next()) yield pause;
    const { stop, last } = next.value;
    const own = everyEntry(last.model(), problem.shape);
    for (let row = rows.first; row < rows.end; row++) {
      const start = ((row - rows.from) * problem.shape[1] + cols.first - cols.from) * depth;
      const line = own.subarray(start, start + (cols.end - cols.first) * depth);
      values.set(line, (row * shape[1] + cols.first) * depth);
    }
    total.residual = Math.max(total.residual, last.residual);
    total.objective += last.objective ?? 0;
    stops.push(stop);
  }

  yield pause;
  for (const rows of spansOf(shape[0]))
    for (const cols of spansOf(shape[1])) yield* scopedSteps(solveTile(rows, cols));
  // To end would be to claim convergence, so a tile that met a limit has the whole meet it too.
  do yield total;
  while (stops.some((stop) => stop !== 'converged'));
}

function spansOf(length: number): Span[] {
  const count = Math.ceil(length / TILE);
  return Array.from({ length: count }, (_, k) => {
    const [first, end] = [k, k + 1].map((edge) => Math.round((edge * length) / count));
    return { first, end, from: Math.max(0, first - RIM), to: Math.min(length, end + RIM) };
  });
}

function hasWideHole({ shape: [height, width], values }: DenseProblem): boolean {
  const depth = values.length / (height * width);
  function isSwallowed(top: number, left: number): boolean {
    for (let k = 0; k < WIDE * WIDE; k++) {
      const pixel = (top + Math.floor(k / WIDE)) * width + left + (k % WIDE);
      if (!Number.isNaN(values[pixel * depth])) return false;
    }
    return true;
  }
  for (let top = 0; top + WIDE <= height; top += WIDE)
    for (let left = 0; left + WIDE <= width; left += WIDE) if (isSwallowed(top, left)) return true;
  return false;
}
