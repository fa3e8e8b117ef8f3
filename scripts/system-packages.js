import { spawnSync } from 'node:child_process';
import { fail, isOnPath, isRoot, run } from './system.js';

const FOR_ELECTRON = ['libgtk-3-0', 'libnss3', 'libasound2', 'libgbm1', 'libxss1', 'fonts-dejavu-core'];
export const FOR_VIRTUAL_DISPLAY = ['xvfb', 'xauth'];

export const hasDisplay =
  process.platform !== 'linux' || Boolean(process.env.DISPLAY || process.env.WAYLAND_DISPLAY);

/**
 * On Debian and its relatives, installs what is missing as root, and otherwise says how to.
 * @param {string[]} more
 */
export function ensureSystemPackages(more = []) {
  if (!isOnPath('apt-get')) return;
  const missing = [...FOR_ELECTRON, ...more].filter(
    (name) => !isInstalled(name) && !isInstalled(renamed(name)),
  );
  if (missing.length === 0) return;
  if (isRoot) run('apt-get', ['update', '-qq']);
  const known = (/** @type {string} */ name) => spawnSync('apt-cache', ['show', name]).status === 0;
  const names = missing.map((name) => (known(renamed(name)) ? renamed(name) : name));
  if (!isRoot)
    fail(
      `Some system packages are missing. Install them with:\n\n  sudo apt-get install ${names.join(' ')}\n`,
    );
  process.env.DEBIAN_FRONTEND = 'noninteractive';
  run('apt-get', ['install', '-y', '-qq', ...names]);
}

/**
 * What Debian 13 and Ubuntu 24.04 call some libraries.
 * @param {string} name
 */
function renamed(name) {
  return `${name}t64`;
}

/** @param {string} name */
function isInstalled(name) {
  const { stdout } = spawnSync('dpkg-query', ['--show', '--showformat=${db:Status-Status}\n', name], {
    encoding: 'utf8',
  });
  return stdout.split('\n').includes('installed');
}
