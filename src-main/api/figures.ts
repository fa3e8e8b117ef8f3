/** Exporting charts, tables, grids of pictures and the report. */
import { basename } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../solvers/errors';
import { OUTPUTS } from '../../solvers/problem/result';
import { axes } from '../display/region';
import { saveFile } from '../formats/files';
import { type Job, withJob } from '../jobs/job';
import type { Item } from '../project/project';
import { captionOf } from '../share/captions';
import { chart } from '../share/figure-schema';
import { FILE_TYPES } from '../share/file-types';
import type { GridCell, Preview } from '../share/grid';
import type { ReportContents } from '../share/report-page';
import { type ScoreTable, scoreTable } from '../share/score-table';
import { tableCsv, tableLatex } from '../share/table-text';
import { testKeyOf } from '../workspace/baselines';
import { find } from '../workspace/lists';
import { type HandlersOf, id, onItem } from './calls';
import { safeStem } from './dialogs';
import type { Session } from './session';
import { askTarget } from './targets';

const side = z.number().min(120).max(4000);
const onChart = z.object({ chart, width: side, height: side });

/** `leftOut` names columns. */
const onTable = onItem.extend({ leftOut: z.array(z.string()) });

const onGrid = onItem.extend({
  cells: z
    .array(z.object({ show: z.enum(['original', 'input', ...OUTPUTS]), run: id }))
    .min(1)
    .max(60),
  scores: z.boolean(),
  layout: z.object({
    columns: z.int().min(1),
    axes,
    slice: z.int().min(0),
    zoom: z.int().min(1).max(64),
    inset: z
      .object({
        x: z.number(),
        y: z.number(),
        magnification: z.int().min(2).max(32),
        place: z.enum(['below', 'corner']),
      })
      .optional(),
  }),
});

export const FIGURE_CALLS = {
  previewChart: onChart,
  exportChart: onChart.extend({
    extension: z.enum(['png', 'svg', 'csv']),
    dpi: z.number().min(48).max(1200),
  }),
  previewTable: onTable,
  exportTable: onTable.extend({ extension: z.enum(['csv', 'tex']) }),
  previewGrid: onGrid,
  exportGrid: onGrid.extend({ extension: z.enum(['png', 'svg']) }),
  exportReport: z.object({
    title: z.string(),
    notes: z.boolean(),
    studies: z.boolean(),
    items: z.array(id),
    extension: z.enum(['html', 'pdf']),
  }),
};

/** The name of the file written, unless the user cancelled. */
type Written = string | undefined;

export interface FigureAnswers {
  previewChart: string;
  exportChart: Written;
  previewTable: { csv: string; tex: string; offered: string[] };
  exportTable: Written;
  previewGrid: Preview;
  exportGrid: Written;
  exportReport: Written;
}

const CSS_DPI = 96;

export class Figures {
  constructor(private readonly session: Session) {}

  handlers(): HandlersOf<typeof FIGURE_CALLS, FigureAnswers> {
    const { workspace, dialogs } = this.session;
    const stemOf = (item: string): string => safeStem(workspace.item(item).dataset.name);
    return {
      previewChart: ({ chart, ...size }) => workspace.viewer.call('figureSvg', chart, size),
      exportChart: ({ chart, extension, dpi, ...size }) =>
        this.write(safeStem(chart.panels.at(0)?.y.label ?? 'chart'), extension, (job, path) =>
          job.call('saveFigure', path, chart, { ...size, scale: dpi / CSS_DPI }),
        ),
      previewTable: async ({ item, leftOut }) => {
        const { table, offered } = await this.scoresOf(workspace.item(item), leftOut);
        return { offered, csv: tableCsv(table), tex: tableLatex(table) };
      },
      exportTable: ({ item, leftOut, extension }) =>
        this.write(`${stemOf(item)}-scores`, extension, async (job, path) =>
          job.call('saveTable', path, (await this.scoresOf(workspace.item(item), leftOut)).table),
        ),
      previewGrid: (call) => workspace.viewer.call('previewGrid', this.cellsOf(call), call.layout),
      exportGrid: (call) =>
        this.write(`${stemOf(call.item)}-figure`, call.extension, (job, path) =>
          job.call('saveGrid', path, this.cellsOf(call), call.layout),
        ),
      exportReport: (call) =>
        this.write(`${safeStem(call.title)}-report`, call.extension, async (job, path) => {
          const page = await job.call('reportPage', await this.reportOf(call));
          await saveFile(path, call.extension === 'pdf' ? await dialogs.printPdf(page) : page);
        }),
    };
  }

  private async write(
    stem: string,
    extension: keyof typeof FILE_TYPES,
    save: (job: Job, path: string) => Promise<void>,
  ): Promise<Written> {
    const path = await askTarget(this.session, 'Export', [FILE_TYPES[extension]], `${stem}.${extension}`);
    if (path) await withJob((job) => save(job, path));
    return path && basename(path);
  }

  private cellsOf({ item: id, cells, scores }: z.infer<typeof onGrid>): GridCell[] {
    const { workspace, tiles } = this.session;
    const item = workspace.item(id);
    return cells.map(({ show, run: chosen }) => {
      if (show === 'original') return { title: 'Original', scene: tiles.sceneOf(item) };
      const run = find(item.runs, chosen);
      const hidden = run.mask?.hidden;
      if (show === 'input') return { title: 'Input', scene: tiles.sceneOf(item, { hidden }) };
      if (!run.outcome) throw new InputError(`${run.name} has not ended yet.`);
      const scene = tiles.sceneOf(item, { hidden, run: { result: run.outcome.result, output: show } });
      return { title: run.name, caption: scores ? captionOf(run) : undefined, scene };
    });
  }

  private async scoresOf(item: Item, leftOut?: string[]): Promise<ScoreTable> {
    const baselines = await this.session.runs.comparison.baselinesOf(item);
    return scoreTable(item, new Map(item.runs.map((run) => [run.id, testKeyOf(run)])), baselines, leftOut);
  }

  private async reportOf(call: z.infer<typeof FIGURE_CALLS.exportReport>): Promise<ReportContents> {
    const { workspace } = this.session;
    const items = call.items.map(async (id) => {
      const item = workspace.item(id);
      const runs = item.runs
        .filter(({ outcome }) => outcome)
        .map((run) => (call.notes ? run : { ...run, notes: undefined }));
      return { item: { ...item, runs }, survey: workspace.surveyOf(item), scores: await this.scoresOf(item) };
    });
    return {
      title: call.title,
      notes: call.notes ? workspace.project.notes : '',
      items: await Promise.all(items),
      studies: call.studies ? workspace.project.studies : [],
    };
  }
}
