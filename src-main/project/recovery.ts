/** Reads what autosave left: a folder of archives, one for each large part and an index that joins them. */
import { join } from 'node:path';
import { z } from 'zod';
import { explain } from '../formats/files';
import { readArchive } from './archive';
import type { Project } from './project';
import { checkVersion, validate } from './project-file';

const NAME = 'The unsaved work';
const part = z.strictObject({ part: z.uuid() });

export async function recoverProject(folder: string, index: string): Promise<Project> {
  const parts = new Map<string, unknown>();

  async function resolve(value: unknown): Promise<unknown> {
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
    const name = part.safeParse(value).data?.part;
    if (name === undefined) {
      for (const [key, inner] of Object.entries(value)) Reflect.set(value, key, await resolve(inner));
      return value;
    }
    if (!parts.has(name))
      parts.set(name, z.object({ value: z.unknown() }).parse(await readArchive(join(folder, name))).value);
    return parts.get(name);
  }

  const document: unknown = JSON.parse(index);
  try {
    checkVersion(document);
  } catch (error) {
    throw explain(error, 'read', NAME);
  }
  return validate(await resolve(document), NAME);
}
