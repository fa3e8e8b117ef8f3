/** MATLAB 7.3, which is HDF5. The library sees only a copy of the file in its own memory, never the disk. */
import { Dataset, File, Group, ready } from 'h5wasm';
import { type Data, entryCount } from '../../../solvers/problem/data';
import { sharedArray, sharedCopy } from '../../../solvers/shared-array';
import { expectIntact, type Stored } from '../binary';
import { checkEntryCount, type Contents } from '../dataset';
import type { Reading } from '../preview';
import {
  checkSparseShape,
  complexNumbers,
  compressedColumns,
  denseData,
  fromColumnMajor,
  MAX_VARIABLES,
  readVariable,
  type Variable,
} from './array';

const NUMBER_CLASS = /^(double|single|logical|u?int\d+)$/;
const MOST_NESTING = 8;

function attribute(entity: Dataset | Group, name: string): unknown {
  const { attrs } = entity;
  return Object.hasOwn(attrs, name) ? attrs[name].value : undefined;
}

function readValues(dataset: Dataset): Stored {
  const { shape, compound_type: parts, chunks } = dataset.metadata;
  if (parts) throw complexNumbers();
  for (const sides of [shape, chunks]) checkEntryCount(Math.max(1, entryCount(sides ?? [])));
  const { value } = dataset;
  expectIntact(ArrayBuffer.isView(value));
  return value as Stored;
}

function sparseVariable(group: Group, name: string, height: number): Variable {
  const [starts, rows, values] = ['jc', 'ir', 'data'].map((part) => group.get(part));
  expectIntact(starts instanceof Dataset);
  const shape = [height, entryCount(starts.shape ?? []) - 1];
  // A matrix with no entries has only its column starts.
  const read = (part: unknown): Stored =>
    part instanceof Dataset ? sharedCopy(readValues(part) as Float64Array) : sharedArray(Float64Array, 0);
  const load = (): Data => {
    checkSparseShape(shape, 0);
    return compressedColumns(shape, read(starts), read(rows), read(values));
  };
  return { name, shape, isSparse: true, load };
}

function listVariables(file: File): Variable[] {
  const variables: Variable[] = [];
  let visited = 0;
  function visit(group: Group, path: string[]): void {
    for (const key of group.keys()) {
      // Links can make a small file into an endless tree.
      expectIntact(++visited <= 10 * MAX_VARIABLES);
      const entity = group.get(key);
      if (!(entity instanceof Dataset || entity instanceof Group)) continue;
      const [name, arrayClass] = [[...path, key].join('.'), String(attribute(entity, 'MATLAB_class'))];
      if (entity instanceof Group) {
        const height = attribute(entity, 'MATLAB_sparse');
        if (height !== undefined) variables.push(sparseVariable(entity, name, Number(height)));
        else if (arrayClass === 'struct' && path.length < MOST_NESTING) visit(entity, [...path, key]);
      } else if (NUMBER_CLASS.test(arrayClass) && !attribute(entity, 'MATLAB_empty')) {
        // HDF5 lists the fastest axis last, and MATLAB first.
        const shape = (entity.shape ?? []).toReversed();
        const load = (): Data => denseData({ shape, values: fromColumnMajor(readValues(entity), shape) });
        variables.push({ name, shape, load });
      }
    }
  }
  visit(file, []);
  return variables;
}

export async function readMat73(bytes: Buffer, reading: Reading): Promise<Contents> {
  const library = await ready;
  library.activate_throwing_error_handler();
  const path = crypto.randomUUID();
  library.FS.writeFile(path, bytes);
  let file: File | undefined;
  try {
    file = new File(path, 'r');
    return await readVariable(listVariables(file), reading);
  } finally {
    library.FS.unlink(path);
    file?.close();
  }
}
