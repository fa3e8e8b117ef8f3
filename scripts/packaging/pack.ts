/** Packs the last build into release/. `--quick` compresses lightly. */
import { readdir, readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { build } from 'electron-builder';
import config from '../../electron.config';
import { fail, isOnPath } from '../system.js';
import { packDeb, packTar } from './linux';

const OUT = 'release';
const MOST_BYTES = 15e6;
const quick = process.argv.includes('--quick');

await rm(OUT, { recursive: true, force: true });
const { ELECTRON_OVERRIDE_DIST_PATH: other } = process.env;
const electronVersion = other && (await readFile(join(other, 'version'), 'utf8')).trim();
await build({
  config: { ...config, electronVersion, compression: quick ? 'store' : 'normal' },
  publish: 'never',
});

const files = await readdir(OUT, { recursive: true });
const own = files.filter((path) => /(app\.asar|LICENSES?\.txt)$/.test(path));
const sizes = await Promise.all(own.map(async (path) => (await stat(join(OUT, path))).size));
const bytes = sizes.reduce((sum, size) => sum + size, 0);
console.log(`Lacuna takes ${(bytes / 1e6).toFixed(1)} MB beside Electron.`);
if (bytes > MOST_BYTES) fail(`That is over the limit of ${MOST_BYTES / 1e6} MB.`);

const folder = files.find((path) => /^linux.*-unpacked$/.test(path));
if (folder) {
  packTar(join(OUT, folder), OUT, quick);
  if (isOnPath('dpkg-deb')) await packDeb(join(OUT, folder), OUT, quick);
  else console.log('No .deb was made, because dpkg-deb is not installed.');
}
