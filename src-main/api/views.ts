/** The project as the window sees it: names, counts and scores, but none of the big arrays. */
import { basename } from 'node:path';
import { entryCount, type Kind } from '../../solvers/problem/data';
import type { MaskRole } from '../../solvers/problem/masks';
import type { Outcome, Progress, RunSettings } from '../../solvers/run';
import type { Item, Mask, Project, Run } from '../project/project';
import { warningsOf } from '../report';
import type { Workspace } from '../workspace/workspace';

export interface MaskView {
  id: string;
  name: string;
  role: MaskRole;
  count: number;
  revision: number;
  canUndo: boolean;
  canRedo: boolean;
}

export interface RunView extends Pick<Run, 'id' | 'name' | 'colour' | 'shown'> {
  settings: RunSettings;
  state: 'waiting' | 'running' | 'done' | 'failed';
  /** Changes whenever there is a new result to draw. */
  revision: number;
  mask?: { name: string; role: MaskRole; changed: boolean };
  progress?: Omit<Progress, 'preview'>;
  outcome?: Omit<Outcome, 'result' | 'history' | 'trials'>;
  /** Why it failed, or what to know about its result. */
  warnings: string[];
}

export interface ItemView {
  id: string;
  name: string;
  kind: Kind;
  shape: number[];
  present: number;
  absent: number;
  /** The ends of the colour scale, where there is one for all the columns. */
  range?: [number, number];
  notes: string[];
  /** It was taken for triplets, and nothing would be lost by reading it again as a table. */
  canBeTable: boolean;
  masks: MaskView[];
  activeMask: string;
  runs: RunView[];
}

export interface ProjectView {
  name: string;
  dirty: boolean;
  items: ItemView[];
  view: Project['view'];
}

export function viewOf(workspace: Workspace): ProjectView {
  const { project, path, dirty } = workspace;
  const items = project.items.map((item) => itemView(workspace, item));
  return { name: path ? basename(path) : 'Untitled', dirty, items, view: project.view };
}

function itemView(workspace: Workspace, item: Item): ItemView {
  const { id, dataset, activeMask } = item;
  const { kind, shape } = dataset.data;
  const { present, lows, highs } = workspace.surveyOf(item);
  const masks = item.masks.map((mask) => maskView(workspace, mask));
  const untouched = item.runs.length === 0 && masks.every(({ count }) => count === 0);
  return {
    id,
    name: dataset.name,
    kind,
    shape,
    present,
    absent: entryCount(shape) - present,
    range: kind === 'ratings' || kind === 'tensor' ? [lows[0], highs[0]] : undefined,
    notes: dataset.notes,
    canBeTable: kind === 'ratings' && untouched && workspace.sourceOf(item) !== undefined,
    masks,
    activeMask,
    runs: item.runs.map((run) => runView(workspace, item, run)),
  };
}

function maskView({ masks }: Workspace, mask: Mask): MaskView {
  const { count, revision, undo, redo } = masks.stateOf(mask);
  return {
    id: mask.id,
    name: mask.name,
    role: mask.role,
    count,
    revision,
    canUndo: undo.length > 0,
    canRedo: redo.length > 0,
  };
}

function runView({ runner }: Workspace, item: Item, run: Run): RunView {
  const { id, name, colour, shown, settings, mask, outcome } = run;
  const changed = !item.masks.some(({ hidden }) => hidden === mask?.hidden);
  const common = {
    id,
    name,
    colour,
    shown,
    settings,
    mask: mask && { name: mask.name, role: mask.role, changed },
  };
  if (outcome) {
    const { result: _result, history: _history, trials: _trials, ...summary } = outcome;
    return { ...common, state: 'done', revision: -1, outcome: summary, warnings: warningsOf(outcome) };
  }
  const failure = runner.failureOf(run);
  if (failure !== undefined) return { ...common, state: 'failed', revision: -2, warnings: [failure] };
  const ticket = runner.ticketOf(run);
  const state = ticket?.started ? 'running' : 'waiting';
  if (!ticket?.progress) return { ...common, state, revision: 0, warnings: [] };
  const { preview: _preview, ...progress } = ticket.progress;
  return { ...common, state, revision: progress.seconds, progress, warnings: [] };
}
