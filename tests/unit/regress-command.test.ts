import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { decodeNpy, encodeNpy } from '../../src-main/formats/arrays/npy';
import { dense, expectClose, lacuna, reference, scratchFolder } from './support';

const file = scratchFolder();
const csv = (rows) => `${rows.map((row) => row.join(',')).join('\n')}\n`;
const cells = (name) =>
  readFileSync(file(name), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));

test('a table’s columns take the roles x, y and z', () => {
  const { x, y, z, cases } = reference('trace-regression-bilinear');
  const { lambda, solution, rank } = cases[0];
  const table = file(
    'in.csv',
    csv([[...'abcdefgh', 'Response'], ...z.map((value, i) => [...x[i], ...y[i], value])]),
  );
  const roles = ['--x', 'a,b,c,d', '--y', '5,6,7,8', '--z', 'response'];
  const { stdout } = lacuna(
    'regress',
    table,
    ...roles,
    '--set',
    `lambda=${lambda}`,
    '-o',
    file('w.csv'),
    '--path',
    file('path.csv'),
  );
  expect(stdout).toMatch(new RegExp(`converged, rank ${rank}, .*‖Λ‖₂`));
  const [header, ...rows] = cells('w.csv');
  expect([header, rows.map(([name]) => name)]).toEqual([[...'xefgh'], [...'abcd']]);
  expectClose(
    rows.map((row) => row.slice(1).map(Number)),
    solution,
    1e-5,
  );
  expectClose(cells('path.csv')[1].slice(0, 2).map(Number), [cases[0].lambdaMax, 0], 1e-8);
  expect(lacuna('regress', table, '--x', 'nope', '--z', 'a', '-o', file('no.csv'))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('"nope"'),
  });
});

test('an array takes its z from another file', () => {
  const { M, z, cases } = reference('trace-regression-general');
  const { lambda, gamma, solution } = cases.at(-1);
  const inputs = [
    file('m.npy', encodeNpy(dense(M))),
    '--z-file',
    file('z.csv', csv(z.map((value) => [value]))),
  ];
  lacuna('regress', ...inputs, '--set', `lambda=${lambda}`, '--set', `gamma=${gamma}`, '-o', file('w.npy'));
  expectClose(decodeNpy(readFileSync(file('w.npy'))).values, solution, 1e-5);
});
