import { FormatError } from '../dataset';
import type { Row } from './sheet';

const MAX_IDS = 8_000_000;
/** Whole numbers below this are looked up in an array, which is several times faster than by their text. */
const SMALL = 1 << 22;

/** Numbers ids in order of first sight. */
export class IdIndex {
  private readonly indexes: Map<string, number>;
  /** One more than the index, so that 0 is an id not yet seen. */
  private readonly small = new Int32Array(SMALL);
  private latest = 0;

  constructor(readonly ids: string[] = []) {
    this.indexes = new Map(ids.map((id, index) => [id, index]));
  }

  /** −1 if the id has not been seen. */
  find(cell: string): number {
    return this.indexes.get(cell) ?? this.indexes.get(idOf(cell)) ?? -1;
  }

  /** Adds the id if it is new. −1 if it is blank. */
  indexOf(cell: string): number {
    // Files are often sorted by one of their ids.
    if (cell === this.ids[this.latest]) return this.latest;
    const found = this.find(cell);
    if (found >= 0) this.latest = found;
    if (found >= 0 || cell.trim() === '') return found;
    if (this.ids.length === MAX_IDS) {
      throw new FormatError(`has more different ids than the limit of ${MAX_IDS / 1e6} million`);
    }
    // A plain slice would keep alive the whole chunk of the file that it was cut from.
    const id = ` ${idOf(cell)}`.slice(1);
    this.indexes.set(id, this.ids.length);
    return this.ids.push(id) - 1;
  }

  indexIn(row: Row, col: number): number {
    const number = row.numbers[col];
    // 1e3 and 1000 are different ids, so only plain digits take the short way.
    if (!(number >= 0 && number < SMALL && row.isDigits?.(col))) return this.indexOf(row.text(col));
    return (this.small[number] ||= this.indexOf(row.text(col)) + 1) - 1;
  }

  /** Puts whole-number ids in order, renumbering `indexes` to match. Other ids stay as first seen. */
  sorted(indexes: Int32Array): string[] {
    const { ids } = this;
    if (!ids.every((id) => /^\d{1,15}$/.test(id))) return ids;
    const numbers = Float64Array.from(ids, Number);
    const order = ids.map((_, index) => index).sort((a, b) => numbers[a] - numbers[b]);
    const renumbered = new Int32Array(ids.length);
    order.forEach((from, to) => (renumbered[from] = to));
    for (let e = 0; e < indexes.length; e++) indexes[e] = renumbered[indexes[e]];
    return order.map((from) => ids[from]);
  }
}

/** Programs that keep ids as floats write 12 as 12.0, and macOS writes é as e and an accent. */
function idOf(cell: string): string {
  return cell
    .trim()
    .normalize()
    .replace(/^(\d+)\.0+$/, '$1');
}
