import { Menu, type MenuItemConstructorOptions } from 'electron';
import type { MenuCommand } from '../api/contract';

export interface RecentMenu {
  files: { label: string; open: () => unknown }[];
  clear: () => unknown;
}

export function installMenu(send: (command: MenuCommand) => void, recent: RecentMenu): void {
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
          {
            label: 'Open recent',
            enabled: recent.files.length > 0,
            submenu: [
              // A single & would mark the next letter as the item's key.
              ...recent.files.map(({ label, open }) => ({ label: label.replaceAll('&', '&&'), click: open })),
              separator,
              { label: 'Clear the list', click: recent.clear },
            ],
          },
          separator,
          item('Import data…', 'I', 'import'),
          item('Import a folder of frames…', 'Shift+I', 'importFolder'),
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
