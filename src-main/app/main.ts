/** The app's entry: one window, over one workspace. */
import { app, BrowserWindow, ipcMain, nativeTheme } from 'electron';
import { z } from 'zod';
import { CHANNELS } from '../api/channels';
import type { AppEvent } from '../api/contract';
import { createHandlers, dispatch, envelope } from '../api/handlers';
import { Session } from '../api/session';
import { builtFile } from '../built-file';
import { nativeDialogs } from './dialogs';
import { isFirstInstance, onOpenRequest } from './launch';
import { installMenu } from './menu';
import { checkSender, PAGE, restrictPages, servePage } from './security';

function createWindow(): BrowserWindow {
  return new BrowserWindow({
    title: 'Lacuna',
    width: 1440,
    height: 900,
    minWidth: 1024,
    minHeight: 700,
    backgroundColor: nativeTheme.shouldUseDarkColors ? '#16181c' : '#ffffff',
    webPreferences: {
      preload: builtFile('preload.cjs'),
      sandbox: true,
      contextIsolation: true,
      nodeIntegration: false,
      spellcheck: false,
    },
  });
}

/** Returns the means to open files. */
async function start(): Promise<(paths: string[]) => Promise<void>> {
  await app.whenReady();
  await servePage();
  const window = createWindow();
  const send = (event: AppEvent): void => {
    if (!window.isDestroyed()) window.webContents.send(CHANNELS.event, event);
  };
  const reporting = async (work: () => unknown): Promise<void> => {
    const answer = await envelope(work);
    if ('error' in answer) send({ type: 'error', message: answer.error });
  };

  let listed: unknown;
  const session: Session = new Session(nativeDialogs(window), app.getPath('userData'), (event) => {
    send(event);
    if (listed !== projects.recent.list) showMenu();
  });
  const { projects, imports } = session;
  function showMenu(): void {
    const { recent } = projects;
    listed = recent.list;
    const files = recent.list.map(({ id, path }) => ({
      label: path,
      open: () => reporting(() => projects.openRecent(id)),
    }));
    installMenu((command) => send({ type: 'command', command }), { files, clear: () => recent.keep([]) });
  }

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
      if (await projects.mayDiscard()) await projects.autosave.close().finally(() => window.destroy());
    });
  });
  // The project lives in this process, so a page that crashed can simply be loaded again.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit' && reason !== 'launch-failed') window.reload();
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
