/** Everything that the window may ask of the main process. Both ends take their types from here. */
import { z } from 'zod';
import type { MethodInfo } from '../../solvers/methods/method';
import { MASK_ROLES } from '../../solvers/problem/masks';
import type { Regression } from '../../solvers/regression/regress';
import type { Parameters } from '../../solvers/methods/parameters';
import { MASK_FITS, POLARITIES } from '../formats/mask-file';
import { readOptions } from '../formats/read-options-schema';
import { TABS } from '../project/project';
import { regressionSetup } from '../project/regression-schema';
import { seed } from '../project/settings-schema';
import { type AnswerIn, type HandlersOf, id, none, onItem, onMask } from './calls';
import { EXPORT_CALLS, type ExportAnswers } from './exports';
import { RUN_CALLS, type RunAnswers } from './runs';
import { SHARING_CALLS, type SharingAnswers } from './sharing';
import { STUDY_CALLS, type StudyAnswers } from './studies';
import { TILE_CALLS, type TileAnswers } from './tiles';
import { TRUST_CALLS, type TrustAnswers } from './trust';
import type { ProjectView } from './views';

const point = z.object({ x: z.number(), y: z.number() });
const decision = z.object({ take: z.boolean() });

export const CALLS = {
  ...TILE_CALLS,
  ...RUN_CALLS,
  ...EXPORT_CALLS,
  ...SHARING_CALLS,
  ...TRUST_CALLS,
  ...STUDY_CALLS,

  project: none,
  methods: none,
  copyText: z.object({ text: z.string() }),
  newProject: none,
  openProject: none,
  saveProject: z.object({ askPath: z.boolean() }),
  openRecent: z.object({ id }),
  recover: z.object({ id }),
  discardUnsaved: z.object({ id }),

  importData: z.object({ what: z.enum(['files', 'folder']) }),
  importText: z.object({ text: z.string() }),
  importExample: z.object({ name: z.enum(['cat.png', 'rocket.jpg', 'penguins.csv']) }),
  changeImport: readOptions,
  endImport: decision,
  attach: onItem.extend({ what: z.enum(['mask', 'weights', 'truth']) }),
  detach: onItem.extend({ what: z.enum(['weights', 'truth']) }),
  changeMaskImport: z.object({ polarity: z.enum(POLARITIES), fit: z.enum(MASK_FITS).optional() }),
  endMaskImport: decision,

  columns: onItem,
  removeItem: onItem,
  select: z.object({ item: id.optional(), mask: id.optional(), tab: z.enum(TABS).optional() }),

  addMask: onItem,
  removeMask: onMask,
  setMaskRole: onMask.extend({ role: z.enum(MASK_ROLES) }),
  editMask: onMask.extend({
    edit: z.discriminatedUnion('type', [
      z.object({
        type: z.literal('stroke'),
        points: z.array(point).min(1).max(50_000),
        radius: z.number().min(0),
        erase: z.boolean(),
      }),
      z.object({ type: z.literal('rectangle'), from: point, to: point, erase: z.boolean() }),
      z.object({ type: z.literal('random'), share: z.number().min(0).max(1), seed }),
      z.object({ type: z.literal('clear') }),
    ]),
  }),
  stepMask: onMask.extend({ direction: z.enum(['undo', 'redo']) }),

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

export type MenuCommand = 'new' | 'open' | 'save' | 'saveAs' | 'import' | 'importFolder' | 'undo' | 'redo';

export type AppEvent =
  | { type: 'project'; project: ProjectView }
  | { type: 'command'; command: MenuCommand }
  | { type: 'error'; message: string };

/** What the preload script gives the page, as `window.lacuna`. */
export interface Bridge {
  call: (name: CallName, argument: unknown) => Promise<Envelope>;
  /** The page never handles paths: it passes on the files that the user dropped. */
  drop: (files: File[]) => Promise<Envelope>;
  /** Returns the means to unsubscribe. */
  subscribe: (listener: (event: AppEvent) => void) => () => void;
}
