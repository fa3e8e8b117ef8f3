import type { Command, MenuCommand } from '../src-main/api/commands';

const IS_MAC = navigator.userAgent.includes('Macintosh');

export function isTyping(target: EventTarget | null): boolean {
  const isField = target instanceof HTMLInputElement && ['text', 'number', 'search'].includes(target.type);
  return isField || target instanceof HTMLTextAreaElement;
}

/** Whether a key pressed by itself is free to be a shortcut. */
export function isPlainKey({ ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
  const isTaken = isTyping(target) || target instanceof HTMLSelectElement;
  return !(ctrlKey || metaKey || altKey || isTaken || document.querySelector('dialog'));
}

export function commandFor(
  event: KeyboardEvent,
  commands: Record<MenuCommand, Command>,
): MenuCommand | undefined {
  const { key, code, ctrlKey, metaKey, shiftKey, altKey, target } = event;
  if (altKey) return undefined;
  // Some keyboards need Shift for a digit or a slash, so it counts only with a letter.
  const name = /^Digit(\d)$/.exec(code)?.[1] ?? key;
  const shifted = shiftKey && /^[a-z]$/i.test(name);
  const pressed = `${ctrlKey || metaKey ? 'CmdOrCtrl+' : ''}${shifted ? 'Shift+' : ''}${name}`.toLowerCase();
  const listed = (Object.keys(commands) as MenuCommand[]).find(
    (id) => commands[id].keys?.toLowerCase() === pressed,
  );
  const command = pressed === 'cmdorctrl+y' ? 'redo' : listed;
  return isTyping(target) && (command === 'undo' || command === 'redo') ? undefined : command;
}

export function describeKeys(keys: string): string {
  return keys.replace('CmdOrCtrl', IS_MAC ? 'Cmd' : 'Ctrl');
}
