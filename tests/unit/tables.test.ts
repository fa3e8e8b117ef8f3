import { readFileSync } from 'node:fs';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readDataset } from '../../src-main/formats/read';
import { writeResult } from '../../src-main/formats/write';
import { scratchFolder, solve } from './support';

const file = scratchFolder();
const read = (contents, options) => readDataset(file('in.csv', contents), options);
const CLEAN = 'city,height,mass\nZürich,1.5,2000\nOslo,,3.25\nSão Paulo,-4,\n';

test.each(
  Object.entries({
    clean: CLEAN,
    'Windows line ends and a byte-order mark': `\ufeff${CLEAN.replaceAll('\n', '\r\n')}`,
    'old Mac line ends': CLEAN.replaceAll('\n', '\r'),
    'semicolons and decimal commas': CLEAN.replaceAll(',', ';').replaceAll('.', ',').replace('2000', '2.000'),
    tabs: CLEAN.replaceAll(',', '\t'),
    'UTF-16': iconv.encode(CLEAN, 'utf16le', { addBOM: true }),
    'Windows-1252': iconv.encode(CLEAN, 'windows-1252'),
    'a title, blank lines and a footer': `Survey of cities\n\n${CLEAN.replace('Oslo', '\nOslo')}\nSource: a survey\n`,
    'a title padded with commas': `Survey,,\n,,\n${CLEAN}`,
    'missing codes': CLEAN.replace(',,', ',n/A,').replace('-4,', '-4,#N/A'),
    'thousands marks': CLEAN.replace('2000', '"2,000"'),
    'lined up with spaces': 'city  height mass\nZürich  1.5 2000\nOslo  NA  3.25\n"São Paulo" -4 NA\n',
  }),
)('a table with %s', async (_name, contents) => {
  const { data, source } = await read(contents);
  expect(data.shape).toEqual([3, 2]);
  expect(Array.from(data.values)).toEqual([1.5, 2000, NaN, 3.25, -4, NaN]);
  expect(source.header).toEqual(['city', 'height', 'mass']);
  expect(source.columns[0]).toEqual(['Zürich', 'Oslo', 'São Paulo']);
});

test('years are a header, but a first row of small numbers is data', async () => {
  expect((await read('land,1990,1991,1992\na,1.5,,2\nb,3,4.5,5\n')).data.shape).toEqual([2, 3]);
  expect((await read('1,2,3\n1,2,3\n1,4,3\n1,,3\n')).data.shape).toEqual([4, 3]);
});

test('missing codes can be added, or the usual ones turned off', async () => {
  expect(Array.from((await read('a,b\n99,1.5\n2,99.0\n', { missing: ['99'] })).data.values)).toEqual([
    NaN,
    1.5,
    2,
    NaN,
  ]);
  await expect(read('a,b\n1,2\n3,NA\n5,6\n', { missing: ['none'] })).rejects.toThrow('"NA" on line 3');
});

test('triplets are told from tables, and take any ids', async () => {
  const { data, source } = await read(
    'ann::m2::4::978300760\nbo::m1::2.5::978300761\nann::m1::1::978300762\n',
  );
  expect(source).toMatchObject({ rowIds: ['ann', 'bo'], colIds: ['m2', 'm1'] });
  expect([data.rows, data.cols, data.values].map((array) => Array.from(array))).toEqual([
    [0, 1, 0],
    [0, 1, 1],
    [4, 2.5, 1],
  ]);
});

test.each([
  ['', 'is empty'],
  ['just some words\nand some more\n', 'has no column of numbers'],
  ['a,b,c\n1,2,3\n4,5,6\n7,8', 'line 4'],
  ['a,b\n1.5,2\n3,4x\n5,6\n', '"4x" on line 3'],
  ['a,b\n1.5,2\n3,inf\n', 'infinite'],
  ['a,b\n1,2\n3,4\n"5,6\n', 'never closed'],
  ['a\tb\n1,234\t2\n3\t4\n', '--decimal'],
  ['row,col,value\n1,1,5\n1,2,3\n1,1,4\n', 'twice, on lines 2 and 4'],
])('%j is refused', async (contents, cause) => {
  await expect(read(contents)).rejects.toThrow(cause);
});

test('a table comes back as it was written, with formulas kept as text', async () => {
  const dataset = await read('id;note;x;y\r\n007;=1+1;1,5;\r\n008;"a;b";2,5;4\r\n009;-;;6\r\n010;c;;\r\n');
  const { result } = solve(dataset.data, 'column-mean', {}, { scale: 'auto' });
  await writeResult(file('out.csv'), { dataset, result, output: 'filled' });
  expect(readFileSync(file('out.csv'), 'utf8')).toBe(
    `id;note;x;y\r\n007;'=1+1;1,5;5\r\n008;"a;b";2,5;4\r\n009;-;2;6\r\n010;c;;\r\n`,
  );
});
