import { readFileSync } from 'node:fs';
import { unzipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { readDataset } from '../../src-main/formats/read';
import { openProject } from '../../src-main/project/project-file';
import { copyOf, describeCopy, saveCopy } from '../../src-main/share/copy';
import { itemOf, joined, maskOf, projectOf } from './share-support';
import { lacuna, scratchFolder } from './support';

const file = scratchFolder();

/** The files inside a copy, less the times of its runs and the ids made for it. */
async function contentsOf(project, choices = {}) {
  await saveCopy(file('copy.lacuna'), project, choices);
  await openProject(file('copy.lacuna'));
  const files = unzipSync(readFileSync(file('copy.lacuna')), {
    filter: ({ name }) => !name.endsWith('seconds.npy'),
  });
  return Object.entries(files)
    .map(([name, bytes]) => `${name}\n${Buffer.from(bytes).toString('latin1')}`)
    .join('\n')
    .replace(/"\w*seconds": ?[\d.e-]+|[\da-f]{8}-[\da-f-]{27}/gi, '');
}

async function firstDifference(one, other, choices) {
  const [a, b] = [await contentsOf(one, choices), await contentsOf(other, choices)];
  const at = a.split('').findIndex((letter, k) => letter !== b[k]);
  return a === b ? undefined : a.slice(Math.max(0, at - 400), at + 20);
}

const cell = (row, col) => 1 + ((row * 7) % 5) * (col + 1) + ((row * col) % 3);
const lines = (count, line) => Array.from({ length: count }, (_, k) => line(k)).join('\n');
const SOURCES = {
  table: {
    name: 'a.csv',
    text: `who,phone,a,b,c\n${lines(30, (row) => `Person${row},x555${row},${[0, 1, 2].map((col) => cell(row, col))}`)}`,
  },
  ratings: {
    name: 'r.csv',
    text: `user,item,rating\n${lines(90, (k) => `User${k % 15},film${(k * 4) % 7},${cell(k % 15, (k * 4) % 7)}`)}`,
  },
  picture: 'tests/samples/colour.bmp',
};
const isSecret = (place) => place >= 12 && place < 18;

/** The same work on data that differs only under the repair mask, with every kind of run that could have seen it. */
async function work(kind, secret) {
  const reading = kind === 'table' ? { roles: { phone: 'ignored' } } : {};
  const read = await readDataset(SOURCES[kind], reading);
  const values = read.data.values.map((value, place) => (isSecret(place) ? secret + place : value));
  const dataset = { ...read, data: { ...read.data, values } };
  const repair = maskOf(dataset, 'repair', isSecret);
  const tested = maskOf(dataset, 'test', (place) => place % 4 === 1);
  const params = { rank: 2, lambda: 1, maxIterations: 5 };
  const weights = { name: 'w.csv', values: Float64Array.from(values, (value) => 1 + value) };
  const item = await itemOf(
    dataset,
    [tested, repair],
    [
      { name: 'Repaired', mask: repair, params },
      { name: 'Both', mask: joined(tested, repair), params, trust: true },
      { name: 'Scored', mask: repair, params, truth: 'truth.csv' },
      {
        name: 'Weighted',
        mask: repair,
        method: 'weighted-als',
        params: { rank: 1, maxIterations: 5 },
        weights,
      },
      { name: 'Earlier', params },
      { name: 'Tested', mask: tested, params },
      { name: 'Smaller', mask: maskOf(dataset, 'repair', (place) => place === 12), params },
      { name: 'Imported', mask: repair, params, imported: 'other.csv' },
    ],
    { truth: { name: 'truth.csv', data: structuredClone(dataset.data), leftOut: 0 }, weights, reading },
  );
  return projectOf(item);
}

const made = {};
const workOn = async (kind, secret) => structuredClone(await (made[kind + secret] ??= work(kind, secret)));

describe.each(Object.keys(SOURCES))('a copy of a %s', (kind) => {
  test('is the same whatever lay under the repair masks', async () => {
    const [one, other] = [await workOn(kind, 100), await workOn(kind, 200)];
    expect(await firstDifference(one, other)).toBeUndefined();
    expect(await firstDifference(one, other, { 'item repaired': true })).toBeDefined();
  });

  test('says which runs it drops, and keeps runs that repeat exactly', async () => {
    const project = await workOn(kind, 100);
    const [{ parts }] = describeCopy(project, {});
    expect(parts).toContainEqual({
      name: '4 runs that saw those values',
      detail: 'Earlier · Tested · Smaller · Imported',
      included: false,
    });
    await saveCopy(file('copy.lacuna'), project, {});
    const findings = JSON.parse(lacuna('rerun', file('copy.lacuna'), '--json').stdout);
    expect(findings.map(({ run, status }) => `${run} ${status}`)).toEqual(
      ['Repaired', 'Both', 'Scored', 'Weighted'].map((name) => `${name} identical`),
    );
  });
});

test('pixels that only a run remembers as bad stay under a mask', async () => {
  const project = await workOn('picture', 100);
  project.items[0].masks.pop();
  await saveCopy(file('copy.lacuna'), project, {});
  const [{ dataset, masks }] = (await openProject(file('copy.lacuna'))).items;
  expect([...dataset.data.values.slice(12, 18)]).toEqual([0, 0, 0, 0, 0, 0]);
  expect([...masks.at(-1).hidden]).toEqual(
    Array.from(dataset.data.values, (_, place) => Number(isSecret(place))),
  );
});

test('text columns, ids, notes and metadata go in only as chosen', async () => {
  const table = { ...(await workOn('table', 100)), notes: 'A remark' };
  expect(/Person|"who"|phone|x555/.exec(await contentsOf(table))?.[0]).toBeUndefined();
  expect(await contentsOf(table)).toContain('A remark');
  const chosen = await contentsOf(table, { 'item column 0': true, notes: false });
  expect([/Person7/, /phone/, /A remark/].map((word) => word.test(chosen))).toEqual([true, false, false]);

  const ratings = await workOn('ratings', 100);
  expect(await contentsOf(ratings)).toContain('User7');
  expect(await contentsOf(ratings, { 'item Row': false })).not.toContain('User7');

  const picture = await workOn('picture', 100);
  picture.items[0].dataset.source.profile = new TextEncoder().encode('Camera 123');
  expect(await contentsOf(picture)).not.toContain('Camera 123');
  expect(await contentsOf(picture, { 'item metadata': true })).toContain('Camera 123');
  await expect(saveCopy(file('none.lacuna'), picture, { item: false })).rejects.toThrow('no data');
});

test('a study goes in only with all the values that it ran on', async () => {
  const studyOf = (id, uses) => ({ id, name: id, uses, setup: { sources: [] } });
  const project = {
    ...(await workOn('table', 100)),
    studies: [studyOf('own', [{ item: 'item' }]), studyOf('generated', [])],
  };
  const kept = (choices) => copyOf(project, choices).copy.studies.map(({ id }) => id);
  expect(
    [{}, { 'item repaired': true }, { 'item repaired': true, item: false, generated: false }].map(kept),
  ).toEqual([['generated'], ['own', 'generated'], []]);
});

test('a category stays unless it is unticked, and then takes the runs that used it along', async () => {
  const text = `who,kind,size,a,b\n${lines(30, (row) => `P${row},${['Secret', 'Plain'][row % 2]},${['big', 'small', ''][row % 3]},${cell(row, 0)},${row % 7 ? cell(row, 1) : ''}`)}`;
  const dataset = await readDataset(
    { name: 'a.csv', text },
    { roles: { who: 'label', kind: 'category', size: 'category' } },
  );
  const drafts = [
    { name: 'EM', method: 'gaussian-em' },
    { name: 'Mean', method: 'column-mean' },
  ];
  const project = projectOf(await itemOf(dataset, [maskOf(dataset, 'test', () => false)], drafts));
  const headAfter = async (choices, run) => {
    const contents = await contentsOf(project, choices);
    const { stdout } = lacuna('rerun', file('copy.lacuna'), '--run', run, '-o', file('again.csv'));
    expect(stdout).toContain('identical');
    return [
      /Secret/.test(contents),
      /gaussian-em/.test(contents),
      readFileSync(file('again.csv'), 'utf8').split('\n')[0],
    ];
  };
  expect(await headAfter({}, 'EM')).toEqual([true, true, 'kind,size,a,b']);
  expect(await headAfter({ 'item column 1': false }, 'Mean')).toEqual([false, false, 'size,a,b']);
});
