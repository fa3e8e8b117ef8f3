/** What a file format provides. Each family lists its own in a `formats.ts`, loading code on demand. */
import type { Hidden, Positions } from '../../solvers/problem/data';
import { type Output, predictAll, type Result } from '../../solvers/problem/result';
import type { Contents, Dataset, ReadOptions } from './dataset';

export interface Reader {
  name: string;
  extensions: string[];
  /** How its files begin, as Latin-1 text. */
  signature?: string;
  read: (bytes: Buffer, options: ReadOptions) => Promise<Contents>;
}

export interface Export {
  dataset: Dataset;
  result: Result;
  output: Output;
  /** Entries that take the result's value although the dataset has one. */
  hidden?: Hidden;
  /** Write these entries only. */
  pairs?: Positions;
}

/** What decides the formats on offer. */
export type Subject = Pick<Export, 'dataset' | 'pairs'>;

export interface Writer {
  name: string;
  extensions: string[];
  accepts: (subject: Subject) => boolean;
  encode: (content: Export, extension: string) => Promise<Uint8Array>;
}

export function allValues({ dataset, result, output, hidden }: Export): Float64Array {
  return predictAll(result, dataset.data, output, hidden);
}
