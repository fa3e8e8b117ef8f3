/** The document: everything that a `.lacuna` file holds. */
import type { Params } from '../../solvers/methods/parameters';
import type { Data, Hidden } from '../../solvers/problem/data';
import type { MaskRole } from '../../solvers/problem/masks';
import type { Regression } from '../../solvers/regression/regress';
import type { Roles } from '../../solvers/regression/roles';
import type { Outcome, RunSettings } from '../../solvers/run';
import type { Dataset } from '../formats/dataset';

export const FORMAT_VERSION = 1;

export interface Mask {
  id: string;
  name: string;
  role: MaskRole;
  /** Never changed while a run refers to it: an edit then works on a copy. */
  hidden: Hidden;
}

/** One for each stored value of the dataset. */
export interface Weights {
  name: string;
  values: Float64Array;
}

/** True values from another file, in the dataset's own rows and columns. */
export interface Truth {
  name: string;
  data: Data;
  /** How many entries had an id that the dataset lacks. */
  leftOut: number;
}

/** For an n×p×q array, `z` is a column of the table `zItem`, and x and y are empty. */
export interface RegressionSetup {
  roles: Roles;
  zItem?: string;
  params: Params;
  seed: number;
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
  weights?: Weights;
  /** The name of the truth file that it was scored against. */
  truth?: string;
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
  weights?: Weights;
  truth?: Truth;
  /** The last one fitted. */
  regression?: { setup: RegressionSetup; fit: Regression };
}

export const TABS = ['data', 'compare', 'regression'] as const;

export interface Project {
  items: Item[];
  view: { item?: string; tab: (typeof TABS)[number] };
}

/** What is stored of a project. */
export function documentOf({ items, view }: Project): Project & { formatVersion: number } {
  const ended = items.map((item) => ({ ...item, runs: item.runs.filter(({ outcome }) => outcome) }));
  return { formatVersion: FORMAT_VERSION, items: ended, view };
}

export function emptyProject(): Project {
  return { items: [], view: { tab: 'data' } };
}
