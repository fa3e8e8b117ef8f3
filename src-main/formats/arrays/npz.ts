/** A zip of NumPy arrays; or one sparse matrix, as `scipy.sparse.save_npz` writes it. */
import { crc32 } from 'node:zlib';
import { zipSync } from 'fflate';
import { fromBufferPromise } from 'yauzl';
import { entryCount, type SparseData } from '../../../solvers/problem/data';
import type { Grid } from '../../../solvers/problem/result';
import { expectIntact, inflate, inflateStart, span, type Stored } from '../binary';
import { checkEntryCount, type Contents, FormatError } from '../dataset';
import type { Reading } from '../preview';
import { arrayContents, denseData, expandStarts, MAX_VARIABLES, readVariable, sparseData } from './array';
import { decodeNpy, encodeNpy, type NpyHeader, readNpyHeader } from './npy';

interface Member extends NpyHeader {
  name: string;
  unpack: () => Buffer;
}

/** The widest type that NumPy has. */
const MOST_BYTES_EACH = 32;

async function listMembers(bytes: Buffer): Promise<Member[]> {
  const zip = await fromBufferPromise(bytes);
  const members: Member[] = [];
  for await (const entry of zip.eachEntry()) {
    if (!entry.fileName.endsWith('.npy')) continue;
    if (members.length > MAX_VARIABLES) break;
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const stored = span(bytes, fileDataStart, entry.compressedSize);
    const isPacked = entry.compressionMethod !== 0;
    const header = readNpyHeader(isPacked ? inflateStart(stored, true) : stored);
    const unpack = (): Buffer => {
      const [count, size] = [entryCount(header.shape), entry.uncompressedSize];
      checkEntryCount(Math.max(1, count));
      expectIntact(size <= header.dataStart + count * MOST_BYTES_EACH);
      const whole = isPacked ? inflate(stored, size, size, true) : stored;
      expectIntact(crc32(whole) === entry.crc32);
      return whole;
    };
    members.push({ ...header, name: entry.fileName.slice(0, -4), unpack });
  }
  return members;
}

function readSparse(members: Member[], format: string): SparseData {
  const list = (wanted: string): Stored => {
    const member = members.find(({ name }) => name === wanted);
    expectIntact(member);
    return decodeNpy(member.unpack()).values;
  };
  if (!['coo', 'csr', 'csc'].includes(format)) {
    throw new FormatError(
      'holds a sparse matrix in a form that Lacuna does not read; save it after .tocsr()',
    );
  }
  const [shape, values] = [
    Array.from<number | bigint, number>(list('shape').subarray(0, 3), Number),
    list('data'),
  ];
  if (format === 'coo') return sparseData(shape, [list('row'), list('col')], values);
  const [lines, others] = [expandStarts(list('indptr'), values.length), list('indices')];
  return sparseData(shape, format === 'csr' ? [lines, others] : [others, lines], values);
}

export async function readNpz(bytes: Buffer, reading: Reading): Promise<Contents> {
  const members = await listMembers(bytes);
  const format = members.find(({ name, code }) => name === 'format' && /^[SU]3$/.test(code));
  if (format) {
    const name = format.unpack().toString('latin1', format.dataStart).replaceAll('\0', '');
    return arrayContents(readSparse(members, name));
  }
  const variables = members
    .filter(({ code }) => /^[uifc]/.test(code))
    .map(({ name, shape, unpack }) => ({ name, shape, load: () => denseData(decodeNpy(unpack())) }));
  return readVariable(variables, reading);
}

export function encodeNpz(arrays: Record<string, Grid<Stored>>): Uint8Array {
  const files = Object.entries(arrays).map(([name, grid]) => [`${name}.npy`, encodeNpy(grid)] as const);
  return zipSync(Object.fromEntries(files), { level: 0 });
}
