import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import iconv from 'iconv-lite';
import { expect, test } from 'vitest';
import { readTruth, readWeights } from '../../src-main/formats/companions';
import { inspect, readDataset } from '../../src-main/formats/read';
import { writeResult } from '../../src-main/formats/write';
import { scratchFolder, solve, uniforms } from './support';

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
    gzip: gzipSync(CLEAN),
    'currency and percent signs':
      'city,height,mass\nZürich,1.5%,"$2,000"\nOslo,-,$3.25\nSão Paulo,(4%),null\n',
    'a padded footer': `${CLEAN},,\nSource: a survey,,\n`,
    'a line of totals': `${CLEAN}Total,-2.5,2003.25\n`,
    'a title with a number in it': `Year,2024,\n\n${CLEAN}`,
    'a line of units': CLEAN.replace('\n', '\n,m,kg\n'),
    'comments and a repeated header': `# made today\n${CLEAN.replace('Oslo', '# more\ncity,height,mass\nOslo')}`,
    'a separator at the end of each line': CLEAN.replaceAll('\n', ',\n'),
    'a hint for Excel': `sep=;\n${CLEAN.replaceAll(',', ';')}`,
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

const lines = (count, line) => Array.from({ length: count }, (_, k) => `${line(k)}\n`).join('');
const valuesOf = ({ data }) => Array.from(data.values);
const look = (contents, options) => inspect(file('in.csv', contents), options);
const rolesOf = ({ preview }) => preview.columns.map(({ role }) => role);

test('signs come back in the export, and a CSV can be written for Excel', async () => {
  const dataset = await read('zip,share,price\n01234,10%,$1.5\n56789,,-$2\n');
  const { result } = solve(dataset.data, 'column-mean', {}, { scale: 'auto' });
  const written = async (excel) => {
    await writeResult(file('out.csv'), { dataset, result, output: 'filled', excel });
    return readFileSync(file('out.csv'), 'utf8');
  };
  expect(await written()).toBe('zip,share,price\n01234,10%,$1.5\n56789,10%,-$2\n');
  expect(await written(';')).toBe('\ufeffzip;share;price\r\n"=""01234""";10%;$1,5\r\n56789;10%;-$2\r\n');
});

test('ids, dates and categories stay out of the fit, unless the user says otherwise', async () => {
  const text = `userId,date,when,kind,class,x,age\n${lines(12, (k) => `${7 * k},${20240101 + k},1.2.2024,${'ab'[k % 2]},${k % 3},${k}.5,${k + 20}`)}`;
  expect(rolesOf(await look(text))).toEqual([
    'label',
    'label',
    'label',
    'category',
    'category',
    'number',
    'number',
  ]);
  const { dataset } = await look(text, { roles: { class: 'number', 7: 'label', '#1': 'ignored' } });
  expect(dataset.data.shape).toEqual([12, 2]);
  expect(dataset.source.header).toEqual(['date', 'when', 'kind', 'class', 'x', 'age']);
});

test('what first appears far down a file still counts', async () => {
  const text = `x,y,note,zip\n${lines(60_000, (k) => `${k}.5,,,${10_000 + (k % 500)}`)}1,2,Señor,01234\n`;
  const { source, data } = await read(iconv.encode(text, 'windows-1252'));
  expect(data.shape).toEqual([60_001, 2]);
  expect(source.columns.map((column) => column?.at(-1))).toEqual([undefined, undefined, 'Señor', '01234']);
});

test('a file that is refused still has a preview', async () => {
  const { preview, dataset } = await look('Title\na;b\n1,5;2\n3;4\n5;6;7\n');
  expect(dataset).toBeUndefined();
  expect(preview).toMatchObject({ chosen: { separator: ';', decimal: ',', header: true, titleRows: 1 } });
  expect(preview.fault).toContain('line 5');
  expect(preview.rows[0]).toEqual(['1,5', '2']);
});

test('the header and the titles can be given', async () => {
  const text = '9,9\n1,2\n3,4.5\n';
  expect(valuesOf(await read(text, { titleRows: 1 }))).toEqual([1, 2, 3, 4.5]);
  expect((await read(text, { titleRows: 1, header: true })).source.header).toEqual(['1', '2']);
  expect((await read(text, { header: true })).source.header).toEqual(['9', '9']);
});

test('a code and a column of counts are questions, which their answers settle', async () => {
  const next = uniforms(3);
  const text = lines(80, () => {
    const ratings = Array.from({ length: 8 }, () => (next() < 0.3 ? 99 : (20 * next() - 10).toFixed(2)));
    return [ratings.filter((rating) => rating !== 99).length, ...ratings];
  });
  let { preview, dataset } = await look(text);
  expect(preview.questions.map(({ answers }) => answers[0].change)).toEqual([
    { missing: ['99'] },
    { roles: { 1: 'label' } },
  ]);
  while (!dataset) ({ preview, dataset } = await look(text, preview.questions[0].answers[0].options));
  expect(dataset.data.shape).toEqual([80, 8]);
  expect(valuesOf(dataset).filter(Number.isNaN)).toHaveLength(text.match(/,99\b/g).length);
  expect((await read(text, { missing: ['none'] })).data.shape).toEqual([80, 9]);
});

test('a code in one column can be a value in another', async () => {
  const text = `score,weight\n${lines(40, (k) => `${k % 8 ? k % 5 : 99},${80 + k}`)}`;
  const [{ answers }] = (await look(text)).preview.questions;
  const values = valuesOf(await read(text, answers[0].options));
  expect([values.filter(Number.isNaN).length, values.filter((value) => value === 99).length]).toEqual([5, 1]);
  expect(valuesOf(await read(text, { keep: ['99'] }))).not.toContain(NaN);
});

test.each([
  ['-9999', (k) => (k === 5 ? -9999 : k - 50.5), 1],
  ['-200 under large readings', (k) => (k % 9 ? 30 * k : -200), 1],
  ['a lone spike of zeros', (k) => (k % 9 ? 70 + k : 0), 1],
  ['counts that are often zero', (k) => [0, 0, 0, 1, 1, 2, 5][k % 7], 0],
  ['yes or no', (k) => Number(k % 20 === 0), 0],
  ['signs', (k) => (k % 3) - 1, 0],
  ['percentages up to 99', (k) => k, 0],
  ['a long tail', (k) => 1.2 ** k, 0],
])('%s', async (_name, value, questions) => {
  const { preview } = await look(`a,b\n${lines(100, (k) => `${k}.5,${value(k)}`)}`);
  expect(preview.questions).toHaveLength(questions);
});

test('a fourth column is a weight if it says so, and a timestamp never is', async () => {
  const body = (fourth) => lines(6, (k) => `${k % 2},${k % 3},${k},${fourth + k}`);
  expect(Array.from((await read(`user,item,r,weight\n${body(0.5)}`)).weights)).toEqual([
    0.5, 1.5, 2.5, 3.5, 4.5, 5.5,
  ]);
  await expect(read(body(0.5))).rejects.toThrow('--fourth weight');
  expect((await read(body(9e8))).weights).toBeUndefined();
  await expect(read(body(9e8), { fourth: 'weight' })).rejects.toThrow('never a weight');
});

test('a repeated pair is settled by a rule', async () => {
  const by = async (duplicates) =>
    valuesOf(await read('row,col,v\n1,1,5\n1,2,3\n1,1,4\n1,1,0\n', { duplicates }));
  expect([await by('first'), await by('last'), await by('mean')]).toEqual([
    [5, 3],
    [0, 3],
    [3, 3],
  ]);
});

test('truth and weights are aligned by ids, whatever their order or layout', async () => {
  const table = await read('name,a,b\nx,1,\ny,,4\n');
  for (const text of [
    'name,b,a\nz,0,0\ny,4,3\nx,2,1\n',
    '1,2\n3,4\n',
    'row,col,v\ny,b,4\ny,a,3\nx,b,2\nx,a,1\n',
  ]) {
    const { truth } = await readTruth(file('truth.csv', text), table, undefined, {});
    expect([valuesOf(truth), Array.from(truth.scored)]).toEqual([
      [1, 2, 3, 4],
      [0, 1, 1, 0],
    ]);
  }
  const ratings = await read('user,item,r\nx,a,1\ny,b,4\ny,a,3\n');
  for (const text of ['user,item,w\ny,a,7\nx,a,5\ny,b,6\n', 'user,b,a\ny,6,7\nx,,5\n']) {
    expect(Array.from(await readWeights(file('weights.csv', text), ratings))).toEqual([5, 6, 7]);
  }
  await expect(readWeights(file('weights.csv', 'user,item,w\nx,a,1\n'), ratings)).rejects.toThrow(
    'row y, column b',
  );
});

test('triplets are found by the names of their columns, in any order', async () => {
  const { source, data } = await read('rating,note,userId,timestamp,movieId,\n4,ok,7,9e8,1,\n2,,8,9e8,1,\n');
  expect(source).toMatchObject({
    header: ['userId', 'movieId', 'rating'],
    rowIds: ['7', '8'],
    colIds: ['1'],
  });
  expect(Array.from(data.values)).toEqual([4, 2]);
});

test('the first row of a multiplication table is not a header', async () => {
  const row = (i) => Array.from({ length: 10 }, (_, j) => (i > 0 && j === i ? '' : (i + 1) * (j + 1)));
  expect((await read(lines(10, row))).data.shape).toEqual([10, 10]);
});

test('a line of dashes among triplets adds no ids', async () => {
  const { source } = await read('user,item,rating\n-,-,-\n1,1,4\n2,3,2\n');
  expect(source).toMatchObject({ rowIds: ['1', '2'], colIds: ['1', '3'] });
});
