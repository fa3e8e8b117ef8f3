/** The document: everything that a `.lacuna` file holds. */
import type { Hidden } from '../../solvers/problem/data';
import type { MaskRole } from '../../solvers/problem/masks';
import type { Outcome, RunSettings } from '../../solvers/run';
import type { Dataset } from '../formats/dataset';

export interface Mask {
  id: string;
  name: string;
  role: MaskRole;
  /** Never changed while a run refers to it: an edit then works on a copy. */
  hidden: Hidden;
}

export interface Run {
  id: string;
  name: string;
  /** Which of the interface's run colours it has. */
  colour: number;
  /** Whether Compare shows it. */
  shown: boolean;
  settings: RunSettings;
  /** Of the app that ran it. */
  version: string;
  /** As it was when the run began. Absent if it hid nothing. */
  mask?: Mask;
  /** Absent until the run has ended well. Only runs that have one are saved. */
  outcome?: Outcome;
}

/** A dataset with the work done on it. */
export interface Item {
  id: string;
  dataset: Dataset;
  masks: Mask[];
  activeMask: string;
  runs: Run[];
}

export const TABS = ['data', 'compare'] as const;

export interface Project {
  items: Item[];
  view: { item?: string; tab: (typeof TABS)[number] };
}

export function emptyProject(): Project {
  return { items: [], view: { tab: 'data' } };
}
