import { InputError } from '../../solvers/errors';
import { type Data, MAX_ENTRIES } from '../../solvers/problem/data';
import type { ArraySource } from './arrays/source';
import type { PictureSource } from './pictures/source';
import type { TableSource, TripletSource } from './tables/source';

/** Imported values, with whatever else the file held. Never modified. */
export interface Dataset {
  name: string;
  data: Data;
  source: PictureSource | TableSource | TripletSource | ArraySource;
  /** How much each stored value counts, if the file says. */
  weights?: Float64Array;
  /** What the reader left out or assumed, as sentences for the user. */
  notes: string[];
}

/** What a format's reader returns. */
export type Contents = Omit<Dataset, 'name'>;

export { LAYOUTS, type ReadOptions } from './read-options';

/** A fault in a file's contents. Its message follows the file's name: "is cut short". */
export class FormatError extends InputError {}

export function checkEntryCount(count: number): void {
  if (count === 0) throw new FormatError('holds no values');
  if (count > MAX_ENTRIES) {
    throw new FormatError(
      `has ${count.toLocaleString('en')} values, over the limit of ${MAX_ENTRIES.toLocaleString('en')}`,
    );
  }
}
