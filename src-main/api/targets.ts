/** Asking where something that leaves the project should be written. */
import { basename, dirname, join } from 'node:path';
import { InputError } from '../../solvers/errors';
import { isSameFile } from '../formats/files';
import type { Dataset } from '../formats/dataset';
import { chooseTarget, confirm, type FileType } from './dialogs';
import type { Session } from './session';

/** The offer lies beside the project, or else beside the data. With no `types`, it is for a folder. */
export async function askTarget(
  { workspace, dialogs }: Pick<Session, 'workspace' | 'dialogs'>,
  title: string,
  types: FileType[],
  name: string,
  dataset?: Dataset,
): Promise<string | undefined> {
  const { project, inputs, attachments } = workspace;
  const read = [...project.items.flatMap((item) => inputs.get(item.dataset) ?? []), ...attachments];
  const beside = workspace.path ?? (dataset ? inputs.get(dataset) : read.at(0));
  const suggestion = beside ? join(dirname(beside), name) : name;
  const path = await (types.length > 0
    ? chooseTarget(dialogs, title, types, suggestion)
    : dialogs.chooseTarget(title, [], suggestion));
  if (!path) return undefined;
  if (workspace.path && (await isSameFile(workspace.path, path)))
    throw new InputError(`${basename(path)} is the open project; choose another name.`);
  // The system's own question does not say that the file is the user's input.
  const same = await Promise.all(read.map((input) => isSameFile(input, path)));
  const detail = 'You imported this file. Its original contents will be lost.';
  const mayWrite =
    !same.includes(true) || (await confirm(dialogs, 'Replace', `your input ${basename(path)}`, detail));
  return mayWrite ? path : undefined;
}
