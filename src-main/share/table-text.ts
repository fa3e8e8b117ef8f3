/** Writes a table as CSV, LaTeX or HTML. */
import type { Cell, Table } from '../../solvers/figure';
import { asText } from '../formats/tables/write-text';
import { latexText } from './latex';
import { type Markup, tag } from './markup';

const MOST_AT_FULL_SIZE = 6;

const valueOf = (cell: Cell): string | number => (typeof cell === 'object' ? cell.value : cell);
const isBold = (cell: Cell): boolean => typeof cell === 'object' && cell.bold === true;

/** As printed: four significant digits, unless the cell brings its own text. */
export function cellText(cell: Cell): string {
  if (typeof cell === 'object') return cell.text ?? cellText(cell.value);
  if (typeof cell === 'string') return cell;
  if (!Number.isFinite(cell)) return Number.isNaN(cell) ? '–' : cell > 0 ? '∞' : '-∞';
  const size = Math.abs(cell);
  if (size !== 0 && (size < 1e-3 || size >= 1e7)) return cell.toExponential(2);
  return Number.isInteger(cell) || size >= 1000 ? cell.toFixed(0) : cell.toPrecision(4);
}

function numericColumns({ columns, rows }: Table): boolean[] {
  return columns.map((_, k) => rows.some((row) => typeof valueOf(row[k]) === 'number'));
}

/** Numbers keep all their digits. */
export function tableCsv({ columns, rows }: Table): string {
  const field = (cell: Cell): string => {
    const value = valueOf(cell);
    if (typeof value === 'number') return Number.isNaN(value) ? '' : String(value);
    // Where the list separator is a semicolon, a spreadsheet would start a new cell at one.
    return /[",;\t\r\n]/.test(value) ? `"${asText(value).replaceAll('"', '""')}"` : asText(value);
  };
  return [columns, ...rows].map((row) => `${row.map(field).join(',')}\n`).join('');
}

export function tableLatex(table: Table): string {
  const field = (cell: Cell): string => {
    let text = latexText(cellText(cell));
    if (typeof valueOf(cell) === 'number')
      text = text
        .replace(/(\d)e\+?(-?\d+)/g, '$1\\ensuremath{{}\\times10^{$2}}')
        .replace(/^-(?!-)/, '\\ensuremath{-}');
    return isBold(cell) ? `\\textbf{\\boldmath ${text}}` : text;
  };
  const line = (row: Cell[]): string => `    ${row.map(field).join(' & ')} \\\\`;
  const alignment = numericColumns(table).map((numeric) => (numeric ? 'r' : 'l'));
  return [
    '% Needs \\usepackage{booktabs}',
    '\\begin{table}',
    '  \\centering',
    ...(table.title ? [`  \\caption{${latexText(table.title)}}`] : []),
    ...(table.columns.length > MOST_AT_FULL_SIZE ? ['  \\footnotesize\\setlength{\\tabcolsep}{3pt}'] : []),
    `  \\begin{tabular}{${alignment.join('')}}`,
    '    \\toprule',
    line(table.columns),
    '    \\midrule',
    ...table.rows.map(line),
    '    \\bottomrule',
    '  \\end{tabular}',
    '\\end{table}',
    '',
  ].join('\n');
}

export function tableHtml(table: Table): Markup {
  const numeric = numericColumns(table);
  const line = (name: string, row: Cell[]): Markup =>
    tag(
      'tr',
      {},
      row.map((cell, k) =>
        tag(
          name,
          { class: numeric[k] ? 'number' : undefined },
          isBold(cell) ? tag('b', {}, cellText(cell)) : cellText(cell),
        ),
      ),
    );
  return tag(
    'table',
    {},
    table.title && tag('caption', {}, table.title),
    tag('thead', {}, line('th', table.columns)),
    tag(
      'tbody',
      {},
      table.rows.map((row) => line('td', row)),
    ),
  );
}
