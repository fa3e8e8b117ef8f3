/** Text in rows and columns: finding how it is written, and reading it row by row. */
import { MAX_ENTRIES } from '../../../solvers/problem/data';
import type { ByteSource } from '../byte-source';
import { FormatError } from '../dataset';
import type { Reading } from '../preview';
import { type Separator, SEPARATORS } from '../read-options';
import { gapsOf, isBlank, typeOf } from './cells';
import { chooseDecimal } from './decimal';
import { decode } from './decode';
import { Scanner } from './scanner';
import { type Line, lineOf, SAMPLE_ROWS, type Sheet, usualWidth } from './sheet';

/** The sample stops at this many characters, once it has enough lines to go by. */
const SAMPLE_CHARACTERS = 1 << 18;
const ENOUGH_LINES = 30;
const MAX_SAMPLE_CHARACTERS = 1 << 24;
const SEPARATOR_ROWS = 100;
const MAX_TRIPLET_WIDTH = 5;
const STEP = 1 << 12;

export async function openDelimited(source: ByteSource, reading: Reading): Promise<Sheet> {
  reading.choose({ encoding: 'UTF-8' });
  let marked = '';
  let lines = 0;
  let isWhole = true;
  for await (const text of decode(source.chunks(), reading)) {
    marked += text;
    lines += text.split(/\r\n?|\n/).length - 1;
    isWhole = marked.length < (lines >= ENOUGH_LINES ? SAMPLE_CHARACTERS : MAX_SAMPLE_CHARACTERS);
    if (!isWhole) break;
  }
  const head = withoutMark(marked);
  if (isWhole && isBlank(head)) throw new FormatError('is empty');
  const split = (separator: Separator, rows: number): Line[] => firstLines(head, isWhole, separator, rows);
  const separator = reading.options.separator ?? chooseSeparator(head, split);
  reading.choose({ separator });
  const sample = split(separator, SAMPLE_ROWS + (reading.options.titleRows ?? 0));
  if (sample.length === 0 && !isWhole)
    throw new FormatError('has a first line of over 16 million characters');
  const cells = sample.flatMap((line) => line.cells);
  const decimal = chooseDecimal(cells, separator, reading);
  // What is clearly too large is refused at once, going by how the first lines fill the file.
  const height = (source.size * sample.length) / cells.reduce((total, cell) => total + cell.length + 1, 1);
  const { width } = usualWidth(sample);
  const entries = height * (width > MAX_TRIPLET_WIDTH ? width : 1);
  if (entries > 2 * MAX_ENTRIES) {
    throw new FormatError(
      `has about ${Math.round(entries / 1e6)} million entries, over the limit of ${MAX_ENTRIES / 1e6} million`,
    );
  }
  return {
    dialect: {
      separator,
      decimal,
      newline: head.includes('\r\n') ? '\r\n' : '\n',
      byteOrderMark: marked !== head || !/^utf-?8$/i.test(reading.preview.chosen.encoding ?? ''),
    },
    sample,
    height,
    async eachRow(visit) {
      const scanner = new Scanner(separator, decimal, visit);
      for await (const text of decode(source.chunks(), reading))
        scanner.push(scanner.line > 0 ? text : withoutMark(text));
      return scanner.finish();
    },
  };
}

function withoutMark(text: string): string {
  return text.replace(/^\ufeff/, '');
}

function firstLines(head: string, isWhole: boolean, separator: Separator, rows: number): Line[] {
  const lines: Line[] = [];
  const scanner = new Scanner(separator, '.', (row) => lines.push(lineOf(row)));
  for (let at = 0; at < head.length; at += STEP) {
    if (lines.length >= rows || (at > SAMPLE_CHARACTERS && lines.length >= ENOUGH_LINES)) return lines;
    scanner.push(head.slice(at, at + STEP));
  }
  // A quote left open is reported by the full read, when the preview has what came before it.
  if (isWhole) scanner.flush();
  return lines;
}

/** The separator that gives rows of one length, made of numbers. */
function chooseSeparator(head: string, split: (separator: Separator, rows: number) => Line[]): Separator {
  const gaps = gapsOf();
  const isValue = (cell: string): boolean =>
    typeOf(cell, '.', gaps) !== 'text' || typeOf(cell, ',', gaps) !== 'text';
  let best: { separator: Separator; score: number } = { separator: ',', score: 0 };
  for (const separator of SEPARATORS.filter((candidate) => head.includes(candidate))) {
    const lines = split(separator, SEPARATOR_ROWS).slice(0, SEPARATOR_ROWS);
    const { width, share } = usualWidth(lines);
    const cells = lines.flatMap((line) => (line.cells.length === width ? line.cells.slice(0, 50) : []));
    const values = cells.filter(isValue).length / cells.length;
    // Tabs and semicolons are seldom there by chance, unlike commas and spaces.
    const likelihood = separator === ' ' ? 0.5 : separator === ',' ? 1 : 1.5;
    const score = width > 1 ? likelihood * share * (0.05 + values) : 0;
    if (score > best.score) best = { separator, score };
  }
  return best.separator;
}
