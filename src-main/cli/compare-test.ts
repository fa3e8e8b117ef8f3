/** The data that `lacuna compare` works on, with what is hidden from the methods and what they are scored on. */
import { randomUUID } from 'node:crypto';
import { basename } from 'node:path';
import { COMPARISON_SHARE } from '../../solvers/compare/suitable';
import { InputError } from '../../solvers/errors';
import type { Hidden } from '../../solvers/problem/data';
import type { MaskRole } from '../../solvers/problem/masks';
import { sharedArray } from '../../solvers/shared-array';
import type { MaskFit, Polarity } from '../formats/mask-file';
import type { Job } from '../jobs/job';
import type { Item, Mask } from '../project/project';
import { MaskEditor } from '../workspace/mask-editor';
import type { Conditions } from '../workspace/run-maker';
import { UndoList } from '../workspace/undo';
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
  const weights = dataset.weights && { name: 'Weight column', values: dataset.weights };
  const item: Item = { id: randomUUID(), dataset, masks: [], activeMask: '', runs: [], weights };
  const editor = new MaskEditor(() => job, new UndoList());
  const addMask = (
    name: string,
    role: MaskRole,
    hidden: Hidden = sharedArray(Uint8Array, data.values.length),
  ): Mask => {
    const mask = { id: randomUUID(), name, role, hidden };
    item.masks.push(mask);
    item.activeMask = mask.id;
    return mask;
  };

  let chosen: Mask | undefined;
  if (flags.mask) {
    const { maskMissing, maskFit, maskVariable } = flags;
    const hidden = await job.call('readMask', flags.mask, data, maskMissing, maskFit, maskVariable);
    chosen = addMask(basename(flags.mask), (flags.hide ?? flags.truth) ? 'repair' : 'test', hidden);
    await editor.recount(chosen);
  }
  const share = flags.hide ?? ((flags.mask ?? flags.truth) ? undefined : COMPARISON_SHARE);
  if (share !== undefined) {
    chosen = addMask('Random test', 'test');
    await editor.apply(item, chosen, { type: 'random', share, seed: flags.seed });
  }
  const { mask, scored } = await editor.forRun(item, chosen ?? addMask('Mask 1', 'test'));
  if (!flags.truth && !scored?.some((mark, place) => mark && !Number.isNaN(data.values[place])))
    throw new InputError(
      'No known entry is hidden, so there is nothing to score; use a larger --hide, or --truth.',
    );

  // The flags about the data's columns and codes hold for the truth too.
  const { missing, columnMissing, keep, roles, header, decimal, duplicates } = reading;
  const ofTruth = { missing, columnMissing, keep, roles, header, decimal, duplicates, part: flags.truthPart };
  const truth = flags.truth
    ? { name: basename(flags.truth), ...(await job.call('attachedTruth', flags.truth, dataset, ofTruth)) }
    : undefined;
  if (truth?.leftOut)
    console.error(`Not scored, for an id that the data lacks: ${truth.leftOut} of the true values.`);
  return { item: { ...item, truth }, conditions: { mask, weights, truth: truth?.name } };
}
