import readExcelFile from 'read-excel-file/node';
import { fromBufferPromise } from 'yauzl';
import { inflate, orDamaged, span } from '../binary';
import { type Contents, FormatError } from '../dataset';
import type { Reading } from '../preview';
import { parseAmount } from './cells';
import { chooseDecimal } from './decimal';
import { readSheet } from './read-sheet';
import { lineOf, type Row, SAMPLE_ROWS, type Sheet } from './sheet';
import { PLAIN } from './source';
import { typedRow } from './typed-cells';

const MAX_UNPACKED = 500 * 2 ** 20;
const MAX_RATIO = 200;
const MAX_CELLS = 30_000_000;

export async function readXlsx(bytes: Buffer, reading: Reading): Promise<Contents> {
  const sheets = await orDamaged(async () => {
    await checkSize(bytes);
    reading.progress(0.1);
    return readExcelFile(bytes, { trim: false });
  });
  const parts = sheets
    .filter(({ data }) => data.length > 0)
    .map(({ sheet, data }) => ({
      name: sheet,
      detail: `${data.length} × ${data[0].length}`,
      rows: data,
    }));
  // A sheet of notes often comes first, perhaps with a number or two.
  const counts = parts.map(({ rows }) => rows.slice(0, 100).flat().filter(isNumber).length);
  const most = counts.reduce((a, b) => Math.max(a, b), 0);
  const { name, rows } = reading.choosePart(
    'sheet',
    parts,
    parts[counts.findIndex((count) => 10 * count >= most)],
  );

  const top = rows
    .slice(0, SAMPLE_ROWS + (reading.options.titleRows ?? 0))
    .slice(0, 30 + 100_000 / rows[0].length);
  const decimal = chooseDecimal(
    top.flat().filter((cell) => typeof cell === 'string'),
    ',',
    reading,
  );
  // Empty rows and columns above and before the table are its margins.
  const isFilled = (cell: unknown): boolean => cell !== null;
  const firstRow = rows.findIndex((cells) => cells.some(isFilled));
  const hasText = top.some((cells) => cells.some((cell) => typeof cell === 'string'));
  const firstCol = hasText ? rows[0].findIndex((_, col) => rows.some((cells) => isFilled(cells[col]))) : 0;
  const rowAt = (k: number): Row =>
    typedRow(k + 1, hasText && k < firstRow ? [''] : rows[k].slice(firstCol), decimal);
  const sheet: Sheet = {
    dialect: { ...PLAIN, decimal },
    sample: top.map((_, k) => lineOf(rowAt(k))).slice(hasText ? firstRow : 0),
    height: rows.length,
    eachRow(visit) {
      for (let k = 0; k < rows.length; k++) visit(rowAt(k));
      return Promise.resolve(true);
    },
  };
  const contents = await readSheet(sheet, reading);
  if (parts.length > 1 && !reading.options.part) {
    contents.notes.unshift(`Read the sheet ${JSON.stringify(name)}, one of ${parts.length}.`);
  }
  return contents;
}

function isNumber(cell: unknown): boolean {
  return typeof cell === 'number' || (typeof cell === 'string' && parseAmount(cell, '.') !== undefined);
}

/** The library unpacks every part whole, and fills the rectangle up to the furthest cell of each sheet. */
async function checkSize(bytes: Buffer): Promise<void> {
  const zip = await fromBufferPromise(bytes);
  let unpacked = 0;
  let cells = 0;
  for await (const entry of zip.eachEntry()) {
    if (!/\.(xml|rels)$/i.test(entry.fileName)) continue;
    const size = entry.uncompressedSize;
    unpacked += size;
    if (unpacked > Math.min(MAX_UNPACKED, 2 ** 24 + MAX_RATIO * bytes.length)) {
      throw new FormatError(
        `unpacks to over the limit of 500 MiB, or of ${MAX_RATIO} times its size; save it as CSV`,
      );
    }
    const { fileDataStart } = await zip.readLocalFileHeaderPromise(entry, { minimal: true });
    const stored = span(bytes, fileDataStart, entry.compressedSize);
    cells += areaOf(
      (entry.compressionMethod === 0 ? stored : inflate(stored, size, size, true)).toString('latin1'),
    );
    if (!(cells <= MAX_CELLS))
      throw new FormatError(`spans more cells than the limit of ${MAX_CELLS / 1e6} million`);
  }
}

function areaOf(xml: string): number {
  let [rows, cols] = [0, 1];
  for (const [, letters, digits, end] of xml.matchAll(/\sr\s*=\s*["']([A-Za-z]*)(\d+)["'][^<>]*?(\/?)>/g)) {
    rows = Math.max(rows, +digits);
    if (end) continue;
    let col = 0;
    for (let k = 0; k < letters.length; k++) col = 26 * col + letters.charCodeAt(k) - 64;
    cols = Math.max(cols, col);
  }
  return rows * cols;
}
