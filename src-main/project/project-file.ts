/** A `.lacuna` file: a zip of project.json and the .npy arrays that it refers to. */
import { crc32 } from 'node:zlib';
import { unzipSync, type Zippable, zipSync } from 'fflate';
import { z } from 'zod';
import { InputError } from '../../solvers/errors';
import { entryCount } from '../../solvers/problem/data';
import { FormatError } from '../formats/dataset';
import { decodeFile, saveFile } from '../formats/files';
import { decodeNpy, encodeNpy, type NpyValues } from '../formats/arrays/npy';
import type { Project } from './project';
import { projectSchema } from './schema';

export const FORMAT_VERSION = 1;
const MANIFEST = 'project.json';
/** Node reads no larger file in one piece. */
const MAX_BYTES = 2 ** 31 - 1;
const COMPRESS_BELOW = 1 << 20;
/** Masks are mostly runs of one value, so they shrink a hundredfold in little time. */
const isMask = (array: NpyValues, key: string): boolean => array instanceof Uint8Array && key === 'hidden';

/** Stands for an array in project.json. */
const reference = z.strictObject({ array: z.string(), crc32: z.number() });
type Reference = z.infer<typeof reference>;

export function encodeProject(project: Project): Uint8Array {
  const files: Zippable = {};
  const references = new Map<NpyValues, Reference>();
  const paths = new Map<unknown, string>();
  let total = 0;

  function store(array: NpyValues, path: string, key: string, shape?: number[]): Reference {
    const bytes = encodeNpy({
      shape: shape && entryCount(shape) === array.length ? shape : [array.length],
      values: array,
    });
    total += bytes.length;
    files[`${path}.npy`] = [bytes, { level: bytes.length < COMPRESS_BELOW || isMask(array, key) ? 1 : 0 }];
    return { array: `${path}.npy`, crc32: crc32(bytes) };
  }

  function replacer(this: { shape?: number[] }, key: string, value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    const path = [paths.get(this), key].filter(Boolean).join('/');
    paths.set(value, path);
    if (!ArrayBuffer.isView(value)) return value;
    const array = value as NpyValues;
    // A mask and the runs made on it share one array, and do so again after opening.
    if (!references.has(array)) references.set(array, store(array, path, key, this.shape));
    return references.get(array);
  }

  const items = project.items.map((item) => ({ ...item, runs: item.runs.filter(({ outcome }) => outcome) }));
  const manifest = Buffer.from(
    JSON.stringify({ formatVersion: FORMAT_VERSION, ...project, items }, replacer),
  );
  if (total + manifest.length > MAX_BYTES - COMPRESS_BELOW) {
    throw new InputError(
      'The project is over the limit of 2 GiB for one file; delete some runs or datasets and save again.',
    );
  }
  return zipSync({ [MANIFEST]: [manifest, { level: 1 }], ...files });
}

export function decodeProject(bytes: Uint8Array): Project {
  const files = unzip(bytes);
  if (!Object.hasOwn(files, MANIFEST)) throw new FormatError('is not a Lacuna project');
  const text = Buffer.from(files[MANIFEST]).toString();
  const version = z.object({ formatVersion: z.int().min(1) }).safeParse(parseJson(text)).data?.formatVersion;
  if (version === undefined) throw new FormatError('is not a Lacuna project');
  if (version > FORMAT_VERSION)
    throw new FormatError('was made by a newer version of Lacuna; update to open it');

  const arrays = new Map<string, NpyValues>();
  const document = parseJson(text, (_key, value) => {
    const found = typeof value === 'object' ? reference.safeParse(value).data : undefined;
    if (!found) return value;
    if (!arrays.has(found.array)) {
      const intact = Object.hasOwn(files, found.array) && crc32(files[found.array]) === found.crc32;
      if (!intact) throw new FormatError('is damaged: one of its arrays is missing or altered');
      arrays.set(found.array, decodeNpy(files[found.array]).values);
    }
    return arrays.get(found.array);
  });
  const parsed = projectSchema.safeParse(document);
  if (parsed.success) return parsed.data;
  throw new FormatError(
    `is damaged: ${parsed.error.issues[0].path.join('/') || 'its list of contents'} is not valid`,
  );
}

function unzip(bytes: Uint8Array): Record<string, Uint8Array> {
  if (bytes[0] !== 0x50 || bytes[1] !== 0x4b) throw new FormatError('is not a Lacuna project');
  let total = 0;
  const filter = ({ size, originalSize }: { size: number; originalSize: number }): boolean => {
    if ((total += Math.max(size, originalSize)) > MAX_BYTES)
      throw new FormatError('unpacks to more than the limit of 2 GiB');
    return true;
  };
  try {
    return unzipSync(bytes, { filter });
  } catch (error) {
    throw error instanceof FormatError ? error : new FormatError('is damaged or cut short');
  }
}

function parseJson(text: string, reviver?: (key: string, value: unknown) => unknown): unknown {
  try {
    return JSON.parse(text, reviver);
  } catch (error) {
    throw error instanceof FormatError
      ? error
      : new FormatError('is damaged: its list of contents cannot be read');
  }
}

export async function saveProject(path: string, project: Project): Promise<void> {
  await saveFile(path, encodeProject(project));
}

export function openProject(path: string): Promise<Project> {
  return decodeFile(path, decodeProject);
}
