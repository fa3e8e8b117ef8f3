/** The maps of the Trust view. Each colours the gaps, over a faint grey copy of the known data. */
import type { Positions } from '../../solvers/problem/data';
import type { Result } from '../../solvers/problem/result';
import { noScaling } from '../../solvers/problem/scaling';
import { Random } from '../../solvers/random';
import { sampleGaps } from '../../solvers/trust/gaps';
import { type Plight, PLIGHTS } from '../../solvers/trust/support';
import { rangesAt, standingsAt, type Uniqueness } from '../../solvers/trust/uniqueness';
import type { Variants } from '../../solvers/trust/variants';
import { type Level, LEVELS } from '../../solvers/trust/verdict';
import type { Classes } from './colours';
import type { Region } from './region';
import { type Field, Sampler } from './sample';
import { KNOWN, type Overlay, renderTile, type Scene, type Tile } from './tile';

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
const FAINT = 110;
/** Up to here a dense map is worked out once, so that panning costs nothing. */
const MOST_KEPT = 30_000_000;

function overData(scene: Scene, overlay: Omit<Overlay, 'where'>, region: Region): Tile {
  const tile = renderTile({ ...scene, overlay: { ...overlay, where: 'missing' } }, region);
  const { rgba: beneath } = renderTile(scene, region);
  const { rgba, marks } = tile;
  for (let cell = 0, at = 0; cell < marks.length; cell++, at += 4) {
    if (marks[cell] !== KNOWN) continue;
    rgba.fill(0.3 * beneath[at] + 0.6 * beneath[at + 1] + 0.1 * beneath[at + 2], at, at + 3);
    rgba[at + 3] = FAINT;
  }
  return tile;
}

export function gapsTile(scene: Scene, region: Region): Tile {
  // From afar, a sparse matrix shows more by its density.
  if (scene.data.layout === 'sparse' && region.rowStep * region.colStep > 1) return renderTile(scene, region);
  const values = ({ rows }: Positions): Float64Array => new Float64Array(rows.length);
  return overData(scene, { values, scale: classes({ Gap: BLUE }) }, region);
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
    return overData(scene, { values: (at) => Float64Array.from(standingsAt(found, at)), scale }, region);
  }
  const isTable = scene.data.kind === 'table';
  const values = (at: Positions): Float64Array =>
    rangesAt(found.fits, at).map((range, e) => range * units[at.cols[e] % units.length]);
  const high = Math.max(1, found.tolerance) * (isTable ? 1 : units[0]);
  const title = isTable ? 'Range, in column deviations' : 'Range over the fits';
  return overData(
    scene,
    { values, units: isTable ? units : undefined, scale: { type: 'size', title, low: 0, high } },
    region,
  );
}

/** The maps of one run's errors. */
export class ErrorMaps {
  private kept?: { key: string; overlay?: Overlay; result?: Result };

  constructor(readonly variants: Variants) {}

  tile(scene: Scene, layer: ErrorLayer, region: Region): Tile {
    const key = JSON.stringify(layer);
    if (this.kept?.key !== key) this.kept = { key, ...this.prepare(layer) };
    const { overlay, result } = this.kept;
    return overlay
      ? overData(scene, overlay, region)
      : renderTile({ ...scene, run: result && { result, output: 'filled' } }, region);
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

  private prepare(layer: ErrorLayer): { overlay?: Overlay; result?: Result } {
    const { variants } = this;
    const { problem, scaling } = variants.uncertainty.setting;
    const { shape, kind, layout } = problem;
    if (layer.type === 'draw') {
      if (layout === 'sparse') throw new Error('A draw of sparse data is too large to show.');
      const model = { type: 'dense', shape, values: variants.values(layer) } as const;
      return { result: { model, scaling: noScaling(), finishing: { round: false } } };
    }
    const field = (valuesAt: (at?: Positions) => Float32Array): Field =>
      layout === 'dense' && problem.values.length <= MOST_KEPT
        ? valuesAt()
        : (at) => Float64Array.from(valuesAt(at));
    if (layer.type === 'levels') {
      const scale = classes({ Reliable: GREEN, Doubtful: AMBER, Unreliable: RED });
      return { overlay: { values: field((at) => variants.levels(at)), scale } };
    }
    const units = kind === 'table' ? scaling.scales.map((scale) => scale || 1) : undefined;
    const sample = sampleGaps(problem, 5000, new Random(0, 'sample'));
    const widths = variants
      .halfWidths(layer.level, sample)
      .map((width, e) => width / (units?.[sample.cols[e]] ?? 1));
    const high = widths.sort().at(Math.floor(0.98 * widths.length)) ?? 1;
    const title = units ? '± in column deviations' : '±';
    const values = field((at) => variants.halfWidths(layer.level, at));
    return { overlay: { values, units, scale: { type: 'size', title, low: 0, high } } };
  }
}
