/** Where the header and the data start in a sheet, going by its first rows. */
import { FormatError } from '../dataset';
import type { ReadOptions } from '../read-options';
import { type CellType, gapsOf, isBlank, parseAmount, typeOf } from './cells';
import { checkWidth, type Line, type Sheet, usualWidth } from './sheet';

export interface Outline {
  width: number;
  header?: string[];
  /** How many lines stand above the header, or above the data if there is none. */
  titleRows: number;
  /** The line on which the data starts. */
  start: number;
  /** How many lines of text were passed over to get there. */
  skipped: number;
  /** The sampled rows of data. */
  body: string[][];
  /** For each column, whether most of its sampled values are numbers. */
  numeric: boolean[];
  typeOf: (cell: string) => CellType;
}

type Columns = Pick<Outline, 'width' | 'numeric' | 'typeOf'>;

export function outline(sheet: Sheet, options: ReadOptions): Outline {
  const lines = sheet.sample.filter(({ line }) => line > (options.titleRows ?? 0));
  const width = sheet.header?.length ?? usualWidth(lines).width;
  checkWidth(width);
  const gaps = gapsOf(
    [...(options.missing ?? []), ...Object.values(options.columnMissing ?? {}).flat()].filter(
      (code) => code !== 'none',
    ),
  );
  const type = (cell: string): CellType => typeOf(cell, sheet.dialect.decimal, gaps);
  const columns = { width, typeOf: type, numeric: numericColumns(lines, width, type) };

  const headerAt = sheet.header || options.header === false ? -1 : findHeader(sheet, lines, columns, options);
  const hasTitles = !sheet.header && options.titleRows === undefined;
  const top =
    headerAt >= 0 ? headerAt : hasTitles ? lines.findIndex((_, at) => !isTitle(lines, at, columns)) : 0;
  const first = headerAt < 0 ? top : headerAt + (isUnits(lines.at(headerAt + 1), columns) ? 2 : 1);
  if (top < 0 || first >= lines.length) throw new FormatError('has no column of numbers');
  const start = lines[first].line;
  // R leaves the column of row names out of its header.
  const names = headerAt < 0 ? undefined : lines[headerAt].cells;
  const header = sheet.header ?? (names && (names.length < width ? ['', ...names] : names));
  const above = sheet.sample.filter(({ line, cells }) => line < start && !cells.every(isBlank));
  return {
    ...columns,
    header: header && Array.from({ length: width }, (_, col) => header[col] ?? ''),
    titleRows: lines[top].line - 1,
    start,
    skipped: above.length - Number(headerAt >= 0),
    body: lines
      .slice(first)
      .flatMap(({ cells }) => (cells.length >= width && !cells.every(isBlank) ? [cells] : [])),
  };
}

function numericColumns(lines: Line[], width: number, type: Columns['typeOf']): boolean[] {
  const lead = new Int32Array(width);
  const rows = lines.filter(({ cells }) => cells.length === width).map(({ cells }) => cells.map(type));
  const withNumbers = rows.filter((types) => types.includes('number'));
  // With no number in sight, the first row is taken to be names, and numbers may yet come.
  for (const types of withNumbers.length > 0 ? withNumbers : rows.slice(1)) {
    types.forEach((found, col) => (lead[col] += found === 'number' ? 1 : found === 'text' ? -1 : 0));
  }
  return Array.from(lead, (count) => count >= 0);
}

/** The fullest line of names above the data, or a first line that numbers the columns; −1 if there is neither. */
function findHeader(sheet: Sheet, lines: Line[], columns: Columns, options: ReadOptions): number {
  if (options.header && options.titleRows !== undefined)
    return lines.findIndex(({ cells }) => !cells.every(isBlank));
  const { width } = columns;
  let best = -1;
  let fullest = 0;
  for (const [at, { cells }] of lines.entries()) {
    if (cells.length < width - 1 || !cells.slice(width).every(isBlank)) continue;
    const filled = cells.filter((cell) => !isBlank(cell)).length;
    const { number, text } = tally(cells, columns);
    const mayBeTitle = 2 * filled <= width || (filled < width && lines.at(at + 1)?.cells.every(isBlank));
    if (text > 0 && (number <= text || isNumbering(sheet, lines, at, columns))) {
      const isSetApart = at > 0 && lines[at - 1].cells.every(isBlank);
      const isBetter = filled > fullest || (filled === fullest && isSetApart);
      const isLone = filled === 1 && width > 1 && !isBlank(cells[0]);
      if (2 * filled >= width && isBetter && !isLone) best = at;
    } else if (number > 0 && cells.length >= width && (best >= 0 || !mayBeTitle)) {
      const isFuller = best < 0 || filled > fullest;
      return isFuller && ((options.header && best < 0) || isNumbering(sheet, lines, at, columns)) ? at : best;
    }
    fullest = Math.max(fullest, filled);
  }
  return best < 0 && options.header ? lines.findIndex((_, at) => !isTitle(lines, at, columns)) : best;
}

/** What a line has in the columns of numbers. One that is a cell short is counted from the right. */
function tally(cells: string[], { width, numeric, typeOf }: Columns): Record<CellType, number> {
  const counts = { number: 0, gap: 0, text: 0 };
  const shift = Math.max(0, width - cells.length);
  cells.forEach((cell, col) => (counts[typeOf(cell)] += Number(numeric[col + shift] ?? false)));
  return counts;
}

/** Years, wavelengths or column numbers in rising order, unlike the rows below them. */
function isNumbering({ dialect }: Sheet, lines: Line[], at: number, { numeric, typeOf }: Columns): boolean {
  const numbersIn = ({ cells }: Line): number[] =>
    cells.flatMap((cell, col) => (numeric[col] ? (parseAmount(cell, dialect.decimal)?.value ?? []) : []));
  const { cells } = lines[at];
  const names = numbersIn(lines[at]);
  const hasGap = cells.some((cell, col) => col > 0 && col < cells.length - 1 && typeOf(cell) === 'gap');
  const steps = (values: number[]): number[] => values.slice(1).map((value, k) => value - values[k]);
  const rises = (values: number[]): boolean => steps(values).every((step) => step > 0);
  const isEven = (values: number[]): boolean =>
    steps(values).every((step, _, all) => Math.abs(step / all[0] - 1) < 0.01);
  if (hasGap || names.length < 2 || !rises(names)) return false;

  const rows = lines.slice(at + 1, at + 21).map(numbersIn);
  const below = rows.flat();
  const isMostly = (test: (value: number) => boolean): boolean =>
    2 * below.filter(test).length > below.length;
  const isYear = (value: number): boolean => Number.isInteger(value) && value >= 1800 && value <= 2200;
  if (names.every(isYear) && isMostly((value) => !isYear(value))) return true;
  if (!isEven(names)) return false;
  const hasCorner = numeric[0] ? typeOf(cells[0]) === 'text' : isBlank(cells[0]);
  const countsFromZero = names[0] === 0 && names[1] === 1 && isMostly((value) => !Number.isInteger(value));
  // In a multiplication table, the rows below rise too.
  const isUnlike = 2 * rows.filter(rises).length < rows.length;
  return hasCorner || (isUnlike && (countsFromZero || names.length >= 8));
}

/** A second line of the header, with a unit under each measure and nothing under the labels. */
function isUnits(line: Line | undefined, columns: Columns): boolean {
  if (!line) return false;
  const { number, text } = tally(line.cells, columns);
  const isUnit = (cell: string, col: number): boolean =>
    columns.numeric[col] || /^\s*(-*|\[.*\]|\(.*\)|units?)\s*$/i.test(cell);
  return number === 0 && (text > 1 || columns.numeric.includes(false)) && line.cells.every(isUnit);
}

function isTitle(lines: Line[], at: number, columns: Columns): boolean {
  const { cells } = lines[at];
  if (cells.every(isBlank)) {
    // A row of blanks is a row of gaps, unless text follows it.
    const next = lines.slice(at).findIndex((line) => !line.cells.every(isBlank));
    return (
      cells.length !== columns.width ||
      columns.numeric.includes(false) ||
      (next > 0 && isTitle(lines, at + next, columns))
    );
  }
  return isRemark(cells, columns, lines.at(at + 1)?.cells.every(isBlank) ?? false);
}

const REMARK = /^\s*([#%*©†]|\/\/|(sources?|notes?|table|quelle)\b)|:(\s|$)|(\S+\s+){5}/i;

/** Whether a line is prose, such as a title or a footnote, rather than a row with a label. */
export function isRemark(cells: string[], { width, numeric, typeOf }: Columns, isSetApart: boolean): boolean {
  const filled = cells.filter((cell) => !isBlank(cell));
  if (filled.length === 0 || typeOf(filled[0]) !== 'text') return false;
  const isWorded = REMARK.test(filled[0].slice(0, 200));
  if (cells.length !== width) return isWorded || !filled.some((cell) => typeOf(cell) === 'number');
  return filled.length === 1 && (isWorded || isSetApart || (numeric[0] && width > 1 && !isBlank(cells[0])));
}
