/** The pictures and curves of a report. */
import type { Figure, Plot, Series } from '../../solvers/figure';
import type { Measure } from '../../solvers/history';
import type { Hidden } from '../../solvers/problem/data';
import type { Regression } from '../../solvers/regression/regress';
import { lookOf } from '../display/look';
import type { Survey } from '../display/survey';
import type { Layers } from '../display/tile';
import type { Item } from '../project/project';
import type { Run } from '../project/run';
import { captionOf } from './captions';
import { drawGrid, type GridCell } from './grid';
import type { Markup } from './markup';
import { repairedIn } from './without-repaired';

const MOST_POINTS = 400;
const MOST_PIXELS = 800;
const [COLUMNS, MOST_IN_GRID] = [3, 6];

function sameMarks(a: Hidden | undefined, b: Hidden | undefined): boolean {
  return a && b ? Buffer.compare(a, b) === 0 : a === b;
}

/** For each mask that was run on, the input and the results, in grids small enough for a page. */
export function resultGrids(item: Item, survey: Survey): Markup[] {
  const { dataset, runs } = item;
  const { data } = dataset;
  if (data.kind === 'table' || data.layout === 'sparse') return [];
  const cell = (title: string, layers: Layers, caption?: string): GridCell => ({
    title,
    caption,
    scene: { data, survey, look: lookOf(dataset), ...layers },
  });
  // What a repair mask covers may be what its owner does not want seen.
  const repaired = repairedIn(item);
  const original = cell(repaired.includes(1) ? 'Original, less repairs' : 'Original', { hidden: repaired });
  const firsts = runs.filter(
    (run) => run === runs.find(({ mask }) => sameMarks(mask?.hidden, run.mask?.hidden)),
  );
  const groups = firsts.map(({ mask }) => {
    const hidden = mask?.hidden;
    const results = runs
      .filter((run) => sameMarks(run.mask?.hidden, hidden))
      .map((run) =>
        cell(
          run.name,
          {
            hidden,
            run: run.outcome && {
              result: run.outcome.result,
              output: mask || survey.present < data.values.length ? 'filled' : 'estimate',
            },
          },
          captionOf(run),
        ),
      );
    return [
      ...(mask?.role === 'test' ? [original] : []),
      cell('Input', { hidden, covered: [repaired] }, mask?.name),
      ...results,
    ];
  });
  const zoom = Math.max(1, Math.floor(240 / Math.max(data.shape[0], data.shape[1])));
  return (groups.length > 0 ? groups : [[original]]).flatMap((cells) =>
    Array.from({ length: Math.ceil(cells.length / MOST_IN_GRID) }, (_, page) => {
      const part = cells.slice(page * MOST_IN_GRID, (page + 1) * MOST_IN_GRID);
      return drawGrid(
        part,
        { columns: part.length === 4 ? 2 : COLUMNS, axes: [0, 1], slice: 0, zoom },
        MOST_PIXELS,
      ).drawing;
    }),
  );
}

function curveOf({ name, colour, outcome }: Run, measure: Measure, along: 'iteration' | 'seconds'): Series[] {
  const history = outcome?.history;
  if (!history?.[measure].some((value) => value > 0)) return [];
  const { length } = history.seconds;
  const stride = Math.ceil(length / MOST_POINTS);
  const kept = Array.from({ length }, (_, k) => k).filter((k) => k % stride === 0 || k === length - 1);
  const x = kept.map((k) => (along === 'seconds' ? history.seconds[k] : k + 1));
  return [{ name, colour, x, y: kept.map((k) => history[measure][k]) }];
}

/** Errors, which all methods share, and not objectives, which differ. */
export function curvesOf(runs: Run[]): Figure | undefined {
  const plot = (measure: Measure, label: string, along: 'iteration' | 'seconds'): Plot => {
    const series = runs.flatMap((run) => curveOf(run, measure, along));
    const values = series.flatMap(({ y }) => Array.from(y).filter((value) => value > 0));
    const log =
      values.reduce((a, b) => Math.max(a, b), 0) > 30 * values.reduce((a, b) => Math.min(a, b), Infinity);
    return { x: { label: along === 'seconds' ? 'Seconds' : 'Iteration' }, y: { label, log }, series };
  };
  const panels = [
    plot('hiddenError', 'RMSE on hidden entries', 'iteration'),
    plot('hiddenError', 'RMSE on hidden entries', 'seconds'),
    plot('knownError', 'RMSE on known entries', 'iteration'),
    plot('residual', 'Stopping measure', 'iteration'),
  ].filter(({ series }) => series.some(({ x }) => x.length > 1));
  return panels.length > 0 ? { panels, columns: 2 } : undefined;
}

export function pathOf({ path, lambda }: Regression): Figure {
  const x = path.map((point) => point.lambda);
  const count = Math.min(12, Math.max(0, ...path.map(({ singularValues }) => singularValues.length)));
  const plot = (label: string, curves: number[][]): Plot => ({
    x: { label: 'Penalty λ', log: true },
    y: { label },
    series: curves.map((y) => ({ x, y, colour: 0 })),
    marks: [{ axis: 'x', at: lambda, label: 'chosen' }],
  });
  const errors = path.map(({ heldOutError }) => heldOutError ?? NaN);
  return {
    columns: 2,
    panels: [
      plot(
        'Singular values',
        Array.from({ length: count }, (_, k) => path.map(({ singularValues }) => singularValues.at(k) ?? 0)),
      ),
      ...(errors.some(Number.isFinite) ? [plot('Held-out error', [errors])] : []),
    ],
  };
}
