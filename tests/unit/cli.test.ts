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

test('info shows how a file is read, and the flags that it names settle its questions', () => {
  const path = file('survey.csv', 'Survey\nname;a;b\nw;1,5;2\nx;3;-999\ny;4;5\nz;;6\n');
  const { stdout } = lacuna('info', path);
  expect(stdout).toContain('--separator semicolon --decimal comma --title-rows 1 --header yes');
  expect(stdout).toMatch(/name +label/);
  expect(stdout).toContain('--missing -999');
  const settled = JSON.parse(lacuna('info', path, '--missing-in', 'b=-999', '--json').stdout);
  expect(settled).toMatchObject({ questions: [], summary: { shape: [4, 2], missingShare: 0.25 } });
});

test('the mask, the factors and the history can be saved, and the factors give the estimate', () => {
  const input = file('small.csv', 'a,b,c\n1,20,3\n2,,6\n3,60,9\n,80,12\n');
  const saves = ['mask', 'factors', 'history'].flatMap((what) => [`--save-${what}`, file(`${what}.csv`)]);
  const method = [
    '--method',
    'als',
    '--set',
    'rank=1',
    '--set',
    'lambda=1',
    '--output',
    'estimate',
    '--free-values',
  ];
  expect(lacuna('complete', input, '-o', file('estimate.csv'), ...method, ...saves).status).toBe(0);
  expect(text('mask.csv')).toBe('0,0,0\n0,1,0\n0,0,0\n1,0,0\n');
  expect(text('history.csv')).toMatch(/^iteration,seconds,residual,.*\n1,/);
  const factors = numbers('factors.csv').map((line) => line.slice(2));
  const dot = (left, right) => left.reduce((total, value, k) => total + value * right[k], 0);
  const product = factors.slice(1, 5).map((left) => factors.slice(5).map((right) => dot(left, right)));
  expectClose(product, numbers('estimate.csv').slice(1), 1e-4);
});

test('a weight of 0 keeps a wrong entry out of the fit', () => {
  const input = file('wrong.csv', '1,2,3\n2,4,6\n3,6,50\n4,8,\n');
  const weights = ['--weights', file('w.csv', '1,1,1\n1,1,1\n1,1,0\n1,1,\n'), '--scale', 'none'];
  const method = ['--method', 'weighted-als', '--set', 'rank=1', '--set', 'ridge=0'];
  lacuna('complete', input, '-o', file('weighted.csv'), ...weights, ...method);
  expect(numbers('weighted.csv')[3][2]).toBeCloseTo(12, 1);
});

test('the input is replaced only with --overwrite', () => {
  const input = file('whole.csv', '1.5,2\n2.5,6\n');
  const args = ['complete', input, '-o', input, '--method', 'column-mean', '--output', 'estimate'];
  expect([lacuna(...args).status, text('whole.csv')]).toEqual([2, '1.5,2\n2.5,6\n']);
  expect([lacuna(...args, '--overwrite').status, text('whole.csv')]).toEqual([0, '2,4\n2,4\n']);
});

test('the built command reads and writes each table format, and other encodings', () => {
  let input = file('latin.csv', Buffer.from('name,a,b\nZ\xfcrich \x80,1.5,2\nOslo,3,\n', 'latin1'));
  for (const extension of ['xlsx', 'parquet', 'csv']) {
    const output = file(`chain.${extension}`);
    lacuna('complete', input, '-o', output, '--method', 'column-mean', '--output', 'filled');
    input = output;
  }
  expect(text('chain.csv')).toBe('name,a,b\nZürich €,1.5,2\nOslo,3,2\n');
});

test('data with no gaps is changed by default only by a method that denoises', () => {
  const input = file('full.csv', '1.5,2\n2.5,6\n3,1\n');
  lacuna('complete', input, '-o', file('same.csv'), '--method', 'column-mean');
  expect(text('same.csv')).toBe(text('full.csv'));
  lacuna('complete', input, '-o', file('smooth.csv'), '--method', 'weighted-als', '--set', 'rank=1');
  expect(numbers('smooth.csv')[0][0]).not.toBeCloseTo(1.5, 3);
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
    ['--missing -9999', [file('coded.csv', 'a,b\n1,2\n3,-9999\n5,6\n7,8\n')]],
    ['--missing inf', [file('inf.npy', encodeNpy({ shape: [1, 2], values: Float64Array.of(1, Infinity) }))]],
    ['has no column "c"', [good, '--role', 'c=label']],
    ['would replace one of the inputs', [good, '--report', good]],
  ])('%s', (cause, args) => {
    const { status, stderr } = lacuna('complete', ...args, '-o', file('never.csv'));
    expect(status).toBe(2);
    expect(stderr).toMatch(/^lacuna: .*\.\n$/);
    expect(stderr).toContain(cause);
    expect(existsSync(file('never.csv'))).toBe(false);
  });
});
