import { readFileSync, truncateSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import * as fc from 'fast-check';
import { strFromU8, strToU8, unzipSync, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import writeExcelFile from 'write-excel-file/node';
import { safeFileName } from '../../src-main/formats/file-names';
import { saveFile } from '../../src-main/formats/files';
import { inspect, readDataset } from '../../src-main/formats/read';
import { SEPARATORS } from '../../src-main/formats/read-options';
import { Scanner } from '../../src-main/formats/tables/scanner';
import { plainTable } from '../../src-main/formats/tables/source';
import { writeResult } from '../../src-main/formats/write';
import { scratchFolder, solve, uniforms } from './support';

const file = scratchFolder();
const SEEDED = { seed: 1, numRuns: 60 };
const double = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
const label = fc.string({ unit: fc.constantFrom(...'ab ,;"|:\t\né€<&') }).map((text) => `x${text}y`);

async function roundTrip(dataset, name, options, more) {
  await writeResult(file(name), { dataset, output: 'filled', ...more });
  return readDataset(file(name), { missing: ['none'], ...options });
}

describe('what is written reads back the same', () => {
  const rows = fc.array(fc.tuple(label, double, fc.option(double, { nil: NaN })), { minLength: 2 });
  const dialect = fc.record({
    separator: fc.constantFrom(...SEPARATORS),
    decimal: fc.constantFrom('.', ','),
    newline: fc.constantFrom('\n', '\r\n'),
    byteOrderMark: fc.boolean(),
  });

  test.each(['txt', 'xlsx', 'parquet'])('a table as .%s', (extension) =>
    fc.assert(
      fc.property(rows, dialect, async (lines, dialect) => {
        const values = Float64Array.from(lines.flatMap((line) => line.slice(1)));
        const dataset = plainTable(['name', 'a', 'b'], [lines.map(([name]) => name)], values);
        dataset.source.dialect = dialect;
        const given = extension === 'txt' ? dialect : {};
        const options = { ...given, layout: 'table', roles: { a: 'number', b: 'number' } };
        const { data, source } = await roundTrip(dataset, `table.${extension}`, options);
        expect(Array.from(data.values)).toEqual(Array.from(values));
        expect(source).toMatchObject({ header: ['name', 'a', 'b'], columns: dataset.source.columns });
      }),
      SEEDED,
    ),
  );

  test.each(['csv', 'xlsx', 'parquet'])('triplets as .%s', (extension) =>
    fc.assert(
      fc.property(fc.uniqueArray(label, { minLength: 2 }), double, async (ids, value) => {
        const rows = Int32Array.from(ids.keys());
        const data = { layout: 'sparse', kind: 'ratings', shape: [ids.length, ids.length], rows, cols: rows };
        data.values = Float64Array.from(ids, (_, k) => value / (k + 1) + 0);
        const dataset = { name: 'in', data, source: { type: 'triplets', rowIds: ids, colIds: ids } };
        const read = await roundTrip(dataset, `triplets.${extension}`, {}, { pairs: data });
        expect(read.source).toMatchObject({ rowIds: ids, colIds: ids });
        expect(Array.from(read.data.values)).toEqual(Array.from(data.values));
      }),
      { ...SEEDED, numRuns: 25 },
    ),
  );

  test.each(['xlsx', 'parquet'])('dates, times, ids and formulas in .%s', async (extension) => {
    const texts = [
      ['2024-02-29', '1999-12-31 23:59:59', ''],
      ['00:00:00', '18:20:00', '07:00:01'],
      ['007', '12', '=1+1'],
    ];
    const dataset = plainTable(['day', 'clock', 'id', 'x'], texts, Float64Array.of(1.5, 2, 3));
    expect((await roundTrip(dataset, `typed.${extension}`)).source.columns).toEqual([...texts, null]);
  });
});

test('numbers are read exactly as Number() reads them, wherever a chunk ends', async () => {
  const spelling = fc.oneof(
    double.map(String),
    fc.stringMatching(/^-?[1-9]\d{0,14}\.\d{0,20}([eE][+-]?\d\d?)?$/),
  );
  await fc.assert(
    fc.property(fc.array(spelling, { minLength: 1 }), fc.nat(), (cells, cut) => {
      const text = cells.map((cell) => `"a\r\n""b",${cell}\r\n`).join('');
      const read = [];
      const scanner = new Scanner(',', '.', (row) => {
        read.push([row.line, row.text(0), Number.isNaN(row.numbers[1]) ? +row.text(1) : row.numbers[1]]);
      });
      scanner.push(text.slice(0, cut % text.length));
      scanner.push(text.slice(cut % text.length));
      scanner.finish();
      expect(read).toEqual(cells.map((cell, k) => [2 * k + 1, 'a\r\n"b', Number(cell)]));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test('a workbook has its filled cells tinted, and no others', async () => {
  const dataset = await readDataset({ name: 'paste', text: 'a\tb\n1\t2\n3\t\n5\t6\n' });
  const { result } = solve(dataset.data, 'column-mean', {}, { scale: 'auto' });
  await writeResult(file('tint.xlsx'), { dataset, result, output: 'filled' });
  const parts = unzipSync(readFileSync(file('tint.xlsx')));
  const styled = strFromU8(parts['xl/worksheets/sheet1.xml']).matchAll(/<c r="(\w[2-9])"[^>]* s="[1-9]/g);
  expect([...styled].map((match) => match[1])).toEqual(['B3']);
  expect(strFromU8(parts['xl/styles.xml'])).toContain('FFF2CC');
});

test('a workbook offers its sheets, and a table may sit anywhere on one', async () => {
  const table = [
    [],
    [null, 'Sales'],
    [],
    [null, 'shop', 'a', 'b'],
    [null, 'x', 1, 2],
    [null, 'y', null, '4'],
  ];
  const sheets = [
    { sheet: 'Notes', data: [['Read me']] },
    { sheet: 'Data', data: table },
    { sheet: 'More', data: [[7, 8.5]] },
  ];
  const path = file('sheets.xlsx', await writeExcelFile(sheets).toBuffer());
  const { preview, dataset } = await inspect(path);
  expect(preview.parts.map(({ name }) => name)).toEqual(['Notes', 'Data', 'More']);
  expect(Array.from(dataset.data.values)).toEqual([1, 2, NaN, 4]);
  expect(dataset.source.header).toEqual(['shop', 'a', 'b']);
  expect(Array.from((await readDataset(path, { part: 'more' })).data.values)).toEqual([7, 8.5]);
  await expect(readDataset(path, { part: 'Other' })).rejects.toThrow('--part Data');
});

describe('a small file that stands for a huge one is refused', () => {
  const workbook = async (change) => {
    const parts = unzipSync(await writeExcelFile([[1], [2]]).toBuffer());
    const name = 'xl/worksheets/sheet1.xml';
    return zipSync({ ...parts, [name]: strToU8(change(strFromU8(parts[name]))) });
  };
  test('gzip', async () => {
    const member = gzipSync('0,0\n'.repeat(1 << 20));
    const bomb = file('bomb.csv.gz', Buffer.concat(new Array(500).fill(member)));
    await expect(readDataset(bomb)).rejects.toThrow('limit');
  });
  test('a workbook with a far cell, or one that unpacks hugely', async () => {
    const far = await workbook((xml) => xml.replace('r="2"', 'r="1048576"').replace('"A2"', '"XFD1048576"'));
    await expect(readDataset(file('far.xlsx', far))).rejects.toThrow('limit');
    const padded = await workbook((xml) => xml + ' '.repeat(3e7));
    await expect(readDataset(file('padded.xlsx', padded))).rejects.toThrow('limit');
  });
  test.skipIf(process.platform === 'win32')('text that is plainly too long', async () => {
    const path = file('long.csv', '1,2,3,4,5,6,7,8\n'.repeat(1 << 16));
    truncateSync(path, 2 ** 32);
    await expect(readDataset(path)).rejects.toThrow('over the limit of 400 million');
  });
});

test.each(
  Object.entries({
    table: 'Title\n\nid;name;a;b\n01;"x;y";1,5;12 %\n02;z;NA;(3 %)\n03;w;1.000,5;\n\nSource: none\n',
    triplets: 'user,item,rating,weight\na,x,1,0.5\nb,x,2e0,1\na,y,3,2\n',
    spaced: '# comment\n1.5  2 3\n4 NaN 6\n7 8 9\n',
    gzipped: gzipSync('a,b\n1,2\n3,\n'),
  }),
)('damage to a %s file gives data, a question or a sentence', async (name, contents) => {
  const next = uniforms(name.length);
  const pick = (list) => list[Math.floor(next() * list.length)];
  let refused = 0;
  for (let trial = 0; trial < 400; trial++) {
    const bytes = [...Buffer.from(contents)];
    for (let edits = 1 + (trial % 5); edits > 0; edits--) {
      const inserted = pick([[], [Math.floor(256 * next())], [pick([...Buffer.from('",;\n\r :e-.09\t')])]]);
      bytes.splice(next() * bytes.length, pick([0, 1, 1, 4, 30]), ...inserted);
    }
    const { preview, dataset } = await inspect(file('damaged.csv', Buffer.from(bytes)));
    if (dataset) expect(dataset.data.values.some(Number.isFinite)).toBe(true);
    else expect(preview.fault ?? preview.questions[0].text).toMatch(/^[^\n]+$/);
    refused += Number(!dataset);
  }
  expect(refused).toBeGreaterThan(20);
});

test('a save that fails part-way leaves the old file', async () => {
  const path = file('kept.csv', 'old');
  function* failing() {
    yield Buffer.from('new');
    throw new Error('broken');
  }
  await expect(saveFile(path, failing())).rejects.toThrow('broken');
  expect(readFileSync(path, 'utf8')).toBe('old');
});

test('labels become names that every system accepts', () => {
  const names = ['../a/b:c*?', 'CON', 'nul.txt', 'end. ', '', 'Zürich 2', 'é'.repeat(300)];
  expect(names.map(safeFileName)).toEqual([
    '_a_b_c__',
    '_CON',
    '_nul.txt',
    'end',
    'untitled',
    'Zürich 2',
    'é'.repeat(60),
  ]);
});
