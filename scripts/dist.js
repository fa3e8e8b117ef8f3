/** `npm run dist`: from a fresh clone to this platform's installers. */
import { findElectron } from './electron-runtime.js';
import { installAndBuild } from './prepare.js';
import { run } from './system.js';

installAndBuild();
findElectron();
run(process.execPath, ['--import', 'tsx', 'scripts/packaging/pack.ts', ...process.argv.slice(2)]);
