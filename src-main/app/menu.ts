import { app, Menu, type MenuItemConstructorOptions } from 'electron';
import { type Command, COMMANDS, type MenuCommand } from '../api/commands';
import { EXAMPLE_VIEWS, openExample } from '../api/examples';
import type { Session } from '../api/session';
import { THEMES } from '../workspace/preferences';

const THEME_NAMES = { system: 'Follow the system', light: 'Light', dark: 'Dark' };
const SEPARATOR = { type: 'separator' } as const;

interface Owner {
  session: Session;
  send: (command: MenuCommand) => void;
  /** Shows the user any failure. */
  reporting: (work: () => unknown) => unknown;
}

/** Returns the means to bring the menu up to date, which does nothing if nothing in it has changed. */
export function keepMenu(owner: Owner): () => void {
  let shown = '';
  return () => {
    const template = templateFor(owner);
    const text = JSON.stringify(template);
    if (text !== shown) Menu.setApplicationMenu(Menu.buildFromTemplate(template));
    shown = text;
  };
}

function templateFor({ session, send, reporting }: Owner): MenuItemConstructorOptions[] {
  const { workspace, projects, preferences } = session;
  const { recent } = projects;
  const hasData = workspace.project.items.length > 0;
  const isMac = process.platform === 'darwin';
  // The page handles the keys itself, because it knows whether a text field has them.
  const item = (command: MenuCommand, enabled = true): MenuItemConstructorOptions => {
    const { label, keys }: Command = COMMANDS[command];
    return {
      id: command,
      label,
      accelerator: keys,
      registerAccelerator: false,
      enabled,
      click: () => send(command),
    };
  };
  const forData = (...commands: MenuCommand[]): MenuItemConstructorOptions[] =>
    commands.map((command) => item(command, hasData));

  return [
    ...(isMac ? [{ role: 'appMenu' } as const] : []),
    {
      label: '&File',
      submenu: [
        item('new'),
        item('open'),
        {
          label: 'Open recent',
          enabled: recent.list.length > 0,
          submenu: [
            ...recent.list.map(({ id, path }) => ({
              id,
              // A single & would mark the next letter as the item's key.
              label: path.replaceAll('&', '&&'),
              click: () => reporting(() => projects.openRecent(id)),
            })),
            SEPARATOR,
            { label: 'Clear the list', click: () => reporting(() => recent.keep([])) },
          ],
        },
        {
          label: 'Add an example',
          submenu: EXAMPLE_VIEWS.map(({ id, label }) => ({
            label,
            click: () => reporting(() => openExample(session, id)),
          })),
        },
        SEPARATOR,
        item('import'),
        item('importFolder'),
        SEPARATOR,
        item('save'),
        item('saveAs'),
        SEPARATOR,
        { role: isMac ? 'close' : 'quit' },
      ],
    },
    {
      label: '&Edit',
      submenu: [
        item('undo'),
        item('redo'),
        SEPARATOR,
        { role: 'cut' },
        { role: 'copy' },
        { role: 'paste' },
        { role: 'selectAll' },
      ],
    },
    {
      label: '&Mask',
      submenu: [
        ...forData('newMask', 'duplicateMask', 'importMask'),
        SEPARATOR,
        ...forData('invertMask', 'clearMask'),
      ],
    },
    { label: '&Run', submenu: forData('complete', 'stop') },
    {
      label: '&View',
      submenu: [
        item('data'),
        ...forData('compare', 'trust'),
        item('studies'),
        ...forData('regression'),
        SEPARATOR,
        item('nextArea'),
        item('sidebar'),
        item('inspector'),
        {
          label: 'Theme',
          submenu: THEMES.map((theme) => ({
            id: theme,
            type: 'radio',
            label: THEME_NAMES[theme],
            checked: theme === preferences.current.theme,
            click: () => reporting(() => preferences.change({ theme })),
          })),
        },
        SEPARATOR,
        { role: 'zoomIn', label: 'Larger interface' },
        { role: 'zoomOut', label: 'Smaller interface' },
        { role: 'resetZoom' },
        { role: 'togglefullscreen' },
      ],
    },
    ...(isMac ? [{ role: 'windowMenu' } as const] : []),
    {
      label: '&Help',
      role: 'help',
      submenu: [
        item('help'),
        item('shortcuts'),
        ...(isMac ? [] : [{ label: 'About Lacuna', click: () => app.showAboutPanel() }]),
      ],
    },
  ];
}
