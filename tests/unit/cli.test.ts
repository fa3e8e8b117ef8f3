import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { decodeNpy, encodeNpy } from '../../src-main/formats/arrays/npy';
import { expectClose, lacuna, lowRank, reference, relativeError, scratchFolder } from './support';

const file = scratchFolder();
const text = (name) => readFileSync(file(name), 'utf8');
const csv = (rows) => `${rows.map((row) => row.join(',')).join('\n')}\n`;
const numbers = (name) =>
  text(name)
    .trim()
    .split('\n')
    .map((line) => line.split(',').map(Number));

test('it solves the stated objective, and reports and scores the run', () => {
  const { observed, truth, lambda, solution, objective } = reference('regularised-square');
  const { status } = lacuna(
    ...['complete', file('in.csv', csv(observed)), '-o', file('out.csv'), '--report', file('report.json')],
    ...['--method', 'soft-impute', '--set', `lambda=${lambda}`, '--set', 'tol=1e-10', '--scale', 'none'],
    ...['--output', 'estimate', '--truth', file('truth.csv', csv(truth))],
  );
  expect(status).toBe(0);
  expectClose(numbers('out.csv'), solution, 1e-5);
  const report = JSON.parse(text('report.json'));
  expect(report).toMatchObject({ method: 'soft-impute', params: { lambda }, stop: 'converged', rank: 3 });
  expect(report.objective).toBeCloseTo(objective, 6);
  const atGaps = (rows) => rows.flat().filter((_, k) => observed.flat()[k] === null);
  expect(report.scores.relativeError).toBeCloseTo(relativeError(atGaps(solution), atGaps(truth)), 4);
});

test('--predict writes its pairs in order: known as given, and 0 for an id never seen', () => {
  const triplets = file('ratings.csv', 'user,item,stars\na,x,1\na,y,2\nb,x,2\n');
  const pairs = file('pairs.csv', 'user,item\nb,y\nnew,x\na,y\n');
  const options = [
    '--method',
    'als',
    '--set',
    'rank=1',
    '--set',
    'lambda=1e-8',
    '--set',
    'tol=1e-10',
    '--scale',
    'none',
  ];
  lacuna('complete', triplets, '--predict', pairs, '-o', file('some.csv'), ...options);
  expect(text('some.csv')).toMatch(/^row,col,value\nb,y,.*\nnew,x,0\na,y,2\n$/);
  expect(numbers('some.csv')[1][2]).toBeCloseTo(4, 3);
});

test('soft-impute never makes sparse input dense', () => {
  // Dense, 40,000 × 40,000 would need three times the memory that a run can address.
  const lines = Array.from({ length: 40_000 }, (_, k) => [k, k, k === 0 ? 9 : 1]);
  const pairs = file('corner.csv', 'row,col\n0,0\n');
  const options = ['--method', 'soft-impute', '--set', 'lambda=2', '--scale', 'none', '--output', 'estimate'];
  lacuna(
    'complete',
    file('huge.csv', csv(lines)),
    '--layout',
    'triplets',
    '--predict',
    pairs,
    '-o',
    file('corner-out.csv'),
    ...options,
  );
  expect(numbers('corner-out.csv')[1][2]).toBeCloseTo(7, 3);
});

test('a seed gives the same file on 1 and 2 threads', () => {
  const { data } = lowRank([90, 80, 12], 3, 0.5);
  const input = file('tensor.npy', encodeNpy(data));
  const [one, two] = [1, 2].map((threads) => {
    lacuna('complete', input, '-o', file(`${threads}.npy`), '--seed', 5, '--threads', threads);
    return readFileSync(file(`${threads}.npy`));
  });
  expect(one.equals(two)).toBe(true);
  expect(decodeNpy(one).values.every(Number.isFinite)).toBe(true);
});

test('a run that reaches a limit says so and succeeds', () => {
  const limited = lacuna(
    'complete',
    'assets/examples/penguins.csv',
    '-o',
    file('p.csv'),
    '--method',
    'halrtc',
    '--set',
    'maxIterations=2',
  );
  expect(limited).toMatchObject({ status: 0, stderr: expect.stringContaining('Not converged') });
});

test('methods lists every declaration', () => {
  const methods = JSON.parse(lacuna('methods', '--json').stdout);
  expect(methods.map(({ id }) => id)).toEqual(
    expect.arrayContaining(['auto', 'soft-impute', 'als', 'halrtc']),
  );
  expect(lacuna('methods').stdout).toContain(methods.find(({ id }) => id === 'als').parameters.rank.help);
});

describe('bad input gets one sentence, exit code 2 and no output', () => {
  const good = file('good.csv', 'a,b\n1.5,2\n3,\n');
  test.each([
    ['no such file', [file('absent.csv')]],
    ['is empty', [file('empty.csv', '')]],
    ['cut short', [file('cut.png', readFileSync('assets/examples/cat.png').subarray(0, 5000))]],
    ['no column of numbers', [file('words.csv', 'a,b\nx,y\n')]],
    ['no method "magic"', [good, '--method', 'magic']],
    ['rank must be a whole number', [good, '--method', 'als', '--set', 'rank=1.5']],
    ['cannot complete a table', [good, '--method', 'biharmonic']],
    ['whole number from 1', [good, '--threads', 0]],
    ['--mask', ['assets/examples/cat.png']],
    ['would replace one of the inputs', [good, '--report', good]],
  ])('%s', (cause, args) => {
    const { status, stderr } = lacuna('complete', ...args, '-o', file('never.csv'));
    expect(status).toBe(2);
    expect(stderr).toMatch(/^lacuna: .*\.\n$/);
    expect(stderr).toContain(cause);
    expect(existsSync(file('never.csv'))).toBe(false);
  });
});
