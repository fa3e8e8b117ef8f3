/** `npm start`: from a fresh clone to an open window. Further arguments are files to open. */
import { resolve } from 'node:path';
import { findElectron } from './electron-runtime.js';
import { installAndBuild } from './prepare.js';
import { ensureSystemPackages, hasDisplay } from './system-packages.js';
import { fail, isRoot, run } from './system.js';

installAndBuild();
ensureSystemPackages();
const electron = findElectron();
if (!hasDisplay)
  fail('There is no display to open a window on. The command line needs none: node dist/cli.js --help');
// npm runs scripts in the project's folder, but a relative path is meant from where the user stood.
const args = process.argv
  .slice(2)
  .map((arg) => (arg.startsWith('-') ? arg : resolve(process.env.INIT_CWD ?? '', arg)));
// Chromium refuses to start its sandbox as root.
run(electron, ['.', ...(isRoot ? ['--no-sandbox'] : []), ...args]);
