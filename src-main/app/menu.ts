import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '../api/contract';

export function installMenu(send: (command: MenuCommand) => void): void {
  // The page handles the keys itself, because it knows whether a text field has them.
  const item = (label: string, keys: string, command: MenuCommand): MenuItemConstructorOptions => ({
    label,
    accelerator: `CmdOrCtrl+${keys}`,
    registerAccelerator: false,
    click: () => send(command),
  });
  const separator = { type: 'separator' } as const;
  const isMac = process.platform === 'darwin';
  Menu.setApplicationMenu(
    Menu.buildFromTemplate([
      ...(isMac ? [{ role: 'appMenu' } as const] : []),
      {
        label: '&File',
        submenu: [
          item('New project', 'N', 'new'),
          item('Open project…', 'O', 'open'),
          item('Import data…', 'I', 'import'),
          separator,
          item('Save', 'S', 'save'),
          item('Save as…', 'Shift+S', 'saveAs'),
          separator,
          { role: isMac ? 'close' : 'quit' },
        ],
      },
      {
        label: '&Edit',
        submenu: [
          item('Undo', 'Z', 'undo'),
          item('Redo', 'Shift+Z', 'redo'),
          separator,
          { role: 'cut' },
          { role: 'copy' },
          { role: 'paste' },
          { role: 'selectAll' },
        ],
      },
      {
        label: '&View',
        submenu: [
          { role: 'zoomIn' },
          { role: 'zoomOut' },
          { role: 'resetZoom' },
          separator,
          { role: 'togglefullscreen' },
        ],
      },
    ]),
  );
}
