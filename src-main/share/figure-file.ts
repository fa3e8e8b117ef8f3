/** Saves figures and tables, in the format that the file's name asks for. */
import type { Figure, Table } from '../../solvers/figure';
import { saveFile } from '../formats/files';
import { extensionOf, writerAmong } from '../formats/write';
import { type FigureSize, figureSvg } from './figure-svg';
import { figureTable } from './figure-table';
import { DRAWING_TYPES, FIGURE_TYPES, TABLE_TYPES } from './file-types';
import { tableCsv, tableLatex } from './table-text';

/** `scale` is a PNG's pixels to each of the figure's. */
export async function saveFigure(
  path: string,
  figure: Figure,
  size: FigureSize & { scale?: number },
): Promise<void> {
  writerAmong(FIGURE_TYPES, path, 'A figure');
  if (extensionOf(path) === 'csv') await saveTable(path, figureTable(figure));
  else await saveDrawing(path, figureSvg(figure, size), size.scale ?? 2);
}

export async function saveDrawing(path: string, svg: string, scale: number): Promise<void> {
  writerAmong(DRAWING_TYPES, path, 'A figure');
  if (extensionOf(path) === 'svg') return saveFile(path, svg);
  const { rasterise } = await import('./rasterise');
  await saveFile(path, await rasterise(svg, scale));
}

export async function saveTable(path: string, table: Table): Promise<void> {
  writerAmong(TABLE_TYPES, path, 'A table');
  await saveFile(path, extensionOf(path) === 'tex' ? tableLatex(table) : tableCsv(table));
}
