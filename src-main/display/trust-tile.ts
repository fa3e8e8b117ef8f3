/** The maps of the Trust view. Each colours the gaps, over a faint grey copy of the known data. */
import { matrixShape, placesWhere, type Positions } from '../../solvers/problem/data';
import type { Result } from '../../solvers/problem/result';
import { noScaling } from '../../solvers/problem/scaling';
import { Random } from '../../solvers/random';
import { pick, sampleGaps } from '../../solvers/trust/gaps';
import { type Plight, PLIGHTS } from '../../solvers/trust/support';
import { rangesAt, standingsAt, type Uniqueness } from '../../solvers/trust/uniqueness';
import type { Variants } from '../../solvers/trust/variants';
import { type Level, LEVELS } from '../../solvers/trust/verdict';
import type { Classes } from './colours';
import type { Region } from './region';
import { Sampler } from './sample';
import { ABSENT, KNOWN, type Overlay, renderTile, type Scene, statesOf, type Tile } from './tile';

export type ErrorLayer =
  { type: 'width'; level: number } | { type: 'levels' } | { type: 'draw'; seed: number };

/** One for each channel of a cell. */
export interface EntryReading {
  value: number;
  /** Absent for a known entry. */
  gap?: { lower: number; upper: number; level: Level; plight: Plight };
}

const [GREEN, AMBER, RED, PURPLE, BLUE] = ['#2aa57c', '#e9b02c', '#dc4a3d', '#9b5de5', '#3f7fe8'];
const classes = (colours: Record<string, string>): Classes => ({
  type: 'classes',
  classes: Object.entries(colours).map(([name, colour]) => ({ name, colour })),
});
/** Up to here a dense map is worked out once, so that panning costs nothing. */
const MOST_KEPT = 1_000_000;

/** A value for each of some gaps. */
type OfGaps = (gaps: Positions) => ArrayLike<number>;

/** `field` is asked about gaps only. It may instead be an array with a number for every entry. */
function overData(
  scene: Scene,
  field: OfGaps | Float32Array,
  look: Pick<Overlay, 'scale' | 'units'>,
  region: Region,
): Tile {
  const { data } = scene;
  const [, width] = matrixShape(data.shape);
  const sampler = new Sampler(data, scene.look.paint === 'colour', region);
  const states = statesOf(scene, sampler);
  const values = (at: Positions): Float64Array => {
    if (data.kind === 'table' && data.layout === 'dense') findSkippedGaps(scene, region, at, states);
    const cells = placesWhere(states.length, (cell) => states[cell] !== KNOWN);
    const gaps = pick(at, cells);
    const found =
      typeof field === 'function'
        ? field(gaps)
        : Float32Array.from(gaps.rows, (row, e) => field[row * width + gaps.cols[e]]);
    const all = new Float64Array(states.length).fill(NaN);
    cells.forEach((cell, e) => (all[cell] = found[e]));
    return all;
  };
  const tile = renderTile({ ...scene, overlay: { ...look, values } }, region);
  const { rgba: beneath } = renderTile(scene, region);
  const { rgba } = tile;
  const isGrid = data.kind === 'table' || data.kind === 'ratings';
  for (let at = 0; at < rgba.length; at += 4) {
    if (rgba[at + 3] > 0) continue;
    // A picture's pane has a chequer behind it, so there the grey is solid.
    const grey = 0.3 * beneath[at] + 0.6 * beneath[at + 1] + 0.1 * beneath[at + 2];
    rgba.fill(isGrid ? grey : 70 + 0.45 * grey, at, at + 3);
    rgba[at + 3] = beneath[at + 3] * (isGrid ? 0.2 : 1);
  }
  return tile;
}

/** From afar a cell stands for several rows. If any has a gap, the cell moves there, or rare gaps would vanish. */
function findSkippedGaps(
  { data, hidden }: Scene,
  { rowStep }: Region,
  at: Positions,
  states: Uint8Array,
): void {
  const [height, width] = data.shape;
  for (let cell = 0; cell < states.length; cell++) {
    const end = Math.min(height, at.rows[cell] + rowStep);
    for (let row = at.rows[cell] + 1; row < end && states[cell] === KNOWN; row++) {
      const place = row * width + at.cols[cell];
      if (hidden?.[place] === 1 || Number.isNaN(data.values[place]))
        [at.rows[cell], states[cell]] = [row, ABSENT];
    }
  }
}

export function gapsTile(scene: Scene, region: Region): Tile {
  // From afar, a sparse matrix shows more by its density.
  if (scene.data.layout === 'sparse' && region.rowStep * region.colStep > 1) return renderTile(scene, region);
  return overData(
    scene,
    ({ rows }) => new Uint8Array(rows.length),
    { scale: classes({ Gap: BLUE }) },
    region,
  );
}

/** `units` are those of the matrix view. */
export function uniquenessTile(
  scene: Scene,
  found: Uniqueness,
  units: Float64Array,
  layer: 'standing' | 'spread',
  region: Region,
): Tile {
  if (layer === 'standing') {
    const scale = classes({ Determined: GREEN, Ambiguous: AMBER, 'Free here': PURPLE, 'Always free': RED });
    return overData(scene, (at) => standingsAt(found, at), { scale }, region);
  }
  const isTable = scene.data.kind === 'table';
  const values = (at: Positions): Float64Array =>
    rangesAt(found.fits, at).map((range, e) => range * units[at.cols[e] % units.length]);
  const high = Math.max(1, found.tolerance) * (isTable ? 1 : units[0]);
  const title = isTable ? 'Range, in column deviations' : 'Range over the fits';
  const scale = { type: 'size', title, low: 0, high } as const;
  return overData(scene, values, { units: isTable ? units : undefined, scale }, region);
}

type Prepared = { result: Result } | ({ field: OfGaps | Float32Array } & Pick<Overlay, 'scale' | 'units'>);

/** The maps of one run's errors. */
export class ErrorMaps {
  private kept?: { key: string } & Prepared;

  constructor(readonly variants: Variants) {}

  tile(scene: Scene, layer: ErrorLayer, region: Region): Tile {
    const key = JSON.stringify(layer);
    if (this.kept?.key !== key) this.kept = { key, ...this.prepare(layer) };
    const { kept } = this;
    if ('result' in kept)
      return renderTile({ ...scene, run: { result: kept.result, output: 'filled' } }, region);
    return overData(scene, kept.field, { scale: kept.scale, units: kept.units }, region);
  }

  /** Of a region's first cell. */
  read({ data, look }: Scene, level: number, region: Region): EntryReading[] {
    const { variants } = this;
    let readings: EntryReading[] = [];
    new Sampler(data, look.paint === 'colour', { ...region, height: 1, width: 1 }).read((at) => {
      const [lower, upper] = (['lower', 'upper'] as const).map((type) =>
        variants.values({ type, level }, at),
      );
      const [isGap, levels] = [variants.overGaps(at, ({ rows }) => rows.map(() => 1)), variants.levels(at)];
      const plights = variants.overGaps(at, (_, estimates) => estimates.plights);
      readings = Array.from(variants.values(undefined, at), (value, e) => ({
        value,
        gap: isGap[e]
          ? { lower: lower[e], upper: upper[e], level: LEVELS[levels[e]], plight: PLIGHTS[plights[e]] }
          : undefined,
      }));
      return lower;
    });
    return readings;
  }

  private prepare(layer: ErrorLayer): Prepared {
    const { variants } = this;
    const { problem, scaling } = variants.uncertainty.setting;
    const { shape, kind, layout } = problem;
    if (layer.type === 'draw') {
      if (layout === 'sparse') throw new Error('A draw of sparse data is too large to show.');
      const model = { type: 'dense', shape, values: variants.values(layer) } as const;
      return { result: { model, scaling: noScaling(), finishing: { round: false } } };
    }
    const fieldOf = (valuesAt: (at?: Positions) => Float32Array): OfGaps | Float32Array =>
      layout === 'dense' && problem.values.length <= MOST_KEPT ? valuesAt() : valuesAt;
    if (layer.type === 'levels') {
      const scale = classes({ Reliable: GREEN, Doubtful: AMBER, Unreliable: RED });
      return { field: fieldOf((at) => variants.levels(at)), scale };
    }
    const units = kind === 'table' ? scaling.scales.map((scale) => scale || 1) : undefined;
    const sample = sampleGaps(problem, 5000, new Random(0, 'sample'));
    const widths = variants
      .halfWidths(layer.level, sample)
      .map((width, e) => width / (units?.[sample.cols[e]] ?? 1));
    const high = widths.sort().at(Math.floor(0.98 * widths.length)) ?? 1;
    const title = `${Math.round(100 * layer.level)}% interval${units ? ', in deviations' : ''}: ±`;
    const field = fieldOf((at) => variants.halfWidths(layer.level, at));
    return { field, units, scale: { type: 'size', title, low: 0, high } };
  }
}
