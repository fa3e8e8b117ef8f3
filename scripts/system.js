// The set-up scripts are plain JavaScript, because they run before anything is installed.
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join } from 'node:path';

export const isRoot = process.getuid?.() === 0;

/** @param {string} program */
export function isOnPath(program) {
  return (process.env.PATH ?? '').split(delimiter).some((folder) => existsSync(join(folder, program)));
}

/** @param {string} name */
export function cacheFolder(name) {
  return join(process.env.XDG_CACHE_HOME ?? join(homedir(), '.cache'), 'lacuna', name);
}

/**
 * @param {string} message
 * @returns {never}
 */
export function fail(message) {
  console.error(message);
  process.exit(1);
}

/**
 * Runs a program with its output shown, and ends this script if it fails.
 * @param {string} program
 * @param {string[]} args
 */
export function run(program, args) {
  const { status, error } = spawnSync(program, args, { stdio: 'inherit' });
  if (error) fail(`Could not run ${program}: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

/**
 * The npm that started this script, which needs no shell on any system.
 * @param {string[]} args
 * @returns {[string, string[]]}
 */
function npmCommand(args) {
  const { npm_execpath: script } = process.env;
  return script ? [process.execPath, [script, ...args]] : ['npm', args];
}

/** @param {string[]} args */
export function npm(...args) {
  run(...npmCommand(args));
}

/**
 * Runs the package's scripts in turn, while this script does other things, and returns those that failed.
 * @param {string[]} scripts
 */
export async function failuresAmong(...scripts) {
  const failed = [];
  for (const script of scripts) {
    const [status] = await once(spawn(...npmCommand(['run', script]), { stdio: 'inherit' }), 'exit');
    if (status !== 0) failed.push(script);
  }
  return failed;
}
