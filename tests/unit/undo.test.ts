import { expect, test } from 'vitest';
import { UndoList } from '../../src-main/workspace/undo';

function start() {
  const item = { masks: [], runs: [{ name: 'a' }, { name: 'b' }, { name: 'c' }] };
  const project = { items: [item], studies: [], notes: '', view: {} };
  const list = new UndoList();
  return {
    item,
    project,
    list,
    edit: (label, work) => list.record(project, label, work),
    names: () => item.runs.map(({ name }) => name).join(''),
  };
}

test('edits are undone and redone in order', async () => {
  const { item, project, list, edit, names } = start();
  await edit('Rename', () => (item.runs[0].name = 'x'));
  await edit('Notes', () => (project.notes = item.runs[0].notes = 'seen'));
  await edit('Nothing', () => (project.view = { tab: 'compare' }));
  const edited = structuredClone(project);
  expect([await list.take('undo'), await list.take('undo'), await list.take('undo')]).toEqual([
    'Notes',
    'Rename',
    undefined,
  ]);
  expect([names(), project.notes, item.runs[0].notes]).toEqual(['abc', '', undefined]);
  await list.take('redo');
  await list.take('redo');
  expect(project).toEqual(edited);
});

test('a deleted run comes back to its place, and runs made since stay', async () => {
  const { item, list, edit, names } = start();
  await edit('Delete', () => item.runs.splice(1, 1));
  item.runs.push({ name: 'd' });
  await list.take('undo');
  expect(names()).toBe('abcd');
  await list.take('redo');
  expect(names()).toBe('acd');
});

test('a new edit ends the chance to redo', async () => {
  const { project, list, edit } = start();
  await edit('First', () => (project.notes = '1'));
  await list.take('undo');
  await edit('Second', () => (project.notes = '2'));
  expect([list.next('undo'), list.next('redo')]).toEqual(['Second', undefined]);
});
