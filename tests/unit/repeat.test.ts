import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { resolve } from 'node:path';
import * as fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { writeExtra } from '../../src-main/formats/extras';
import { readDataset } from '../../src-main/formats/read';
import { withJob } from '../../src-main/jobs/job';
import { saveProject } from '../../src-main/project/project-file';
import { completeCommand, rerunCommand } from '../../src-main/share/command';
import { shellWord } from '../../src-main/share/shell';
import { itemOf, joined, maskOf, projectOf } from './share-support';
import { lacuna, scratchFolder } from './support';

const file = scratchFolder();
const text = (name) => readFileSync(file(name), 'utf8');
const hasShell = process.platform !== 'win32';
const inShell = (line) =>
  spawnSync('sh', ['-c', `lacuna() { "$NODE" "$CLI" "$@"; }; ${line}`], {
    cwd: file(''),
    encoding: 'utf8',
    env: { NODE: process.execPath, CLI: resolve('dist/cli.js') },
  });

const tableWith = (gap) =>
  `a,b,c,it's\n${Array.from({ length: 24 }, (_, row) => [1, 2, 3, 4].map((col) => ((row + 3 * col) % 11 === 0 ? gap : 1 + (row % 7) * col + (row % 3))).join()).join('\n')}\n`;
const NAME = `-it's $(echo a) "b".csv`.replace(/"/g, hasShell ? '"' : '');
const reading = { missing: ['0'], roles: { "it's": 'ignored' } };
const dataset = await readDataset(file(NAME, tableWith(0)), reading);
const tested = maskOf(dataset, 'test', (place) => place % 5 === 1);
const repair = maskOf(dataset, 'repair', (place) => place === 3);
const item = await itemOf(
  dataset,
  [tested, repair],
  [
    { name: 'ALS; "x"', mask: tested, params: { rank: '2', lambda: null } },
    {
      name: 'Stopped',
      mask: joined(tested, repair),
      params: { rank: 2, lambda: 0.1, tol: 0 },
      stopped: true,
    },
    { name: 'Other', method: 'column-mean', imported: 'other.csv' },
  ],
  { reading },
);
const project = projectOf(item);
await saveProject(file('p.lacuna'), project);

async function resultOf({ outcome, mask }) {
  const content = { dataset, result: outcome.result, hidden: mask.hidden, output: 'filled' };
  await withJob((job) => job.call('writeResult', file('own.csv'), content));
  return text('own.csv');
}

describe.runIf(hasShell)('a copied command', () => {
  test('passes any text to the program as one word', async () => {
    const words = await fc.sample(fc.string({ unit: fc.constantFrom(...`ab '"\\$\`!*?~#;&|<>(){}[]=,é`) }), {
      seed: 1,
      numRuns: 300,
    });
    const { stdout } = inShell(`printf '%s\\n' ${words.map((word) => shellWord(word, 'posix')).join(' ')}`);
    expect(stdout.split('\n').slice(0, -1)).toEqual(words);
  });

  test.each(['ratings.csv', 'picture.bmp'])('repeats a masked run on %s', async (name) => {
    const ratings = Array.from({ length: 60 }, (_, k) => `u${k % 11},f${(3 * k) % 7},${1 + ((k * k) % 5)}\n`);
    file(
      name,
      name.endsWith('csv')
        ? `user,item,rating\n${ratings.join('')}`
        : readFileSync('tests/samples/colour.bmp'),
    );
    const read = await readDataset(file(name));
    const mask = maskOf(read, 'test', (place) => place % 4 === 1);
    const own = await itemOf(read, [mask], [{ name: 'ALS', mask, params: { rank: 2, lambda: 1 } }]);
    await writeExtra(file('mask.npy'), { type: 'mask', dataset: read, hidden: mask.hidden });
    const { stderr } = inShell(
      `${completeCommand(own, own.runs[0], 'mask.npy', 'posix').text} --report report.json`,
    );
    expect(existsSync(file('report.json')), stderr).toBe(true);
    expect(JSON.parse(text('report.json')).scores).toEqual(own.runs[0].outcome.scores);
    rmSync(file('report.json'));
  });

  test.each([0, 1])('writes what run %i gave, from the files and from the project', async (index) => {
    const run = item.runs[index];
    await writeExtra(file('mask.npy'), { type: 'mask', dataset, hidden: run.mask.hidden });
    const commands = [
      completeCommand(item, run, 'mask.npy', 'posix'),
      rerunCommand(project, 'p.lacuna', item, run, 'posix'),
    ];
    for (const command of commands) {
      const { status, stderr } = inShell(
        `PATH=/bin:/usr/bin; rm -f -- *-als.csv; ${command.text} && cat -- *-als.csv > made`,
      );
      expect(status, stderr).toBe(0);
      expect(text('made')).toBe(await resultOf(run));
    }
  });
});

test('PowerShell gets quotes of every kind doubled, and nothing bare that it would read', () => {
  expect(["it's ’x", '$a', '1e3', 'a,b', 'rank=2'].map((word) => shellWord(word, 'powershell'))).toEqual([
    "'it''s ’’x'",
    "'$a'",
    "'1e3'",
    "'a,b'",
    'rank=2',
  ]);
});

describe('lacuna rerun', () => {
  const findingsIn = (path, ...flags) => {
    const { stdout, status } = lacuna('rerun', path, '--json', ...flags);
    return [status, JSON.parse(stdout)];
  };

  test('repeats runs bit for bit, a stopped one too, and skips an imported one', () => {
    expect(item.runs[1].outcome).toMatchObject({ stop: 'cancelled', iterations: 1 });
    const [status, findings] = findingsIn(file('p.lacuna'));
    expect([status, ...findings.map((found) => found.status)]).toEqual([
      0,
      'identical',
      'identical',
      'skipped',
    ]);
  });

  test('measures a changed result, and finds a changed score', async () => {
    const [shifted, flattered] = [0, 1].map(() => structuredClone(item.runs[0]));
    shifted.outcome.result.scaling.offsets[1] += 0.25;
    flattered.outcome.scores.rmse /= 2;
    await saveProject(
      file('q.lacuna'),
      projectOf({ ...item, runs: [shifted, { ...flattered, id: 'other' }] }),
    );
    const [status, [first, second]] = findingsIn(file('q.lacuna'));
    expect([status, first.status, second.status]).toEqual([1, 'differs', 'differs']);
    expect(first.largest).toBeCloseTo(0.25, 9);
    expect(second.details).toEqual([expect.stringMatching(/^RMSE .* became/)]);
    expect(findingsIn(file('q.lacuna'), '--run', shifted.id, '--tolerance', 0.5)[1][0].status).toBe('agrees');
  });

  test('names the runs when none or several fit', () => {
    expect(lacuna('rerun', file('p.lacuna'), '--run', 'x')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining('Stopped, Other'),
    });
    expect(lacuna('rerun', file('p.lacuna'), '-o', file('no.csv')).stderr).toContain('Choose one run');
    expect(existsSync(file('no.csv'))).toBe(false);
  });
});

test('lacuna apply completes what it can, keeps true values, and replaces no file', () => {
  mkdirSync(file('in'));
  file('in/one.csv', tableWith(0));
  file('in/two.csv', tableWith('').replace('\n1,', '\n77,'));
  file('in/two_mask.csv', `1,0,0\n${'0,0,0\n'.repeat(23)}`);
  file('in/broken.csv', 'no numbers\nhere\n');
  file('in/whole.csv', tableWith(5));
  const apply = () =>
    lacuna('apply', file('p.lacuna'), file('in'), '-o', file('out'), '--run', item.runs[0].name);
  expect(apply()).toMatchObject({ status: 1, stdout: expect.stringContaining('Completed 2 of 4 files') });
  expect(readdirSync(file('out')).sort()).toEqual(['lacuna-summary.csv', 'one.csv', 'two.csv']);
  expect(text('out/lacuna-summary.csv')).toMatch(/whole.csv,.*nothing to fill/);

  const flags = ['--method', 'als', '--set', 'rank=2', '--seed', 3, '--missing', 0, '--role', "it's=ignored"];
  lacuna('complete', file('in/one.csv'), '-o', file('direct.csv'), ...flags);
  expect(text('out/one.csv')).toBe(text('direct.csv'));
  expect(text('out/two.csv').split('\n')[1]).toMatch(/^\d,1,1$/);
  expect(apply()).toMatchObject({ status: 2, stderr: expect.stringContaining('already holds files') });
});
