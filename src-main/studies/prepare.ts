/** From what the user chose to a study that can be run, for the window and the command alike. */
import { randomUUID } from 'node:crypto';
import { isDeepStrictEqual } from 'node:util';
import { InputError } from '../../solvers/errors';
import { findStudy, planStudy } from '../../solvers/studies/list';
import type { Given } from '../../solvers/studies/parameters';
import type { Done, Inputs } from '../../solvers/studies/study';
import type { Dataset } from '../formats/dataset';
import type { Job } from '../jobs/job';
import type { Item } from '../project/project';
import type { Study } from '../project/study-schema';
import { VERSION } from '../version';

export interface Order extends Pick<Study, 'uses' | 'text'> {
  study: string;
  params: Given;
  seed: number;
}

export interface Prepared {
  study: Study;
  inputs: Inputs;
  /** The keys of the units that are still to do. */
  left: string[];
}

export function orderOf({ setup: { study, params, seed }, uses, text }: Study): Order {
  return { study, params, seed, uses, text };
}

/** The datasets of an order, or else its study's example. */
export async function datasetsOf(job: Job, { study, uses }: Order, items: Item[]): Promise<Dataset[]> {
  const { id, takes } = findStudy(study);
  if (uses.length === 0) return takes ? job.call('exampleDatasets', takes.example) : [];
  if (!takes || takes.what === 'text') throw new InputError(`The study ${id} takes no dataset.`);
  if (takes.what === 'dataset' && uses.length > 1) throw new InputError(`The study ${id} takes one dataset.`);
  return uses.map(({ item, unusable, masks }) => {
    const dataset = items.find((candidate) => candidate.id === item)?.dataset;
    if (!dataset) throw new InputError('A dataset that this study ran on is no longer part of the project.');
    const { kind, values } = dataset.data;
    if (takes.kinds && !takes.kinds.includes(kind))
      throw new InputError(
        `The study ${id} cannot run on ${dataset.name}, because it is ${kind === 'ratings' ? kind : `a ${kind}`}.`,
      );
    if (
      [unusable, ...masks.map(({ hidden }) => hidden)].some((mask) => mask && mask.length !== values.length)
    )
      throw new InputError(`A mask of this study does not fit ${dataset.name}.`);
    return dataset;
  });
}

export function sourcesOf({ uses }: Order, datasets: Dataset[]): Inputs['sources'] {
  return datasets.map(({ name, data }, k) => ({
    name,
    data,
    unusable: uses.at(k)?.unusable,
    masks: uses.at(k)?.masks ?? [],
  }));
}

/** Whatever units `earlier` did on the same inputs, with the same release, are kept. */
export async function prepareStudy(
  job: Job,
  order: Order,
  items: Item[],
  earlier?: Study,
): Promise<Prepared> {
  const { params, seed, uses, text } = order;
  const { id, name, takes } = findStudy(order.study);
  const sources = sourcesOf(order, await datasetsOf(job, order, items));
  const bytes = takes?.what === 'text' ? (text?.bytes ?? (await job.call('readText'))) : undefined;
  const infos = sources.map(({ name: label, data, masks }) => ({
    name: label,
    kind: data.kind,
    masks: masks.map((mask) => mask.name),
  }));
  const setup = { study: id, params, seed, sources: infos };
  const keys = new Set(planStudy(setup).units.keys());
  const total = keys.size;
  const done =
    earlier && hasSameInputs(earlier, order) ? earlier.done.filter(({ key }) => keys.delete(key)) : [];
  return {
    study: {
      id: earlier?.id ?? randomUUID(),
      name: earlier?.name ?? name,
      version: VERSION,
      setup,
      uses,
      text,
      total,
      done,
    },
    inputs: { sources, text: bytes && new TextDecoder().decode(bytes.slice()) },
    left: [...keys],
  };
}

export function withResults(study: Study, more: Done[]): Study {
  return { ...study, done: [...study.done, ...more] };
}

function hasSameInputs(earlier: Study, order: Order): boolean {
  const inputsOf = ({ study, uses, text }: Order): unknown => [
    study,
    text?.bytes,
    uses.map(({ item, unusable, masks }) => [item, unusable, masks.map(({ hidden }) => hidden)]),
  ];
  return earlier.version === VERSION && isDeepStrictEqual(inputsOf(orderOf(earlier)), inputsOf(order));
}
