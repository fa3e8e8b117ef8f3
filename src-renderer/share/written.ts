import { app } from '../state.svelte';

/** Closes the dialog that asked, and says what was written unless the user cancelled. */
export async function announceExport(writing: Promise<string | undefined>, close: () => void): Promise<void> {
  close();
  const name = await writing;
  if (name) app.announce(`Exported ${name}.`);
}

export async function copy(text: string, what: string): Promise<void> {
  await app.request('copyText', { text });
  app.announce(`Copied the ${what}.`);
}
