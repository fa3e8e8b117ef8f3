import { existsSync } from 'node:fs';
import { access, constants } from 'node:fs/promises';
import { dirname, resolve } from 'node:path';
import { InputError } from '../../solvers/errors';
import { isSameFile } from '../formats/files';

/** Finds out now, not after a long run, that a file cannot be written or would replace one of the inputs. */
export async function checkTargets(
  outputs: (string | undefined)[],
  inputs: (string | undefined)[],
): Promise<void> {
  const targets = outputs.filter((path) => path !== undefined);
  if (new Set(targets.map((path) => resolve(path))).size < targets.length) {
    throw new InputError('Each output needs a file of its own.');
  }
  for (const target of targets) {
    const folder = dirname(resolve(target));
    await access(folder, constants.W_OK).catch(() => {
      throw new InputError(`Cannot write ${target}: its folder is missing or read-only.`);
    });
    for (const input of inputs.filter((path) => path !== undefined)) {
      if ((await isSameFile(input, target)) || (existsSync(target) && (await isSameFile(input, folder)))) {
        throw new InputError(`Writing ${target} would replace one of the inputs; choose another name.`);
      }
    }
  }
}
