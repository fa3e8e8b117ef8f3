import { at, copyRun } from './simd';

export function clear(_chunk: i32, _scratch: usize, target: usize, bytes: usize): void {
  memory.fill(target, 0, bytes);
}

/** Copies a rows × cols grid of runs, each of `run` neighbouring elements, between two layouts. */
export function copy(
  chunk: i32,
  _scratch: usize,
  blockRows: i32,
  rows: i32,
  cols: i32,
  run: i32,
  target: usize,
  targetRowStride: i32,
  targetColStride: i32,
  source: usize,
  sourceRowStride: i32,
  sourceColStride: i32,
): void {
  const top = chunk * blockRows;
  const bottom = min(top + blockRows, rows);
  // A few columns at a time, so that a transpose uses each cache line while it is still there.
  for (let left = 0; left < cols; left += 8) {
    const right = min(left + 8, cols);
    for (let i = top; i < bottom; i++) {
      for (let j = left; j < right; j++) {
        const to = at(target, i * targetRowStride + j * targetColStride);
        const from = at(source, i * sourceRowStride + j * sourceColStride);
        if (run === 1) store<real>(to, load<real>(from));
        else copyRun(to, from, run);
      }
    }
  }
}
