/** A saved study's findings, figures and tables: for the window, and as files. */
import { join } from 'node:path';
import { InputError } from '../../solvers/errors';
import type { Cell } from '../../solvers/figure';
import { planStudy } from '../../solvers/studies/list';
import type { Exhibit, Report } from '../../solvers/studies/study';
import { saveFile } from '../formats/files';
import type { Study } from '../project/study-schema';
import { saveFigure, saveTable } from '../share/figure-file';
import { figureSvg } from '../share/figure-svg';
import { cellText } from '../share/table-text';

export type Results = Pick<Study, 'setup' | 'done' | 'total'>;

export type ExhibitView = Pick<Exhibit, 'name' | 'caption'> & {
  /** The keys of `Exhibit.runs`. */
  links: string[];
  extensions: string[];
} & ({ svg: string } | { title?: string; columns: string[]; rows: CellView[][] });

export interface CellView {
  text: string;
  bold: boolean;
  numeric: boolean;
}

export interface ReportView {
  findings: string;
  exhibits: ExhibitView[];
}

/** The width of a page, in CSS pixels. */
const FILE_SIZE = { width: 720 };

export function reportOf({ setup, done }: Pick<Study, 'setup' | 'done'>): Report {
  const { report } = planStudy(setup, done);
  try {
    return report();
  } catch (error) {
    // Results come from a project file, whose schema cannot know which fields each unit should have.
    if (!(error instanceof TypeError || error instanceof RangeError)) throw error;
    throw new InputError('The saved results do not fit this study. Remove it, and run it again.', {
      cause: error,
    });
  }
}

/** The findings, saying so if they rest on part of the work. */
export function findingsOf({ done, total }: Results, { findings }: Report): string {
  return done.length < total
    ? `From ${done.length} of ${total} pieces of work: ${findings || 'nothing to say yet.'}`
    : findings;
}

function extensionsOf(exhibit: Exhibit): string[] {
  if ('table' in exhibit) return ['csv', 'tex'];
  return exhibit.figure.panels.every((panel) => 'pixels' in panel) ? ['png', 'svg'] : ['png', 'svg', 'csv'];
}

export function viewReport(results: Results, width: number): ReportView {
  const { findings, exhibits } = reportOf(results);
  const cellView = (cell: Cell): CellView => ({
    text: cellText(cell),
    bold: typeof cell === 'object' && cell.bold === true,
    numeric: typeof (typeof cell === 'object' ? cell.value : cell) === 'number',
  });
  return {
    findings,
    exhibits: exhibits.map((exhibit) => ({
      name: exhibit.name,
      caption: exhibit.caption,
      links: Object.keys(exhibit.runs ?? {}),
      extensions: extensionsOf(exhibit),
      ...('figure' in exhibit
        ? { svg: figureSvg(exhibit.figure, { width, theme: 'window' }) }
        : { ...exhibit.table, rows: exhibit.table.rows.map((row) => row.map(cellView)) }),
    })),
  };
}

export function exhibitOf(results: Results, name: string): Exhibit {
  const exhibit = reportOf(results).exhibits.find((candidate) => candidate.name === name);
  if (!exhibit) throw new InputError('The study no longer has that figure.');
  return exhibit;
}

export async function saveExhibit(path: string, exhibit: Exhibit): Promise<void> {
  await ('figure' in exhibit ? saveFigure(path, exhibit.figure, FILE_SIZE) : saveTable(path, exhibit.table));
}

/** The files that `saveReport` writes. */
export function filesOf(results: Results, folder: string): { path: string; exhibit?: Exhibit }[] {
  const stem = join(folder, results.setup.study.toLowerCase());
  return [
    { path: `${stem}.txt` },
    ...reportOf(results).exhibits.flatMap((exhibit) =>
      extensionsOf(exhibit).map((extension) => ({ path: `${stem}-${exhibit.name}.${extension}`, exhibit })),
    ),
  ];
}

export async function saveReport(results: Results, folder: string): Promise<void> {
  const report = reportOf(results);
  const { study, params, seed, sources } = results.setup;
  const settings = [
    `seed ${seed}`,
    ...Object.entries(params).map((entry) => entry.join('=')),
    ...sources.map(({ name }) => `on ${name}`),
  ];
  const paragraphs = [
    `${study}: ${settings.join('; ')}`,
    findingsOf(results, report),
    ...report.exhibits.map(({ name, caption }) => `${name}: ${caption}`),
  ];
  for (const { path, exhibit } of filesOf(results, folder))
    await (exhibit ? saveExhibit(path, exhibit) : saveFile(path, `${paragraphs.join('\n\n')}\n`));
}
