/** What the menus and the shortcuts offer. */

export interface Command {
  label: string;
  /** As Electron writes them. */
  keys?: string;
}

export const COMMANDS = {
  new: { label: 'New project', keys: 'CmdOrCtrl+N' },
  open: { label: 'Open project…', keys: 'CmdOrCtrl+O' },
  import: { label: 'Import data…', keys: 'CmdOrCtrl+I' },
  importFolder: { label: 'Import a folder of frames…', keys: 'CmdOrCtrl+Shift+I' },
  save: { label: 'Save', keys: 'CmdOrCtrl+S' },
  saveAs: { label: 'Save as…', keys: 'CmdOrCtrl+Shift+S' },
  undo: { label: 'Undo', keys: 'CmdOrCtrl+Z' },
  redo: { label: 'Redo', keys: 'CmdOrCtrl+Shift+Z' },
  newMask: { label: 'New mask', keys: 'CmdOrCtrl+Shift+N' },
  duplicateMask: { label: 'Duplicate mask' },
  importMask: { label: 'Import a mask…' },
  invertMask: { label: 'Invert mask' },
  clearMask: { label: 'Clear mask' },
  complete: { label: 'Complete', keys: 'CmdOrCtrl+Enter' },
  stop: { label: 'Stop all runs', keys: 'CmdOrCtrl+.' },
  data: { label: 'Data', keys: 'CmdOrCtrl+1' },
  compare: { label: 'Compare', keys: 'CmdOrCtrl+2' },
  trust: { label: 'Trust', keys: 'CmdOrCtrl+3' },
  studies: { label: 'Studies', keys: 'CmdOrCtrl+4' },
  regression: { label: 'Regression', keys: 'CmdOrCtrl+5' },
  sidebar: { label: 'Show or hide the sidebar', keys: 'CmdOrCtrl+B' },
  inspector: { label: 'Show or hide the inspector', keys: 'CmdOrCtrl+Shift+B' },
  nextArea: { label: 'Go to the next panel', keys: 'F6' },
  shortcuts: { label: 'Keyboard shortcuts', keys: 'CmdOrCtrl+/' },
  help: { label: 'Lacuna manual', keys: 'F1' },
} satisfies Record<string, Command>;

export type MenuCommand = keyof typeof COMMANDS;
