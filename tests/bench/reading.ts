/** Times the reading of 100 MB text files beside pandas: `npx tsx tests/bench/reading.ts [python]`, after a build. */
import { execFileSync } from 'node:child_process';
import { closeSync, mkdtempSync, openSync, rmSync, writeSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Random } from '../../solvers/random';

const BYTES = 100e6;
const REPEATS = 3;
const [python = 'python3', only = ''] = process.argv.slice(2);
const random = new Random(1, 'sample');
const whole = (limit) => Math.floor(limit * random.uniform());
const cells = (count, cell) =>
  Array.from({ length: count }, () => (random.uniform() < 0.2 ? '' : cell())).join();
const names = (count) => Array.from({ length: count }, (_, k) => `v${k}`).join();
const pair = (line) => [Math.floor(line / 40), (line % 40) * 500 + whole(500)];

const CASES = {
  'short decimals': [names(100), () => cells(100, () => (100 * random.uniform()).toFixed(2))],
  'full doubles': [names(100), () => cells(100, () => random.uniform() - 0.5)],
  'labels and numbers': [
    `name,group,${names(12)}`,
    (line) => `person ${line},g${whole(9)},${cells(12, () => (100 * random.uniform()).toFixed(3))}`,
  ],
  triplets: ['user,item,rating,timestamp', (line) => `${pair(line)},${1 + whole(5)},${9e8 + whole(1e8)}`],
  'triplets with text ids': ['user,item,rating', (line) => `u${pair(line).join(',item')},${1 + whole(5)}`],
};

function write(path, header, lineAt) {
  const file = openSync(path, 'w');
  let size = writeSync(file, `${header}\n`);
  for (let line = 0; size < BYTES; line += 1000) {
    size += writeSync(file, Array.from({ length: 1000 }, (_, k) => `${lineAt(line + k)}\n`).join(''));
  }
  closeSync(file);
}

const best = (time) => Math.min(...Array.from({ length: REPEATS }, time));
const PANDAS =
  'import sys,time,pandas; t=time.perf_counter(); pandas.read_csv(sys.argv[1]); print(time.perf_counter()-t)';

const folder = mkdtempSync(join(tmpdir(), 'lacuna-'));
const path = join(folder, 'in.csv');
for (const [name, [header, lineAt]] of Object.entries(CASES).filter(([name]) => name.includes(only))) {
  write(path, header, lineAt);
  // Lacuna's time is the whole command's, start-up included; that of pandas is the one call's.
  const lacuna = best(() => {
    const started = performance.now();
    execFileSync(process.execPath, ['dist/cli.js', 'info', path]);
    return (performance.now() - started) / 1000;
  });
  const pandas = best(() => Number(execFileSync(python, ['-c', PANDAS, path])));
  console.log(
    `${name}: Lacuna ${lacuna.toFixed(2)} s, pandas ${pandas.toFixed(2)} s, ratio ${(lacuna / pandas).toFixed(2)}`,
  );
}
rmSync(folder, { recursive: true });
