/** Where the header and the data are in a sheet, among titles, blank lines and footers. */
import { isBlank, isNumber } from './cells';
import { FormatError } from '../dataset';
import { isEmptyLine, type Sheet } from './delimited';

export interface Outline {
  header?: string[];
  /** The sampled rows that hold data. */
  body: string[][];
  /** For each column, whether most of its sampled values are numbers. */
  numeric: boolean[];
  /** Visits the rows of data, each of the sheet's width, and returns notes on what it passed over. */
  eachRow: (visit: (cells: string[], line: number) => void) => string[];
}

export function outline(sheet: Sheet, hasHeader?: boolean): Outline {
  const { sample, width, readCell } = sheet;
  const full = sample.filter((cells) => cells.length === width);
  const withNumbers = full.filter((cells) => cells.some((cell) => isNumber(readCell(cell))));
  if (withNumbers.length === 0) throw new FormatError('has no column of numbers');
  const numeric = Array.from({ length: width }, (_, col) => {
    const values = withNumbers.map((cells) => readCell(cells[col]));
    return values.filter(isNumber).length >= values.filter((value) => value === undefined).length;
  });
  const hasText = (cells: string[]): boolean => cells.some((cell) => readCell(cell) === undefined);
  const isData = (cells: string[]): boolean =>
    cells.length === width &&
    cells.some((cell, col) => numeric[col] && isNumber(readCell(cell))) &&
    !hasText(cells.filter((_, col) => numeric[col]));

  // The header is the fullest line of names above the first line that is plainly data.
  const firstData = sample.findIndex(isData);
  const above = sample.slice(0, firstData < 0 ? 1 : firstData);
  const names = above.map((cells) =>
    cells.length >= width - 1 &&
    hasText(cells.filter((_, col) => numeric[col + width - cells.length] ?? false))
      ? cells.filter((cell) => !isBlank(cell)).length
      : 0,
  );
  const fullest = Math.max(0, ...names);
  let headerAt = 2 * fullest >= width ? names.lastIndexOf(fullest) : -1;
  if (headerAt > 0 && names[headerAt - 1] === fullest && width > 1) headerAt--;
  if (
    firstData >= 0 &&
    headerAt < 0 &&
    (hasHeader ?? isNumberedHeader(sheet, sample.slice(firstData), numeric))
  ) {
    headerAt = firstData;
  }
  if (hasHeader === false) headerAt = -1;

  const isTitle = (cells: string[]): boolean =>
    isEmptyLine(cells) ||
    (hasText(cells) &&
      (cells.length !== width || cells.slice(1).every(isBlank)) &&
      !cells.some((cell) => isNumber(readCell(cell))));
  const start = headerAt >= 0 ? headerAt + 1 : sample.findIndex((cells) => !isTitle(cells));
  const skipped = sample
    .slice(0, headerAt >= 0 ? headerAt : start)
    .filter((cells) => !cells.every(isBlank)).length;
  // R leaves the column of row names out of its header.
  const header =
    headerAt < 0
      ? undefined
      : ['', ...sample[headerAt]].slice(-Math.max(width, sample[headerAt].length)).slice(0, width);

  return {
    header,
    numeric,
    body: sample.slice(start).filter((cells) => cells.length === width),
    eachRow(visit) {
      const footer = readBody(sheet, start, isTitle, visit);
      const note = (count: number, where: string): string[] =>
        count > 0 ? [`Skipped ${count} ${count === 1 ? 'line' : 'lines'} of text ${where} the data.`] : [];
      return [...note(skipped, 'above'), ...note(footer, 'below')];
    },
  };
}

/** Years, wavelengths or column numbers in even steps, unlike the rows below them. */
function isNumberedHeader({ readCell, width }: Sheet, rows: string[][], numeric: boolean[]): boolean {
  const [first, ...rest] = rows
    .filter((cells) => cells.length === width)
    .map((cells) =>
      cells
        .filter((_, col) => numeric[col])
        .map(readCell)
        .filter(isNumber),
    );
  const evenlySpaced = (values: number[]): boolean =>
    values.length >= 3 &&
    values[1] > values[0] &&
    values.every((value, k) => Number.isInteger(value) && value === values[0] + k * (values[1] - values[0]));
  if (!evenlySpaced(first) || rest.length === 0 || rest.some(evenlySpaced)) return false;
  const below = rest.flat();
  const years =
    first[0] >= 1800 &&
    first[0] <= 2200 &&
    !below.some(
      (value) => value >= 1800 && value <= 2200 && Number.isInteger(value) && first.includes(value),
    );
  const fromZero = first[0] === 0 && first[1] === 1 && !below.every(Number.isInteger);
  return years || fromZero || (first.length >= 8 && !below.every(Number.isInteger));
}

/** Returns how many lines of text follow the data. */
function readBody(
  sheet: Sheet,
  start: number,
  isTitle: (cells: string[]) => boolean,
  visit: (cells: string[], line: number) => void,
): number {
  const { width } = sheet;
  const wrongLength = (cells: string[], line: number): FormatError =>
    new FormatError(
      `has ${cells.length} ${cells.length === 1 ? 'cell' : 'cells'} on line ${line} where the other lines have ${width}` +
        (cells.length < width ? ', so it may be cut short' : ''),
    );
  /** Short lines of text are a footer, unless more data follows them. */
  const footer: { cells: string[]; line: number }[] = [];
  let lastData = 0;
  let lastLine = 0;
  sheet.eachRow((cells, line) => {
    lastLine = line;
    if (line <= start || (width > 1 && isEmptyLine(cells))) return;
    if (cells.length > width && cells.slice(width).every(isBlank)) cells.length = width;
    if (cells.length !== width && !isTitle(cells)) throw wrongLength(cells, line);
    if (cells.length !== width) footer.push({ cells, line });
    else if (footer.length > 0) throw wrongLength(footer[0].cells, footer[0].line);
    else visit(cells, (lastData = line));
  });
  if (footer.length === 1 && lastLine === lastData + 1 && !sheet.endsWithNewline) {
    throw wrongLength(footer[0].cells, lastLine);
  }
  return footer.length;
}
