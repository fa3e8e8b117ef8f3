/** The document: everything that a `.lacuna` file holds. */
import type { Params } from '../../solvers/methods/parameters';
import type { Data, Hidden } from '../../solvers/problem/data';
import type { MaskRole } from '../../solvers/problem/masks';
import type { Regression } from '../../solvers/regression/regress';
import type { Roles } from '../../solvers/regression/roles';
import type { Dataset } from '../formats/dataset';
import type { ReadOptions } from '../formats/read-options';
import type { Run } from './run';
import type { Study } from './study-schema';

export const FORMAT_VERSION = 1;

export interface Mask {
  id: string;
  name: string;
  role: MaskRole;
  /** Never changed while a run refers to it: an edit then works on a copy. */
  hidden: Hidden;
  /** Only in a run's mask that joined a test mask with repair masks: the test part of `hidden`. */
  scored?: Hidden;
  /** Only in a run's mask: checksums of the masks that it was made from, to tell when they change. */
  stamp?: string;
  /** A repair mask applies to every run, unless it is set apart. */
  apart?: boolean;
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

/** A dataset with the work done on it. */
export interface Item {
  id: string;
  dataset: Dataset;
  /** The choices that the user made in reading its file. */
  reading?: ReadOptions;
  masks: Mask[];
  activeMask: string;
  runs: Run[];
  weights?: Weights;
  truth?: Truth;
  /** The last one fitted. */
  regression?: { setup: RegressionSetup; fit: Regression };
}

export const TABS = ['data', 'compare', 'trust', 'regression', 'studies'] as const;

export interface Project {
  items: Item[];
  studies: Study[];
  notes: string;
  view: { item?: string; tab: (typeof TABS)[number] };
}

/** What is stored of a project. */
export function documentOf({ items, ...rest }: Project): Project & { formatVersion: number } {
  const ended = items.map((item) => ({ ...item, runs: item.runs.filter(({ outcome }) => outcome) }));
  return { formatVersion: FORMAT_VERSION, items: ended, ...rest };
}

export function emptyProject(): Project {
  return { items: [], studies: [], notes: '', view: { tab: 'data' } };
}
