/** What the commands do that belong to no one view. */
import type { MenuCommand } from '../src-main/api/commands';
import { isTyping } from './shortcuts';
import { app } from './state.svelte';

async function save(askPath: boolean): Promise<void> {
  const name = await app.request('saveProject', { askPath });
  if (name) app.announce(`Saved ${name}.`);
}

async function step(direction: 'undo' | 'redo'): Promise<unknown> {
  // eslint-disable-next-line @typescript-eslint/no-deprecated -- nothing else reaches a text field's own undo
  if (isTyping(document.activeElement)) return document.execCommand(direction);
  const label = await app.request('step', { direction });
  // In Data, the change shows for itself.
  return (
    label && app.tab !== 'data' && app.announce(`${direction === 'undo' ? 'Undone' : 'Redone'}: ${label}.`)
  );
}

function onMask(work: (ids: { item: string; mask: string }) => unknown): () => unknown {
  return () => app.item && app.mask && work({ item: app.item.id, mask: app.mask.id });
}

function show(tab: (typeof app.tabs)[number]): () => unknown {
  return () => app.tabs.includes(tab) && app.request('select', { tab });
}

function toggle(panel: string): () => unknown {
  return () => app.request('prefer', { hidden: { [panel]: !app.project.preferences.hidden[panel] } });
}

const ACTIONS: Partial<Record<MenuCommand, () => unknown>> = {
  new: () => app.request('newProject'),
  open: () => app.request('openProject'),
  import: () => app.request('importData', { what: 'files' }),
  importFolder: () => app.request('importData', { what: 'folder' }),
  save: () => save(false),
  saveAs: () => save(true),
  undo: () => step('undo'),
  redo: () => step('redo'),
  newMask: onMask(({ item }) => app.request('addMask', { item })),
  duplicateMask: onMask((ids) => app.request('duplicateMask', ids)),
  importMask: onMask(({ item }) => app.request('attach', { item, what: 'mask' })),
  invertMask: onMask((ids) => app.request('editMask', { ...ids, edit: { type: 'invert' } })),
  clearMask: onMask((ids) => app.request('editMask', { ...ids, edit: { type: 'clear' } })),
  complete: () => document.querySelector<HTMLElement>('.body > form footer .primary')?.click(),
  stop: () => app.request('stopAllRuns'),
  data: show('data'),
  compare: show('compare'),
  trust: show('trust'),
  studies: show('studies'),
  regression: show('regression'),
  sidebar: toggle('sidebar'),
  inspector: toggle('inspector'),
};

export function listenForCommands(): void {
  for (const [command, action] of Object.entries(ACTIONS)) app.onCommand(command as MenuCommand, action);
}
