import { statSync } from 'node:fs';
import { npm } from './system.js';

/** Installs the packages, unless that was done since the lock file last changed, and builds. */
export function installAndBuild() {
  const installed = statSync('node_modules/.package-lock.json', { throwIfNoEntry: false });
  if (!installed || installed.mtimeMs < statSync('package-lock.json').mtimeMs)
    npm('ci', '--include=dev', '--ignore-scripts');
  npm('run', 'build');
}
