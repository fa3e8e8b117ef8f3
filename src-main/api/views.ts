/** The project as the window sees it: names, counts and scores, but none of the big arrays. */
import { basename, dirname } from 'node:path';
import { entryCount, type Kind } from '../../solvers/problem/data';
import type { Legend } from '../display/colours';
import { textLayout } from '../display/labels';
import { type Look, lookOf } from '../display/look';
import { dataLegend } from '../display/survey';
import type { MaskFit, Polarity } from '../formats/mask-file';
import type { Item, Project } from '../project/project';
import type { ImportView } from '../workspace/importer';
import type { MaskPreview } from '../workspace/mask-import';
import type { Preferences } from '../workspace/preferences';
import type { Workspace } from '../workspace/workspace';
import { type MaskView, maskView } from './masks';
import { type RunsView, type RunView, runView } from './runs';
import type { Session } from './session';
import type { SharingView } from './sharing';
import type { StudiesView } from './studies';
import type { TrustView } from './trust';

export type { MaskView };

export interface ItemView {
  id: string;
  name: string;
  kind: Kind;
  shape: number[];
  look: Look;
  /** Of a picture's samples, if not 8 bits. */
  depth?: '16-bit' | 'float';
  present: number;
  absent: number;
  isSparse: boolean;
  /** Of a table: whether its rows have names, and how many more columns of text it shows. */
  text?: { namesRows: boolean; columns: number };
  /** The colour scale, unless it is an ordinary picture. A table's is that of its first column. */
  legend?: Legend;
  notes: string[];
  weights?: string;
  truth?: { name: string; leftOut: number };
  fitting: boolean;
  masks: MaskView[];
  activeMask: string;
  runs: RunView[];
}

export interface MaskImportView {
  item: string;
  name: string;
  shape: number[];
  /** Over half of it is white, so either colour may mean missing. */
  ambiguous: boolean;
  polarity: Polarity;
  fit?: MaskFit;
  count: number;
}

export interface ProjectView {
  name: string;
  dirty: boolean;
  items: ItemView[];
  view: Project['view'];
  /** `folder` is the name of the file's folder alone. */
  recent: { id: string; name: string; folder: string }[];
  unsaved: { id: string; name: string; time: number }[];
  dataImport?: ImportView;
  maskImport?: MaskImportView;
  notes: string;
  /** The edits that would be undone and redone. */
  undo?: string;
  redo?: string;
  preferences: Preferences;
  runs: RunsView;
  sharing: SharingView;
  trust: TrustView;
  studies: StudiesView;
}

export function viewOf({
  workspace,
  preferences,
  projects,
  imports,
  runs,
  sharing,
  trust,
  studies,
}: Session): ProjectView {
  const { project, path, dirty } = workspace;
  return {
    name: path ? basename(path) : 'Untitled',
    dirty,
    items: project.items.map((item) => itemView(workspace, item)),
    view: project.view,
    recent: projects.recent.list.map((file) => ({
      id: file.id,
      name: basename(file.path),
      folder: basename(dirname(file.path)),
    })),
    unsaved: projects.autosave.unsaved.map(({ id, name, time }) => ({ id, name, time })),
    notes: project.notes,
    undo: workspace.undoList.next('undo'),
    redo: workspace.undoList.next('redo'),
    preferences: preferences.current,
    runs: runs.view,
    sharing: sharing.view,
    trust: trust.view,
    studies: studies.view,
    dataImport: imports.data.view,
    maskImport: imports.mask.preview && maskImportView(imports.mask.preview),
  };
}

function maskImportView({
  item,
  file: { name, shape, polarity: likely },
  polarity,
  fit,
  count,
}: MaskPreview): MaskImportView {
  return { item: item.id, name, shape, ambiguous: !likely, polarity, fit, count };
}

function itemView(workspace: Workspace, item: Item): ItemView {
  const { id, dataset, activeMask, weights, truth } = item;
  const { kind, shape, values } = dataset.data;
  const survey = workspace.surveyOf(item);
  const { present } = survey;
  const masks = item.masks.map((mask) => maskView(workspace, item, mask));
  const absent = entryCount(shape) - present;
  const look = lookOf(dataset);
  const text = dataset.source.type === 'table' ? textLayout(dataset.source) : undefined;
  const isPlain = look.paint !== 'heat' && values instanceof Uint8Array;
  const deep = values instanceof Uint16Array ? '16-bit' : 'float';
  return {
    id,
    name: dataset.name,
    kind,
    shape,
    look,
    depth: look.paint === 'heat' || isPlain ? undefined : deep,
    present,
    absent,
    text: text && { namesRows: text.naming !== undefined, columns: text.others.length },
    isSparse: dataset.data.layout === 'sparse',
    legend: isPlain ? undefined : dataLegend(look, survey),
    notes: dataset.notes,
    weights: weights?.name,
    truth: truth && { name: truth.name, leftOut: truth.leftOut },
    fitting: workspace.regressions.isFitting(item),
    masks,
    activeMask,
    runs: item.runs.map((run) => runView(workspace, item, run, absent)),
  };
}
