import { type BrowserWindow, clipboard, dialog, type OpenDialogOptions } from 'electron';
import type { Dialogs } from '../api/dialogs';
import { printPdf } from './print';

const PROPERTIES = {
  file: ['openFile'],
  files: ['openFile', 'multiSelections'],
  folder: ['openDirectory', 'createDirectory'],
} satisfies Record<string, OpenDialogOptions['properties']>;

export function nativeDialogs(window: BrowserWindow): Dialogs {
  return {
    async choose(title, what, filters) {
      const options = { title, filters, properties: PROPERTIES[what] };
      const { canceled, filePaths } = await dialog.showOpenDialog(window, options);
      return canceled ? [] : filePaths;
    },
    async chooseTarget(title, filters, defaultPath) {
      const options = { title, filters, defaultPath, properties: ['showOverwriteConfirmation' as const] };
      const { canceled, filePath } = await dialog.showSaveDialog(window, options);
      return canceled ? undefined : filePath;
    },
    async ask(message, detail, buttons) {
      const options = { type: 'question' as const, message, detail, buttons, cancelId: buttons.length - 1 };
      return (await dialog.showMessageBox(window, options)).response;
    },
    copyText: async (text) => clipboard.writeText(text),
    printPdf,
  };
}
