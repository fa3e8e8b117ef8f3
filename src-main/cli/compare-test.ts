/** The data that `lacuna compare` works on, with what is hidden from the methods and what they are scored on. */
import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { COMPARISON_SHARE } from '../../solvers/compare/suitable';
import { InputError } from '../../solvers/errors';
import { flip, flipsFor } from '../../solvers/problem/masks';
import { sharedArray, sharedCopy } from '../../solvers/shared-array';
import type { MaskFit, Polarity } from '../formats/mask-file';
import type { Job } from '../jobs/job';
import type { Item, Mask } from '../project/project';
import type { Conditions } from '../workspace/run-maker';
import { type ReadingFlags, readOptionsOf } from './reading';

export interface TestFlags extends ReadingFlags {
  hide?: number;
  mask?: string;
  maskMissing?: Polarity;
  maskFit?: MaskFit;
  maskVariable?: string;
  truth?: string;
  truthPart?: string;
  seed: number;
}

export async function readTest(
  job: Job,
  path: string,
  flags: TestFlags,
): Promise<{ item: Item; conditions: Conditions }> {
  const reading = readOptionsOf(flags);
  const dataset = await job.call('readDataset', path, reading);
  const { data } = dataset;
  const nothing = (): Uint8Array => sharedArray(Uint8Array, data.values.length);
  const masks: Mask[] = [];
  let mask: Mask | undefined;

  if (flags.mask) {
    const hidden = await job.call(
      'readMask',
      flags.mask,
      data,
      flags.maskMissing,
      flags.maskFit,
      flags.maskVariable,
    );
    const role = (flags.hide ?? flags.truth) ? 'repair' : 'test';
    if (role === 'test' && !hidden.some((mark, place) => mark && !Number.isNaN(data.values[place])))
      throw new InputError(
        'The mask hides no known entry, so there is nothing to score; add --hide or --truth.',
      );
    masks.push((mask = { id: randomUUID(), name: basename(flags.mask), role, hidden }));
  }
  const share = flags.hide ?? ((flags.mask ?? flags.truth) ? undefined : COMPARISON_SHARE);
  if (share !== undefined) {
    const repairs = mask?.hidden;
    const places = flipsFor(data, repairs ?? nothing(), { type: 'random', share, seed: flags.seed });
    if (places.length === 0)
      throw new InputError('That share of the known entries is none at all; hide more.');
    const test: Mask = {
      id: randomUUID(),
      name: 'Random test',
      role: 'test',
      hidden: flip(nothing(), places),
    };
    masks.push(test);
    mask = repairs ? { ...test, hidden: flip(sharedCopy(repairs), places), scored: test.hidden } : test;
  }
  if (masks.length === 0) masks.push({ id: randomUUID(), name: 'Mask 1', role: 'test', hidden: nothing() });

  // The flags about the data's columns and codes hold for the truth too.
  const { missing, columnMissing, keep, roles, header, decimal, duplicates } = reading;
  const ofTruth = { missing, columnMissing, keep, roles, header, decimal, duplicates, part: flags.truthPart };
  const truth = flags.truth
    ? { name: basename(flags.truth), ...(await job.call('attachedTruth', flags.truth, dataset, ofTruth)) }
    : undefined;
  if (truth?.leftOut)
    console.error(`Not scored, for an id that the data lacks: ${truth.leftOut} of the true values.`);
  const weights = dataset.weights && { name: 'Weight column', values: dataset.weights };
  const activeMask = masks[masks.length - 1].id;
  return {
    item: { id: randomUUID(), dataset, masks, activeMask, runs: [], weights, truth },
    conditions: { mask, weights, truth: truth?.name },
  };
}
