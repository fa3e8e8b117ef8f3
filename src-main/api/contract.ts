/** Everything that the window may ask of the main process. Both ends take their types from here. */
import { z } from 'zod';
import type { MethodInfo } from '../../solvers/methods/method';
import type { Regression } from '../../solvers/regression/regress';
import type { Parameters } from '../../solvers/methods/parameters';
import { MASK_FITS, POLARITIES } from '../formats/mask-file';
import { readOptions } from '../formats/read-options-schema';
import { TABS } from '../project/project';
import { regressionSetup } from '../project/regression-schema';
import { preferenceChange } from '../workspace/preferences';
import { type AnswerIn, type HandlersOf, id, none, onItem } from './calls';
import type { Command, MenuCommand } from './commands';
import type { ExampleView } from './examples';
import { EXPORT_CALLS, type ExportAnswers } from './exports';
import { MASK_CALLS } from './masks';
import { RUN_CALLS, type RunAnswers } from './runs';
import { SHARING_CALLS, type SharingAnswers } from './sharing';
import { STUDY_CALLS, type StudyAnswers } from './studies';
import { TILE_CALLS, type TileAnswers } from './tiles';
import { TRUST_CALLS, type TrustAnswers } from './trust';
import type { ProjectView } from './views';

const decision = z.object({ take: z.boolean() });

export const CALLS = {
  ...TILE_CALLS,
  ...MASK_CALLS,
  ...RUN_CALLS,
  ...EXPORT_CALLS,
  ...SHARING_CALLS,
  ...TRUST_CALLS,
  ...STUDY_CALLS,

  project: none,
  methods: none,
  commands: none,
  prefer: preferenceChange,
  copyText: z.object({ text: z.string() }),
  newProject: none,
  openProject: none,
  saveProject: z.object({ askPath: z.boolean() }),
  openRecent: z.object({ id }),
  recover: z.object({ id }),
  discardUnsaved: z.object({ id }),

  importData: z.object({ what: z.enum(['files', 'folder']) }),
  importText: z.object({ text: z.string() }),
  examples: none,
  openExample: z.object({ id }),
  changeImport: readOptions,
  endImport: decision,
  attach: onItem.extend({ what: z.enum(['mask', 'weights', 'truth']) }),
  detach: onItem.extend({ what: z.enum(['weights', 'truth']) }),
  changeMaskImport: z.object({ polarity: z.enum(POLARITIES), fit: z.enum(MASK_FITS).optional() }),
  endMaskImport: decision,

  columns: onItem,
  removeItem: onItem,
  select: z.object({ item: id.optional(), mask: id.optional(), tab: z.enum(TABS).optional() }),

  step: z.object({ direction: z.enum(['undo', 'redo']) }),

  regressionParameters: none,
  regress: onItem.extend({ setup: regressionSetup }),
  stopRegression: onItem,
  regression: onItem,
};

export type CallName = keyof typeof CALLS;
export type Argument<Name extends CallName> = z.infer<(typeof CALLS)[Name]>;
export type { LabelledTile, Layer } from './tiles';

interface Answers {
  project: ProjectView;
  methods: MethodInfo[];
  commands: Record<MenuCommand, Command>;
  examples: ExampleView[];
  /** The label of the edit, if there was one to undo or redo. */
  step: string | undefined;
  /** The name of the file written, unless the user cancelled. */
  saveProject: string | undefined;
  /** The names of the columns that are in the data. */
  columns: string[];
  regressionParameters: Parameters;
  regression: { setup: Argument<'regress'>['setup']; fit: Regression } | undefined;
}
type AllAnswers = Answers &
  TileAnswers &
  ExportAnswers &
  RunAnswers &
  SharingAnswers &
  TrustAnswers &
  StudyAnswers;
export type Answer<Name extends CallName> = AnswerIn<AllAnswers, Name>;
export type Handlers = HandlersOf<typeof CALLS, AllAnswers>;

/** Failures travel as data, because Electron would add its own words to an error's message. */
export type Envelope<Value = unknown> = { value: Value } | { error: string };

export type { MenuCommand };

export type AppEvent =
  | { type: 'project'; project: ProjectView }
  | { type: 'command'; command: MenuCommand }
  | { type: 'error' | 'hint'; message: string };

/** What the preload script gives the page, as `window.lacuna`. */
export interface Bridge {
  call: (name: CallName, argument: unknown) => Promise<Envelope>;
  /** The page never handles paths: it passes on the files that the user dropped. */
  drop: (files: File[]) => Promise<Envelope>;
  /** Returns the means to unsubscribe. */
  subscribe: (listener: (event: AppEvent) => void) => () => void;
}
