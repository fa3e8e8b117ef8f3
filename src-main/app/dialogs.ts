import { type BrowserWindow, dialog } from 'electron';
import type { Dialogs } from '../api/files';

export function nativeDialogs(window: BrowserWindow): Dialogs {
  return {
    async chooseFiles(title, filters, several) {
      const properties = several ? (['openFile', 'multiSelections'] as const) : (['openFile'] as const);
      const { canceled, filePaths } = await dialog.showOpenDialog(window, {
        title,
        filters,
        properties: [...properties],
      });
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
  };
}
