/** What a column is for, going by its name and its first rows. */
import type { Role } from '../read-options';
import { isBlank } from './cells';
import type { Outline } from './outline';

const ID =
  /^(|#|index|idx|key|no\.?|nr\.?|row( names?)?|unnamed: 0|index level \d)$|(^| )(id|zip|postcode|phone)( code)?$|^id /;
const TIME = /(^| )(date|datetime|timestamp|ts|time|epoch)( |$)| at$/;
const CATEGORY = /(^| )(class|category|cluster|code|group|label|type)$/;
const MAX_CATEGORIES = 50;

/** A column's name in lower-case words, whether it was written userId, user_id or "User ID". */
export function wordsOf(name: string): string {
  return name
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/[\s_-]+|\.(?=\w)/g, ' ')
    .trim()
    .toLowerCase();
}

function valuesIn({ body, typeOf }: Outline, col: number): string[] {
  return body.map((cells) => cells[col].trim()).filter((cell) => typeOf(cell) !== 'gap');
}

/** Dates, or seconds or finer units since 1970. */
export function isTimestamp(outline: Outline, col: number): boolean {
  const isTime = (cell: string): boolean =>
    +cell >= 1e8 || /^\d{1,4}[-/.]\d\d?[-/.]\d|^\d\d?:\d\d/.test(cell);
  const cells = valuesIn(outline, col);
  return TIME.test(wordsOf(outline.header?.[col] ?? '')) || (cells.length > 0 && cells.every(isTime));
}

export function guessRole(outline: Outline, col: number): Role {
  const { header, body, numeric } = outline;
  if (!numeric[col]) return textRole(valuesIn(outline, col));
  if (!header) return 'number';
  if (isBlank(header[col]) && body.every((cells) => isBlank(cells[col]))) return 'ignored';
  const name = wordsOf(header[col]);
  if (col > 0 && !ID.test(name) && !TIME.test(name) && !CATEGORY.test(name)) return 'number';
  const cells = valuesIn(outline, col);
  if (cells.length === 0 || !cells.every((cell) => /^\d+(\.0)?$/.test(cell))) return 'number';
  const countsRows =
    body.length >= 10 && +cells[0] <= 1 && body.every((row, k) => +row[col] === +cells[0] + k);
  // A date may be a spreadsheet's count of days, but a time is a duration unless it is very large.
  const isTime = /(^| )date( |$)/.test(name) || (TIME.test(name) && cells.every((cell) => +cell > 1.9e7));
  if (ID.test(name) || countsRows || isTime) return 'label';
  return CATEGORY.test(name) ? textRole(cells) : 'number';
}

function textRole(cells: string[]): Role {
  const kinds = new Set(cells).size;
  return kinds <= MAX_CATEGORIES && 2 * kinds <= cells.length && !/^\d+[-/.:]\d+[-/.:]\d/.test(cells[0])
    ? 'category'
    : 'label';
}
