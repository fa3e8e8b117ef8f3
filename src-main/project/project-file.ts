/** A `.lacuna` file: an archive of the project, under a format version. */
import { readdir, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { z } from 'zod';
import { InputError } from '../../solvers/errors';
import { FormatError } from '../formats/dataset';
import { readArchive, writeArchive } from './archive';
import { documentOf, FORMAT_VERSION, type Project } from './project';
import { projectSchema } from './schema';

export async function saveProject(path: string, project: Project): Promise<void> {
  await writeArchive(path, documentOf(project));
  await removeLeftovers(path).catch(() => undefined);
}

/** A save that was killed leaves its unfinished file beside the project. */
async function removeLeftovers(path: string): Promise<void> {
  for (const name of await readdir(dirname(path))) {
    if (/^(.*)\.tmp-\d{10}[\da-f]{6}$/.exec(name)?.[1] === basename(path))
      await rm(join(dirname(path), name));
  }
}

export async function openProject(path: string): Promise<Project> {
  return validate(await readArchive(path, checkVersion), basename(path));
}

export function checkVersion(document: unknown): void {
  const version = z.object({ formatVersion: z.int().min(1) }).safeParse(document).data?.formatVersion;
  if (version === undefined) throw new FormatError('is not a Lacuna project');
  if (version > FORMAT_VERSION)
    throw new FormatError('was made by a newer version of Lacuna; update to open it');
}

export function validate(document: unknown, name: string): Project {
  const parsed = projectSchema.safeParse(document);
  if (parsed.success) return parsed.data;
  const part = parsed.error.issues[0].path.join('/') || 'its list of contents';
  throw new InputError(`${name} is damaged: ${part} is not valid.`);
}
