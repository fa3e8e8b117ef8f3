import type { Reading } from '../preview';
import type { Decimal, ReadOptions } from '../read-options';
import { isGap, parseAmount, quoteCell } from './cells';
import type { Column } from './columns';
import type { Row } from './sheet';
import type { Unit } from './source';

const signOf = ({ prefix, suffix }: Unit): string => (prefix + suffix).trim();

/** Reads the cells of a column that should hold numbers, and keeps count of what it finds. */
export class NumberColumn {
  known = 0;
  /** How many cells were neither a number nor a gap. */
  strays = 0;
  /** Whether any had leading zeros, or more digits than a number keeps. */
  hasCodes = false;
  unit?: Unit;
  private firstStray?: { cell: string; line: number; fault: string };
  private readonly index: number;
  private readonly codes: number[];

  constructor(
    readonly column: Column,
    private readonly decimal: Decimal,
  ) {
    this.index = column.index;
    this.codes = column.gaps.codes;
  }

  /** NaN for a gap, and for a stray cell. */
  read(row: Row): number {
    let value = row.numbers[this.index];
    if (Number.isNaN(value) || this.unit) {
      const cell = row.text(this.index);
      if (cell === '') return NaN;
      value = this.parse(cell, row.line);
    }
    if (Number.isNaN(value) || (this.codes.length > 0 && this.codes.includes(value))) return NaN;
    this.known++;
    return value;
  }

  /** Puts the first stray cell to the user, if there was one. */
  askAboutStrays(reading: Reading, mayBeLabel: boolean): void {
    if (!this.firstStray) return;
    const { cell, line, fault } = this.firstStray;
    const { key, title } = this.column;
    const other = this.decimal === '.' ? ',' : '.';
    const answers: [string, ReadOptions][] = [];
    if (!parseAmount(cell, this.decimal) && parseAmount(cell, other)) {
      answers.push([`Read a decimal ${other === ',' ? 'comma' : 'point'}`, { decimal: other }]);
    }
    answers.push(['Treat it as a gap', { missing: [cell === 'none' ? 'None' : cell] }]);
    if (mayBeLabel) answers.push(['Keep the column out of the fit', { roles: { [key]: 'label' } }]);
    reading.ask(`${quoteCell(cell)} on line ${line}, in column ${title}, is ${fault}`, answers);
  }

  private parse(cell: string, line: number): number {
    if (isGap(cell, this.column.gaps)) return NaN;
    const amount = parseAmount(cell, this.decimal);
    if (!amount) return this.stray(cell, line, 'not a number');
    const { value, unit } = amount;
    if (!Number.isFinite(value)) return this.codes.includes(value) ? NaN : this.stray(cell, line, 'infinite');
    this.hasCodes ||= /^\s*(0\d+|\d{16,20})\s*$/.test(cell);
    this.unit ??= unit;
    if (!this.unit) return value;
    // Among percentages, a bare 0.5 could be a half or half of a percent.
    const sign = signOf(this.unit);
    const clashes = unit ? signOf(unit) !== sign : sign === '%' && value !== 0 && Math.abs(value) < 1;
    return clashes ? this.stray(cell, line, `not in ${sign} like the cells above it`) : value;
  }

  private stray(cell: string, line: number, fault: string): number {
    this.strays++;
    this.firstStray ??= { cell: cell.trim(), line, fault };
    return NaN;
  }
}
