import type { Reading } from '../preview';
import type { Decimal } from '../read-options';
import { parseAmount, quoteCell } from './cells';

/** The mark under which more cells are numbers. Asks when they all read both ways, as 1,234 does. */
export function chooseDecimal(cells: string[], separator: string | undefined, reading: Reading): Decimal {
  const decimal = reading.options.decimal ?? guessDecimal(cells, separator, reading);
  reading.choose({ decimal });
  return decimal;
}

function guessDecimal(cells: string[], separator: string | undefined, reading: Reading): Decimal {
  const votes = { '.': 0, ',': 0 };
  let twoWays: string | undefined;
  for (const cell of cells) {
    if (!/[.,]\d/.test(cell)) continue;
    const [point, comma] = [parseAmount(cell, '.'), parseAmount(cell, ',')];
    if (point && comma) twoWays ??= cell;
    else if (point ?? comma) votes[point ? '.' : ',']++;
    if (Math.abs(votes['.'] - votes[',']) > 2000) break;
  }
  if (votes['.'] + votes[','] > 0 || twoWays === undefined) return votes[','] > votes['.'] ? ',' : '.';
  // Semicolons go with decimal commas, and every other separator with points.
  const usual = separator === ';' ? ',' : '.';
  if (!twoWays.includes(usual) && separator !== ',') {
    reading.ask(`In numbers such as ${quoteCell(twoWays)}, the mark could set off decimals or thousands`, [
      ['Read a decimal point', { decimal: '.' }],
      ['Read a decimal comma', { decimal: ',' }],
    ]);
  }
  return usual;
}
