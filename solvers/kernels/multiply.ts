import { at, blend, get, REAL, set, VECTOR } from './simd';
import { multiplyTile, TILE_COLS, TILE_ROWS } from './tile';

const DEPTH: i32 = 256;
const PANEL_STEP: usize = 3 * VECTOR;

/** Lays `count` lines side by side, so that a tile reads memory in order; pads to `width` with 0. */
function pack(
  target: usize,
  source: usize,
  count: i32,
  width: i32,
  depth: i32,
  across: i32,
  along: i32,
): void {
  const end = at(target, width * depth);
  const step = <usize>along * REAL;
  if (count === TILE_COLS && across === 1) {
    for (; target < end; target += PANEL_STEP, source += step) {
      v128.store(target, v128.load(source));
      v128.store(target, v128.load(source, 16), 16);
      v128.store(target, v128.load(source, 32), 32);
    }
    return;
  }
  const targetStep = <usize>width * REAL;
  if (count < width) for (let p = target; p < end; p += REAL) store<real>(p, 0);
  let j = 0;
  for (; j + 3 <= count; j += 3) {
    let from = at(source, j * across);
    for (let to = at(target, j); to < end; to += targetStep, from += step) {
      store<real>(to, load<real>(from));
      store<real>(to, get(from, across), sizeof<real>());
      store<real>(to, get(from, 2 * across), 2 * sizeof<real>());
    }
  }
  for (; j < count; j++) {
    for (let p = 0; p < depth; p++) set(target, p * width + j, get(source, j * across + p * along));
  }
}

/**
 * One block of C = alpha·A·B + beta·C. Chunks run over column blocks, then row blocks, then slices of
 * the inner dimension; slice s goes to its own copy of C, `rows` rows further down for each s.
 */
export function multiply(
  chunk: i32,
  scratch: usize,
  rows: i32,
  cols: i32,
  inner: i32,
  blockRows: i32,
  blockCols: i32,
  blockInner: i32,
  a: usize,
  aRowStride: i32,
  aColStride: i32,
  b: usize,
  bRowStride: i32,
  bColStride: i32,
  c: usize,
  cRowStride: i32,
  alpha: real,
  beta: real,
  upperOnly: bool,
): void {
  const across = (cols + blockCols - 1) / blockCols;
  const down = (rows + blockRows - 1) / blockRows;
  const slice = chunk / (across * down);
  const left = (chunk % across) * blockCols;
  const top = ((chunk / across) % down) * blockRows;
  const right = min(left + blockCols, cols);
  const bottom = min(top + blockRows, upperOnly ? min(right, rows) : rows);
  const first = slice * blockInner;
  const last = min(first + blockInner, inner);
  if (top >= bottom) return;
  c = at(c, slice * rows * cRowStride);

  const edge = scratch;
  const aPanel = scratch + 256;
  const bPanels = at(aPanel, 4 * DEPTH);
  const aStep = <usize>TILE_ROWS * REAL;
  const cStep = <usize>cRowStride * REAL;
  for (let p = first; p < last; p += DEPTH) {
    const depth = min(DEPTH, last - p);
    const keep: real = p === first ? beta : 1;
    for (let j = left; j < right; j += TILE_COLS) {
      const source = at(b, p * bRowStride + j * bColStride);
      const count = min(TILE_COLS, right - j);
      pack(at(bPanels, (j - left) * depth), source, count, TILE_COLS, depth, bColStride, bRowStride);
    }
    for (let i = top; i < bottom; i += TILE_ROWS) {
      const height = min(TILE_ROWS, bottom - i);
      const source = at(a, i * aRowStride + p * aColStride);
      pack(aPanel, source, height, TILE_ROWS, depth, aRowStride, aColStride);
      for (let j = left; j < right; j += TILE_COLS) {
        if (upperOnly && j + TILE_COLS <= i) continue;
        const bPanel = at(bPanels, (j - left) * depth);
        const target = at(c, i * cRowStride + j);
        const width = min(TILE_COLS, right - j);
        if (height === TILE_ROWS && width === TILE_COLS) {
          multiplyTile(depth, aPanel, aStep, bPanel, PANEL_STEP, target, cStep, alpha, keep);
          continue;
        }
        multiplyTile(depth, aPanel, aStep, bPanel, PANEL_STEP, edge, PANEL_STEP, 1, 0);
        for (let r = 0; r < height; r++) {
          blend(at(target, r * cRowStride), at(edge, r * TILE_COLS), width, alpha, keep);
        }
      }
    }
  }
}
