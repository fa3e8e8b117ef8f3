/** Takes the values under repair masks out of a dataset, and out of everything that was computed from them. */
import { randomUUID } from 'node:crypto';
import { type Data, entriesAt, entryCount, type Hidden, placesWhere } from '../../solvers/problem/data';
import { findPlaces } from '../../solvers/problem/lookup';
import type { Dataset } from '../formats/dataset';
import { opaqueLevel } from '../formats/pictures/picture';
import type { Item, Mask, Truth, Weights } from '../project/project';
import { repairedBy, type Run } from '../project/run';

/** Every value under a repair mask, whether the mask is still there or only a run remembers it. */
export function repairedIn({ dataset: { data }, masks, runs }: Item): Hidden {
  const repaired = new Uint8Array(data.values.length);
  for (const mask of [...masks, ...runs.map((run) => run.mask)]) {
    const part = repairedBy(mask);
    for (let place = 0; part && place < part.length; place++)
      if (part[place] && !Number.isNaN(data.values[place])) repaired[place] = 1;
  }
  return repaired;
}

function covers(outer: Hidden | undefined, inner: Hidden): boolean {
  return outer !== undefined && inner.every((mark, place) => mark <= outer[place]);
}

function holdsAny({ data: truth }: Truth, data: Data, repaired: Hidden): boolean {
  const positions = entriesAt(
    data,
    placesWhere(repaired.length, (place) => repaired[place] === 1),
  );
  return findPlaces(truth, positions).some((place) => place >= 0 && !Number.isNaN(truth.values[place]));
}

/** Scores say something of the true values, and everything of a lone one. */
function unscored(run: Run): Run {
  if (!run.outcome || run.truth === undefined) return run;
  const { history } = run.outcome;
  const outcome = {
    ...run.outcome,
    scores: undefined,
    history: { ...history, hiddenError: history.hiddenError.map(() => NaN) },
  };
  return { ...run, truth: undefined, baselines: undefined, outcome };
}

/**
 * A run stays only if it took every one of those values as bad: otherwise it was fitted to some or scored on
 * them, and its result, scaling and curves would give them away.
 */
export function withoutRepaired(item: Item, repaired: Hidden): Item {
  const { dataset, masks } = item;
  const { data } = dataset;
  const kept = data.layout === 'sparse' && placesWhere(repaired.length, (place) => !repaired[place]);
  // Whole-number samples cannot be absent: they become 0 and stay under a mask.
  const staysMasked = data.values.BYTES_PER_ELEMENT < 4;
  const erased = <List extends Data['values']>(list: List, filler: number): List =>
    (kept
      ? list.filter((_, place) => !repaired[place])
      : list.map((value, place) => (repaired[place] ? filler : value))) as List;
  const maskOf = (mask: Mask): Mask =>
    staysMasked
      ? mask
      : { ...mask, hidden: erased(mask.hidden, 0), scored: mask.scored && erased(mask.scored, 0) };
  const weightsOf = (weights?: Weights): Weights | undefined =>
    weights && { ...weights, values: erased(weights.values, 1) };

  const truth = item.truth && !holdsAny(item.truth, data, repaired) ? item.truth : undefined;
  const runs = item.runs
    .filter((run) => !run.imported && covers(repairedBy(run.mask), repaired))
    .map((run) => (truth && run.truth === truth.name ? run : unscored(run)))
    .map((run) => ({ ...run, mask: run.mask && maskOf(run.mask), weights: weightsOf(run.weights) }));
  const cover: Mask[] =
    staysMasked &&
    !covers(repairedIn({ ...item, masks: masks.filter(({ apart }) => !apart), runs: [] }), repaired)
      ? [{ id: randomUUID(), name: 'Left out of this copy', role: 'repair', hidden: repaired }]
      : [];
  return {
    id: item.id,
    dataset: {
      ...dataset,
      data: kept
        ? { ...data, ...entriesAt(data, kept) }
        : ({ ...data, values: erased(data.values, staysMasked ? 0 : NaN) } as Data),
      source: withOpaque(dataset, repaired),
      weights: dataset.weights && erased(dataset.weights, 1),
    },
    masks: [...masks.map(maskOf), ...cover],
    activeMask: item.activeMask,
    runs,
    weights: weightsOf(item.weights),
    truth,
  };
}

/** A picture can be drawn wholly in its transparency. */
function withOpaque({ data, source }: Dataset, repaired: Hidden): Dataset['source'] {
  if (source.type !== 'picture' || !source.alpha) return source;
  const values = source.alpha.values.slice();
  const [perPixel, frames] = [data.shape, source.alpha.shape].map((shape) => entryCount(shape.slice(2)));
  const opaque = opaqueLevel(values);
  repaired.forEach((mark, place) => {
    if (mark) values[Math.floor(place / perPixel) * frames + (place % frames)] = opaque;
  });
  return { ...source, alpha: { ...source.alpha, values } };
}
