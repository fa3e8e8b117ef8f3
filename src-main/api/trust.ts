/** Verdicts, intervals and the analyses behind them, for the window. */
import { basename } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../solvers/errors';
import { MAX_SEED } from '../../solvers/random';
import { MOST_SUGGESTED } from '../../solvers/trust/trust';
import * as reports from '../analysis-report';
import { region } from '../display/region';
import type { Tile } from '../display/tile';
import type { EntryReading } from '../display/trust-tile';
import { writersFor } from '../formats/write';
import { withJob } from '../jobs/job';
import type { Item } from '../project/project';
import { intervalLevel } from '../project/trust-schema';
import { saveTable } from '../share/figure-file';
import { FILE_TYPES } from '../share/file-types';
import { Analyses, type Case } from '../workspace/analyses';
import { type HandlersOf, none, onMask, onRun } from './calls';
import { safeStem } from './dialogs';
import { maskView } from './masks';
import type { Session } from './session';
import { askTarget } from './targets';
import type { LabelledTile } from './tiles';

/** What a run was given, or what a run on this mask would be. */
const subject = z.union([onRun, onMask]);
const onSubject = z.object({ subject });
const atRank = onSubject.extend({ rank: z.int().min(1) });
const someEntries = onRun.extend({ count: z.int().min(1).max(MOST_SUGGESTED) });

const layer = z.discriminatedUnion('type', [
  z.object({ type: z.literal('gaps') }),
  z.object({ type: z.literal('width'), level: intervalLevel }),
  z.object({ type: z.literal('levels') }),
  z.object({ type: z.literal('draw'), seed: z.int().min(0).max(MAX_SEED) }),
  z.object({ type: z.enum(['standing', 'spread', 'first', 'second', 'tieBreak']) }),
]);

export const TRUST_CALLS = {
  trustDetails: onRun,
  trustGaps: onSubject,
  trustRank: onSubject,
  trustUniqueness: atRank,
  trustTieBreak: atRank,
  stopAnalysis: none,
  trustTile: onSubject.extend({ layer, region }),
  trustEntry: onRun.extend({ level: intervalLevel, region }),
  trustSuggestions: someEntries,
  exportSuggestions: someEntries,
  exportTieBreak: atRank,
};

export type TrustSubject = z.infer<typeof subject>;
export type TrustLayer = z.infer<typeof layer>;

/** An analysis that was stopped answers nothing. An export answers the name of the file, unless it was cancelled. */
export interface TrustAnswers {
  trustDetails: reports.DetailsReport | undefined;
  trustGaps: reports.GapsReport | undefined;
  trustRank: reports.RankReport | undefined;
  trustUniqueness: reports.UniquenessReport | undefined;
  trustTieBreak: reports.TieBreakReport | undefined;
  trustTile: LabelledTile | undefined;
  trustEntry: EntryReading[];
  trustSuggestions: reports.NamedEntry[];
  exportSuggestions: string | undefined;
  exportTieBreak: string | undefined;
}

export interface TrustView {
  /** How far the analysis under way is, from 0 to 1. */
  progress?: number;
}

export class Trust {
  private readonly analyses: Analyses;

  constructor(private readonly session: Session) {
    this.analyses = new Analyses(() => session.workspace.changed(false));
    session.workspace.onClose.add(() => this.analyses.clear());
  }

  get view(): TrustView {
    return { progress: this.analyses.progress };
  }

  handlers(): HandlersOf<typeof TRUST_CALLS, TrustAnswers> {
    const { analyses, session } = this;
    const { workspace, tiles } = session;
    const suggestions = async ({
      count,
      ...call
    }: z.infer<typeof someEntries>): Promise<reports.NamedEntry[]> => {
      const [item, run] = workspace.runOf(call);
      const job = await analyses.holding(item, run);
      return reports.namedEntries(item.dataset, await job.call('suggest', count));
    };
    return {
      trustDetails(call) {
        const [{ dataset }, { outcome }] = workspace.runOf(call);
        return outcome?.trust && reports.detailsReport(dataset, outcome.trust);
      },
      trustGaps: async (call) => {
        const [{ dataset }, studied] = await this.caseOf(call.subject);
        const structure = await analyses.structure(studied);
        return structure && reports.gapsReport(dataset, structure);
      },
      trustRank: async (call) => {
        const [{ dataset }, studied] = await this.caseOf(call.subject);
        const lowRank = await analyses.lowRank(studied);
        return lowRank && reports.rankReport(dataset, lowRank);
      },
      trustUniqueness: async (call) => {
        const [, studied] = await this.caseOf(call.subject);
        const alternatives = await analyses.alternatives(studied, call.rank);
        return alternatives && reports.uniquenessReport(alternatives.found);
      },
      trustTieBreak: async (call) => {
        const [{ dataset }, studied] = await this.caseOf(call.subject);
        const tieBreak = await analyses.tieBreak(studied, call.rank);
        return tieBreak && reports.tieBreakReport(dataset, tieBreak);
      },
      stopAnalysis: () => analyses.stop(),
      trustTile: async (call) => {
        const [item, studied] = await this.caseOf(call.subject);
        const tile = await this.draw(item, studied, call);
        return tile && tiles.labelled(item, tile);
      },
      async trustEntry({ level, region: at, ...call }) {
        const [item, run] = workspace.runOf(call);
        return (await analyses.holding(item, run)).call('readErrors', tiles.sceneOf(item), level, at);
      },
      trustSuggestions: suggestions,
      async exportSuggestions(call) {
        const { dataset } = workspace.item(call.item);
        const table = reports.entryTable(dataset, await suggestions(call), 'expected error');
        const name = `${safeStem(dataset.name)}-to-measure.csv`;
        const path = await askTarget(
          session,
          'Export the entries to measure',
          [FILE_TYPES.csv],
          name,
          dataset,
        );
        if (path) await saveTable(path, table);
        return path && basename(path);
      },
      exportTieBreak: async (call) => {
        const [{ dataset }, studied] = await this.caseOf(call.subject);
        const { result } = (await analyses.tieBreak(studied, call.rank)) ?? {};
        const types = writersFor({ dataset })
          .filter(({ extensions }) => !extensions.includes(''))
          .map(({ name, extensions }) => ({ name, extensions }));
        const name = `${safeStem(dataset.name)}-by-convention.${types[0].extensions[0]}`;
        const path = result && (await askTarget(session, 'Export with ties broken', types, name, dataset));
        const { hidden } = studied.known;
        if (path)
          await withJob((job) =>
            job.call('writeResult', path, { dataset, result, hidden, output: 'filled' }),
          );
        return path && basename(path);
      },
    };
  }

  private async caseOf(chosen: TrustSubject): Promise<[Item, Case]> {
    const { workspace } = this.session;
    if ('run' in chosen) {
      const [item, { id, mask, outcome }] = workspace.runOf(chosen);
      const known = { data: item.dataset.data, hidden: mask?.hidden };
      return [item, this.analyses.caseOf(`${item.id} ${id}`, known, outcome?.trust?.exact && outcome.result)];
    }
    const [item, mask] = workspace.maskOf(chosen);
    const key = `${item.id} ${mask.id} ${maskView(workspace, item, mask).revision}`;
    const hiddenFor = async (): Promise<Case['known']['hidden']> =>
      (await workspace.masks.forRun(item, mask)).mask?.hidden;
    return [
      item,
      this.analyses.find(key) ??
        this.analyses.caseOf(key, { data: item.dataset.data, hidden: await hiddenFor() }),
    ];
  }

  /** Nothing, if the layer belongs to an analysis that has not been made. */
  private async draw(
    item: Item,
    studied: Case,
    call: z.infer<typeof TRUST_CALLS.trustTile>,
  ): Promise<Tile | undefined> {
    const { workspace, tiles } = this.session;
    const { layer: chosen, region: at } = call;
    const scene = tiles.sceneOf(item, { hidden: studied.known.hidden });
    if (chosen.type === 'gaps') return workspace.viewer.call('gapsTile', scene, at);
    if (chosen.type === 'width' || chosen.type === 'levels' || chosen.type === 'draw') {
      if (!('run' in call.subject)) throw new InputError('Only a run has errors to show.');
      const job = await this.analyses.holding(...workspace.runOf(call.subject));
      return job.call('errorTile', scene, chosen, at);
    }
    const { alternatives, tieBreak } = studied;
    if (!alternatives) return undefined;
    if (chosen.type === 'standing' || chosen.type === 'spread') {
      return workspace.viewer.call(
        'uniquenessTile',
        scene,
        alternatives.found,
        alternatives.units,
        chosen.type,
        at,
      );
    }
    const result =
      chosen.type === 'tieBreak' ? tieBreak?.result : alternatives.pair.at(chosen.type === 'first' ? 0 : 1);
    return result && workspace.viewer.call('renderTile', { ...scene, run: { result, output: 'filled' } }, at);
  }
}
