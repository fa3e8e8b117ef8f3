/** A document with typed arrays in it, as a zip of project.json and .npy files. Both ways are streamed. */
import { Readable } from 'node:stream';
import { crc32 } from 'node:zlib';
import { type Entry, openPromise, type ZipFile as ZipReader } from 'yauzl';
import { ZipFile as ZipWriter } from 'yazl';
import { z } from 'zod';
import { InputError } from '../../solvers/errors';
import type { ArrayType } from '../../solvers/engine/heap';
import { entryCount, MAX_ENTRIES } from '../../solvers/problem/data';
import { sharedArray } from '../../solvers/shared-array';
import { encodeNpy } from '../formats/arrays/npy';
import { FormatError } from '../formats/dataset';
import { explain, saveFile } from '../formats/files';

const MANIFEST = 'project.json';
const MAX_MANIFEST_BYTES = 500 << 20;
const CHUNK_BYTES = 1 << 20;

const TYPES = {
  uint8: Uint8Array,
  uint16: Uint16Array,
  int32: Int32Array,
  float32: Float32Array,
  float64: Float64Array,
};
type TypeName = keyof typeof TYPES;
type Values = InstanceType<(typeof TYPES)[TypeName]>;
const TYPE_NAMES = Object.keys(TYPES) as TypeName[];

/** Stands for an array in project.json. */
const reference = z.strictObject({ array: z.string(), type: z.enum(TYPE_NAMES), length: z.int().min(0) });
type Reference = z.infer<typeof reference>;

/** How much a file of this size may unpack to. The fixed part admits a mask of the largest dataset. */
const mostUnpacked = (packed: number): number => MAX_ENTRIES + CHUNK_BYTES + 100 * packed;
/** Parsed JSON takes many times the memory of its text, so it has a tighter bound. */
const mostText = (packed: number): number => Math.min(MAX_MANIFEST_BYTES, 16 * CHUNK_BYTES + 10 * packed);

const bytesOf = (values: Values): Buffer => Buffer.from(values.buffer, values.byteOffset, values.byteLength);

export async function writeArchive(path: string, document: object): Promise<void> {
  const arrays = new Map<Values, { reference: Reference; shape: number[]; isMask: boolean }>();
  const paths = new Map<unknown, string>();

  function replacer(this: { shape?: number[] }, key: string, value: unknown): unknown {
    if (typeof value !== 'object' || value === null) return value;
    const name = [paths.get(this), key].filter(Boolean).join('/');
    paths.set(value, name);
    // Read from the holder, because a Buffer has been through its own toJSON by now.
    const values = (this as Record<string, unknown>)[key] as Values;
    if (!ArrayBuffer.isView(values)) return value;
    // A mask and the runs made on it share one array, and do so again after opening.
    if (!arrays.has(values)) {
      const { length } = values;
      const type = z.enum(TYPE_NAMES).parse(TYPE_NAMES.find((known) => values instanceof TYPES[known]));
      const shape = this.shape && entryCount(this.shape) === length ? this.shape : [length];
      arrays.set(values, {
        reference: { array: `${name}.npy`, type, length },
        shape,
        isMask: key === 'hidden',
      });
    }
    return arrays.get(values)?.reference;
  }

  const manifest = Buffer.from(JSON.stringify(document, replacer));
  if (manifest.length > MAX_MANIFEST_BYTES)
    throw new InputError('The project has over 500 MiB of text; remove a dataset and save again.');
  const zip = new ZipWriter();
  zip.addBuffer(manifest, MANIFEST, { compress: manifest.length < mostText(0) });
  let [stored, deflated] = [0, manifest.length];
  for (const [values, { reference, shape, isMask }] of arrays) {
    const header = encodeNpy({ shape, values: values.subarray(0, 0) });
    const size = header.length + values.byteLength;
    // Masks shrink a hundredfold in little time, but never so far that reading would refuse the file.
    const deflate = (isMask || size < CHUNK_BYTES) && deflated + size < mostUnpacked(stored) - stored;
    if (deflate) deflated += size;
    else stored += size;
    zip.addReadStreamLazy(reference.array, { size, compressionLevel: Number(deflate) }, (give) =>
      give(null, Readable.from(chunks(header, bytesOf(values)))),
    );
  }
  zip.end();
  await saveFile(path, zip.outputStream as AsyncIterable<Buffer>);
}

/** Each is a copy, so that it still matches its checksum if a mask is edited meanwhile. */
function* chunks(header: Uint8Array, bytes: Buffer): Generator<Uint8Array> {
  yield header;
  for (let at = 0; at < bytes.length; at += CHUNK_BYTES)
    yield Buffer.from(bytes.subarray(at, at + CHUNK_BYTES));
}

/** `check` sees the document before any array is read. */
export async function readArchive(path: string, check?: (document: unknown) => void): Promise<unknown> {
  let zip: ZipReader | undefined;
  try {
    zip = await openPromise(path, { autoClose: false });
    return await readDocument(zip, check);
  } catch (error) {
    const explained = explain(error, 'read', path);
    if (explained instanceof InputError || error instanceof RangeError) throw explained;
    const cause = zip ? 'is damaged' : 'is cut short, or is not a Lacuna project';
    throw explain(new FormatError(cause), 'read', path);
  } finally {
    zip?.close();
  }
}

async function readDocument(zip: ZipReader, check?: (document: unknown) => void): Promise<unknown> {
  const entries = new Map<string, Entry>();
  let unpacked = 0;
  for await (const entry of zip.eachEntry()) {
    entries.set(entry.fileName, entry);
    unpacked += entry.uncompressedSize;
  }
  const manifest = entries.get(MANIFEST);
  if (!manifest) throw new FormatError('is not a Lacuna project');
  if (unpacked > mostUnpacked(zip.fileSize) || manifest.uncompressedSize > mostText(zip.fileSize))
    throw new FormatError('unpacks to far more than a project of its size can hold');

  const text = Buffer.alloc(manifest.uncompressedSize);
  await readEnd(zip, manifest, text);
  const wanted: [holder: Record<string, unknown>, key: string, Reference][] = [];
  const document: unknown = JSON.parse(
    text.toString(),
    function (this: Record<string, unknown>, key, value: unknown) {
      const found = typeof value === 'object' ? reference.safeParse(value).data : undefined;
      if (found) wanted.push([this, key, found]);
      return value;
    },
  );
  check?.(document);

  const arrays = new Map<string, Values>();
  for (const [holder, key, { array, type, length }] of wanted) {
    if (!arrays.has(array)) {
      const entry = entries.get(array);
      if (!entry || entry.uncompressedSize < length * TYPES[type].BYTES_PER_ELEMENT)
        throw new FormatError('is damaged: one of its arrays is missing');
      const values = sharedArray(TYPES[type] as ArrayType<Values>, length);
      await readEnd(zip, entry, bytesOf(values));
      arrays.set(array, values);
    }
    holder[key] = arrays.get(array);
  }
  return document;
}

/** Fills `target` with the last bytes of an entry: for an array, those after its header. */
async function readEnd(zip: ZipReader, entry: Entry, target: Buffer): Promise<void> {
  let at = target.length - entry.uncompressedSize;
  let checksum = 0;
  for await (const chunk of (await zip.openReadStreamPromise(entry)) as AsyncIterable<Buffer>) {
    checksum = crc32(chunk, checksum);
    if (at + chunk.length > 0) chunk.copy(target, Math.max(0, at), Math.max(0, -at));
    at += chunk.length;
  }
  if (checksum !== entry.crc32) throw new FormatError('is damaged: part of it fails its checksum');
}
