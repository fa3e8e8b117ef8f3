import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { mkdir, readFile, rename, rm, rmdir, stat } from 'node:fs/promises';
import { basename, join, resolve } from 'node:path';
import { Readable } from 'node:stream';
import { writeFile } from 'atomically';
import { InputError } from '../../solvers/errors';
import { FormatError } from './dataset';

const CAUSES: Record<string, string> = {
  EACCES: 'permission was denied',
  EDQUOT: 'the disk quota is used up',
  EFBIG: 'it is larger than the disk allows a file to be',
  EISDIR: 'it is a folder',
  ENOENT: 'there is no such file or folder',
  ENOSPC: 'the disk is full',
  ENOTDIR: 'there is no such folder',
  ENOTEMPTY: 'that folder already holds files',
  EPERM: 'permission was denied',
  EROFS: 'the disk is read-only',
  ERR_FS_FILE_TOO_LARGE: 'it is over the limit of 2 GiB',
};

export function explain(error: unknown, verb: string, path: string): unknown {
  if (error instanceof FormatError) return new InputError(`${basename(path)} ${error.message}.`);
  const cause = CAUSES[String((error as NodeJS.ErrnoException | undefined)?.code)] as string | undefined;
  return cause ? new InputError(`Cannot ${verb} ${path}: ${cause}.`) : error;
}

/** Reads a file and decodes it, turning each way that can fail into one sentence that names the file. */
export async function decodeFile<T>(path: string, decode: (bytes: Buffer) => T | Promise<T>): Promise<T> {
  try {
    const bytes = await readFile(path);
    if (bytes.length === 0) throw new FormatError('is empty');
    return await decode(bytes);
  } catch (error) {
    throw explain(error, 'read', path);
  }
}

/** Either the whole file is written, or whatever was there stays as it was. */
export async function saveFile(
  path: string,
  content: Uint8Array | string | Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): Promise<void> {
  // Given plain bytes, atomically overlooks a short write; given a stream, it overlooks the stream's errors.
  const source = Readable.from(content instanceof Uint8Array ? [content] : content, { highWaterMark: 1 });
  const pipe = source.pipe.bind(source);
  source.pipe = (target) => {
    source.once('error', (error) => target.emit('error', error));
    return pipe(target);
  };
  try {
    await writeFile(path, source, { timeout: 1000 });
  } catch (error) {
    source.destroy();
    throw explain(error, 'write', path);
  }
}

/** The folder appears whole or not at all. It must be new or empty, so that old and new files never mix. */
export async function saveFolder(
  path: string,
  files: Iterable<[string, Uint8Array]> | AsyncIterable<[string, Uint8Array]>,
): Promise<void> {
  const draft = `${resolve(path)}.tmp-${randomUUID().slice(0, 8)}`;
  try {
    await mkdir(draft);
    for await (const [name, bytes] of files) await saveFile(join(draft, basename(name)), bytes);
    if (existsSync(path)) await rmdir(path);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    throw explain(error, 'write', path);
  }
}

/** True through links and differences of letter case too. */
export async function isSameFile(first: string, second: string): Promise<boolean> {
  const [a, b] = await Promise.all(
    [first, second].map((path) => stat(path, { bigint: true }).catch(() => null)),
  );
  return a !== null && b !== null && a.dev === b.dev && a.ino === b.ino;
}
