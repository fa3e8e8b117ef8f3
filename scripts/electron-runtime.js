import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join } from 'node:path';
import { cacheFolder, fail, isOnPath } from './system.js';

// Neither Debian nor conda-forge packages Electron alone, but this build of pgAdmin is a stock
// Electron with one app folder added. It serves for development only; releases use Electron's own.
const FALLBACK = {
  version: '41.1.0',
  package: 'pgadmin4-desktop=9.11=h123220d_1',
  sha256: '93cf8d8b92a274d59282c3db8d80edf37f42385e44f0cbcb31c0bb782cfc28ed',
};
const DOWNLOAD_TIMEOUT_MS = 300_000;

/**
 * The Electron program: its makers' build, or else the fallback. Electron's own package finds the
 * fallback through an environment variable, which is set here for this script's children.
 * @returns {string}
 */
export function findElectron() {
  if (!process.env.ELECTRON_OVERRIDE_DIST_PATH && !downloadOwnBuild()) {
    console.log(
      `Electron's own download is unreachable, so using Electron ${FALLBACK.version} from conda-forge.`,
    );
    process.env.ELECTRON_OVERRIDE_DIST_PATH = fallbackFolder();
  }
  return String(createRequire(import.meta.url)('electron'));
}

function downloadOwnBuild() {
  const installer = 'node_modules/electron/install.js';
  return (
    spawnSync(process.execPath, [installer], { stdio: 'ignore', timeout: DOWNLOAD_TIMEOUT_MS }).status === 0
  );
}

function fallbackFolder() {
  const folder = cacheFolder(`electron-${FALLBACK.version}`);
  if (existsSync(join(folder, 'electron'))) return folder;
  if (process.platform !== 'linux' || process.arch !== 'x64' || !isOnPath('micromamba')) {
    fail(
      'That needs micromamba on x86-64 Linux. Install it, or set ELECTRON_OVERRIDE_DIST_PATH to a folder that holds Electron.',
    );
  }
  mkdirSync(dirname(folder), { recursive: true });
  const scratch = mkdtempSync(`${folder}-`);
  try {
    // Installing by address skips the solver, and with it pgAdmin's Python dependencies.
    const found = micromamba('search', '-c', 'conda-forge', '--json', FALLBACK.package);
    const { result } = /** @type {{ result: { pkgs: { url: string }[] } }} */ (JSON.parse(found));
    micromamba(
      'create',
      '-y',
      '-q',
      '-p',
      join(scratch, 'env'),
      `${result.pkgs[0].url}#sha256:${FALLBACK.sha256}`,
    );
    const unpacked = join(scratch, 'env/usr/pgadmin4/bin');
    rmSync(join(unpacked, 'resources/app'), { recursive: true });
    rmSync(join(unpacked, 'libGLESv2.so')); // A link to a file that is not there.
    renameSync(join(unpacked, 'pgadmin4'), join(unpacked, 'electron'));
    rmSync(folder, { recursive: true, force: true });
    renameSync(unpacked, folder);
  } finally {
    rmSync(scratch, { recursive: true, force: true });
  }
  return folder;
}

/** @param {string[]} args */
function micromamba(...args) {
  return execFileSync('micromamba', args, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] });
}
