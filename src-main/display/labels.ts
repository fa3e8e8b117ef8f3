import type { Dataset } from '../formats/dataset';
import { numberColumnNames } from '../formats/tables/source';
import type { Region } from './tile';

export interface AxisLabels {
  rowLabels: string[];
  colLabels: string[];
}

/** A table's rows go by their number and their first column of text. */
export function labelsIn({ source }: Dataset, region: Region): AxisLabels | undefined {
  const pick = (first: number, count: number, step: number, label: (index: number) => string): string[] =>
    Array.from({ length: count }, (_, k) => label(first + k * step).slice(0, 80));
  const labels = (row: (index: number) => string, names: string[]): AxisLabels => ({
    rowLabels: pick(region.top, region.height, region.rowStep, row),
    colLabels: pick(region.left, region.width, region.colStep, (col) => names[col]),
  });
  if (source.type === 'triplets') return labels((row) => source.rowIds[row], source.colIds);
  if (source.type !== 'table') return undefined;
  const text = source.columns.find((column) => column !== null);
  return labels((row) => `${row + 1}  ${text?.[row] ?? ''}`.trim(), numberColumnNames(source));
}
