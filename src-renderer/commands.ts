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
  const before = app.mask?.revision;
  const label = await app.request('step', { direction });
  const showsForItself = app.tab === 'data' && app.mask?.revision !== before;
  return label && !showsForItself && app.announce(`${direction === 'undo' ? 'Undone' : 'Redone'}: ${label}.`);
}

/** Moves the focus on through the sidebar, the header, the centre and the inspector. */
function focusNextArea(): void {
  const areas = [...document.querySelectorAll('nav, main > header, .body > :not([role="separator"])')].filter(
    (area) => area.checkVisibility(),
  );
  const next = areas[(areas.findIndex((area) => area.contains(document.activeElement)) + 1) % areas.length];
  (
    next.querySelector<HTMLElement>('canvas[tabindex]') ?? next.querySelector<HTMLElement>(':enabled')
  )?.focus();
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
  nextArea: focusNextArea,
  sidebar: toggle('sidebar'),
  inspector: toggle('inspector'),
};

export function listenForCommands(): void {
  for (const [command, action] of Object.entries(ACTIONS)) app.onCommand(command as MenuCommand, action);
}
