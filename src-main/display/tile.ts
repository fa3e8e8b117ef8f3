/** The part of an array that a pane shows, as pixels: no more than the screen has. */
import type { Data, Hidden, SparseData } from '../../solvers/problem/data';
import type { MaskRole } from '../../solvers/problem/masks';
import type { Output, Result } from '../../solvers/problem/result';
import {
  type Legend,
  legendOf,
  paintClasses,
  paintPicture,
  paintRamp,
  type Pixels,
  type Scale,
} from './colours';
import type { Look } from './look';
import type { Region } from './region';
import { type Field, Sampler } from './sample';
import { dataLegend, type Survey, surveySlice } from './survey';

export type { Region };

/** Numbers drawn in place of the data: errors, differences, interval widths, classes. */
export interface Overlay {
  values: Field;
  /** Subtracted from the values. A `size` ramp then shows how large the difference is. */
  minus?: Field;
  /** Leaves the other entries clear. `missing` is hidden or absent. */
  where?: 'missing' | 'hidden' | 'known';
  /** The value of the entries that `where` leaves out, if they should not be clear. */
  elsewhere?: number;
  scale: Scale;
  /** For each column of a table, the amount that counts as 1 on the ramp. */
  units?: ArrayLike<number>;
}

/** What to draw of a dataset. With nothing given, its values as they were imported. */
export interface Layers {
  hidden?: Hidden;
  /** Repair masks that apply as well. */
  covered?: Hidden[];
  /** Hidden entries are tinted in this role's colour, rather than left out. */
  tint?: MaskRole;
  run?: { result: Result; output: Output };
  overlay?: Overlay;
}

export interface Scene extends Layers {
  data: Data;
  survey: Survey;
  look: Look;
}

export interface Tile extends Region {
  /** Transparent where there is no value. */
  rgba: Pixels;
  /** For each cell: 0 if it is known, 1 if the file lacks it, 2 if the mask hides it, 3 if a further one does. */
  marks: Uint8Array;
  /** The numbers themselves, when they are few enough to print: one for each cell, or three for colour. */
  values?: Float64Array;
  /** For colours other than the dataset's own. */
  legend?: Legend;
}

export const [KNOWN, ABSENT, HIDDEN, COVERED] = [0, 1, 2, 3];
const MOST_PRINTED = 20_000;
/** Like `--mask` and `--repair` in the theme. The blue is paler, to stand out from a heat map's. */
const TINTS = { test: [255, 45, 120], repair: [125, 225, 255] };

export function renderTile(scene: Scene, region: Region): Tile {
  const { data, look, run, tint, overlay } = scene;
  const sampler = new Sampler(data, look.paint === 'colour', region);
  if (data.layout === 'sparse' && region.rowStep * region.colStep > 1 && !run && !overlay)
    return densityTile(scene, data, sampler, region);
  const isPhoto = data.layout === 'dense' && data.values instanceof Uint8Array && look.paint !== 'heat';
  if (isPhoto && !run && !overlay && !region.stretch && sampler.length > MOST_PRINTED)
    return photoTile(scene, sampler, region);

  const states = statesOf(scene, sampler);
  const values = overlay
    ? overlayValues(overlay, sampler, states)
    : shownValues(scene, sampler, states, region);
  const { channels } = sampler;
  const marks = channels === 1 ? states : strongest(states, new Uint8Array(states.length / channels));
  const byColumn = (value: (col: number) => number): number[] =>
    Array.from({ length: region.width }, (_, j) => value(region.left + j * region.colStep));

  const survey = region.stretch ? surveySlice(data, look, region) : scene.survey;
  const ownLegend = region.stretch ? dataLegend(look, survey) : undefined;
  let rgba: Pixels;
  if (overlay) {
    const { scale, units } = overlay;
    const cells = channels === 1 ? values : mergeChannels(values, scale);
    const ends = (end: number): number[] => byColumn((col) => end * (units?.[col] ?? 1));
    rgba =
      scale.type === 'classes'
        ? paintClasses(cells, scale)
        : paintRamp(cells, scale.type, ends(scale.low), ends(scale.high));
  } else if (look.paint === 'heat') {
    const ends = (given: Float64Array): number[] => byColumn((col) => given[given.length > 1 ? col : 0]);
    rgba = paintRamp(values, 'heat', ends(survey.lows), ends(survey.highs));
  } else rgba = paintPicture(values, channels, survey.lows[0], survey.highs[0]);

  if (tint) tintMasked(rgba, marks, tint);
  const printed = values.length <= MOST_PRINTED ? values : undefined;
  return { ...region, rgba, marks, values: printed, legend: overlay ? legendOf(overlay.scale) : ownLegend };
}

/** The mark of each value. */
export function statesOf({ data: { values }, hidden, covered = [] }: Scene, { places }: Sampler): Uint8Array {
  const states = new Uint8Array(places.length);
  for (let at = 0; at < places.length; at++) {
    const place = places[at];
    if (place < 0 || Number.isNaN(values[place])) states[at] = ABSENT;
    else if (hidden?.[place]) states[at] = HIDDEN;
  }
  for (const further of covered) {
    for (let at = 0; at < places.length; at++)
      if (states[at] !== ABSENT && further[places[at]]) states[at] = COVERED;
  }
  return states;
}

function shownValues(
  { data, run, tint }: Scene,
  sampler: Sampler,
  states: Uint8Array,
  region: Region,
): Float64Array {
  const values = run ? sampler.read(run.result) : new Float64Array(sampler.length).fill(NaN);
  const isThinned = data.layout === 'sparse' && region.rowStep * region.colStep > 1;
  if (run?.output === 'estimate' || isThinned) return values;
  const { places } = sampler;
  for (let at = 0; at < values.length; at++) {
    if (states[at] === KNOWN || (tint && states[at] !== ABSENT)) values[at] = data.values[places[at]];
  }
  return values;
}

function overlayValues(overlay: Overlay, sampler: Sampler, states: Uint8Array): Float64Array {
  const { minus, where, scale } = overlay;
  const values = sampler.read(overlay.values);
  const other = minus && sampler.read(minus);
  const wanted = { known: [KNOWN], hidden: [HIDDEN], missing: [ABSENT, HIDDEN, COVERED] };
  const isDrawn = [KNOWN, ABSENT, HIDDEN, COVERED].map((state) => !where || wanted[where].includes(state));
  for (let at = 0; at < values.length; at++) {
    if (!isDrawn[states[at]]) values[at] = overlay.elsewhere ?? NaN;
    else if (other)
      values[at] = scale.type === 'size' ? Math.abs(values[at] - other[at]) : values[at] - other[at];
  }
  return values;
}

/** A pixel's mark is the highest of its channels'. */
function strongest(states: Uint8Array, marks: Uint8Array): Uint8Array {
  for (let cell = 0; cell < marks.length; cell++)
    marks[cell] = Math.max(states[3 * cell], states[3 * cell + 1], states[3 * cell + 2]);
  return marks;
}

/** A pixel's value is the mean of its channels, or its highest class. */
function mergeChannels(values: Float64Array, { type }: Scale): Float64Array {
  const cells = new Float64Array(values.length / 3);
  for (let cell = 0; cell < cells.length; cell++) {
    let [sum, count, highest] = [0, 0, -1];
    for (let at = 3 * cell; at < 3 * cell + 3; at++) {
      if (Number.isNaN(values[at])) continue;
      sum += values[at];
      count++;
      highest = Math.max(highest, values[at]);
    }
    cells[cell] = type === 'classes' ? highest : sum / count;
  }
  return cells;
}

function blend(rgba: Pixels, cell: number, colour: number[], strength: number): void {
  for (let c = 0; c < 3; c++) rgba[4 * cell + c] += strength * (colour[c] - rgba[4 * cell + c]);
}

/** A short cut for a large tile of an 8-bit picture, whose samples are already the screen's. */
function photoTile(
  { data: { values }, hidden, covered = [], tint }: Scene,
  { rowParts, colParts, channels, length }: Sampler,
  region: Region,
): Tile {
  const marks = new Uint8Array(length / channels);
  const rgba = new Uint8ClampedArray(4 * marks.length).fill(255);
  const masks = hidden ? [hidden, ...covered] : covered;
  const next = channels === 1 ? 0 : 1;
  for (let i = 0, cell = 0; i < rowParts.length; i++) {
    for (let k = 0; k < colParts.length; k += channels, cell++) {
      let shown = 0;
      for (let c = 0; c < 3; c++) {
        const place = (rowParts[i] + colParts[k + c * next]) | 0;
        let state = KNOWN;
        for (let m = 0; m < masks.length; m++)
          if (masks[m][place]) state = masks[m] === hidden ? HIDDEN : COVERED;
        if (state > marks[cell]) marks[cell] = state;
        if (state === KNOWN || tint) shown++;
        rgba[4 * cell + c] = state === KNOWN || tint ? values[place] : 0;
      }
      if (shown === 0) rgba[4 * cell + 3] = 0;
    }
  }
  if (tint) tintMasked(rgba, marks, tint);
  return { ...region, rgba, marks };
}

function tintMasked(rgba: Pixels, marks: Uint8Array, role: MaskRole): void {
  for (let cell = 0; cell < marks.length; cell++) {
    if (marks[cell] >= HIDDEN) blend(rgba, cell, TINTS[marks[cell] === COVERED ? 'repair' : role], 0.75);
  }
}

/** Where one pixel stands for many cells of a sparse matrix: how many of them are known. */
function densityTile(scene: Scene, data: SparseData, sampler: Sampler, region: Region): Tile {
  const { hidden, covered = [], tint } = scene;
  const [counts, masked] = [new Float64Array(sampler.length), new Float64Array(sampler.length)];
  sampler.eachEntry(data, (cell, place) => {
    const isHidden = hidden?.[place] === 1 || covered.some((further) => further[place]);
    if (isHidden) masked[cell]++;
    if (!isHidden || tint) counts[cell]++;
  });
  const most = counts.reduce((a, b) => Math.max(a, b), 2);
  const everyColumn = (end: number): number[] => Array<number>(region.width).fill(end);
  const logs = counts.map((count) => (count > 0 ? Math.log(count) : NaN));
  const rgba = paintRamp(logs, 'heat', everyColumn(0), everyColumn(Math.log(most)));
  masked.forEach((count, cell) => {
    if (tint && count > 0) blend(rgba, cell, TINTS[tint], (0.9 * count) / counts[cell]);
  });
  const title = `Entries in each ${region.rowStep} × ${region.colStep} block, log scale`;
  const marks = Uint8Array.from(counts, (count) => (count > 0 ? KNOWN : ABSENT));
  return { ...region, rgba, marks, legend: legendOf({ type: 'heat', title, low: 1, high: most }) };
}
