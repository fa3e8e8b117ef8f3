/** The commands that repeat a run. They name files without their folders, so they can be passed on. */
import { extname } from 'node:path';
import type { Value } from '../../solvers/methods/parameters';
import { safeFileName } from '../formats/file-names';
import { flagsFor } from '../formats/flags';
import { writersFor } from '../formats/write';
import type { Item, Project } from '../project/project';
import type { Run } from '../project/run';
import { repeatableSettings } from './repeat';
import { type Shell, shellWord } from './shell';

export function stemOf(name: string): string {
  return safeFileName(name.replace(/\.\w{1,8}(\.gz)?$/, ''));
}

/** What a dataset's result is called unless the user says otherwise. */
export function resultName({ dataset }: Pick<Item, 'dataset'>, suffix: string): string {
  const own = extname(dataset.name).slice(1).toLowerCase();
  const [{ extensions }] = writersFor({ dataset });
  const extension = extensions.includes(own) ? own : extensions[0];
  return `${stemOf(dataset.name)}${suffix}${extension && '.'}${extension}`;
}

/** A name that starts with a dash would be taken for a flag. */
const asPath = (name: string): string => (name.startsWith('-') ? `./${name}` : name);

export interface FileCommand {
  text: string;
  /** The files that must be in the folder where it is run. */
  needs: string[];
}

/** `lacuna complete` on the files that were imported, and on the run's mask saved as `maskName`. */
export function completeCommand(item: Item, run: Run, maskName: string, shell: Shell): FileCommand {
  const { dataset } = item;
  const { method, params, until, scale, seed, timeLimit, freeValues, trust } = repeatableSettings(run);
  const quote = (text: string): string => shellWord(text, shell);
  const needs = new Set<string>();
  const file = (name: string): string => {
    needs.add(name);
    return quote(asPath(name));
  };
  const words = [
    'lacuna complete',
    file(dataset.name),
    '-o',
    quote(resultName(item, `-${safeFileName(method)}`)),
  ];
  const isUnweighted = dataset.weights && !run.weights;
  words.push(...flagsFor({ ...item.reading, ...(isUnweighted && { fourth: 'ignored' }) }, quote));
  if (run.mask) words.push('--mask', file(maskName), '--mask-missing white');
  if (run.weights && !isOwnWeights(item, run)) words.push('--weights', file(run.weights.name));
  // The command cannot tell the repaired entries of a joined mask from the tested ones, so that run goes unscored.
  const truth = run.truth ?? (run.mask?.role === 'test' && !run.mask.scored ? dataset.name : undefined);
  if (truth) words.push('--truth', file(truth));
  words.push('--method', quote(method));
  for (const [name, value] of Object.entries<Value | undefined>({ ...params, ...until })) {
    const text = String(value ?? '').trim();
    if (text) words.push('--set', quote(`${name}=${text}`));
  }
  if (scale !== 'auto') words.push('--scale', scale);
  words.push('--seed', String(seed));
  if (timeLimit) words.push('--time-limit', String(timeLimit));
  if (freeValues) words.push('--free-values');
  if (trust) words.push('--trust');
  return { text: words.join(' '), needs: [...needs] };
}

function isOwnWeights({ dataset: { weights } }: Item, run: Run): boolean {
  return weights?.every((weight, place) => Object.is(weight, run.weights?.values[place])) ?? false;
}

/** `lacuna rerun` on the saved project, which holds everything else that the run needs. */
export function rerunCommand(
  project: Project,
  name: string,
  item: Item,
  run: Run,
  shell: Shell,
): FileCommand {
  const runs = project.items.flatMap(({ runs }) => runs);
  const isUnique = runs.filter((other) => other.name === run.name).length === 1;
  const key = isUnique && !/\p{Cc}/u.test(run.name) ? run.name : run.id;
  const out = resultName(item, `-${safeFileName(run.settings.method)}`);
  const [file, chosen, target] = [asPath(name), key, out].map((word) => shellWord(word, shell));
  return { text: `lacuna rerun ${file} --run ${chosen} -o ${target}`, needs: [name] };
}
