/** The app's entry: one window, over one workspace. */
import { join } from 'node:path';
import { app, ipcMain, nativeTheme } from 'electron';
import { z } from 'zod';
import { CHANNELS } from '../api/channels';
import type { AppEvent } from '../api/contract';
import { createHandlers, dispatch, envelope } from '../api/handlers';
import { Session } from '../api/session';
import { VERSION } from '../version';
import { PreferenceFile } from '../workspace/preferences';
import { nativeDialogs } from './dialogs';
import { isFirstInstance, onOpenRequest } from './launch';
import { keepMenu } from './menu';
import { checkSender, PAGE, restrictPages, servePage } from './security';
import { createWindow, ICON, placeOf } from './window';

/** Returns the means to open files. */
async function start(): Promise<(paths: string[]) => Promise<void>> {
  const profile = app.getPath('userData');
  const preferences = new PreferenceFile(join(profile, 'preferences.json'));
  await Promise.all([app.whenReady(), preferences.load()]);
  await servePage();
  nativeTheme.themeSource = preferences.current.theme;
  app.setAboutPanelOptions({ applicationName: 'Lacuna', applicationVersion: VERSION, iconPath: ICON });
  const window = createWindow(preferences.current.window);
  const send = (event: AppEvent): void => {
    if (!window.isDestroyed()) window.webContents.send(CHANNELS.event, event);
  };
  const reporting = async (work: () => unknown): Promise<void> => {
    const answer = await envelope(work);
    if ('error' in answer) send({ type: 'error', message: answer.error });
  };

  const session = new Session(nativeDialogs(window), profile, preferences, (event) => {
    send(event);
    const { theme } = preferences.current;
    if (nativeTheme.themeSource !== theme) nativeTheme.themeSource = theme;
    updateMenu();
  });
  const { projects, imports } = session;
  const updateMenu = keepMenu({ session, reporting, send: (command) => send({ type: 'command', command }) });

  const handlers = createHandlers(session);
  ipcMain.handle(CHANNELS.call, (event, name, argument) => {
    checkSender(event);
    return envelope(() => dispatch(handlers, name, argument));
  });
  ipcMain.handle(CHANNELS.drop, (event, paths) => {
    checkSender(event);
    // Something dragged from a web page has no path.
    return envelope(() => imports.take(z.array(z.string()).parse(paths).filter(Boolean)));
  });

  window.on('close', (event) => {
    event.preventDefault();
    void reporting(async () => {
      if (!(await projects.mayDiscard())) return;
      await preferences.change({ window: placeOf(window) });
      await projects.autosave.close().finally(() => window.destroy());
    });
  });
  // The project lives in this process, so a page that crashed can simply be loaded again.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    // Reloading while Chromium is still reporting the crash would take the whole app down.
    if (reason !== 'clean-exit' && reason !== 'launch-failed') setImmediate(() => window.reload());
  });

  await projects.recent.load();
  await window.loadURL(PAGE);
  await reporting(() => projects.autosave.findUnsaved());
  return (paths) => {
    if (window.isMinimized()) window.restore();
    window.focus();
    return reporting(() => imports.take(paths));
  };
}

if (isFirstInstance()) {
  restrictPages();
  app.on('window-all-closed', () => app.quit());
  onOpenRequest(start());
} else app.quit();
