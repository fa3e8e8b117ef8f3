import { parquetScan, parquetSchema } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { type ColumnSource, parquetWriteBuffer, schemaFromColumnData } from 'hyparquet-writer';
import { checkEntryCount, type Contents, FormatError } from '../dataset';
import { orDamaged } from '../binary';
import type { Finished } from '../format';
import type { Reading } from '../preview';
import { type OutColumn, outTable } from './out-table';
import { readSheet } from './read-sheet';
import { type Line, lineOf, SAMPLE_ROWS, type Sheet } from './sheet';
import { PLAIN } from './source';
import { typedLabel, typedRow } from './typed-cells';

/** A group of rows is unpacked whole, partly onto the JavaScript heap. */
const MAX_GROUP_CELLS = 110_000_000;
const MAX_GROUP_BYTES = 2 ** 31;
const LOCAL_TIME = { type: 'TIMESTAMP', isAdjustedToUTC: false, unit: 'MILLIS' } as const;

export async function readParquet(bytes: Buffer, reading: Reading): Promise<Contents> {
  const file = {
    byteLength: bytes.length,
    slice: (start: number, end?: number) => new Uint8Array(bytes.subarray(start, end)).buffer,
  };
  const scan = await orDamaged(() => parquetScan({ file, compressors }));
  const { metadata, ranges } = scan;
  const header = await orDamaged(() => parquetSchema(metadata).children.map(({ element }) => element.name));
  const height = metadata.row_groups.reduce((total, group) => total + Number(group.num_rows), 0);
  checkEntryCount(height * header.length);
  for (const { num_rows: rows, total_byte_size: size } of metadata.row_groups) {
    if (Number(rows) * header.length > MAX_GROUP_CELLS || size > MAX_GROUP_BYTES) {
      throw new FormatError(
        `has a row group over the limit of ${MAX_GROUP_CELLS / 1e6} million cells or 2 GiB`,
      );
    }
  }
  const decimal = reading.options.decimal ?? '.';
  const readGroup = (range: (typeof ranges)[number]): Promise<ArrayLike<unknown>[]> =>
    orDamaged(() => Promise.all(header.map((column) => scan.readColumn({ column, ...range }))));
  const rowAt = (group: ArrayLike<unknown>[], k: number, line: number): ReturnType<typeof typedRow> =>
    typedRow(
      line,
      group.map((cells) => cells[k]),
      decimal,
    );
  const first = await readGroup(ranges[0]);
  const sampled = Math.min(first[0].length, SAMPLE_ROWS, Math.ceil(100_000 / header.length) + 20);
  const sample: Line[] = Array.from({ length: sampled }, (_, k) => lineOf(rowAt(first, k, k + 1)));
  const sheet: Sheet = {
    dialect: { ...PLAIN, decimal },
    header,
    sample,
    height,
    async eachRow(visit) {
      for (const range of ranges) {
        const group = range === ranges[0] ? first : await readGroup(range);
        for (let row = range.rowStart; row < range.rowEnd; row++)
          visit(rowAt(group, row - range.rowStart, row + 1));
        reading.progress(range.rowEnd / height);
      }
      return true;
    },
  };
  return readSheet(sheet, reading);
}

export function encodeParquet(content: Finished): Uint8Array {
  const { header, length, columns } = outTable(content);
  const taken = new Set<string>();
  const columnData = columns.map((column, col) => {
    // Parquet finds its columns by name, so each needs its own.
    let name = header?.[col] || String(col + 1);
    while (taken.has(name)) name += `_${col + 1}`;
    taken.add(name);
    return { name, ...typedColumn(column, length) };
  });
  // Labels hold no time zone, and the library would declare them to be in UTC.
  const schema = schemaFromColumnData({ columnData }).map(({ converted_type, ...element }) =>
    converted_type === 'TIMESTAMP_MILLIS'
      ? { ...element, logical_type: LOCAL_TIME }
      : { ...element, converted_type },
  );
  return new Uint8Array(
    parquetWriteBuffer({ schema, columnData: columnData.map(({ name, data }) => ({ name, data })) }),
  );
}

function typedColumn(column: OutColumn, length: number): Omit<ColumnSource, 'name'> {
  const each = <T>(cell: (row: number) => T): T[] => Array.from({ length }, (_, row) => cell(row));
  if (!('texts' in column)) {
    return {
      type: 'DOUBLE',
      data: each(column.valueAt).map((value) => (Number.isNaN(value) ? null : value)),
    };
  }
  const spread = (labels: unknown[]): unknown[] =>
    each((row) => (column.texts[column.indexAt(row)] === '' ? null : labels[column.indexAt(row)]));
  const typed = column.texts.map(typedLabel);
  const all = (test: (label: unknown) => boolean): boolean =>
    typed.some(test) && typed.every((label) => label === '' || test(label));
  if (all((label) => typeof label === 'number'))
    return { type: 'INT64', data: spread(column.texts.map(BigInt)) };
  if (all((label) => typeof label === 'boolean')) return { type: 'BOOLEAN', data: spread(typed) };
  if (all((label) => label instanceof Date && label.getUTCFullYear() > 1899))
    return { type: 'TIMESTAMP', data: spread(typed) };
  return { type: 'STRING', data: spread(column.texts) };
}
