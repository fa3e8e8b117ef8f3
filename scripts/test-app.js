/** Runs the Playwright tests on the built app, under Xvfb if there is no display. */
import { findElectron } from './electron-runtime.js';
import { ensureSystemPackages, FOR_VIRTUAL_DISPLAY, hasDisplay } from './system-packages.js';
import { run } from './system.js';

ensureSystemPackages(hasDisplay ? [] : FOR_VIRTUAL_DISPLAY);
findElectron();
const playwright = ['node_modules/@playwright/test/cli.js', 'test', ...process.argv.slice(2)];
if (hasDisplay) run(process.execPath, playwright);
else
  run('xvfb-run', [
    '--auto-servernum',
    '--server-args=-screen 0 1600x1000x24',
    process.execPath,
    ...playwright,
  ]);
