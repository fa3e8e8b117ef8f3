import { existsSync } from 'node:fs';
import { basename, extname } from 'node:path';
import { safeFileName } from '../formats/file-names';

export interface FileType {
  name: string;
  extensions: string[];
}

/** The native dialogs, and the other things that only the desktop can do. */
export interface Dialogs {
  choose: (title: string, what: 'file' | 'files' | 'folder', types?: FileType[]) => Promise<string[]>;
  chooseTarget: (title: string, types: FileType[], suggestion: string) => Promise<string | undefined>;
  /** Returns the index of the button chosen. The last one cancels. */
  ask: (message: string, detail: string, buttons: string[]) => Promise<number>;
  copyText: (text: string) => Promise<void>;
  /** The page gets no scripts and no network. Its CSS `@page` rule sets the paper. */
  printPdf: (html: string) => Promise<Uint8Array>;
}

export async function confirm(
  dialogs: Dialogs,
  verb: string,
  name: string,
  detail: string,
): Promise<boolean> {
  return (await dialogs.ask(`${verb} ${name}?`, detail, [verb, 'Cancel'])) === 0;
}

/** Adds the first type's extension if the user gave none of theirs; the dialog has then not asked about replacing that file. */
export async function chooseTarget(
  dialogs: Dialogs,
  title: string,
  types: FileType[],
  suggestion: string,
): Promise<string | undefined> {
  const chosen = await dialogs.chooseTarget(title, types, suggestion);
  const known = types.flatMap(({ extensions }) => extensions);
  if (!chosen || known.includes(extname(chosen).slice(1).toLowerCase())) return chosen;
  const path = `${chosen}.${known[0]}`;
  const free = !existsSync(path);
  return free || (await confirm(dialogs, 'Replace', basename(path), 'A file of that name exists.'))
    ? path
    : undefined;
}

/** A name from a project can hold anything, slashes included. */
export function safeStem(name: string): string {
  return safeFileName(name.replace(/\.\w{1,8}(\.gz)?$/, ''));
}
