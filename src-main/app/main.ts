/** The app's entry: one window, over one workspace. */
import { resolve } from 'node:path';
import { app, BrowserWindow, ipcMain, nativeTheme } from 'electron';
import { z } from 'zod';
import { CHANNELS } from '../api/channels';
import type { AppEvent } from '../api/contract';
import { FileActions } from '../api/files';
import { createHandlers, dispatch, envelope } from '../api/handlers';
import { viewOf } from '../api/views';
import { builtFile } from '../built-file';
import { Workspace } from '../workspace/workspace';
import { nativeDialogs } from './dialogs';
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

/** The arguments after the program's own, and in development after the app's folder. */
function filesNamedAtLaunch(): string[] {
  const names = process.argv.slice(1).filter((argument) => !argument.startsWith('-'));
  return names.slice(app.isPackaged ? 0 : 1).map((name) => resolve(name));
}

async function start(): Promise<void> {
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

  const workspace: Workspace = new Workspace(() => send({ type: 'project', project: viewOf(workspace) }));
  const files = new FileActions(workspace, nativeDialogs(window));
  const handlers = createHandlers(workspace, files);
  ipcMain.handle(CHANNELS.call, (event, name, argument) => {
    checkSender(event);
    return envelope(() => dispatch(handlers, name, argument));
  });
  ipcMain.handle(CHANNELS.drop, (event, paths) => {
    checkSender(event);
    // Something dragged from a web page has no path.
    return envelope(() => files.take(z.array(z.string()).parse(paths).filter(Boolean)));
  });
  installMenu((command) => send({ type: 'command', command }));

  window.on('close', (event) => {
    if (!workspace.dirty) return;
    event.preventDefault();
    void reporting(async () => {
      if (await files.mayDiscard()) window.destroy();
    });
  });
  // The project lives in this process, so a page that crashed can simply be loaded again.
  window.webContents.on('render-process-gone', (_event, { reason }) => {
    if (reason !== 'clean-exit' && reason !== 'launch-failed') window.reload();
  });

  await window.loadURL(PAGE);
  await reporting(() => files.take(filesNamedAtLaunch()));
}

restrictPages();
app.on('window-all-closed', () => app.quit());
void start();
