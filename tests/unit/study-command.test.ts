import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { encodeNpy } from '../../src-main/formats/arrays/npy';
import { openProject, saveProject } from '../../src-main/project/project-file';
import { lacuna, scratchFolder } from './support';

const file = scratchFolder();
const SMALL = ['size=12', 'steps=3', 'trials=2'].flatMap((setting) => ['--set', setting]);

test('a study stopped half-way resumes to the same files, on any number of cores', async () => {
  const whole = lacuna(
    'study',
    'phase-diagram',
    ...SMALL,
    '--threads',
    1,
    '-o',
    file('whole'),
    '--project',
    file('a.lacuna'),
  );
  expect([whole.status, whole.stderr]).toEqual([0, '']);
  expect(readdirSync(file('whole')).map((name) => name.replace('phase-diagram', ''))).toEqual([
    '-diagram.csv',
    '-diagram.png',
    '-diagram.svg',
    '-thresholds.csv',
    '-thresholds.tex',
    '.txt',
  ]);

  const project = await openProject(file('a.lacuna'));
  const [study] = project.studies;
  await saveProject(file('b.lacuna'), {
    ...project,
    studies: [{ ...study, done: study.done.filter((_, k) => k % 2) }],
  });
  expect(lacuna('study', file('b.lacuna'), '-o', file('resumed')).stdout).toBe(whole.stdout);
  for (const name of readdirSync(file('whole')))
    expect(readFileSync(file(`resumed/${name}`)).equals(readFileSync(file(`whole/${name}`)))).toBe(true);

  await saveProject(file('c.lacuna'), {
    ...project,
    studies: [{ ...study, done: study.done.map(({ key }) => ({ key, result: {} })) }],
  });
  const damaged = lacuna('study', file('c.lacuna'));
  expect([damaged.status, damaged.stderr]).toEqual([2, expect.stringContaining('do not fit this study')]);
});

test('a benchmark takes generated data and mask files', () => {
  const size = ['rows=30', 'cols=20', 'rank=2'].flatMap((setting) => ['--set', setting]);
  expect(lacuna('generate', ...size, '-o', file('gaps.csv'), '--truth', file('=all.npy')).stdout).toContain(
    'rank 2',
  );
  expect(readFileSync(file('gaps.csv'), 'utf8').match(/-?\d*\.\d+/g)).toHaveLength(180);
  const mask = file(
    'sevenths.npy',
    encodeNpy({ shape: [30, 20], values: Uint8Array.from({ length: 600 }, (_, k) => k % 7 === 0) }),
  );
  const methods = [
    '--set',
    'methods=column-mean,weighted-als',
    '--set',
    'settings=weighted-als.rank=2',
    '--set',
    'scale=none',
  ];
  expect(
    lacuna('study', 'benchmark', file('=all.npy'), '--mask', mask, ...methods, '-o', file('table')).status,
  ).toBe(0);
  const [, row] = readFileSync(file('table/benchmark-rmse.csv'), 'utf8')
    .trim()
    .split('\n')
    .map((line) => line.split(','));
  expect([row[0], row[1], row[2] > 0.5, row[3] < 1e-6]).toEqual(["'=all.npy", 'sevenths.npy', true, true]);
  expect(readFileSync(file('table/benchmark-rmse.tex'), 'utf8').match(/textbf/g)).toHaveLength(1);
});

test.each([
  [['phase'], 'There is no study "phase"'],
  [['phase-diagram', 'package.json'], 'takes no input file'],
  [['word-vectors', file('short.txt', 'Only four words here')], 'only 4 different words'],
  [['ratings-protocol', 'assets/examples/cat.png'], 'because it is a picture'],
])('%j is refused in a sentence, and writes nothing', (args, message) => {
  const { status, stderr } = lacuna('study', ...args, '-o', file('none'));
  expect([status, stderr.trim().split('\n').length, existsSync(file('none'))]).toEqual([2, 1, false]);
  expect(stderr).toContain(message);
});
