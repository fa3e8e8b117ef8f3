/** The files that the system asks the app to open: as arguments, by a second start, or by `open-file` on macOS. */
import { resolve } from 'node:path';
import { app } from 'electron';
import { z } from 'zod';

/** The arguments after the program's own, and in development after the app's folder. */
function filesNamedAtLaunch(): string[] {
  const names = process.argv.slice(1).filter((argument) => !argument.startsWith('-'));
  return names.slice(app.isPackaged ? 0 : 1).map((name) => resolve(name));
}

/** If the app is already running, hands it this start's files and returns false. */
export function isFirstInstance(): boolean {
  // Chromium reorders the arguments that it passes on, so the files travel as data.
  return app.requestSingleInstanceLock({ files: filesNamedAtLaunch() });
}

/** Must be called before the app is ready, or macOS's first file is missed. Requests wait for `opener`. */
export function onOpenRequest(opener: Promise<(paths: string[]) => unknown>): void {
  const open = (paths: string[]): void => void opener.then((ready) => ready(paths));
  open(filesNamedAtLaunch());
  app.on('open-file', (event, path) => {
    event.preventDefault();
    open([path]);
  });
  app.on('second-instance', (_event, _argv, _folder, data) => {
    open(z.object({ files: z.array(z.string()) }).safeParse(data).data?.files ?? []);
  });
}
