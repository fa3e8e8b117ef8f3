import { mkdtempSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { findElectron } from '../../scripts/electron-runtime.js';
import { App } from '../e2e/app';
import { FOLDER } from './inputs';

findElectron();

/** `work` is given the real app on a new profile, and the milliseconds until it was usable. */
export async function withApp(work) {
  const profile = mkdtempSync(join(FOLDER, 'profile-'));
  const started = performance.now();
  const app = await App.launch(profile);
  try {
    await app.button('Import data…').waitFor();
    return await work(app, performance.now() - started);
  } finally {
    await app.close();
    rmSync(profile, { recursive: true });
  }
}
