/** MATLAB 4: matrices one after another, each behind five integers and its name. */
import type { SparseData } from '../../../solvers/problem/data';
import { expectIntact, type NumberType, readNumbers, sizeOf, span, toDoubles } from '../binary';
import {
  complexNumbers,
  denseData,
  fromColumnMajor,
  MAX_VARIABLES,
  sparseData,
  type Variable,
} from './array';

const PRECISIONS: NumberType[] = ['f8', 'f4', 'i4', 'i2', 'u2', 'u1'];
const [DENSE, SPARSE] = [0, 2];

/** Columns of rows, columns and values, counted from 1. One more line holds the shape. */
function readSparse(table: Float64Array, lines: number): SparseData {
  const [rows, cols, values] = [0, 1, 2].map((k) => table.subarray(k * lines, (k + 1) * lines - 1));
  const shape = [table[lines - 1], table[2 * lines - 1]];
  return sparseData(shape, [rows.map((row) => row - 1), cols.map((col) => col - 1)], values);
}

export function listMat4(bytes: Buffer): Variable[] {
  const variables: Variable[] = [];
  for (let at = 0; at < bytes.length && variables.length <= MAX_VARIABLES;) {
    // The first integer is in decimal: a digit each for byte order, nothing, precision and class.
    const bigEndian = bytes.readUint32LE(at) >= 1000;
    const [flags, rows, cols, imaginary, nameLength] = [0, 4, 8, 12, 16].map((offset) =>
      bigEndian ? bytes.readUint32BE(at + offset) : bytes.readUint32LE(at + offset),
    );
    const type = PRECISIONS.at(Math.floor((flags - (bigEndian ? 1000 : 0)) / 10));
    expectIntact(type && imaginary <= 1 && nameLength > 0);
    const name = span(bytes, at + 20, nameLength - 1).toString('latin1');
    const body = span(bytes, at + 20 + nameLength, rows * cols * sizeOf(type) * (1 + imaginary));
    at += 20 + nameLength + body.length;
    const isSparse = flags % 10 === SPARSE;
    if (!isSparse && flags % 10 !== DENSE) continue;
    const last = (col: number): number =>
      Number(readNumbers(span(body, (col * rows - 1) * sizeOf(type), sizeOf(type)), type, bigEndian)[0]);
    const shape = isSparse ? [last(1), last(2)] : [rows, cols];
    const load: Variable['load'] = () => {
      if (imaginary || (isSparse && cols > 3)) throw complexNumbers();
      const values = readNumbers(body, type, bigEndian);
      return isSparse
        ? readSparse(toDoubles(values), rows)
        : denseData({ shape, values: fromColumnMajor(values, shape) });
    };
    variables.push({ name, shape, isSparse, load });
  }
  return variables;
}
