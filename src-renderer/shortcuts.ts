import type { MenuCommand } from '../src-main/api/contract';

const COMMANDS: Partial<Record<string, MenuCommand>> = {
  n: 'new',
  o: 'open',
  i: 'import',
  'shift+i': 'importFolder',
  s: 'save',
  'shift+s': 'saveAs',
  z: 'undo',
  'shift+z': 'redo',
  y: 'redo',
};

export function commandFor({
  key,
  ctrlKey,
  metaKey,
  shiftKey,
  altKey,
  target,
}: KeyboardEvent): MenuCommand | undefined {
  if (!(ctrlKey || metaKey) || altKey) return undefined;
  const command = COMMANDS[`${shiftKey ? 'shift+' : ''}${key.toLowerCase()}`];
  const typing =
    target instanceof HTMLTextAreaElement ||
    (target instanceof HTMLInputElement && ['text', 'number'].includes(target.type));
  return typing && (command === 'undo' || command === 'redo') ? undefined : command;
}
