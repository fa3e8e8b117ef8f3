/** One entry a line: the id of its row, the id of its column, and its value. */
import type { Entries, SparseData } from '../../../solvers/problem/data';
import { findRepeat } from '../../../solvers/problem/lookup';
import { isBlank, isNumber, numberCell, quoteCell, textCell } from './cells';
import { type Contents, FormatError } from '../dataset';
import type { Labels } from '../labels';
import type { Dialect } from './source';
import { encodeRows, type Sheet } from './delimited';
import { NumberList } from './number-list';
import type { Outline } from './outline';
import { columnName, requireNumber } from './table';

const ID_NAME = /^(row|col(umn)?|i|j|user|item|movie|product|customer)[\s_-]?(id|index)?s?$/i;

export function namesIds(cells: string[]): boolean {
  return cells.slice(0, 2).every((cell) => ID_NAME.test(cell.trim()));
}

/** Numbers ids in order of first sight. */
export class IdIndex {
  private readonly indexes: Map<string, number>;

  constructor(readonly ids: string[] = []) {
    this.indexes = new Map(ids.map((id, index) => [id, index]));
  }

  indexOf(cell: string): number {
    const found = this.indexes.get(cell);
    if (found !== undefined) return found;
    // Programs that keep ids as floats write 12 as 12.0.
    const id = cell.trim().replace(/^(\d+)\.0+$/, '$1');
    const index = this.indexes.get(id) ?? this.ids.push(id) - 1;
    this.indexes.set(id, index).set(cell, index);
    return index;
  }
}

/** Triplets have no gaps of their own: each line is a new pair of ids that recur. */
export function looksLikeTriplets({ width, readCell }: Sheet, { header, body, numeric }: Outline): boolean {
  if (width < 3 || width > 4 || !numeric[2]) return false;
  if (header && namesIds(header)) return true;
  const rows = body.filter((cells) => !cells.every(isBlank));
  const isId = (cell: string): boolean => Number.isInteger(readCell(cell) ?? 0);
  if (
    !rows.every(
      (cells) =>
        isId(cells[0]) && isId(cells[1]) && cells.slice(2).every((cell) => !Number.isNaN(readCell(cell))),
    )
  ) {
    return false;
  }
  const distinct = (key: (cells: string[]) => string): number => new Set(rows.map(key)).size;
  const recur =
    Math.min(
      distinct((cells) => cells[0]),
      distinct((cells) => cells[1]),
    ) < rows.length;
  return recur && distinct((cells) => `${cells[0]}\n${cells[1]}`) >= 0.98 * rows.length;
}

export function readTriplets({ dialect, readCell, width }: Sheet, outline: Outline): Contents {
  if (width < 3) throw new FormatError('needs three columns to be read as triplets: row, column and value');
  const { header } = outline;
  const [rowIds, colIds] = [new IdIndex(), new IdIndex()];
  const [rowList, colList, lines] = [0, 1, 2].map(() => new NumberList(Int32Array));
  const values = new NumberList(Float64Array);
  const valueColumn = columnName(header, 2);
  const notes = outline.eachRow((cells, line) => {
    if (cells[0] === '' || cells[1] === '') {
      if (cells.every(isBlank)) return;
      throw new FormatError(`has no ${cells[0] === '' ? 'row' : 'column'} id on line ${line}`);
    }
    const row = rowIds.indexOf(cells[0]);
    const col = colIds.indexOf(cells[1]);
    const value = requireNumber(readCell, cells[2], line, valueColumn);
    if (!isNumber(value)) return;
    rowList.push(row);
    colList.push(col);
    lines.push(line);
    values.push(value);
  });
  if (values.length === 0) throw new FormatError('holds no values');
  const [rows, cols] = [rowList.toShared(), colList.toShared()];
  const source = {
    type: 'triplets',
    dialect,
    header: header?.slice(0, 3),
    rowIds: sortIds(rowIds.ids, rows),
    colIds: sortIds(colIds.ids, cols),
  } as const;
  const shape = [source.rowIds.length, source.colIds.length];
  const data: SparseData = {
    layout: 'sparse',
    kind: 'ratings',
    shape,
    rows,
    cols,
    values: values.toShared(),
  };
  const repeat = findRepeat(data);
  if (repeat) {
    const [first, second] = repeat.map((e) => lines.toShared()[e]);
    const pair = `${quoteCell(source.rowIds[rows[repeat[0]]])}, ${quoteCell(source.colIds[cols[repeat[0]]])}`;
    throw new FormatError(
      `gives the pair ${pair} twice, on lines ${first} and ${second}; keep one, or use --layout table`,
    );
  }
  if (width > 3)
    notes.push(`Ignored: ${width > 4 ? 'the columns after the third' : `column ${columnName(header, 3)}`}.`);
  return { data, source, notes };
}

/** Puts whole-number ids in order, renumbering `indexes` to match. Other ids stay as first seen. */
function sortIds(ids: string[], indexes: Int32Array): string[] {
  if (!ids.every((id) => /^\d{1,15}$/.test(id))) return ids;
  const order = ids.map((_, index) => index).sort((a, b) => +ids[a] - +ids[b]);
  const renumbered = new Int32Array(ids.length);
  order.forEach((from, to) => (renumbered[from] = to));
  for (let e = 0; e < indexes.length; e++) indexes[e] = renumbered[indexes[e]];
  return order.map((from) => ids[from]);
}

export function encodeTriplets(blocks: Iterable<Entries>, labels: Labels, dialect: Dialect): Buffer {
  const [rowCells, colCells] = [labels.rowIds, labels.colIds].map((ids) =>
    ids.map((id) => textCell(id, dialect)),
  );
  function* lines(): Generator<string[]> {
    if (labels.header) yield labels.header.map((name) => textCell(name, dialect));
    for (const { rows, cols, values } of blocks) {
      for (let e = 0; e < values.length; e++)
        yield [rowCells[rows[e]], colCells[cols[e]], numberCell(values[e], dialect)];
    }
  }
  return encodeRows(lines(), dialect);
}
