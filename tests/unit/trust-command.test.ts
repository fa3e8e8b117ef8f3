import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectClose, gaussianLowRank, lacuna, normals, reference, scratchFolder } from './support';

const file = scratchFolder();
const csv = (rows) =>
  rows
    .map((row) =>
      row.map((value) => (Number.isFinite(value) || typeof value === 'string' ? value : '')).join(),
    )
    .join('\n');
const cells = (name) =>
  readFileSync(file(name), 'utf8')
    .trim()
    .split('\n')
    .slice(1)
    .flatMap((line) => line.split(',').map((cell) => (cell ? +cell : NaN)));
const FAST = ['--method', 'gaussian-em'];

// Seven columns of rank 2 with a little noise, and one of noise alone.
const noise = normals(3);
const values = gaussianLowRank(300, 8, 2, 0.1).data.values.map(
  (value, place) => (place % 8 === 7 ? 0 * value : value) + 0.02 * noise(),
);
const rows = Array.from({ length: 300 }, (_, i) => Array.from(values.subarray(8 * i, 8 * i + 8)));
const table = file('table.csv', csv([[...'abcdefg', 'luck'], ...rows]));

test('complete writes intervals, imputations and blanks, all laid out like the result', () => {
  const extras = [
    '--lower',
    file('lower.csv'),
    '--upper',
    file('upper.csv'),
    '--level',
    0.8,
    '--imputations',
    2,
    '--blank-unreliable',
  ];
  const { status, stdout } = lacuna(
    'complete',
    table,
    '-o',
    file('out.csv'),
    ...FAST,
    ...extras,
    '--report',
    file('report.json'),
  );
  expect(status).toBe(0);
  expect(stdout).toMatch(/Verdict: reliable/);
  const [out, lower, upper, first, second] = ['out', 'lower', 'upper', 'out-1', 'out-2'].map((name) =>
    cells(`${name}.csv`),
  );
  values.forEach((value, place) => {
    if (!Number.isNaN(value))
      expect([out, lower, upper, first, second].map((list) => list[place])).toEqual(Array(5).fill(value));
    else if (place % 8 === 7) expect(out[place]).toBeNaN();
    else if (!Number.isNaN(out[place]))
      expect(lower[place] < out[place] && out[place] < upper[place]).toBe(true);
  });
  expect(first).not.toEqual(second);
  const { verdict, columns } = JSON.parse(readFileSync(file('report.json'), 'utf8'));
  expect(verdict).toMatchObject({
    level: 'reliable',
    reasons: expect.arrayContaining([expect.stringMatching(/1 column is filled no better/)]),
  });
  expect(columns.filter(({ level }) => level === 'unreliable').map(({ name }) => name)).toEqual(['luck']);
});

test('an unreliable result says so and exits 0', () => {
  const input = file('noise.csv', csv(rows.map((row) => row.map((value) => 0 * value + noise()))));
  const { status, stdout } = lacuna('complete', input, '-o', file('noise-out.csv'), ...FAST, '--trust');
  expect(status).toBe(0);
  expect(stdout).toMatch(/Verdict: unreliable\n.*no better than column means/);
});

test.each([
  [['--level', 0.8], /needs --lower or --upper/],
  [['--lower', file('l.csv'), '--level', 90], /from 0.5 to 0.999/],
  [['--lower', table], /would replace one of the inputs/],
  [['--upper', file('u.docx')], /cannot be written as \.docx/],
])('complete refuses %j and writes nothing', (flags, message) => {
  const { status, stderr } = lacuna('complete', table, '-o', file('never.csv'), ...flags);
  expect([status, existsSync(file('never.csv'))]).toEqual([2, false]);
  expect(stderr).toMatch(message);
});

test('check prints the verdict by column, and every analysis on request', () => {
  const { status, stdout } = lacuna('check', table, ...FAST, '--all', '--report', file('check.json'));
  expect(status).toBe(0);
  expect(stdout).toMatch(
    /^Verdict: reliable[^]*luck .* unreliable[^]*The gaps look random[^]*Is it low rank[^]*Is the answer unique[^]*Measure next/,
  );
  const { suggestions, gaps } = JSON.parse(readFileSync(file('check.json'), 'utf8'));
  expect(suggestions.length).toBe(10);
  expect(gaps.missing).toBe(values.filter(Number.isNaN).length);
});

test('check breaks the tie in Shi and Yu’s Eq. 4, and says that it is a convention', () => {
  const input = file('eq4.csv', csv([[...'abc'], ...reference('shi-yu-eq4').observed]));
  const { stdout } = lacuna('check', input, '--no-verdict', '--tie-break', file('eq4-out.csv'));
  expect(stdout).toMatch(/at rank 2, 100% of the gaps are left open[^]*by convention, not inferred/);
  expect(cells('eq4-out.csv').slice(-3)).toEqual([1, 2, 3]);
});

test('the library returns the same intervals as the command', async () => {
  const { complete } = await import('../../dist/library.js');
  const { lower, draws, report } = await complete(rows, {
    method: 'gaussian-em',
    level: 0.8,
    imputations: 2,
  });
  expectClose(lower, cells('lower.csv'), 1e-5);
  expectClose(draws[1], cells('out-2.csv'), 1e-5);
  expect(report.verdict.level).toBe('reliable');
  await expect(complete(rows, { level: 2 })).rejects.toThrow(/level must be/);
});
