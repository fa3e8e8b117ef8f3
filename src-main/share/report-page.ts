/** A project as one web page, which needs no other file and runs no script. */
import { InputError } from '../../solvers/errors';
import type { Figure, Table } from '../../solvers/figure';
import type { Params } from '../../solvers/methods/parameters';
import { eachPresent, entryCount } from '../../solvers/problem/data';
import { countHidden } from '../../solvers/problem/masks';
import { findStudy } from '../../solvers/studies/list';
import { counted } from '../counted';
import type { Survey } from '../display/survey';
import { numberColumnNames } from '../formats/tables/source';
import type { Item, Mask } from '../project/project';
import type { Run } from '../project/run';
import type { Study } from '../project/study-schema';
import { warningsOf } from '../report';
import { findingsOf, reportOf } from '../studies/report';
import { VERSION } from '../version';
import { drawFigure } from './figure-svg';
import { type Content, type Markup, tag } from './markup';
import { curvesOf, pathOf, resultGrids } from './report-figures';
import { REPORT_STYLE } from './report-style';
import type { ScoreTable } from './score-table';
import { cellText, tableHtml } from './table-text';

export interface ItemReport {
  item: Item;
  survey: Survey;
  scores: ScoreTable;
}

export interface ReportContents {
  title: string;
  notes: string;
  items: ItemReport[];
  studies: Study[];
}

const POLICY = "default-src 'none'; style-src 'unsafe-inline'; img-src data:";
const FIGURE_WIDTH = 790;
const MOST_COLUMNS_LISTED = 40;

const whole = (count: number): string => count.toLocaleString('en');
const note = (text: string | undefined): Content => text && tag('p', { class: 'note' }, text);
const muted = (...content: Content[]): Markup => tag('p', { class: 'muted' }, content);
const list = (lines: string[]): Content =>
  lines.length > 0 &&
  tag(
    'ul',
    {},
    lines.map((line) => tag('li', {}, line)),
  );
const figure = (drawn: Figure): Markup => tag('figure', {}, drawFigure(drawn, { width: FIGURE_WIDTH }));
const table = (cells: Table): Markup => tag('div', { class: 'scroll' }, tableHtml(cells));

function facts(pairs: [string, string | undefined][]): Markup {
  return tag(
    'dl',
    {},
    pairs.map(([name, value]) => value && [tag('dt', {}, name), tag('dd', {}, value)]),
  );
}

function describeParams(params: Params): string {
  const shown = (value: unknown): string =>
    typeof value === 'number' ? String(Number(value.toPrecision(4))) : String(value);
  return Object.entries(params)
    .filter(([, value]) => value !== null && value !== '')
    .map(([name, value]) => `${name} = ${shown(value)}`)
    .join(', ');
}

function describeMask({ name, role, hidden, scored }: Mask): string {
  const [all, tested] = [hidden, scored ?? hidden].map(countHidden);
  if (role === 'repair') return `${name}: repairs ${whole(all)} values`;
  return `${name}: hides ${whole(tested)} values as a test${scored ? `, and ${whole(all - tested)} more are repaired` : ''}`;
}

function runSection(run: Run): Content {
  const { name, settings, mask, weights, truth, imported, notes, version, outcome } = run;
  if (!outcome) return undefined;
  const { chosen, trust, stop, iterations, seconds, trustSeconds = 0 } = outcome;
  const verdict = trust?.verdict;
  const made: [string, string | undefined][] = [
    [
      'Method',
      chosen && chosen.method !== settings.method
        ? `${settings.method}, which chose ${chosen.method}`
        : settings.method,
    ],
    ['Why', chosen?.reason],
    ['Parameters', describeParams({ ...(chosen?.params ?? settings.params), ...settings.until })],
    ['Settings', `scaling ${settings.scale}, seed ${settings.seed}, Lacuna ${version}`],
    [
      'Ending',
      `${stop.replace('-', ' ')} after ${counted(iterations, 'iteration')} and ${(seconds - trustSeconds).toFixed(2)} s${run.sharedCores ? ', on shared cores' : ''}`,
    ],
  ];
  return tag(
    'article',
    {},
    tag('h4', {}, name, verdict && [' · ', tag('span', { class: verdict.level }, verdict.level)]),
    note(notes),
    list([...new Set([...(verdict?.reasons ?? []), ...(verdict?.advice ?? []), ...warningsOf(outcome)])]),
    facts([
      ...(imported === undefined ? made : [['Imported from', imported] as [string, string]]),
      ['Mask', mask && describeMask(mask)],
      ['Weights', weights?.name],
      ['Scored against', truth],
    ]),
  );
}

function gapsByColumn({ dataset: { data, source } }: Item): Content {
  if (source.type !== 'table' || data.shape[1] > MOST_COLUMNS_LISTED) return undefined;
  const known = new Array<number>(data.shape[1]).fill(0);
  eachPresent(data, (_value, _row, col) => known[col]++);
  const rows = numberColumnNames(source).map((name, col) => [name, known[col], data.shape[0] - known[col]]);
  return table({ columns: ['Column', 'Known', 'Missing'], rows });
}

function itemSection({ item, survey, scores }: ItemReport): Markup {
  const { dataset, runs, regression } = item;
  const { kind, shape } = dataset.data;
  const absent = entryCount(shape) - survey.present;
  const curves = curvesOf(runs);
  const grids = resultGrids(item, survey);
  const fit = regression?.fit;
  return tag(
    'section',
    {},
    tag('h2', {}, dataset.name),
    muted(
      `${kind[0].toUpperCase()}${kind.slice(1)} of ${shape.map(whole).join(' × ')}: ${whole(survey.present)} values, ${absent > 0 ? whole(absent) : 'none'} missing.`,
    ),
    gapsByColumn(item),
    grids.map((grid) => tag('figure', {}, grid)),
    grids.length > 0 && shape.length > 2 && kind !== 'picture' && muted('The first slice is shown.'),
    scores.table.rows.length > 0 && [tag('h3', {}, 'Scores'), table(scores.table), facts(scores.definitions)],
    curves && [tag('h3', {}, 'Convergence'), figure(curves)],
    runs.length > 0 && [tag('h3', {}, 'Runs'), runs.map(runSection)],
    fit && [
      tag('h3', {}, 'Regression'),
      tag('p', {}, `Rank ${fit.rank} at λ = ${cellText(fit.lambda)}, from ${whole(fit.count)} measurements.`),
      list(fit.warnings),
      fit.path.length > 1 && figure(pathOf(fit)),
    ],
  );
}

function studyBody(study: Study): Content {
  const { params, seed, sources } = study.setup;
  const report = reportOf(study);
  return [
    muted(findStudy(study.setup.study).question),
    tag('p', {}, findingsOf(study, report)),
    report.exhibits.map((exhibit) =>
      tag(
        'figure',
        {},
        'figure' in exhibit ? drawFigure(exhibit.figure, { width: FIGURE_WIDTH }) : table(exhibit.table),
        tag('figcaption', {}, exhibit.caption),
      ),
    ),
    facts([
      ['Data', sources.map(({ name }) => name).join(', ')],
      ['Parameters', describeParams(params)],
      ['Settings', `seed ${seed}, Lacuna ${study.version}`],
    ]),
  ];
}

/** A study that this version cannot read does not spoil the rest of the report. */
function studySection(study: Study): Markup {
  const section = (body: Content): Markup => tag('section', {}, tag('h2', {}, study.name), body);
  try {
    return section(studyBody(study));
  } catch (error) {
    if (error instanceof InputError) return section(muted(error.message));
    throw error;
  }
}

export function reportPage({ title, notes, items, studies }: ReportContents): string {
  const head = tag(
    'head',
    {},
    tag('meta', { charset: 'utf-8' }),
    tag('meta', { 'http-equiv': 'Content-Security-Policy', content: POLICY }),
    tag('meta', { name: 'viewport', content: 'width=device-width' }),
    tag('title', {}, title),
    tag('style', {}, { source: REPORT_STYLE }),
  );
  const day = new Date().toLocaleDateString('en-GB', { dateStyle: 'long' });
  const main = [
    tag('h1', {}, title),
    muted(`Written by Lacuna ${VERSION} on ${day}.`),
    note(notes),
    items.map(itemSection),
    studies.map(studySection),
  ];
  return `<!doctype html>\n${tag('html', { lang: 'en' }, head, tag('body', {}, tag('main', {}, main))).source}\n`;
}
