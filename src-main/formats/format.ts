/** What a file format provides. Each family lists its own in a `formats.ts`, loading code on demand. */
import type { Hidden, Numbers, Positions } from '../../solvers/problem/data';
import type { Grid, Output, Result } from '../../solvers/problem/result';
import type { Trust } from '../../solvers/trust/trust';
import type { Variant } from '../../solvers/trust/variants';
import type { Contents, Dataset } from './dataset';
import type { Reading } from './preview';
import type { ReadOptions } from './read-options';

export interface Reader {
  name: string;
  extensions: string[];
  /** How its files begin, as Latin-1 text. A pattern sees the first 4096 bytes. */
  signature?: string | RegExp;
  read: (bytes: Buffer, options: ReadOptions, reading: Reading) => Promise<Contents>;
  /** Reads a folder of such files as one dataset. */
  readFolder?: (folder: string, reading: Reading) => Promise<Contents>;
}

export interface Export {
  dataset: Dataset;
  /** Without one, the dataset's own values are written. */
  result?: Result;
  output: Output;
  /** Entries that take the result's value although the dataset has one. */
  hidden?: Hidden;
  /** Write these entries only. Without a result, they are the stored entries of sparse data. */
  pairs?: Positions;
  /** Write text the way Excel expects it: with this separator, and the decimal mark that goes with it. */
  excel?: ',' | ';';
  /** Write this in place of the result's own values. It needs the run's `trust`. */
  variant?: Variant;
  trust?: Trust;
}

/** With its values worked out: those of `pairs`, or else all of them. */
export interface Finished extends Export {
  values: Float64Array;
}

/** What decides the formats on offer. */
export type Subject = Pick<Export, 'dataset' | 'pairs' | 'variant'>;

/** A file, whole or in pieces, or the files of a folder. */
export type Encoded =
  | Uint8Array
  | { pieces: Iterable<Uint8Array> }
  | { files: Iterable<[string, Uint8Array]> | AsyncIterable<[string, Uint8Array]> };

export interface Writer {
  name: string;
  /** The empty extension stands for a folder. */
  extensions: string[];
  accepts: (subject: Subject) => boolean;
  /** The largest table that it can write. */
  most?: { rows: number; columns: number; cells: number };
  encode: (content: Finished, extension: string) => Promise<Encoded>;
  /** For formats that hold several named arrays. */
  encodeArrays?: (arrays: Record<string, Grid<Numbers>>) => Promise<Uint8Array>;
}
