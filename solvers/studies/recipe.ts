/** A scored run on the user's data, described so fully that the window can repeat it. */
import { InputError } from '../errors';
import type { Params } from '../methods/parameters';
import type { Data, Hidden } from '../problem/data';
import { countHidden, flip, flipsFor, joinMasks, type MaskEdit } from '../problem/masks';
import type { Scores } from '../problem/scores';
import { type Outcome, run, type RunSettings } from '../run';
import { sharedArray } from '../shared-array';
import { percent } from './numbers';
import { itemsOf } from './parameters';
import type { Inputs, SourceInfo } from './study';

export const PATTERNS = [
  'random',
  'values',
  'blocks',
  'scratches',
  'text',
  'rows',
  'columns',
  'fibres',
] as const;
export type Pattern = (typeof PATTERNS)[number];

/** One of the source's own masks, or one generated from the run's seed. */
export type MaskChoice = { own: number } | { pattern: Pattern; share: number };

export interface Recipe {
  source: number;
  mask: MaskChoice;
  settings: RunSettings;
}

export function maskName(mask: MaskChoice, source: SourceInfo): string {
  if ('own' in mask) return source.masks[mask.own];
  return mask.pattern === 'text' ? 'text' : `${percent(mask.share)} ${mask.pattern}`;
}

function editFor(pattern: Pattern, share: number, seed: number, { shape }: Data): MaskEdit {
  const side = Math.min(shape[0], shape[1]);
  switch (pattern) {
    case 'random':
    case 'values':
      return { type: pattern, share, seed };
    case 'blocks':
      return { type: pattern, share, seed, size: Math.ceil(side / 12) };
    case 'scratches':
      return { type: pattern, share, seed, size: Math.ceil(side / 100) };
    case 'text':
      return { type: pattern, seed, size: Math.max(8, Math.ceil(side / 12)) };
    case 'fibres':
      return { type: pattern, share, seed, axis: shape.length - 1 };
    default:
      return { type: 'slices', share, seed, axis: pattern === 'rows' ? 0 : 1 };
  }
}

/** The test mask alone. */
export function maskOf({ source, mask, settings }: Recipe, { sources }: Inputs): Hidden {
  const { data, masks } = sources[source];
  if ('own' in mask) return masks[mask.own].hidden;
  const hidden = sharedArray(Uint8Array, data.values.length);
  flip(hidden, flipsFor(data, hidden, editFor(mask.pattern, mask.share, settings.seed, data)));
  return hidden;
}

/** All that the method is denied, and the part of it to score against. */
export function testOf(recipe: Recipe, inputs: Inputs): { data: Data; hidden: Hidden; scored: Hidden } {
  const { data, unusable, name } = inputs.sources[recipe.source];
  const mask = maskOf(recipe, inputs);
  const { all, own } = unusable ? joinMasks(mask, [unusable]) : { all: mask, own: mask };
  if (countHidden(own) === 0)
    throw new InputError(`The mask hides nothing of ${name}, so there is nothing to score.`);
  return { data, hidden: all, scored: own };
}

export function follow(recipe: Recipe, inputs: Inputs): Outcome {
  const { data, hidden, scored } = testOf(recipe, inputs);
  return run({ data, hidden, truth: { data, scored }, settings: recipe.settings });
}

export type Scored = Partial<Pick<Scores, 'psnr' | 'ssim' | 'rmse' | 'blank'>> & {
  seconds?: number;
  /** 1 if it diverged or reached a limit. */
  unfinished?: number;
  /** Why there is no score. */
  words?: string[];
};

/** A run that is refused leaves a hole in the table rather than ending the study. */
export function score(recipe: Recipe, inputs: Inputs): Scored {
  try {
    const { scores, seconds, stop } = follow(recipe, inputs);
    if (!scores) return { words: ['It left every hidden entry blank.'] };
    const { psnr, ssim, rmse, blank } = scores;
    return { psnr, ssim, rmse, blank, seconds, unfinished: Number(stop !== 'converged') };
  } catch (error) {
    if (error instanceof InputError) return { words: [error.message] };
    throw error;
  }
}

/** What to know about these runs of one method. */
export function caveats(name: string, runs: Scored[]): string[] {
  const count = (field: 'unfinished' | 'blank'): number => runs.filter((one) => one[field]).length;
  const refusal = runs.find(({ words }) => words)?.words?.[0];
  return [
    refusal && `${name} has runs without a score: ${refusal}`,
    count('unfinished') && `${name} did not converge in ${count('unfinished')} of ${runs.length} runs.`,
    count('blank') && `${name} left some entries blank, and is not scored on those.`,
  ].filter((note) => typeof note === 'string');
}

export const METHOD_SETTINGS = {
  type: 'text',
  label: 'Settings',
  default: '',
  help: 'For the methods, such as als.rank=10, halrtc.weights=equal. The rest are tuned or left at their defaults.',
} as const;

/** Each method's parameters, from items of the form METHOD.NAME=VALUE. */
export function settingsIn(text: string, methods: readonly string[]): Params[] {
  const params = methods.map((): Params => ({}));
  // A comma also separates the numbers of a list, so only one before the next method's name divides.
  for (const item of text.split(/[,;]\s*(?=[a-z])/i).filter((part) => itemsOf(part).length > 0)) {
    const [, id, name, value] = /^\s*([\w-]+)\.(\w+)\s*=(.+)$/.exec(item) ?? [];
    const at = id ? methods.indexOf(id.toLowerCase()) : -1;
    if (at < 0)
      throw new InputError(
        `The setting "${item.trim()}" must be METHOD.NAME=VALUE, for one of ${methods.join(', ')}.`,
      );
    params[at] = { ...params[at], [name]: value.trim() };
  }
  return params;
}
