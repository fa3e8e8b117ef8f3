/** Installs the npm package into empty folders, from the packed tarball and from a git URL, and uses it there. */
import assert from 'node:assert/strict';
import { execSync } from 'node:child_process';
import {
  copyFileSync,
  mkdirSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';

const PROGRAM = `
import { complete } from 'lacuna';
const { values } = await complete([[1, 2, 3], [2, 4, 6], [3, 6, NaN]], { method: 'als', params: { rank: 1, lambda: 1e-9 }, scale: 'none' });
console.log(values[8].toFixed(1));
`;

const shell = (line, cwd) =>
  execSync(line, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();
const scratch = mkdtempSync(join(tmpdir(), 'lacuna-'));
try {
  shell(`npm pack --silent --pack-destination "${scratch}"`);
  const sources = {
    tarball: join(scratch, readdirSync(scratch)[0]),
    git: `git+${pathToFileURL(resolve('.'))}#${shell('git rev-parse HEAD')}`,
  };
  for (const [name, source] of Object.entries(sources)) {
    const folder = join(scratch, name);
    mkdirSync(folder);
    shell(`npm install --no-audit --no-fund "${source}"`, folder);
    assert.deepEqual(
      readdirSync(join(folder, 'node_modules')).filter((entry) => !entry.startsWith('.')),
      ['lacuna'],
    );

    copyFileSync('assets/examples/penguins.csv', join(folder, 'in.csv'));
    shell('npx --no -- lacuna complete in.csv -o out.csv', folder);
    const gaps = (file) =>
      readFileSync(join(folder, file), 'utf8')
        .split('\n')
        .filter((line) => /^[^,]*,[^,]*,(NA)?,/.test(line)).length;
    assert(gaps('in.csv') > 0 && gaps('out.csv') === 0);

    for (const file of ['use.mjs', 'use.mts']) writeFileSync(join(folder, file), PROGRAM);
    assert.equal(shell('node use.mjs', folder), '9.0');
    shell(
      `node "${resolve('node_modules/typescript/bin/tsc')}" --noEmit --strict --module nodenext --target es2023 use.mts`,
      folder,
    );
    console.log(`- From the ${name}: the command runs, and the library imports with its types.`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
