/** Tiles of a run at some iteration, of its error, and of its difference from another run. */
import type { SparseData } from '../../solvers/problem/data';
import type { Model, Output } from '../../solvers/problem/result';
import type { Layers, Overlay } from '../display/tile';
import type { Item } from '../project/project';
import { maskedTest, type Run, testedBy } from '../project/run';
import { find } from '../workspace/lists';
import type { Argument } from './contract';
import type { Session } from './session';
import type { LabelledTile } from './tiles';

const deviations = new WeakMap<Run, Float64Array>();
const sparseErrors = new WeakMap<Model, Promise<SparseData>>();

export async function runTile(
  { workspace, tiles, runs }: Session,
  { output, iteration, minus, region, ...ids }: Argument<'runTile'>,
): Promise<LabelledTile | undefined> {
  const [item, run] = workspace.runOf(ids);
  const result = workspace.runner.resultAt(run, iteration);
  if (!result) return undefined;
  if (!minus) return tiles.render(item, region, { hidden: run.mask?.hidden, run: { result, output } });

  const { data } = item.dataset;
  const other = minus.run === undefined ? undefined : find(item.runs, minus.run);
  const { hidden, title, ...against } = other ? differenceOf(run, other, output) : errorOf(item, run, output);
  const subtracted = other ? workspace.runner.resultAt(other, minus.iteration) : against.minus;
  if (!subtracted) return undefined;
  const isTable = data.kind === 'table';
  if (isTable && !deviations.has(run))
    deviations.set(run, await workspace.viewer.call('columnDeviations', maskedTest(data, run)));
  // In a colour picture, errors of opposite sign would cancel.
  const type = data.kind === 'picture' && !other ? 'size' : 'signed';
  const { limit } = minus;
  const overlay: Overlay = {
    values: result,
    minus: subtracted,
    where: against.where,
    elsewhere: isTable || data.kind === 'ratings' ? undefined : 0,
    units: deviations.get(run),
    scale: {
      type,
      title: isTable ? `${title}, in deviations` : title,
      low: type === 'size' ? 0 : -limit,
      high: limit,
    },
  };
  if (data.layout === 'dense' || other) return tiles.render(item, region, { hidden, overlay });

  // Zoomed out, a cell stands for some entry within it, so the guess must be taken at that very entry.
  const values =
    sparseErrors.get(result.model) ??
    runs.maker.inputOf(item, run).then((input) => workspace.viewer.call('errorEntries', result, input));
  sparseErrors.set(result.model, values);
  return tiles.render(item, region, { hidden, overlay: { values: await values, scale: overlay.scale } });
}

type Against = Pick<Layers, 'hidden'> & Pick<Overlay, 'minus' | 'where'> & { title: string };

/** Values under a repair mask are bad, so nothing is measured against them. */
function errorOf({ dataset: { data }, truth }: Item, run: Run, output: Output): Against {
  const hidden = run.mask?.hidden;
  const isWhole = output === 'estimate';
  if (truth && truth.name === run.truth)
    return { title: 'Error', hidden, minus: truth.data, where: isWhole ? undefined : 'missing' };
  const tested = testedBy(run.mask);
  if (!tested) return { title: 'Misfit', hidden, minus: data, where: 'known' };
  return {
    title: 'Error',
    hidden: tested,
    minus: data,
    where: isWhole && tested === hidden ? undefined : 'hidden',
  };
}

/** Filled results can differ only where one of them had to guess. */
function differenceOf(run: Run, other: Run, output: Output): Against {
  const [first, second] = [run, other].map(({ mask }) => mask?.hidden);
  return { title: 'Difference', hidden: first ?? second, where: output === 'filled' ? 'missing' : undefined };
}
