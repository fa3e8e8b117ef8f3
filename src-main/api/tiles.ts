/** Looking at data: tiles for the panes, and the details of a picked row. */
import { z } from 'zod';
import { OUTPUTS } from '../../solvers/problem/result';
import { type AxisLabels, labelsIn } from '../display/labels';
import { lookOf } from '../display/look';
import type { RowRanking } from '../display/probe';
import { region, type Region } from '../display/region';
import type { Layers, Scene, Tile } from '../display/tile';
import { labelsOf } from '../formats/labels';
import type { Item } from '../project/project';
import { find } from '../workspace/lists';
import { type HandlersOf, id, onItem } from './calls';
import type { Session } from './session';

const layer = z.discriminatedUnion('type', [
  z.object({ type: z.literal('original') }),
  z.object({ type: z.literal('mask'), mask: id, tint: z.boolean() }),
  z.object({ type: z.literal('maskImport') }),
  z.object({ type: z.literal('input'), run: id }),
  z.object({ type: z.literal('result'), run: id, output: z.enum(OUTPUTS) }),
]);

export const TILE_CALLS = {
  tile: onItem.extend({ layer, region }),
  rankRow: onItem.extend({ row: z.int().min(0), run: id.optional() }),
  findRow: onItem.extend({ text: z.string().max(200) }),
};

export type Layer = z.infer<typeof layer>;
export type LabelledTile = Tile & { labels?: AxisLabels };

export interface TileAnswers {
  /** Absent for a run that has no preview yet. */
  tile: LabelledTile | undefined;
  rankRow: RowRanking & { name: string; names: Record<number, string> };
  /** The row with this id or number, or else the first whose id contains the text. */
  findRow: number | undefined;
}

const MOST_RANKED = 10;

export class Tiles {
  constructor(private readonly session: Session) {}

  handlers(): HandlersOf<typeof TILE_CALLS, TileAnswers> {
    const { workspace } = this.session;
    return {
      tile: (call) => {
        const item = workspace.item(call.item);
        const layers = this.layersOf(item, call.layer);
        return layers && this.render(item, call.region, layers);
      },
      async rankRow(call) {
        const { dataset, runs } = workspace.item(call.item);
        if (call.row >= dataset.data.shape[0]) throw new Error('The data has no such row.');
        const run = call.run === undefined ? undefined : find(runs, call.run);
        const [result, hidden] = [run?.outcome?.result, run?.mask?.hidden];
        const ranking = await workspace.viewer.call(
          'rankRow',
          dataset.data,
          call.row,
          MOST_RANKED,
          result,
          hidden,
        );
        const { rowIds, colIds } = labelsOf(dataset);
        const names = [...ranking.known, ...ranking.predicted].map(({ col }) => [col, colIds[col]] as const);
        return { ...ranking, name: rowIds[call.row], names: Object.fromEntries(names) };
      },
      findRow({ item, text }) {
        const { data, source } = workspace.item(item).dataset;
        const ids = source.type === 'triplets' ? source.rowIds : undefined;
        const texts = source.type === 'table' ? source.columns.filter((column) => column !== null) : [];
        const wanted = text.trim().toLowerCase();
        const number = /^[\d,]+$/.test(wanted) ? Number(wanted.replaceAll(',', '')) : NaN;
        if (!ids && number >= 1 && number <= data.shape[0]) return number - 1;
        const tests = [(name: string) => name === wanted, (name: string) => name.includes(wanted)];
        for (const test of tests) {
          for (const names of ids ? [ids] : texts) {
            const row = names.findIndex((name) => test(name.toLowerCase()));
            if (row >= 0) return row;
          }
        }
        return undefined;
      },
    };
  }

  sceneOf(item: Item, layers: Layers = {}): Scene {
    const { dataset } = item;
    return {
      data: dataset.data,
      survey: this.session.workspace.surveyOf(item),
      look: lookOf(dataset),
      ...layers,
    };
  }

  async render(item: Item, at: Region, layers: Layers): Promise<LabelledTile> {
    const tile = await this.session.workspace.viewer.call('renderTile', this.sceneOf(item, layers), at);
    return this.labelled(item, tile, layers.run?.result.levels);
  }

  labelled({ dataset }: Item, tile: Tile, levels?: Int32Array[]): LabelledTile {
    return { ...tile, labels: labelsIn(dataset, tile, levels) };
  }

  /** Absent while there is nothing to draw. */
  layersOf(item: Item, chosen: Layer): Layers | undefined {
    const { workspace, imports } = this.session;
    if (chosen.type === 'original') return {};
    if (chosen.type === 'maskImport') {
      const { preview } = imports.mask;
      return preview?.item === item ? { hidden: preview.hidden, tint: 'repair' } : undefined;
    }
    if (chosen.type === 'mask') {
      const mask = find(item.masks, chosen.mask);
      const covered = workspace.masks.joining(item, mask).map(({ hidden }) => hidden);
      return { hidden: mask.hidden, covered, tint: chosen.tint ? mask.role : undefined };
    }
    const run = find(item.runs, chosen.run);
    const hidden = run.mask?.hidden;
    if (chosen.type === 'input') return { hidden };
    const result = workspace.runner.latest(run)?.result;
    return result && { hidden, run: { result, output: chosen.output } };
  }
}
