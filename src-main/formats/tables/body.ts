/** The rows of data in a sheet, without the blank lines, comments and footers among them. */
import { counted } from '../../counted';
import { FormatError } from '../dataset';
import { isBlank } from './cells';
import { isRemark, type Outline } from './outline';
import { type Line, lineOf, type Row, rowOf, type Sheet } from './sheet';

const TOTAL = /^\s*((grand )?totals?|sum|summe|gesamt):?\s*$/i;
/** More lines of text than this are no footer. */
const MAX_FOOTER = 1000;

/** Visits each row of data, and returns notes on what it passed over. */
export async function eachDataRow(
  sheet: Sheet,
  outline: Outline,
  keepsBlankRows: boolean,
  visit: (row: Row) => void,
): Promise<string[]> {
  const { width, start, header } = outline;
  /** Lines that are a footer, unless more data follows them. */
  let held: Line[] = [];
  let lastBlank = -1;
  let lastData = 0;
  let asides = 0;

  const release = (): void => {
    for (const line of held) {
      if (line.cells.length !== width) throw wrongLength(line, width);
      visit(rowOf(line));
    }
    held = [];
  };
  const isPlainData = (row: Row): boolean => {
    if (row.length !== width) return false;
    if (!Number.isNaN(row.numbers[0]) || sheet.header) return true;
    const first = row.text(0);
    if (first === header?.[0] || (width > 1 && TOTAL.test(first))) return false;
    for (let col = 1; col < width; col++) if (!Number.isNaN(row.numbers[col])) return true;
    return false;
  };
  /** Deals with any line that is not data, and says whether this was one. */
  const setAside = (line: Line): boolean => {
    const { cells } = line;
    if (cells.length > width && cells.slice(width).every(isBlank)) cells.length = width;
    if (cells.every(isBlank)) {
      lastBlank = line.line;
      return cells.length !== width || !keepsBlankRows || held.length > 0;
    }
    const isComment = cells.length !== width && cells[0].startsWith('#');
    if (isComment || header?.every((name, col) => name === cells[col])) {
      asides++;
      return true;
    }
    const isSetApart = (lastBlank > lastData && lastData > 0) || held.length > 0;
    if (TOTAL.test(cells[0]) || isRemark(cells, outline, isSetApart)) {
      if (held.push(line) > MAX_FOOTER) release();
      return true;
    }
    if (cells.length !== width) throw wrongLength(line, width);
    return false;
  };

  const ended = await sheet.eachRow((row) => {
    if (row.line < start || (!isPlainData(row) && setAside(lineOf(row)))) return;
    if (held.length > 0) release();
    lastData = row.line;
    visit(row);
  });
  // A short last line with no end, right under the data, is what a file that was cut off leaves.
  const [only] = held;
  const isCut = !ended && held.length === 1 && only.line === lastData + 1 && only.cells.length < width;
  if (isCut && !/[:\s]/.test(only.cells[0])) throw wrongLength(only, width);
  const note = (count: number, where: string): string[] =>
    count > 0 ? [`Skipped ${counted(count, 'line')} ${where} the data.`] : [];
  return [
    ...note(outline.skipped, 'of text above'),
    ...note(asides, 'of comments or names among'),
    ...note(held.length, 'below'),
  ];
}

function wrongLength({ cells: { length }, line }: Line, width: number): FormatError {
  return new FormatError(
    `has ${counted(length, 'cell')} on line ${line} where the other lines have ${width}` +
      (length < width ? ', so it may be cut short' : ''),
  );
}
