/** The part of an array that a pane shows, as pixels: no more than the screen has. */
import { interpolateViridis } from 'd3-scale-chromatic';
import { type Data, entryCount, type Hidden } from '../../solvers/problem/data';
import { type Output, predictGrid, type Result } from '../../solvers/problem/result';
import type { Look } from './look';
import type { Survey } from './survey';

/** Every `rowStep`th row from `top`, `height` of them, and likewise the columns. */
export interface Region {
  top: number;
  left: number;
  height: number;
  width: number;
  rowStep: number;
  colStep: number;
  /** An index into all the axes after the second, colour apart. */
  slice: number;
}

export interface Scene {
  data: Data;
  survey: Survey;
  look: Look;
  hidden?: Hidden;
  /** Hidden entries are tinted, rather than left out. */
  tint?: boolean;
  run?: { result: Result; output: Output };
}

export interface Tile extends Region {
  /** Transparent where there is no value. */
  rgba: Uint8ClampedArray<ArrayBuffer>;
  /** For each cell: 0 if it is known, 1 if the file lacks it, 2 if a mask hides it. */
  marks: Uint8Array;
  /** The numbers themselves, when they are few enough to print. */
  values?: Float64Array;
}

const [KNOWN, ABSENT, HIDDEN] = [0, 1, 2];
const MOST_PRINTED = 20_000;
const TINT = [255, 45, 120];
const HEAT = Array.from({ length: 256 }, (_, level) =>
  parseInt(interpolateViridis(level / 255).slice(1), 16),
);

export function renderTile(scene: Scene, region: Region): Tile {
  const { data, look, run, tint } = scene;
  const { top, left, height, width, rowStep, colStep, slice } = region;
  const depth = entryCount(data.shape.slice(2));
  const channels = look.paint === 'colour' ? 3 : 1;
  const rows = new Int32Array(height).map((_, i) => top + i * rowStep);
  const cols = new Int32Array(width * channels).map(
    (_, k) =>
      (left + Math.floor(k / channels) * colStep) * depth + ((k % channels) * depth) / channels + slice,
  );
  const values = run
    ? predictGrid(run.result, { rows, cols })
    : new Float64Array(rows.length * cols.length).fill(NaN);
  const marks = new Uint8Array(height * width).fill(ABSENT);

  const take = (at: number, cell: number, place: number): void => {
    if (Number.isNaN(data.values[place])) return;
    marks[cell] = scene.hidden?.[place] ? HIDDEN : KNOWN;
    if (marks[cell] === KNOWN ? run?.output !== 'estimate' : tint) values[at] = data.values[place];
  };
  if (data.layout === 'dense') {
    const rowLength = data.shape[1] * depth;
    for (let i = 0, at = 0; i < height; i++) {
      for (let k = 0; k < cols.length; k++, at++)
        take(at, (at / channels) | 0, rows[i] * rowLength + cols[k]);
    }
  } else if (!run || rowStep * colStep === 1) {
    // Zoomed out, a cell shows any entry that falls in it, or nearly all would look empty.
    for (let place = 0; place < data.values.length; place++) {
      const i = Math.floor((data.rows[place] - top) / rowStep);
      const j = Math.floor((data.cols[place] - left) / colStep);
      if (i >= 0 && i < height && j >= 0 && j < width) take(i * width + j, i * width + j, place);
    }
  }

  const rgba =
    look.paint === 'heat'
      ? paintHeat(values, cols, scene.survey)
      : paintPicture(values, channels, scene.survey);
  if (tint) {
    marks.forEach((mark, cell) => {
      if (mark !== HIDDEN) return;
      for (let c = 0; c < 3; c++) rgba[4 * cell + c] = 0.3 * rgba[4 * cell + c] + 0.7 * TINT[c];
    });
  }
  return {
    ...region,
    rgba,
    marks,
    values: channels === 1 && values.length <= MOST_PRINTED ? values : undefined,
  };
}

function paintPicture(
  values: Float64Array,
  channels: number,
  { lows: [low], highs: [high] }: Survey,
): Tile['rgba'] {
  const rgba = new Uint8ClampedArray((4 * values.length) / channels);
  const next = channels === 1 ? 0 : 1;
  for (let from = 0, to = 0; from < values.length; from += channels, to += 4) {
    for (let c = 0; c < 3; c++) rgba[to + c] = ((values[from + c * next] - low) * 255) / (high - low || 1);
    rgba[to + 3] = Number.isNaN(values[from]) ? 0 : 255;
  }
  return rgba;
}

function paintHeat(values: Float64Array, cols: Int32Array, { lows, highs }: Survey): Tile['rgba'] {
  const rgba = new Uint8ClampedArray(4 * values.length);
  for (let at = 0; at < values.length; at++) {
    if (Number.isNaN(values[at])) continue;
    const group = lows.length > 1 ? cols[at % cols.length] : 0;
    const share =
      highs[group] > lows[group] ? (values[at] - lows[group]) / (highs[group] - lows[group]) : 0.5;
    const colour = HEAT[Math.round(255 * Math.max(0, Math.min(1, share)))];
    rgba[4 * at] = colour >> 16;
    rgba[4 * at + 1] = (colour >> 8) & 255;
    rgba[4 * at + 2] = colour & 255;
    rgba[4 * at + 3] = 255;
  }
  return rgba;
}
