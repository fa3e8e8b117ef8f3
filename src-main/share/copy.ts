/** A copy of a project for someone else, and an account of what it holds and what it leaves out. */
import { InputError } from '../../solvers/errors';
import { METHODS } from '../../solvers/methods/list';
import { countPresent, type Data } from '../../solvers/problem/data';
import { countHidden } from '../../solvers/problem/masks';
import { counted } from '../counted';
import type { Dataset } from '../formats/dataset';
import { numberedFrames } from '../formats/pictures/picture';
import { numberColumnNames, type TableSource } from '../formats/tables/source';
import type { Item, Project } from '../project/project';
import { saveProject } from '../project/project-file';
import type { Run } from '../project/run';
import { repairedIn, withoutRepaired } from './without-repaired';

/** The user's word on a part, by its key. A part that is not named takes its default. */
export type CopyChoices = Record<string, boolean>;

/** One line of the account. */
export interface Part {
  /** Absent if there is no choice about it. */
  key?: string;
  name: string;
  detail?: string;
  included: boolean;
}

export interface Section extends Part {
  parts: Part[];
}

/** Lists a part that the user may choose, and says whether it goes in. */
type Offer = (key: string, byDefault: boolean, name: string, detail?: string) => boolean;

function offering(choices: CopyChoices, prefix: string, parts: Part[]): Offer {
  return (key, byDefault, name, detail) => {
    const included = (choices[prefix + key] as boolean | undefined) ?? byDefault;
    parts.push({ key: prefix + key, name, detail, included });
    return included;
  };
}

function listed(names: string[], most = 6): string {
  return names.length > most
    ? `${names.slice(0, most).join(' · ')} and ${names.length - most} more`
    : names.join(' · ');
}

type Contents = Pick<Dataset, 'data' | 'source'>;

function tableOf(data: Data, source: TableSource, offer: Offer): Contents {
  const { header, columns, categoryColumns = [] } = source;
  const kept = columns.map((texts, k) => {
    if (!texts) return true;
    const isFitted = categoryColumns.includes(k);
    const examples = [...new Set(texts.slice(0, 1000))].filter(Boolean).slice(0, 3);
    const detail = `${isFitted ? 'Informs the fit' : 'Ignored by the fit'}: ${listed(examples.map((text) => text.slice(0, 30)))}…`;
    return offer(`column ${k}`, isFitted, `Column ${header?.[k] ?? k + 1}`, detail);
  });
  const keep = <T>(list: T[]): T[] => list.filter((_, k) => kept[k]);
  const places = keep([...columns.keys()]);
  const remaining = categoryColumns.filter((k) => kept[k]).map((k) => places.indexOf(k));
  const isIntact = data.layout === 'sparse' || remaining.length === categoryColumns.length;
  return {
    data: isIntact
      ? data
      : { ...data, categories: data.categories?.filter((_, k) => kept[categoryColumns[k]]) },
    source: { ...source, columns: keep(columns), header: header && keep(header), categoryColumns: remaining },
  };
}

function sourceOf(source: Exclude<Dataset['source'], TableSource>, offer: Offer): Dataset['source'] {
  if (source.type === 'triplets') {
    const idsOf = (axis: 'Row' | 'Column', ids: string[]): string[] =>
      offer(axis, true, `${axis} ids`, `${listed(ids, 3)}. If left out, they are numbered.`)
        ? ids
        : ids.map((_, k) => String(k + 1));
    return { ...source, rowIds: idsOf('Row', source.rowIds), colIds: idsOf('Column', source.colIds) };
  }
  if (source.type === 'array') return source;
  const { type, alpha, frames, numberType, depth } = source;
  const held = [
    source.profile && 'colour profile',
    source.pngChunks && 'gamma and resolution',
    frames && 'names of the frames',
  ];
  const detail = held.filter((name) => name !== undefined).join(', ');
  if (detail && offer('metadata', false, 'Photo metadata', `The ${detail}.`)) return source;
  return { type, alpha, numberType, depth, frames: frames && numberedFrames(frames.length) };
}

/** Fields are copied by name, so that one added later stays out until it has been thought about. */
function itemOf(whole: Item, offer: Offer, parts: Part[], withNotes: boolean): Item {
  const { id, dataset, masks, activeMask, weights, truth, regression } = whole;
  const fixed = (included: boolean, name: string, detail?: string): number =>
    parts.push({ name, detail, included });
  const { data, source } = dataset;
  const contents =
    source.type === 'table' ? tableOf(data, source, offer) : { data, source: sourceOf(source, offer) };
  // The reader's notes and choices name the columns and rows that it skipped.
  const bare = { name: dataset.name, ...contents, weights: dataset.weights, notes: [] };
  const usesCategories = ({ settings }: Run): boolean => {
    const method = METHODS.find((known) => known.id === settings.method);
    return !method || method.categories === true;
  };
  const informed = whole.runs.filter((run) => run.outcome && contents.data !== data && usesCategories(run));
  if (informed.length > 0)
    fixed(
      false,
      `${counted(informed.length, 'run')} that used those columns`,
      listed(informed.map(({ name }) => name)),
    );
  const ended = whole.runs.filter((run) => run.outcome && !informed.includes(run));
  const runs = ended.map((run) => ({ ...run, notes: withNotes ? run.notes : undefined }));
  // A truth file is read like its table, with categories of its own that nothing needs.
  const plainTruth = truth && { ...truth, data: { ...truth.data, categories: undefined } };
  let item: Item = { id, dataset: bare, masks, activeMask, runs, weights, truth: plainTruth, regression };

  const repaired = repairedIn(whole);
  const count = countHidden(repaired);
  if (
    count > 0 &&
    !offer('repaired', false, 'Values under repair masks', `${count.toLocaleString('en')} of them.`)
  ) {
    item = withoutRepaired(item, repaired);
    const lost = ended.filter((run) => !item.runs.some((kept) => kept.id === run.id)).map(({ name }) => name);
    if (lost.length > 0) fixed(false, `${counted(lost.length, 'run')} that saw those values`, listed(lost));
    if (truth && !item.truth)
      fixed(false, `The truth ${truth.name}, and scores against it`, 'It holds those values too.');
    if (regression) fixed(false, 'The regression', 'It was fitted to those values.');
  }
  const isTested = item.masks.some(({ role, hidden }) => role === 'test' && hidden.includes(1));
  const held = countPresent(dataset.data) - (item.dataset === bare ? 0 : count);
  parts.unshift({
    name: `${held.toLocaleString('en')} values${isTested ? ', those under test masks included' : ''}`,
    detail: dataset.source.type === 'table' ? listed(numberColumnNames(dataset.source)) : undefined,
    included: true,
  });
  if (item.weights) fixed(true, 'Weights', item.weights.name);
  if (item.truth) fixed(true, 'True values', item.truth.name);
  fixed(true, counted(item.masks.length, 'mask'), listed(item.masks.map(({ name }) => name)));
  const runNames = listed(item.runs.map(({ name }) => name));
  if (
    item.runs.length > 0 &&
    !offer('runs', true, `${counted(item.runs.length, 'run')}, with results and curves`, runNames)
  )
    item = { ...item, runs: [] };
  if (item.regression) fixed(true, 'The regression');
  return item;
}

export function copyOf(project: Project, choices: CopyChoices): { copy: Project; sections: Section[] } {
  const general: Section = { name: 'The project', included: true, parts: [] };
  const offer = offering(choices, '', general.parts);
  const hasNotes = project.notes !== '' || project.items.some(({ runs }) => runs.some(({ notes }) => notes));
  const withNotes = hasNotes && offer('notes', true, 'Notes on the project and its runs');

  const sections: Section[] = [];
  const items = project.items.flatMap((item) => {
    const parts: Part[] = [];
    const included = offering(choices, '', [])(item.id, true, '');
    sections.push({ key: item.id, name: item.dataset.name, included, parts });
    return included ? [itemOf(item, offering(choices, `${item.id} `, parts), parts, withNotes)] : [];
  });
  const isWhole = (id: string): boolean =>
    items.some(
      (item) =>
        item.id === id && item.dataset.data === project.items.find((own) => own.id === id)?.dataset.data,
    );
  for (const item of items) {
    const source = item.regression?.setup.zItem;
    if (source === undefined || isWhole(source)) continue;
    item.regression = undefined;
    const part = sections.find(({ key }) => key === item.id)?.parts.at(-1);
    Object.assign(part ?? {}, { included: false, detail: 'It was fitted to values that are left out.' });
  }
  const studies = project.studies.filter(({ id, name, uses, text, setup }) => {
    if (!uses.every(({ item }) => isWhole(item))) {
      general.parts.push({
        name: `The study ${name}`,
        detail: 'It ran on values that are left out.',
        included: false,
      });
      return false;
    }
    const sources =
      uses.length > 0 ? `Its results on ${listed(setup.sources.map((source) => source.name))}.` : undefined;
    return offer(id, true, `The study ${name}`, text ? `It holds the whole text of ${text.name}.` : sources);
  });

  const view = items.some(({ id }) => id === project.view.item)
    ? project.view
    : { item: items.at(0)?.id, tab: 'data' as const };
  return {
    copy: { items, studies, notes: withNotes ? project.notes : '', view },
    sections: general.parts.length > 0 ? [...sections, general] : sections,
  };
}

export function describeCopy(project: Project, choices: CopyChoices): Section[] {
  return copyOf(project, choices).sections;
}

export async function saveCopy(path: string, project: Project, choices: CopyChoices): Promise<void> {
  const { copy } = copyOf(project, choices);
  if (copy.items.length + copy.studies.length === 0) throw new InputError('The copy would hold no data.');
  await saveProject(path, copy);
}
